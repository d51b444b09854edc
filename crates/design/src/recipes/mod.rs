//! The recipe for each kind of sound: a function from random numbers to layers.
//!
//! Every draw counts towards what a seed gives, so reordering two of them changes every sound of that kind.

pub mod assorted;
pub mod noisy;
mod parts;
pub mod tonal;
