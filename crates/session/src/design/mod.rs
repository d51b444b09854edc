//! Makes and varies sound effects by chance, and renders them to be measured and drawn.

mod extremes;
mod kind;
mod mutate;
mod preview;
mod random;
mod recipes;

#[cfg(test)]
mod tests;

pub use extremes::Extremes;
pub use kind::SoundKind;
pub use mutate::{Locks, mutated};
pub use preview::{Previewer, Rendering};
