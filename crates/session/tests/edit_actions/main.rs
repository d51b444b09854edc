//! Tests of the editor without a window: a song before, an action, and the song after.

mod arranging;
mod blocks;
mod clipboard;
mod find;
mod order;
mod positions;
mod samples;
mod support;
mod typing;
mod undo;
