//! Moves, copies, resizes, transposes and quantises the selected notes, and sets their volumes.

use std::collections::HashMap;

use keyon_bank::{FULL_VOLUME, Tick};
use keyon_project::{CellAddress, Note};

use super::grab::NoteGrab;
use super::loose::LooseNote;
use super::rewrite::Rewrite;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::spans::notes::RollNote;
use crate::edit::spans::snap::{SHORTEST_NOTE, Snap};

/// What a drag has done to the selected notes so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoteChange {
    /// Moves them later, and up by so many of the allowed keys. With `copies`, the originals stay.
    Move {
        ticks: Tick,
        steps: isize,
        copies: bool,
    },
    MoveStart(Tick),
    MoveEnd(Tick),
}

impl NoteChange {
    pub fn is_nothing(self) -> bool {
        matches!(
            self,
            Self::Move { ticks: Tick::ZERO, steps: 0, .. } | Self::MoveStart(Tick::ZERO) | Self::MoveEnd(Tick::ZERO)
        )
    }
}

impl Editor {
    /// Changes the grabbed notes, in place of what the gesture has done so far. Returns whether that was accepted.
    pub fn change_notes(&mut self, grab: &mut NoteGrab, change: NoteChange) -> bool {
        let step_name = match change {
            NoteChange::Move { copies: false, .. } => "move notes",
            NoteChange::Move { copies: true, .. } => "copy notes",
            NoteChange::MoveStart(_) | NoteChange::MoveEnd(_) => "resize notes",
        };
        if change.is_nothing() {
            let is_done = self.rewrite(grab, step_name, Ok(Rewrite::default())).is_some();
            self.select_added(grab.selected.iter().map(|note| note.address).collect(), grab.at_cursor);
            return is_done;
        }

        let allowed = self.allowed_keys();
        let first_start = grab.selected.iter().map(|note| note.ticks.start).min().unwrap_or(Tick::ZERO);
        let clock = grab.notes.clock.clone();
        let snap = self.roll.snap;
        let shortest =
            |note: &LooseNote| snap.shortest(&clock, note.ticks.start).min(note.ticks.end - note.ticks.start);
        let keeps_originals = matches!(change, NoteChange::Move { copies: true, .. });

        self.change_each(grab, step_name, keeps_originals, |note| {
            match change {
                NoteChange::Move { ticks, steps, .. } => {
                    note.shift(ticks.max(Tick::ZERO - first_start));
                    note.key = allowed.stepped(note.key, steps).ok_or(EditError::KeyOutOfRange(note.key))?;
                }
                NoteChange::MoveStart(ticks) => {
                    note.set_start((note.ticks.start + ticks).clamp(Tick::ZERO, note.ticks.end - shortest(note)));
                }
                NoteChange::MoveEnd(ticks) => {
                    note.ticks.end = (note.ticks.end + ticks).max(note.ticks.start + shortest(note));
                    note.ending = note.ending.or((!note.is_hit).then_some(Note::Off));
                }
            }
            Ok(())
        })
    }

    /// Lifts the grabbed notes, changes each, and puts them back selected. Returns whether that was accepted.
    fn change_each(
        &mut self,
        grab: &mut NoteGrab,
        step_name: &str,
        keeps_originals: bool,
        change: impl FnMut(&mut LooseNote) -> Result<(), EditError>,
    ) -> bool {
        let mut added = self.lift(grab, &grab.selected);
        let mut removed = grab.selected.clone();
        if keeps_originals {
            removed.clear();
            for note in &mut added {
                note.origin = None;
            }
        }
        let outcome = if added.is_empty() { Err(EditError::NoNotes) } else { added.iter_mut().try_for_each(change) };

        let Some(added) =
            self.rewrite(grab, step_name, outcome.map(|()| Rewrite { removed, added, ..Rewrite::default() }))
        else {
            return false;
        };
        self.select_added(added, grab.at_cursor);
        true
    }

    /// Changes each selected note, as one undo step.
    fn change_selected(&mut self, step_name: &str, change: impl FnMut(&mut LooseNote) -> Result<(), EditError>) {
        let mut grab = self.grab_notes();
        self.change_each(&mut grab, step_name, false, change);
    }

    /// Moves the selected notes a step of the snap later, or with a negative `direction` earlier.
    pub fn nudge_notes(&mut self, direction: i64) {
        let mut grab = self.grab_notes();
        let ticks = self.roll.snap.step(&grab.notes.clock, self.roll_tick()) * direction;
        self.change_notes(&mut grab, NoteChange::Move { ticks, steps: 0, copies: false });
    }

    /// Makes the selected notes a step of the snap longer, or with a negative `direction` shorter.
    pub fn lengthen_notes(&mut self, direction: i64) {
        let mut grab = self.grab_notes();
        let ticks = self.roll.snap.step(&grab.notes.clock, self.roll_tick()) * direction;
        self.change_notes(&mut grab, NoteChange::MoveEnd(ticks));
    }

    /// Repeats the selected notes after the whole beats that they take up.
    pub fn duplicate_notes(&mut self) {
        let mut grab = self.grab_notes();
        let lifted = self.lift(&grab, &grab.selected);
        let start = lifted.iter().map(|note| note.ticks.start).min().unwrap_or(Tick::ZERO);
        let end = lifted.iter().map(|note| note.ticks.end).max().unwrap_or(start);
        let beats = (end - start - SHORTEST_NOTE).whole_beats().max(0) + 1;
        self.change_notes(&mut grab, NoteChange::Move { ticks: Tick::BEAT * beats, steps: 0, copies: true });

        if lifted.len() == 1 && self.notice.is_none() {
            self.notify("Repeated one note. To repeat more, select them first");
        }
    }

    /// Transposes the selected notes. One semitone stands for the next allowed key.
    pub(in crate::edit) fn transpose_notes(&mut self, semitones: i32) {
        let allowed = self.allowed_keys();
        self.change_selected("transpose", |note| {
            let key = if semitones.abs() == 1 {
                allowed.stepped(note.key, semitones as isize)
            } else {
                note.key.transposed(semitones)
            };
            note.key = key.ok_or(EditError::KeyOutOfRange(note.key))?;
            Ok(())
        });
    }

    /// Moves the starts and ends of the selected notes to the nearest steps of the snap, or with none to rows.
    pub fn quantise_notes(&mut self) {
        let notes = self.notes();
        let snap = if self.roll.snap == Snap::Off { Snap::Row } else { self.roll.snap };
        self.change_selected("quantise", |note| {
            let start = snap.nearest(&notes.clock, note.ticks.start);
            note.ticks = start..snap.nearest(&notes.clock, note.ticks.end).max(snap.next(&notes.clock, start));
            Ok(())
        });
    }

    pub(in crate::edit) fn give_notes_instrument(&mut self) {
        let instrument = self.instrument_name().cloned();
        self.change_selected("set instrument", |note| {
            note.instrument = Some(instrument.clone().ok_or(EditError::NoInstrument)?);
            note.cell.instrument.clone_from(&note.instrument);
            Ok(())
        });
    }

    /// Makes the selected notes louder by so many steps of volume.
    pub fn change_note_volumes(&mut self, steps: i8) {
        self.change_selected("change volume", |note| {
            note.set_volume(note.volume.saturating_add_signed(steps).min(FULL_VOLUME));
            Ok(())
        });
    }

    /// Scales the volumes of the selected notes, from one percentage for the first to another for the last.
    pub(in crate::edit) fn scale_note_volumes(&mut self, first_percent: f32, last_percent: f32) {
        let selected = self.selected_notes();
        let starts = || selected.iter().map(|note| note.ticks.start);
        let first = starts().min().unwrap_or(Tick::ZERO);
        let span = (starts().max().unwrap_or(first) - first).max(Tick::ONE);
        self.change_selected("scale volume", |note| {
            let percent =
                first_percent + (last_percent - first_percent) * (note.ticks.start - first).0 as f32 / span.0 as f32;
            note.set_volume(((f32::from(note.volume) * percent / 100.0).round() as u8).min(FULL_VOLUME));
            Ok(())
        });
    }

    /// Gives volumes to the notes that these cells started when they were grabbed.
    pub fn set_note_volumes(&mut self, grab: &mut NoteGrab, volumes: &HashMap<CellAddress, u8>) {
        let is_changed = |note: &&RollNote| volumes.get(&note.address).is_some_and(|&volume| volume != note.volume);
        let removed: Vec<RollNote> = grab.notes.notes.iter().filter(is_changed).cloned().collect();
        let mut added = self.lift(grab, &removed);
        for (loose, note) in added.iter_mut().zip(&removed) {
            loose.set_volume(volumes[&note.address].min(FULL_VOLUME));
        }
        self.rewrite(grab, "change volume", Ok(Rewrite { removed, added, ..Rewrite::default() }));
    }
}
