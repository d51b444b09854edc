//! Tells drums from pitched parts, so that a change of key can pass them by.

use std::ops::Range;

use keyon_bank::MacroTarget;
use keyon_project::{Instrument, MidiPatch};

use crate::edit::editor::Editor;

impl Editor {
    /// The drum channels among some that are transposed together. Drums that are selected alone are transposed.
    pub(super) fn drums_to_leave(&self, channels: Range<usize>) -> Vec<usize> {
        let drums: Vec<usize> = channels.clone().filter(|&channel| self.plays_drums(channel)).collect();
        if drums.len() < channels.len() { drums } else { Vec::new() }
    }

    /// Whether a channel is named for drums, or most of its notes are on them.
    fn plays_drums(&self, channel: usize) -> bool {
        let name = self.song().channels[channel].name.as_str().to_lowercase();
        let notes = self.notes_of(channel);
        let instruments = notes.notes.iter().filter_map(|note| self.project.instruments.get(note.instrument.as_ref()?));
        let drum_count = instruments.filter(|instrument| is_unpitched(instrument)).count();
        name.starts_with("drum") || name.starts_with("perc") || 2 * drum_count > notes.notes.len()
    }
}

fn is_unpitched(instrument: &Instrument) -> bool {
    instrument.kit.is_some()
        || matches!(instrument.midi, Some(MidiPatch::Drum(_)))
        || instrument.voice.generators[0].as_str() == "noise"
        || instrument.voice.macro_for(MacroTarget::Arpeggio).is_some_and(|arpeggio| arpeggio.fixed)
}
