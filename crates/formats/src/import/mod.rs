//! Any file that Keyon can play or edit, known by its content.

mod choice;
mod source;

#[cfg(test)]
mod tests;

pub use choice::Choice;
pub use source::SourceFile;

pub use crate::format::content::Content;
