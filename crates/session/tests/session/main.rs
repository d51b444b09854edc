//! Tests of a whole session with no window, on a platform whose files are in memory.

mod devices;
mod exports;
mod files;
mod microphone;
mod questions;
mod reloading;
mod sharing;
mod support;
