//! What the user can do to a project, as methods of [`Editor`](super::Editor), with a file for each topic.

mod block;
mod channel_choices;
mod channels;
mod chords;
pub(crate) mod clipboard;
mod drums;
mod entries;
mod generate;
mod instruments;
mod interpolate;
mod kits;
mod layers;
mod movement;
mod patterns;
mod positions;
mod presets;
mod record;
mod rows;
mod rows_text;
mod select;
mod songs;
mod sounds;
mod typing;
mod waves;

pub use rows::PasteMode;
pub use typing::{LONGEST_STEP, OCTAVES};
