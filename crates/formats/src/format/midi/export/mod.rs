//! Exports one pass through a song as a format 1 MIDI file, with a track for each channel.
//!
//! `transcription` finds the song's notes, `tracks` turns them into MIDI events, and `encoding` writes those.

mod encoding;
mod tracks;
mod transcription;

use keyon_bank::Song;
use keyon_project::MidiPatch;

use super::error::MidiError;
use encoding::Resolution;
use transcription::Transcription;

/// Writes a compiled song as a MIDI file.
///
/// `patches` has an entry for each of the bank's instruments. `names` has the title, and then each channel's name.
pub fn export(song: &Song, patches: &[Option<MidiPatch>], names: &[String]) -> Result<Vec<u8>, MidiError> {
    let transcription = Transcription::of(song, patches)?;
    let tracks = tracks::tracks(&transcription, song.module);
    let resolution = Resolution::for_song(song, &tracks);
    encoding::encode(&tracks, names, transcription.end_tick, resolution)
}
