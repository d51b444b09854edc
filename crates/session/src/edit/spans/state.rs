//! What the piano roll adds to the editor's cursor and selection, and how it draws. None of it is saved or undone.

use std::collections::HashSet;

use keyon_bank::{FULL_VOLUME, Tick};
use keyon_project::{CellAddress, Key, Name, Pattern, Position};
use strum::{Display, EnumIter};

use super::snap::Snap;
use super::stamp::ChordStamp;

/// What the pointer's main button does in the roll.
#[derive(Clone, Copy, Debug, Default, Display, EnumIter, PartialEq, Eq)]
pub enum RollTool {
    #[default]
    Draw,
    Select,
    Erase,
    Slide,
}

pub struct RollState {
    /// Whether the keys go to the roll, and not to the grid.
    pub has_focus: bool,
    pub tool: RollTool,
    pub snap: Snap,
    pub stamp: ChordStamp,
    pub holds_to_scale: bool,
    /// The cursor's key.
    pub key: Key,
    /// The length of the next note that is drawn.
    pub length: Tick,
    pub volume: u8,
    /// The cursor's time. It counts only while it lies in the cursor's row.
    pub(in crate::edit) tick: Tick,
    /// The cells that start the selected notes. They count only while the selection is one of notes.
    pub(in crate::edit) selected: HashSet<CellAddress>,
    /// The corner at which a selection by keys began.
    pub(in crate::edit) anchor: Option<RollPoint>,
    pub(in crate::edit) shared_edit: Option<SharedEdit>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct RollPoint {
    pub tick: Tick,
    pub key: Key,
}

/// A run of edits in one position, of a pattern that others play too.
pub struct SharedEdit {
    pub channel: usize,
    pub position: Position,
    pub name: Name,
    /// The pattern as it was before the first of them.
    pub before: Pattern,
    /// The project's version after the last of them.
    pub version: u64,
}

impl Default for RollState {
    fn default() -> Self {
        Self {
            has_focus: false,
            tool: RollTool::default(),
            snap: Snap::default(),
            stamp: ChordStamp::default(),
            holds_to_scale: false,
            key: Key::MIDDLE_C,
            length: Tick::BEAT / 2,
            volume: FULL_VOLUME,
            tick: Tick::ZERO,
            selected: HashSet::new(),
            anchor: None,
            shared_edit: None,
        }
    }
}
