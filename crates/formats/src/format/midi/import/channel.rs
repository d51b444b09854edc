//! What a synthesizer remembers of one MIDI channel: its program, its controllers and the notes that sound.

use std::collections::{HashMap, VecDeque};

use super::note::PlayedNote;
use crate::format::midi::protocol::{DEFAULT_VOLUME, FULL_SCALE};

const CENTRE_PAN: u8 = 64;
/// The steps of pan to the right of the centre. There is one more to the left.
const PAN_STEPS: f32 = 63.0;
/// A note-off looks for its own track's note among this many, so that a flood of notes on one key stays quick.
const MOST_NOTES_SEARCHED: usize = 64;

/// The state of a MIDI channel. It knows notes by their indices in the performance's list.
pub struct MidiChannel {
    /// The program, counted from 0.
    pub program: u8,
    pub volume: u8,
    pub expression: u8,
    pub pan: u8,
    is_pedal_down: bool,
    /// The notes that are held down on each key, oldest first.
    held: HashMap<u8, VecDeque<usize>>,
    /// The notes that have had their note-offs, but are held by the pedal.
    sustained: Vec<usize>,
}

impl Default for MidiChannel {
    fn default() -> Self {
        Self {
            program: 0,
            volume: DEFAULT_VOLUME,
            expression: FULL_SCALE as u8,
            pan: CENTRE_PAN,
            is_pedal_down: false,
            held: HashMap::new(),
            sustained: Vec::new(),
        }
    }
}

impl MidiChannel {
    /// The volume times the expression, from 0 to 1.
    pub fn scaled_volume(&self) -> f32 {
        f32::from(self.volume) / FULL_SCALE * f32::from(self.expression) / FULL_SCALE
    }

    /// The pan, from -1 to 1.
    pub fn scaled_pan(&self) -> f32 {
        ((f32::from(self.pan) - f32::from(CENTRE_PAN)) / PAN_STEPS).max(-1.0)
    }

    /// Adds a note to `notes`. It ends any on its key that only the pedal holds.
    pub fn note_on(&mut self, notes: &mut Vec<PlayedNote>, note: PlayedNote) {
        self.sustained.retain(|&index| {
            let is_struck_again = notes[index].key == note.key;
            if is_struck_again {
                notes[index].end_seconds = note.start_seconds;
            }
            !is_struck_again
        });
        self.held.entry(note.key).or_default().push_back(notes.len());
        notes.push(note);
    }

    /// Releases the oldest note on a key. Of several, one from the note-off's own track comes first.
    pub fn note_off(&mut self, notes: &mut [PlayedNote], track: usize, key: u8, seconds: f64) {
        let held = self.held.entry(key).or_default();
        let of_own_track = held.iter().take(MOST_NOTES_SEARCHED).position(|&index| notes[index].track == track);
        let Some(index) = held.remove(of_own_track.unwrap_or(0)) else { return };

        if self.is_pedal_down {
            self.sustained.push(index);
        } else {
            notes[index].end_seconds = seconds;
        }
    }

    pub fn press_pedal(&mut self) {
        self.is_pedal_down = true;
    }

    pub fn lift_pedal(&mut self, notes: &mut [PlayedNote], seconds: f64) {
        self.is_pedal_down = false;
        for index in self.sustained.drain(..) {
            notes[index].end_seconds = seconds;
        }
    }
}
