//! Exports one pass through a song as a format 1 MIDI file, with a track for each channel.
//!
//! `transcription` finds the song's notes, `mix` sets the MIDI channels' volumes, `tracks` turns them into MIDI events,
//! and `encoding` writes those.

mod encoding;
mod mix;
mod notes;
mod track;
mod tracks;
mod transcription;

use keyon_bank::Song;
use keyon_project::compile::Compiled;

use super::error::MidiError;
use encoding::Resolution;
use transcription::Transcription;

/// Writes a compiled song as a MIDI file.
pub fn export(song: &Song, compiled: &Compiled) -> Result<Vec<u8>, MidiError> {
    let transcription = Transcription::of(song, compiled)?;
    let tracks = tracks::tracks(&transcription, song);
    let resolution = Resolution::for_song(song, &tracks);
    encoding::encode(&tracks, &compiled.track_names, transcription.end_tick, resolution)
}
