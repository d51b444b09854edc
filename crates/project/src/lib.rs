//! The document that a composer works on, its text format, and its compiler.
//!
//! A [`Project`] is plain data. [`file`](mod@file) reads and writes it as `.keyon` text, [`Project::validate`] checks
//! its rules, and [`compile`] turns it into the bank that the engine plays.

#![forbid(unsafe_code)]

mod build;
mod cell;
mod cells;
mod channel;
pub mod compile;
pub mod console;
mod curves;
mod effect;
pub mod file;
mod fm;
mod grid;
mod instrument;
mod kit;
pub mod macro_text;
mod meter;
mod name;
mod note;
mod pattern;
pub mod presets;
mod problem;
mod project;
mod rounding;
mod scale;
mod song;
mod sound;
mod timeline;
mod validate;

pub use build::{BuildEngine, BuildFormat, BuildLoop, BuildSettings};
pub use cell::{Cell, CellError, EFFECT_COLUMNS};
pub use cells::{Cells, NOTE_COLUMNS};
pub use channel::{Channel, Entry, EntryError, Follow};
pub use curves::Curves;
pub use effect::{Effect, EffectError, EffectKind, EffectScope};
pub use fm::{FM_WAVE, plays_fm};
pub use grid::{CellAddress, ColumnAddress, GridRange, Position, Row, Slot};
pub use instrument::{Instrument, MidiPatch};
pub use kit::{KeyRange, Kit, Zone};
pub use meter::Meter;
pub use name::{Name, NameError};
pub use note::{Key, KeyError, Note};
pub use pattern::{Pattern, PatternColor};
pub use problem::{Place, Problem};
pub use project::{BUILT_IN_WAVES, Project};
pub use rounding::{rounded, rounded_to_places};
pub use scale::{Scale, ScaleError, ScaleKind};
pub use song::{PositionSettings, Section, Song};
pub use sound::{Sound, SoundLayer};
pub use timeline::{RowClock, SongTime, Timeline};
pub use validate::ValidationError;
