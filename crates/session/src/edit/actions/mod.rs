//! What the user can do to a project, as methods of [`Editor`](super::Editor), with a file for each topic.

mod block;
mod channels;
mod chords;
mod clipboard;
mod entries;
mod generate;
mod instruments;
mod interpolate;
mod kits;
mod layers;
mod movement;
mod patterns;
mod positions;
mod record;
mod rows_text;
mod select;
mod songs;
mod sounds;
mod typing;
mod waves;

pub use clipboard::PasteMode;
pub use typing::{LONGEST_STEP, OCTAVES};
