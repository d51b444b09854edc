//! The file's keys, as structs for serde. The order of a struct's fields is the order in which they are written.
//!
//! Each struct has `of`, which makes it from a part of a project, and `into_…`, which reads it back. A field that
//! is `None` is a key that is left out, and stands for its default.

mod channels;
mod choices;
mod filter;
mod fm;
mod group;
mod movements;
mod numbers;
mod own_waves;
mod project;
mod samples;
mod songs;
mod sounds;
mod spellings;
mod voices;
mod zones;

pub use self::project::ProjectFile;
pub use self::samples::{MOST_SAMPLE_TEXT_BYTES, sample_text_bytes};
use super::error::ReadError;
use crate::problem::Problems;

/// The problems that reading has found so far.
type ReadProblems = Problems<ReadError>;

/// Whether a key can be left out.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
