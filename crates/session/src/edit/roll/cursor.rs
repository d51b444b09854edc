//! The cursor and the selection as the piano roll sees them.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use keyon_bank::Tick;
use keyon_project::{CellAddress, Key, KeyRange};

use crate::edit::cursor::Caret;
use crate::edit::editor::Editor;
use crate::edit::selection::Selection;
use crate::edit::spans::notes::{ChannelNotes, RollNote};
use crate::edit::spans::state::RollPoint;

impl Editor {
    /// The notes that the cursor's channel plays. Those of a follower are its leader's.
    pub fn notes(&self) -> Arc<ChannelNotes> {
        self.notes_of(self.song().played_channel(self.cursor.channel))
    }

    /// The notes in a channel's own patterns.
    pub fn notes_of(&self, channel: usize) -> Arc<ChannelNotes> {
        self.note_cache.notes(self.song(), channel)
    }

    /// The cursor's time.
    pub fn roll_tick(&self) -> Tick {
        let row = self.notes_of(self.cursor.channel).clock.row_ticks(self.cursor.cell_address());
        if row.contains(&self.roll.tick) { self.roll.tick } else { row.start }
    }

    /// Moves the cursor to a time and a key. The selection stays.
    pub fn put_roll_cursor(&mut self, tick: Tick, key: Key) {
        let time = self.notes_of(self.cursor.channel).clock.row_at(tick);
        self.cursor.position = time.position;
        self.cursor.row = time.row;
        self.cursor.caret = Caret::default();
        self.roll.tick = tick;
        self.roll.key = key;
    }

    /// Moves the cursor to a note's start, and draws on with that note's instrument, length and volume.
    pub fn pick_note(&mut self, note: &RollNote) {
        self.put_roll_cursor(note.ticks.start, note.key);
        self.cursor.column = note.address.column;
        self.clamp_cursor();
        self.pick_instrument_of(note);
        self.roll.volume = note.volume;
        if !note.is_hit(&self.project) && note.length() > Tick::ZERO {
            self.roll.length = note.length();
        }
    }

    fn pick_instrument_of(&mut self, note: &RollNote) {
        if let Some(index) = note.instrument.as_ref().and_then(|name| self.project.instruments.get_index_of(name)) {
            self.instrument = index;
        }
    }

    /// Keeps the roll's cursor on the grid's note, while the grid has the keys.
    pub fn sync_roll_cursor(&mut self) {
        if !self.roll.has_focus
            && let Some(note) = self.notes().starting_at(self.cursor.cell_address())
        {
            self.roll.key = note.key;
        }
    }

    /// Moves the cursor by a step of the snap, and by so many keys. With `selects`, it takes in the notes on its way.
    pub fn move_roll_cursor(&mut self, steps: isize, keys: isize, selects: bool) {
        let clock = &self.notes_of(self.cursor.channel).clock;
        let from = RollPoint { tick: self.roll_tick(), key: self.roll.key };
        let tick = match steps {
            0 => from.tick,
            1.. => Some(self.roll.snap.next(clock, from.tick)).filter(|&tick| tick < clock.end()).unwrap_or(from.tick),
            _ => self.roll.snap.previous(clock, from.tick),
        };
        let furthest = if keys > 0 { Key::HIGHEST } else { Key::LOWEST };
        let allowed = self.allowed_keys();
        let key = allowed.stepped(from.key, keys).unwrap_or_else(|| allowed.nearest(furthest));
        self.put_roll_cursor(tick, key);

        let anchor = self.roll.anchor.unwrap_or(from);
        if selects {
            let keys = KeyRange::between(anchor.key, key);
            let end = self.roll.snap.next(clock, tick.max(anchor.tick));
            self.select_notes(self.notes_within(&(tick.min(anchor.tick)..end), &(keys.lowest..=keys.highest)));
            self.roll.anchor = Some(anchor);
        } else {
            self.select_notes([]);
        }
    }

    /// Moves the cursor up by whole octaves.
    pub fn move_roll_octaves(&mut self, octaves: i32) {
        let key = self.roll.key.transposed(12 * octaves).unwrap_or(self.roll.key);
        self.roll.key = self.allowed_keys().nearest(key);
        self.select_notes([]);
    }

    /// Selects the note after the cursor, or with a negative `direction` the one before it. Returns its key.
    pub fn go_to_next_note(&mut self, direction: isize) -> Option<Key> {
        let notes = self.notes();
        let here = (self.roll_tick(), self.roll.key);
        let place = |note: &&RollNote| (note.ticks.start, note.key);
        let note = if direction > 0 {
            notes.notes.iter().filter(|note| place(note) > here).min_by_key(place)?
        } else {
            notes.notes.iter().filter(|note| place(note) < here).max_by_key(place)?
        };
        self.pick_note(note);
        self.select_notes([note.address]);
        Some(note.key)
    }

    /// The cells of the notes that reach into a box.
    pub fn notes_within(&self, ticks: &Range<Tick>, keys: &RangeInclusive<Key>) -> Vec<CellAddress> {
        let notes = self.notes();
        let is_within = |note: &&RollNote| {
            let may_reach = keys.contains(&note.key) && note.ticks.start < ticks.end && ticks.start <= note.ticks.end;
            may_reach
                && (ticks.start <= note.ticks.start || ticks.start < note.shown_ticks(&notes.clock, &self.project).end)
        };
        notes.notes.iter().filter(is_within).map(|note| note.address).collect()
    }

    /// Makes the notes that these cells start the selection.
    pub fn select_notes(&mut self, addresses: impl IntoIterator<Item = CellAddress>) {
        self.roll.selected = addresses.into_iter().collect();
        self.roll.anchor = None;
        self.selection = if self.roll.selected.is_empty() { Selection::None } else { Selection::Notes };
    }

    pub fn select_all_notes(&mut self) {
        self.select_notes(self.notes().notes.iter().map(|note| note.address));
    }

    /// A test of whether a cell is selected, as a note's start or in a block of the grid.
    pub fn selection_test(&self) -> impl Fn(CellAddress) -> bool {
        let block = self.selected_grid_block();
        move |address| match &block {
            Some(block) => block.touches(address),
            None => self.selection == Selection::Notes && self.roll.selected.contains(&address),
        }
    }

    /// The selected notes or, with no selection, the note under the cursor.
    pub fn selected_notes(&self) -> Vec<RollNote> {
        let notes = self.notes();
        if matches!(self.selection, Selection::Notes | Selection::Grid { .. }) {
            let is_selected = self.selection_test();
            return notes.notes.iter().filter(|note| is_selected(note.address)).cloned().collect();
        }
        self.note_at(self.roll_tick(), self.roll.key).into_iter().collect()
    }

    /// The last note to have started that is shown at a time and a key.
    pub fn note_at(&self, tick: Tick, key: Key) -> Option<RollNote> {
        // A note between rows starts up to half a subrow from where it was aimed.
        const LEEWAY: Tick = Tick(Tick::BEAT.0 / 256);

        let notes = self.notes();
        let is_there = |note: &&RollNote| {
            note.key == key
                && note.ticks.start <= tick + LEEWAY
                && tick + LEEWAY < note.shown_ticks(&notes.clock, &self.project).end
        };
        notes.near(&(tick..tick + LEEWAY)).iter().rfind(is_there).cloned()
    }

    /// Whether the commands of the Edit menu act on whole notes, and not on cells or entries.
    pub(in crate::edit) fn acts_on_notes(&self) -> bool {
        self.selection == Selection::Notes || self.selection == Selection::None && self.roll.has_focus
    }
}
