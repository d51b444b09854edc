//! A channel's cells read as notes with a length, and the state of the piano roll that shows them.

pub mod cache;
pub mod clock;
pub mod notes;
pub mod snap;
pub mod stamp;
pub mod state;
