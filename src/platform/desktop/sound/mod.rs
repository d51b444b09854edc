//! The sound device and the microphone, through cpal.

mod health;
mod microphone;
mod stream;

use std::sync::Arc;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{BufferSize, StreamConfig, SupportedBufferSize, SupportedStreamConfig};
use keyon_bank::limits::SAMPLE_RATES;
use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};
use keyon_session::link::local::LocalLink;
use keyon_session::platform::sound::{
    DeviceChoice, DeviceError, DeviceName, InputError, OpenDevice, SoundDevices, SoundInput, SoundOutput,
};

use super::terminal;
use health::Health;
use microphone::Microphone;

/// The devices of the system's default sound host.
pub struct CpalDevices;

impl SoundDevices for CpalDevices {
    fn list(&self) -> Vec<DeviceName> {
        terminal::quiet_alsa();
        let Ok(devices) = cpal::default_host().output_devices() else { return Vec::new() };
        let name_of = |device: cpal::Device| {
            let id = device.id().ok()?.to_string();
            let label = device.description().ok()?.name().to_owned();
            Some(DeviceName { id, label })
        };
        devices.filter_map(name_of).collect()
    }

    fn open(&self, choice: &DeviceChoice) -> Result<OpenDevice, DeviceError> {
        let (output, studio) = Output::open(choice, |rate_hz| Studio::open(&Bank::default(), rate_hz))?;
        Ok(OpenDevice { output: Box::new(output), link: Box::new(LocalLink::new(studio)) })
    }

    fn record(&self) -> Result<Box<dyn SoundInput>, InputError> {
        terminal::quiet_alsa();
        Ok(Box::new(Microphone::open()?))
    }
}

/// A stream to a device. Sound plays for as long as this lives.
pub struct Output {
    stream: Option<cpal::Stream>,
    health: Arc<Health>,
    pub rate_hz: u32,
}

impl Output {
    /// Opens the chosen device. `open_engine` is given its rate, and makes the engine's controls and its renderer.
    pub fn open<Controls>(
        choice: &DeviceChoice,
        open_engine: impl FnOnce(u32) -> Result<(Controls, Renderer), keyon_engine::Error>,
    ) -> Result<(Self, Controls), DeviceError> {
        let unavailable = |error: cpal::Error| DeviceError::Unavailable(error.into());
        let device = find_device(choice).ok_or(DeviceError::NoDevice)?;
        let supported = device.default_output_config().map_err(unavailable)?;
        let config = nearest_config(&supported, choice.buffer_frames);

        let (controls, renderer) = open_engine(config.sample_rate)?;
        let health = Arc::new(Health::new());
        let stream =
            stream::start(&device, config, supported.sample_format(), renderer, &health).map_err(unavailable)?;
        Ok((Self { stream: Some(stream), health, rate_hz: config.sample_rate }, controls))
    }
}

fn find_device(choice: &DeviceChoice) -> Option<cpal::Device> {
    terminal::quiet_alsa();
    let host = cpal::default_host();
    let chosen_id = choice.device.as_ref().and_then(|id| id.parse().ok());
    chosen_id.and_then(|id| host.device_by_id(&id)).or_else(|| host.default_output_device())
}

/// The device's own settings, with the nearest rate that the engine has and the nearest buffer that the device has.
fn nearest_config(supported: &SupportedStreamConfig, wanted_buffer_frames: u32) -> StreamConfig {
    let buffer_frames = match *supported.buffer_size() {
        SupportedBufferSize::Range { min, max } => wanted_buffer_frames.min(max).max(min),
        SupportedBufferSize::Unknown => wanted_buffer_frames,
    };
    StreamConfig {
        channels: supported.channels(),
        sample_rate: supported.sample_rate().clamp(*SAMPLE_RATES.start(), *SAMPLE_RATES.end()),
        buffer_size: BufferSize::Fixed(buffer_frames),
    }
}

impl SoundOutput for Output {
    fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    fn latency(&self) -> Duration {
        self.health.latency()
    }

    fn load(&self) -> f32 {
        self.health.load()
    }

    fn has_failed(&self) -> bool {
        self.health.has_failed()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        stream::close(self.stream.take());
    }
}
