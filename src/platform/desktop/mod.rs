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
#[cfg(feature = "editor")]
pub mod services;
#[cfg(feature = "editor")]
pub mod sound;
#[cfg(feature = "editor")]
pub mod storage;
#[cfg(feature = "editor")]
pub mod waker;

// SHIM: use `sound::Output` with the trait `SoundOutput`, and `keyon_session::platform::sound::DeviceChoice`.
#[cfg(feature = "editor")]
pub mod device {
    pub use keyon_session::platform::sound::DeviceChoice;

    pub use super::sound::Output;

    impl Output {
        pub fn has_failed(&self) -> bool {
            keyon_session::platform::sound::SoundOutput::has_failed(self)
        }

        pub fn latency(&self) -> std::time::Duration {
            keyon_session::platform::sound::SoundOutput::latency(self)
        }
    }
}
