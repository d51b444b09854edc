//! Imports a MIDI file, in stages:
//!
//! 1. `parse` turns the bytes into one list of events in order of time.
//! 2. `playback` plays those as a synthesizer would, and gives whole notes in seconds, and each channel's controls.
//! 3. `extent` decides where the song ends and loops.
//! 4. `allocation` gives each part a channel, and spreads its notes over that one's columns.
//! 5. `parts` gives each channel its name, mix, expression and instruments, which `instruments` takes from the presets.
//! 6. The score, which all importers share, puts the notes on the grid.

mod allocation;
mod channel;
mod clock;
mod controls;
mod event;
mod extent;
pub(super) mod general_midi;
mod headroom;
mod instruments;
mod loops;
pub(super) mod note;
pub(super) mod parse;
mod parts;
pub(super) mod playback;
mod system_exclusive;

use keyon_project::{Project, Song};

use super::error::MidiError;
use crate::format::Imported;
use crate::format::remark::RemarkCounts;
use crate::format::score::{self, TimedScore};
use extent::SongExtent;
use instruments::PresetInstruments;
use parts::PartMaker;

/// Makes a project with one song, called `name`, from a MIDI file of format 0 or 1.
pub fn import(name: &str, file: &[u8]) -> Result<Imported, MidiError> {
    let mut remarks = RemarkCounts::default();
    let sequence = parse::parse(file, &mut remarks)?;
    let mut performance = playback::play(&sequence, &mut remarks);

    let extent = SongExtent::of(&performance);
    score::check_length(extent.end_seconds)?;
    extent.drop_notes_outside(&mut performance.notes, &mut remarks);
    if performance.notes.is_empty() {
        return Err(MidiError::NoNotes);
    }

    let title = performance.track_names.first().cloned().unwrap_or_default();
    let mut project = Project { title, ..Project::default() };
    let instruments = PresetInstruments::new(&mut project);
    let mut part_maker = PartMaker::new(&performance.controls, &performance.track_names, instruments);
    let mut parts = Vec::new();
    for notes in allocation::allocate_channels(performance.notes, &mut remarks) {
        parts.push(part_maker.part(&notes, extent.end_seconds, &mut remarks));
    }

    let song = Song { gain_db: headroom::song_gain_db(&parts), ..Song::default() };
    let score = TimedScore {
        tempos: performance.tempos,
        meters: performance.meters,
        parts,
        loop_start_seconds: extent.loop_start_seconds,
        end_seconds: extent.end_seconds,
    };
    score.add_to_project(&mut project, name, song, &mut remarks)?;
    Ok(Imported { project, remarks: remarks.into_remarks() })
}
