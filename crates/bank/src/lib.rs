//! Songs, sounds and instruments as plain data, with their limits and their file format (`.kob`).
//!
//! This crate has no stable API. A game uses `keyon-engine`, which pins its exact version.

#![forbid(unsafe_code)]

mod clock;
mod curve;
mod data;
mod error;
mod file;
mod instrument;
pub mod limits;
mod macros;
mod mix;
pub mod noise;
pub mod order;
mod parameters;
mod pass;
mod record;
mod shaping;
mod song;
mod sound;
pub mod units;
pub mod vgs;

pub use clock::*;
pub use curve::*;
pub use data::*;
pub use error::*;
pub use file::{decode, encode, has_signature, seal, unseal};
pub use instrument::*;
pub use macros::*;
pub use mix::*;
pub use parameters::*;
pub use pass::*;
pub use record::*;
pub use shaping::*;
pub use song::*;
pub use sound::*;
