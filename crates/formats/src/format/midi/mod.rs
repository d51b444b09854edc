//! Standard MIDI files, read and written.

mod error;
mod export;
mod import;
mod protocol;

#[cfg(test)]
mod tests;

pub use error::MidiError;
pub use export::export;
pub use import::import;

pub const EXTENSIONS: [&str; 3] = ["mid", "midi", "rmi"];

/// Whether the bytes start as a MIDI file does, bare or in a RIFF wrapper.
pub fn has_signature(bytes: &[u8]) -> bool {
    let is_rmid = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"RMID");
    bytes.starts_with(protocol::HEADER_TAG) || is_rmid
}
