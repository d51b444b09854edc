//! What a synthesizer remembers of one MIDI channel: its program, its controllers and the notes that sound.

use std::collections::{HashMap, VecDeque};

use keyon_project::MidiPatch;

use super::controls::{ControlHistory, Controls};
use super::note::PlayedNote;
use super::system_exclusive::Standard;
use crate::format::midi::protocol::DRUM_CHANNEL;

/// A note-off looks for its own track's note among this many, so that a flood of notes on one key stays quick.
const MOST_NOTES_SEARCHED: usize = 64;

const GM2_DRUM_BANK: u8 = 120;
const GM2_MELODY_BANK: u8 = 121;
const XG_EFFECT_KIT_BANK: u8 = 126;
const XG_DRUM_BANK: u8 = 127;

/// The state of a MIDI channel. It knows notes by their indices in the performance's list.
pub struct MidiChannel {
    number: u8,
    /// The program, counted from 0.
    pub program: u8,
    pub plays_drums: bool,
    /// Whether it plays drums only because of its bank, and so stops with the next.
    has_drum_bank: bool,
    pub controls: Controls,
    pub history: ControlHistory,
    is_pedal_down: bool,
    /// The notes that are held down on each key, oldest first.
    held: HashMap<u8, VecDeque<usize>>,
    /// The notes that have had their note-offs, but are held by the pedal.
    sustained: Vec<usize>,
}

impl MidiChannel {
    pub fn new(number: u8) -> Self {
        let mut channel = Self {
            number,
            program: 0,
            plays_drums: number == DRUM_CHANNEL,
            has_drum_bank: false,
            controls: Controls::default(),
            history: ControlHistory::default(),
            is_pedal_down: false,
            held: HashMap::new(),
            sustained: Vec::new(),
        };
        channel.record_controls(0.0);
        channel
    }

    /// Ends every note, and forgets all that the channel was sent.
    pub fn reset(&mut self, notes: &mut [PlayedNote], seconds: f64) {
        self.end_all_notes(notes, seconds);
        *self = Self { history: std::mem::take(&mut self.history), ..Self::new(self.number) };
        self.record_controls(seconds);
    }

    pub fn record_controls(&mut self, seconds: f64) {
        self.history.push(self.controls.point(seconds));
    }

    /// Follows a change of bank as far as it chooses between drums and melody. Returns whether it is such a bank.
    pub fn select_bank(&mut self, bank: u8, standard: Standard) -> bool {
        // GS has the MT-32's instruments in these two banks.
        let is_xg_kit = matches!(bank, XG_EFFECT_KIT_BANK | XG_DRUM_BANK) && standard != Standard::Gs;
        self.has_drum_bank = is_xg_kit || bank == GM2_DRUM_BANK;
        if bank == GM2_MELODY_BANK {
            self.plays_drums = false;
        }
        self.has_drum_bank || bank == GM2_MELODY_BANK
    }

    /// What plays a key now.
    pub fn patch(&self, key: u8) -> MidiPatch {
        if self.plays_drums || self.has_drum_bank {
            MidiPatch::Drum(key.into())
        } else {
            MidiPatch::Program(usize::from(self.program) + 1)
        }
    }

    /// Adds a note to `notes`. It ends those on its key that only the pedal holds, or that would never be released.
    ///
    /// `note_offs_to_come` counts the key's later note-offs that no later note needs.
    pub fn note_on(&mut self, notes: &mut Vec<PlayedNote>, note: PlayedNote, note_offs_to_come: usize) {
        self.sustained.retain(|&index| {
            let is_struck_again = notes[index].key == note.key;
            if is_struck_again {
                notes[index].end_seconds = note.start_seconds;
            }
            !is_struck_again
        });

        let held = self.held.entry(note.key).or_default();
        while held.len() >= note_offs_to_come
            && let Some(index) = held.pop_front()
        {
            notes[index].end_seconds = note.start_seconds;
        }
        held.push_back(notes.len());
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

    /// Lets go of every key. The pedal still holds their notes.
    pub fn release_all_keys(&mut self, notes: &mut [PlayedNote], seconds: f64) {
        self.sustained.extend(self.held.drain().flat_map(|(_, indices)| indices));
        if !self.is_pedal_down {
            self.end_sustained(notes, seconds);
        }
    }

    pub fn end_all_notes(&mut self, notes: &mut [PlayedNote], seconds: f64) {
        self.release_all_keys(notes, seconds);
        self.end_sustained(notes, seconds);
    }

    pub fn press_pedal(&mut self) {
        self.is_pedal_down = true;
    }

    pub fn lift_pedal(&mut self, notes: &mut [PlayedNote], seconds: f64) {
        self.is_pedal_down = false;
        self.end_sustained(notes, seconds);
    }

    fn end_sustained(&mut self, notes: &mut [PlayedNote], seconds: f64) {
        for index in self.sustained.drain(..) {
            notes[index].end_seconds = seconds;
        }
    }
}
