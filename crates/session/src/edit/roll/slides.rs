//! Slides from one note into the next, which the grid writes as a glide, `3xx`, between two notes of one column.

use std::cmp::Reverse;

use keyon_bank::Tick;
use keyon_project::{CellAddress, EffectKind};

use super::grab::NoteGrab;
use super::loose::LooseNote;
use super::rewrite::Rewrite;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::spans::notes::RollNote;

/// A slide takes half of the note that it leads into, but no longer than this.
const LONGEST_SLIDE_SECONDS: f32 = 0.15;

/// Two notes, of which the second slides from the first.
struct Slide {
    from: RollNote,
    to: RollNote,
}

impl Editor {
    /// Lets each selected note slide from the one before it or, if they all do, takes their slides away.
    pub fn toggle_slides(&mut self) {
        let mut grab = self.grab_notes();
        if grab.selected.iter().all(|note| note.slides_from().is_some()) {
            self.remove_slides(&mut grab);
            return;
        }

        let mut slides: Vec<Slide> = Vec::new();
        for to in &grab.selected {
            let is_free = |note: &&RollNote| slides.iter().all(|slide| slide.from.address != note.address);
            let earlier = grab.notes.notes.iter().filter(|note| note.ticks.start < to.ticks.start);
            let last_start = earlier.clone().map(|note| note.ticks.start).max();
            let last_chord = earlier.filter(|note| Some(note.ticks.start) == last_start).filter(is_free);

            let nearness = |note: &&RollNote| {
                (note.address.column == to.address.column, Reverse(note.key.midi().abs_diff(to.key.midi())))
            };
            if let Some(from) = last_chord.max_by_key(nearness) {
                slides.push(Slide { from: from.clone(), to: to.clone() });
            }
        }
        self.add_slides(&mut grab, &slides);
    }

    /// Lets the later of two notes slide from the earlier.
    pub fn slide_between(&mut self, one: CellAddress, other: CellAddress) {
        let mut grab = self.grab_notes();
        let (Some(one), Some(other)) = (grab.notes.starting_at(one), grab.notes.starting_at(other)) else { return };
        let (from, to) = if one.ticks.start < other.ticks.start { (one, other) } else { (other, one) };
        let slides =
            Vec::from_iter((from.ticks.start < to.ticks.start).then(|| Slide { from: from.clone(), to: to.clone() }));
        self.add_slides(&mut grab, &slides);
    }

    /// The time that a note's slide takes, at the tempo of its position.
    pub fn slide_ticks(&self, note: &RollNote) -> Option<Tick> {
        let semitones = note.slides_from()?.midi().abs_diff(note.key.midi());
        let seconds = f32::from(semitones) / f32::from(note.glide_speed);
        Some(Tick((seconds / self.tick_seconds(note)) as i64))
    }

    fn tick_seconds(&self, note: &RollNote) -> f32 {
        let position = note.address.position;
        let rows_per_beat = self.song().channel_clock(self.cursor.channel, position).rows_per_beat;
        self.row_seconds(position) * rows_per_beat as f32 / Tick::BEAT.0 as f32
    }

    /// Makes the slides, which are in order of time.
    fn add_slides(&mut self, grab: &mut NoteGrab, slides: &[Slide]) {
        let mut removed: Vec<RollNote> = slides.iter().flat_map(|slide| [&slide.from, &slide.to]).cloned().collect();
        removed.sort_by_key(|note| (note.address.position, note.address.slot()));
        removed.dedup();
        let index_of = |note: &RollNote| removed.iter().position(|other| other.address == note.address).unwrap_or(0);

        let mut added = self.lift(grab, &removed);
        for Slide { from, to } in slides {
            let earlier = &mut added[index_of(from)];
            earlier.ticks.end = to.ticks.start;
            earlier.ending = None;
            let column = earlier.origin.as_ref().map_or(0, |origin| origin.column);
            self.start_with_slide(&mut added[index_of(to)], from, to, column);
        }

        let targets: Vec<usize> = slides.iter().map(|slide| index_of(&slide.to)).collect();
        let rewrite = match EffectKind::Glide.check_module(self.song().module) {
            Err(error) => Err(error.into()),
            Ok(()) if slides.is_empty() => Err(EditError::NoNoteToSlideFrom),
            Ok(()) => Ok(Rewrite { removed, added, ..Rewrite::default() }),
        };
        let Some(added) = self.rewrite(grab, "slide", rewrite) else { return };

        let notes = self.notes();
        let targets: Vec<CellAddress> = targets.into_iter().map(|index| added[index]).collect();
        if targets.iter().any(|&address| notes.starting_at(address).is_none_or(|note| note.slides_from().is_none())) {
            self.notify("Another note is in the way of the slide");
        }
        self.select_added(targets, Some(0));
    }

    fn start_with_slide(&self, loose: &mut LooseNote, from: &RollNote, to: &RollNote, column: usize) {
        let seconds = (to.length().0 as f32 * self.tick_seconds(to) / 2.0).min(LONGEST_SLIDE_SECONDS);
        let semitones = from.key.midi().abs_diff(to.key.midi());
        loose.glide_speed = ((f32::from(semitones) / seconds).ceil() as u8).max(1);

        if let Some(origin) = loose.origin.as_mut().filter(|origin| origin.column != column) {
            // It has no time in that column yet.
            origin.column = column;
            origin.ticks.end = origin.ticks.start;
        }
    }

    fn remove_slides(&mut self, grab: &mut NoteGrab) {
        let removed = grab.selected.clone();
        let mut added = self.lift(grab, &removed);
        for note in &mut added {
            note.glide_speed = 0;
            note.cell.remove_effects(|kind| kind == EffectKind::Glide);
        }
        let rewrite = if added.is_empty() {
            Err(EditError::NoNotes)
        } else {
            Ok(Rewrite { removed, added, ..Rewrite::default() })
        };
        if let Some(added) = self.rewrite(grab, "remove slide", rewrite) {
            self.select_added(added, grab.at_cursor);
        }
    }
}
