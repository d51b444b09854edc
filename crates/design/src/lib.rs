//! Makes and varies sound effects, and renders them to be measured and drawn.
//!
//! - [`SoundKind`] and [`mutated`] work by chance.
//! - [`match_clip`] works from a recording, in which [`hear_melody`] can also find notes.
//! - [`morphed`] and [`Sliders`] work from other sounds.

#![forbid(unsafe_code)]

mod clip;
mod extremes;
mod fitting;
mod kind;
mod matching;
mod melody;
mod morph;
mod mutate;
mod pitch;
mod preview;
mod random;
mod recipes;
mod sliders;
mod steps;

#[cfg(test)]
mod tests;

pub use clip::{Clip, ClipError};
pub use extremes::Extremes;
pub use kind::SoundKind;
pub use matching::{LONGEST_MATCH_SECONDS, match_clip};
pub use melody::{HeardNote, LONGEST_MELODY_SECONDS, hear_melody};
pub use morph::morphed;
pub use mutate::{Locks, mutated};
pub use pitch::{PitchPoint, trace_pitch};
pub use preview::{Previewer, Rendering};
pub use sliders::Sliders;
