//! Keeps an edit of a pattern that several positions play to the position where it was made.

use keyon_project::{Entry, Position};

use super::grab::NoteGrab;
use crate::edit::editor::Editor;
use crate::edit::spans::state::SharedEdit;

impl Editor {
    /// Remembers a shared pattern as it was before a run of edits in one of its positions.
    ///
    /// The edit has touched these positions, and the project had `version_before` it.
    pub(super) fn note_shared_edit(&mut self, grab: &NoteGrab, version_before: u64, touched: &[Position]) {
        let earlier = self.roll.shared_edit.take().filter(|edit| edit.version == version_before);
        let Some(&position) = touched.first().filter(|&first| touched.iter().all(|other| other == first)) else {
            return;
        };
        let channel = &grab.song.channels[grab.channel];
        let Some(Some(Entry { pattern: name, .. })) = channel.order.get(position.index()) else { return };

        if channel.uses_of(name) > 1 {
            let earlier = earlier.filter(|edit| edit.channel == grab.channel && edit.position == position);
            let before = earlier.map_or_else(|| channel.patterns[name].clone(), |edit| edit.before);
            let version = self.version();
            self.roll.shared_edit =
                Some(SharedEdit { channel: grab.channel, position, name: name.clone(), before, version });
        }
    }

    /// The position of the last edits, if they changed a pattern that other positions play too.
    pub fn position_of_shared_edit(&self) -> Option<Position> {
        let edit = self.roll.shared_edit.as_ref()?;
        (edit.version == self.version() && edit.channel == self.cursor.channel).then_some(edit.position)
    }

    /// Gives the position of the last edits a pattern of its own, and the others theirs as it was before.
    ///
    /// With no such edits, it makes the cursor's pattern unique.
    pub fn keep_edit_here(&mut self) {
        let is_current = self.position_of_shared_edit().is_some();
        let Some(edit) = self.roll.shared_edit.take().filter(|_| is_current) else {
            self.make_unique();
            return;
        };
        self.edit("make unique", |draft| {
            let channel = draft.channel(edit.channel);
            let name = edit.name.made_unique(channel.patterns.keys());
            let edited = std::mem::replace(&mut channel.patterns[&edit.name], edit.before);
            channel.patterns.insert(name.clone(), edited);
            if let Some(entry) = &mut channel.order[edit.position] {
                entry.pattern = name;
            }
            Ok(())
        });
    }
}
