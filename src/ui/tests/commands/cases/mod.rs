//! One case for each command: the keys to press, and all that they change.

mod design;
mod edit;
mod file;
mod grid;
mod instrument;
mod order;
mod play;
mod roll;
mod song;
mod sound;
mod view;

use keyon_session::commands::Command;

/// What one command does to an editor that has just opened [`SONG`](crate::ui::tests::SONG).
pub struct Case {
    pub command: Command,
    /// A script for `Rig::keys`, in which `$` stands for the command and `{data}` for the folder of test files.
    pub keys: &'static str,
    /// Every line of the editor's `Snapshot` that differs from just before `$`, with `; ` between them.
    /// The value `-` marks a line that is gone.
    pub changes: &'static str,
}

pub fn all() -> impl Iterator<Item = &'static Case> {
    let menus = [
        file::CASES,
        edit::CASES,
        song::CASES,
        order::CASES,
        instrument::CASES,
        sound::CASES,
        design::CASES,
        play::CASES,
        view::CASES,
        grid::CASES,
        roll::CASES,
    ];
    menus.into_iter().flatten()
}
