//! Any file that Keyon can play or edit, known by its content.

mod choice;
pub(crate) mod score;
mod source;

#[cfg(test)]
mod tests;

pub use choice::Choice;
pub use source::SourceFile;
// SHIM: use `SourceFile`.
pub use source::SourceFile as Source;

pub use crate::format::content::{Content, Recording};
