//! The `.keyon` text format, described in `docs/project-format.md`.
//!
//! Reading goes from TOML to the structs in `schema`, which mirror the file's keys, and from those to a project.
//! Writing goes the other way. `layout` then chooses the headers, and `merge` carries what changed into the text
//! that the person typed.

mod error;
mod format;
mod layout;
mod locate;
mod merge;
mod pattern_text;
mod schema;
mod slips;
mod text;

pub use self::error::{LineProblem, ReadError, WriteError};
pub use self::format::{EXTENSION, MOST_TOKENS};
pub use self::pattern_text::PatternError;
pub use self::schema::{MOST_SAMPLE_TEXT_BYTES, sample_text_bytes};
pub use self::text::ProjectText;
