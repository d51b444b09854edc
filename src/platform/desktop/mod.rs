//! Linux, Windows and macOS: the disk, threads, and the sound and MIDI devices.

#[cfg(feature = "editor")]
mod chooser;
pub mod files;
#[cfg(feature = "editor")]
pub mod jobs;
#[cfg(feature = "editor")]
mod midi;
#[cfg(feature = "editor")]
pub mod recovery;
#[cfg(any(not(target_os = "linux"), all(test, unix)))]
mod replacement;
#[cfg(feature = "editor")]
pub mod services;
#[cfg(feature = "editor")]
pub mod sound;
#[cfg(feature = "editor")]
pub mod storage;
#[cfg(feature = "editor")]
pub mod terminal;
#[cfg(feature = "editor")]
pub mod waker;
