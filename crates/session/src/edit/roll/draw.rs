//! Draws, pastes and erases notes.

use std::ops::Range;

use keyon_bank::Tick;
use keyon_project::{CellAddress, Key};

use super::grab::NoteGrab;
use super::loose::{LooseNote, is_drum};
use super::notes_text;
use super::rewrite::Rewrite;
use crate::edit::chord::PlayedKey;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::spans::notes::RollNote;

const DRAW: &str = "draw notes";

impl Editor {
    /// The keys that are drawn for `key`: the stamp's chord on the nearest allowed one.
    pub fn stamped_keys(&self, key: Key) -> Vec<Key> {
        let root = self.allowed_keys().nearest(key);
        if self.channel_kit().is_some() { vec![root] } else { self.roll.stamp.keys(root, self.song().scale) }
    }

    /// The time that a note which is drawn at `start` takes: on a kit's channel one step, and else the last length.
    pub fn drawn_ticks(&self, start: Tick) -> Range<Tick> {
        let step = self.roll.snap.step(&self.notes().clock, start);
        start..start + if self.channel_kit().is_some() { step } else { self.roll.length }
    }

    /// Draws `keys` at each of `times`, in place of what the gesture has drawn so far, and selects them.
    pub fn draw_notes(&mut self, grab: &mut NoteGrab, times: &[Range<Tick>], keys: &[Key]) -> bool {
        let mut added = Vec::new();
        for ticks in times {
            added.extend(keys.iter().map(|&key| self.new_note(ticks.clone(), PlayedKey { key, volume: None })));
        }
        let rewrite = added.into_iter().collect::<Result<_, _>>().map(|added| Rewrite { added, ..Rewrite::default() });
        let Some(added) = self.rewrite(grab, DRAW, rewrite) else { return false };

        // The song's end or the next note may have cut this one short, which is not the user's choice of length.
        let length = times
            .first()
            .filter(|_| self.channel_kit().is_none())
            .map_or(self.roll.length, |ticks| ticks.end - ticks.start);
        self.select_added(added, Some(0));
        self.roll.length = length;
        true
    }

    pub(super) fn new_note(&self, ticks: Range<Tick>, played: PlayedKey) -> Result<LooseNote, EditError> {
        let instrument = self.channel_kit().or(self.instrument_name()).ok_or(EditError::NoInstrument)?;
        let mut note = LooseNote::new(ticks, played.key, instrument.clone(), played.volume.unwrap_or(self.roll.volume));
        if is_drum(&self.project, instrument, played.key) {
            note.is_hit = true;
            note.ending = None;
        }
        Ok(note)
    }

    /// Erases the note under the cursor, or else draws there. Returns the keys that it has drawn.
    pub fn draw_or_erase(&mut self) -> Vec<Key> {
        let tick = self.roll_tick();
        let mut grab = self.grab_notes();
        if let Some(note) = self.note_at(tick, self.roll.key) {
            self.erase_notes(&mut grab, &[note.address]);
            return Vec::new();
        }
        let keys = self.stamped_keys(self.roll.key);
        if self.draw_notes(&mut grab, &[self.drawn_ticks(tick)], &keys) { keys } else { Vec::new() }
    }

    /// Draws a played key at the cursor, and moves on to its end. Returns whether that was accepted.
    pub(in crate::edit) fn type_in_roll(&mut self, played: PlayedKey) -> bool {
        let ticks = self.drawn_ticks(self.roll_tick());
        self.end_gesture();
        if !self.draw_played(ticks.start, played) {
            return false;
        }
        if ticks.end < self.notes().clock.end() {
            self.put_roll_cursor(ticks.end, played.key);
        } else {
            self.notify("This is the song's end. Add a position to go on");
        }
        true
    }

    /// Draws a played key, as part of the gesture that is open. Returns whether that was accepted.
    pub(in crate::edit) fn draw_played(&mut self, tick: Tick, played: PlayedKey) -> bool {
        let rewrite = self
            .new_note(self.drawn_ticks(tick), played)
            .map(|note| Rewrite { added: vec![note], ..Rewrite::default() });
        let mut grab = self.grab_within_gesture();
        self.select_notes([]);
        self.rewrite(&mut grab, DRAW, rewrite).is_some()
    }

    /// Erases the notes that these cells started when they were grabbed. Their lasting effects stay.
    pub fn erase_notes(&mut self, grab: &mut NoteGrab, addresses: &[CellAddress]) {
        let removed = addresses.iter().filter_map(|&address| grab.notes.starting_at(address)).cloned().collect();
        self.remove_notes(grab, "erase notes", removed, true);
    }

    pub(in crate::edit) fn erase_selected_notes(&mut self) {
        let mut grab = self.grab_notes();
        let removed = grab.selected.clone();
        self.remove_notes(&mut grab, "erase notes", removed, true);
    }

    /// Removes the selected notes with all that is theirs, as they are on the clipboard.
    pub(in crate::edit) fn take_selected_notes(&mut self) {
        let mut grab = self.grab_notes();
        let removed = grab.selected.clone();
        self.remove_notes(&mut grab, "cut", removed, false);
    }

    fn remove_notes(
        &mut self,
        grab: &mut NoteGrab,
        step_name: &str,
        removed: Vec<RollNote>,
        leaves_lasting_effects: bool,
    ) {
        if !removed.is_empty()
            && self
                .rewrite(grab, step_name, Ok(Rewrite { removed, leaves_lasting_effects, added: Vec::new() }))
                .is_some()
        {
            self.select_notes([]);
        }
    }

    pub(in crate::edit) fn copy_notes(&mut self) -> Option<String> {
        let grab = self.grab_notes();
        if grab.selected.is_empty() {
            self.notify_error(format!("Cannot copy: {}", EditError::NoNotes));
            return None;
        }
        Some(notes_text::write(&self.lift(&grab, &grab.selected)))
    }

    /// Adds notes with the first at the cursor. Those of an instrument that is not here get the current one.
    pub(in crate::edit) fn paste_notes(&mut self, text: &str) {
        let tick = self.roll_tick();
        let rewrite = notes_text::parse(text).and_then(|mut added| {
            for note in &mut added {
                note.shift(tick);
                if note.instrument.as_ref().is_none_or(|name| !self.project.instruments.contains_key(name)) {
                    note.instrument = Some(self.instrument_name().ok_or(EditError::NoInstrument)?.clone());
                    note.cell.instrument.clone_from(&note.instrument);
                }
            }
            Ok(Rewrite { added, ..Rewrite::default() })
        });

        let mut grab = self.grab_notes();
        if let Some(added) = self.rewrite(&mut grab, "paste", rewrite) {
            self.select_added(added, Some(0));
        }
    }
}
