//! The way from another tracker's song onto Keyon's grid, row for row.
//!
//! An importer follows its song once, by its own tracker's rules. It says how long each row lasts, in an [`Outline`],
//! and what each channel does in it, in a [`ChannelRow`]. Then `pace` finds the tempos and the groove, `cells` writes
//! the notes and effects that do the same in Keyon, `patterns` shares what repeats, and `song` gathers the result.

pub mod bytes;
mod cells;
mod columns;
pub mod error;
mod lasting;
pub mod naming;
mod outline;
mod pace;
mod patterns;
pub mod pitch;
mod row;
mod song;
#[cfg(test)]
pub mod testing;

pub use outline::{Outline, PlayedRow, RowBudget, SourceRow};
pub use row::{ChannelRow, Glide, NoteEvent, NoteStart, Oscillation, PreviousNote, Ramp};
pub use song::{SongWriter, WrittenSong, finish_project};

/// With this attack a note comes in as fast as the one before goes out, which leaves a wave that keeps its phase whole.
pub const CROSSFADE_SECONDS: f32 = 0.001;
