//! Takes a song's tempos from its MML.

use keyon_bank::Record;
use keyon_bank::vgs::{self, Operation};
use keyon_project::Song;

use crate::format::score::tempo_map::TempoMap;
use crate::format::vgs::mml::MmlState;

/// Makes a tempo map that is `dropped_seconds` earlier than the text.
///
/// Where channels disagree, the one with the most notes decides.
pub fn tempo_map(records: &[Record], states: &[MmlState], dropped_seconds: f64) -> TempoMap {
    let mut first_note = None;
    let mut notes_by_channel: [Vec<&MmlState>; vgs::CHANNELS as usize] = Default::default();
    for (record, state) in records.iter().zip(states) {
        if let Record::Vgs { channel, operation: Operation::KeyOn, .. } = *record {
            first_note.get_or_insert(state);
            notes_by_channel[usize::from(channel)].push(state);
        }
    }

    let mut tempos = TempoMap::default();
    if let Some(note) = first_note {
        tempos.push_at_seconds(0.0, playable_bpm(note.bpm));
    }
    let leading_notes = notes_by_channel.into_iter().max_by_key(Vec::len).unwrap_or_default();
    for note in leading_notes {
        let seconds = (note.tempo_start_seconds - dropped_seconds).max(0.0);
        tempos.push_at_seconds(seconds, playable_bpm(note.bpm));
    }
    tempos
}

/// Halves a tempo until a song can have it, which makes its notes count as shorter ones.
fn playable_bpm(written_bpm: u32) -> f64 {
    let bpm = f64::from(written_bpm);
    let halvings = (bpm / f64::from(Song::BPM.max)).log2().ceil().max(0.0);
    bpm / halvings.exp2()
}
