//! Keyon: a tracker for chip-style game music. `docs/architecture.md` is the map.

#![forbid(unsafe_code)]

mod cli;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzzing;
mod platform;
#[cfg(feature = "editor")]
mod ui;

/// The program. This crate is a library only so that benchmarks and fuzzers can reach it, and has no stable API.
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use ui::bench::{Bench, BenchProject};
