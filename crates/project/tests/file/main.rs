//! Tests of reading and writing the `.keyon` format.

mod order;
mod reading;
mod voices;
mod writing;

/// A project as a person would type it, with comments.
const TYPED: &str = include_str!("typed.keyon");
