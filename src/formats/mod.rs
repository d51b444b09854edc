//! Other programs' formats.

#[cfg(feature = "editor")]
pub mod recording;
pub mod sfxr;
pub mod wav;
