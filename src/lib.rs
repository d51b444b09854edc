//! Keyon: a tracker for chip-style game music. `docs/architecture.md` is the map.

#![forbid(unsafe_code)]
#![cfg_attr(all(feature = "editing", not(feature = "editor")), allow(unused, reason = "the fuzzers use only a part"))]

#[cfg(feature = "editor")]
mod audio;
mod cli;
mod compile;
#[cfg(feature = "editing")]
mod design;
#[cfg(feature = "editing")]
mod edit;
mod export;
mod failure;
mod files;
mod formats;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzzing;
mod project;
mod source;
#[cfg(test)]
mod testing;
#[cfg(feature = "editor")]
mod ui;

/// The program. This crate is a library only so that benchmarks and fuzzers can reach it, and has no stable API.
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use ui::bench::{Bench, BenchProject};
