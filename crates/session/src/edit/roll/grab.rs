//! One gesture on notes. Each of its steps starts from the song as it was grabbed, so that none leaves a trace.

use std::sync::Arc;

use keyon_project::{CellAddress, Song};

use super::loose::LooseNote;
use super::rewrite::Rewrite;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::spans::notes::{ChannelNotes, RollNote};

/// A channel as it was when a gesture began.
pub struct NoteGrab {
    pub(super) song: Arc<Song>,
    song_index: usize,
    pub(super) channel: usize,
    pub notes: Arc<ChannelNotes>,
    /// The notes that were selected.
    pub(super) selected: Vec<RollNote>,
    /// The index among those of the one that the cursor was on.
    pub(super) at_cursor: Option<usize>,
    /// The project's version after the gesture's last step.
    version: u64,
}

impl Editor {
    /// Begins a gesture on the selected notes.
    pub fn grab_notes(&mut self) -> NoteGrab {
        self.end_gesture();
        self.grab_within_gesture()
    }

    /// Does the same as [`Self::grab_notes`], for a change that may join the last undo step.
    pub(super) fn grab_within_gesture(&self) -> NoteGrab {
        let selected = self.selected_notes();
        let at_cursor = self.note_at(self.roll_tick(), self.roll.key);
        NoteGrab {
            song: Arc::clone(self.song()),
            song_index: self.cursor.song,
            channel: self.cursor.channel,
            notes: self.notes(),
            at_cursor: selected.iter().position(|note| Some(note) == at_cursor.as_ref()),
            selected,
            version: self.version(),
        }
    }

    pub(super) fn lift(&self, grab: &NoteGrab, notes: &[RollNote]) -> Vec<LooseNote> {
        notes.iter().map(|note| LooseNote::lift(note, &grab.notes.clock, &self.project)).collect()
    }

    /// Makes an edit in place of the gesture's last. Returns the cell of each added note, unless it was refused.
    ///
    /// A gesture is over once anything else, such as an undo, has changed the project.
    pub(super) fn rewrite(
        &mut self,
        grab: &mut NoteGrab,
        step_name: &str,
        rewrite: Result<Rewrite, EditError>,
    ) -> Option<Vec<CellAddress>> {
        if grab.version != self.version() || grab.song_index != self.cursor.song {
            return None;
        }

        let mut added = Vec::new();
        let mut touched = Vec::new();
        let is_done = self.adjust(step_name, |draft| {
            let channel = &grab.song.channels[grab.channel];
            if let Some(follow) = &channel.follow {
                return Err(EditError::ChannelFollows { channel: channel.name.clone(), leader: follow.leader.clone() });
            }
            let rewrite = rewrite?;
            draft.project.songs[grab.song_index] = Arc::clone(&grab.song);
            if !rewrite.removed.is_empty() || !rewrite.added.is_empty() {
                added = rewrite.apply(draft, &grab.notes)?;
            }
            touched = rewrite
                .removed
                .iter()
                .map(|note| &note.address)
                .chain(&added)
                .map(|address| address.position)
                .collect();
            Ok(())
        });
        if !is_done {
            return None;
        }

        self.notice = None;
        if self.song().positions.len() > grab.song.positions.len() {
            self.notify(format!("The song now goes on to position {:02}", self.song().last_position()));
        }
        self.note_shared_edit(grab, grab.version, &touched);
        grab.version = self.version();
        Some(added)
    }

    /// Selects the notes that an edit has added, and puts the cursor on the one of this index.
    pub(super) fn select_added(&mut self, added: Vec<CellAddress>, at_cursor: Option<usize>) {
        let notes = self.notes();
        if let Some(note) = at_cursor.and_then(|index| notes.starting_at(*added.get(index)?)) {
            self.pick_note(note);
        }
        self.select_notes(added);
    }
}
