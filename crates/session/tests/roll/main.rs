//! Tests of the piano roll without a window: what it reads from cells, and what its edits write.

mod chords;
mod edits;
mod properties;
mod support;
