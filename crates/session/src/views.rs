//! Switches between the grid and the piano roll, and gives the keys to one of them.

use strum::IntoEnumIterator;

use crate::Session;
use crate::edit::Selection;
use crate::options::NotesView;

impl Session {
    pub fn show_notes_as(&mut self, view: NotesView) {
        self.options.notes_view = view;
        self.sync_roll();
    }

    /// Shows the other view in place of this one or, with both in sight, gives it the keys.
    pub(crate) fn switch_view(&mut self) {
        match self.options.notes_view {
            NotesView::Grid => self.show_notes_as(NotesView::Roll),
            NotesView::Roll => self.show_notes_as(NotesView::Grid),
            NotesView::Both => self.editor.roll.has_focus = !self.editor.roll.has_focus,
        }
    }

    /// Whether the piano roll's shortcuts come before those of the grid and the order.
    pub fn keys_go_to_roll(&self) -> bool {
        self.editor.roll.has_focus && !matches!(self.editor.selection, Selection::Order { .. })
    }

    /// Brings the roll into sight, with the keys.
    pub(crate) fn enter_roll(&mut self) {
        if self.options.notes_view == NotesView::Grid {
            self.options.notes_view = NotesView::Roll;
        }
        self.editor.roll.has_focus = true;
        self.sync_roll();
    }

    pub(crate) fn sync_roll(&mut self) {
        if self.options.notes_view != NotesView::Both {
            self.editor.roll.has_focus = self.options.notes_view == NotesView::Roll;
        }
        if self.options.notes_view != NotesView::Grid {
            self.editor.sync_roll_cursor();
        }
    }

    pub(crate) fn draw_or_erase(&mut self) {
        let keys = self.editor.draw_or_erase();
        self.preview_keys(&keys);
    }

    pub(crate) fn go_to_next_note(&mut self, direction: isize) {
        let key = self.editor.go_to_next_note(direction);
        self.preview_keys(key.as_slice());
    }

    /// Transposes the selection, and lets the roll's note be heard.
    pub(crate) fn transpose(&mut self, semitones: i32) {
        let key_before = self.editor.roll.key;
        self.editor.transpose(semitones);
        if self.editor.roll.key != key_before {
            self.preview_keys(&[self.editor.roll.key]);
        }
    }
}

/// Makes `choice` the next of its kind, going round at the last.
pub(crate) fn choose_next<Choice: IntoEnumIterator + PartialEq + Default>(choice: &mut Choice) {
    *choice = Choice::iter().skip_while(|other| other != choice).nth(1).unwrap_or_default();
}
