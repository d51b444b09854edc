//! The project while it is being edited: cursor, selection, changes and undo.
//!
//! [`Editor`] holds the state. Every change is made on a [`Draft`], which is validated before it replaces the
//! project. The changes themselves are methods of `Editor`, grouped by topic in `actions`.

mod actions;
mod adopt;
mod assets;
mod blank;
mod candidates;
mod chord;
mod cursor;
mod draft;
mod editor;
mod error;
pub mod explain;
mod field;
pub mod find;
mod history;
pub mod library;
mod memory;
pub mod preset_search;
pub mod roll;
mod selection;
mod spans;
pub mod wave_shapes;
pub mod wave_text;

pub(crate) use actions::clipboard::add_used_waves;
pub use actions::{LONGEST_STEP, OCTAVES, PasteMode};
pub use candidates::{Candidate, Candidates};
pub use cursor::{Caret, Cursor};
pub use draft::Draft;
pub use editor::{Editor, Notice};
pub use error::EditError;
pub use field::{CellField, shown_fields};
pub use memory::LayerSwitch;
pub use selection::{ColumnFields, Corner, GridBlock, OrderBlock, Selection};
