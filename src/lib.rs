//! Keyon: a tracker for chip-style game music. `docs/architecture.md` is the map.
//!
//! This crate is the program around the `keyon-*` crates:
//!
//! - `cli` reads the arguments, and has a module for each command.
//! - `ui` is the editor's window, which draws a `keyon_session::Session` and gives it the user's input.
//! - `platform` is the disk, the threads and the devices, for both of those.

#![deny(unsafe_code)]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzzing;
mod platform;
#[cfg(feature = "editor")]
mod ui;

/// Runs the program. This crate is a library only so that benchmarks and fuzzers can reach it, and has no stable API.
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use ui::bench::{Bench, BenchProject};
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use ui::browser::WebEditor;
