//! Keyon: a tracker for chip-style game music. `docs/architecture.md` is the map.

#![forbid(unsafe_code)]

#[cfg(feature = "editor")]
mod audio;
mod cli;
mod compile;
#[cfg(feature = "editor")]
mod design;
#[cfg(feature = "editor")]
mod edit;
mod export;
mod failure;
mod files;
mod formats;
mod project;
mod source;
#[cfg(test)]
mod testing;
#[cfg(feature = "editor")]
mod ui;

/// The program. This crate is a library only so that benchmarks can reach it, and has no stable API.
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use ui::bench::{Bench, BenchProject};
