//! Find and replace, with cells written as in the project file.

mod matching;
mod query;
mod search;

pub use search::{FieldTexts, FindRequest, FindScope};
