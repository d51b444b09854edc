//! Standard MIDI files, read and written.

mod error;
mod export;
mod general;
mod import;
mod read;

#[cfg(test)]
mod tests;

pub use error::MidiError;
pub use export::export;
pub use import::import;

pub const EXTENSIONS: [&str; 3] = ["mid", "midi", "rmi"];
/// From 0.
const DRUM_CHANNEL: u8 = 9;
/// As RPG Maker marks a loop's start.
const LOOP_CONTROLLER: u8 = 111;
const LOOP_START: &str = "loopStart";
const LOOP_END: &str = "loopEnd";

// SHIM: use `export`
pub fn write(
    song: &keyon_bank::Song,
    patches: &[Option<keyon_project::MidiPatch>],
    names: &[String],
) -> Result<Vec<u8>, String> {
    export(song, patches, names).map_err(|error| error.to_string())
}

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MThd") || bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"RMID")
}
