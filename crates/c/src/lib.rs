//! The engine's calls for C and WebAssembly.
//!
//! `include/keyon.h` is generated from `types` and `api`. To add a call, write a documented function in a file of
//! `api`, and run `KEYON_UPDATE_DOCS=1 cargo test -p keyon-c`.

mod api;
mod arguments;
mod error;
mod instance;
#[cfg(target_arch = "wasm32")]
mod prepare;
mod types;
#[cfg(target_arch = "wasm32")]
mod web;
