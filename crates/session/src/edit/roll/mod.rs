//! The edits of the piano roll.
//!
//! There is no second store of notes: `spans` reads them from the cells. An edit lifts notes off the grid as `loose`
//! ones, changes those, and has `rewrite` put them back, after which `repair` gives every note the length, volume,
//! instrument and slide that it should have.

mod change;
mod cursor;
mod draw;
mod grab;
mod keys;
mod loose;
pub(super) mod notes_text;
mod occupancy;
mod repair;
mod rewrite;
mod sharing;
mod slides;
mod sung;

pub use super::spans::clock::RollClock;
pub use super::spans::notes::{ChannelNotes, Mark, RollNote};
pub use super::spans::snap::Snap;
pub use super::spans::stamp::ChordStamp;
pub use super::spans::state::{RollState, RollTool};
pub use change::NoteChange;
pub use grab::NoteGrab;
pub use keys::AllowedKeys;
