//! Linux, Windows and macOS.

#[cfg(feature = "editor")]
pub mod device;
#[allow(dead_code, reason = "SHIM: the command line and the editor are moving to it")]
pub mod files;
#[cfg(feature = "editor")]
pub mod midi;
