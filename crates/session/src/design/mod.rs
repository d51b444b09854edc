//! Making sound effects by chance, and rendering them to look at.

mod dice;
mod generators;
mod mutate;
mod preview;

#[cfg(test)]
mod tests;

pub use generators::SoundKind;
pub use mutate::{Locks, mutated};
pub use preview::{Previewer, extremes};
