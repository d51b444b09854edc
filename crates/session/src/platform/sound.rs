//! The sound device, with the engine that feeds it, and the microphone.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Cause;
use crate::link::EngineLink;

/// The system's sound devices.
pub trait SoundDevices {
    fn list(&self) -> Vec<DeviceName>;

    /// Opens a device, and starts an engine on it with an empty bank.
    fn open(&self, choice: &DeviceChoice) -> Result<OpenDevice, DeviceError>;

    /// Opens the system's default microphone.
    fn record(&self) -> Result<Box<dyn SoundInput>, InputError>;
}

/// One entry of the list of devices.
pub struct DeviceName {
    /// What the settings keep.
    pub id: String,
    /// What the user reads.
    pub label: String,
}

/// The device and the buffer size that the user wants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeviceChoice {
    /// A device's id. Without one, or if that device is not there, the system's default plays.
    pub device: Option<String>,
    pub buffer_frames: u32,
}

impl Default for DeviceChoice {
    fn default() -> Self {
        Self { device: None, buffer_frames: 1024 }
    }
}

/// A device that plays, and the way to its engine.
pub struct OpenDevice {
    pub output: Box<dyn SoundOutput>,
    pub link: Box<dyn EngineLink>,
}

/// A stream of sound, which plays for as long as this lives.
pub trait SoundOutput {
    fn rate_hz(&self) -> u32;

    /// The time from rendering a frame until it is heard.
    fn latency(&self) -> Duration;

    /// The share of the time that rendering takes.
    fn load(&self) -> f32;

    /// Whether the device has gone, or has stopped asking for sound.
    fn has_failed(&self) -> bool;
}

/// A microphone, which records for as long as this lives.
pub trait SoundInput {
    fn rate_hz(&self) -> u32;

    /// Appends what has been recorded since the last call, in mono.
    fn read_into(&mut self, samples: &mut Vec<f32>) -> Result<(), InputError>;
}

/// Why nothing is recorded.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("there is no microphone")]
    NoDevice,
    #[error("the microphone could not be opened ({0})")]
    Unavailable(#[source] Cause),
    #[error("the microphone has stopped")]
    Stopped,
}

/// Why there is no sound.
#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    #[error("no sound device is open")]
    Closed,
    #[error("there is no sound device")]
    NoDevice,
    #[error("no sound device could be opened ({0})")]
    Unavailable(#[source] Cause),
    #[error(transparent)]
    Engine(#[from] keyon_engine::Error),
}
