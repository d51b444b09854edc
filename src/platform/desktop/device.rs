//! The cpal stream.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};
use keyon_bank::limits::SAMPLE_RATES;
use keyon_engine::Renderer;
use serde::{Deserialize, Serialize};

const SCRATCH_FRAMES: usize = 1024;
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// Buffers are asked for in this time even by a device that is still asleep.
const FIRST_FILLING: Duration = Duration::from_millis(300);
const LONGEST_CLOSING: Duration = Duration::from_millis(200);
/// Beyond two buffers. A server whose device is unplugged may just stop asking for sound, and report nothing.
const LONGEST_STALL: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeviceChoice {
    /// The system's default if absent, or if that device is not there.
    pub device: Option<String>,
    pub buffer_frames: u32,
}

impl Default for DeviceChoice {
    fn default() -> Self {
        Self { device: None, buffer_frames: 1024 }
    }
}

/// Written by the stream's callbacks.
struct Health {
    opened: Instant,
    has_failed: AtomicBool,
    /// After opening: when the next buffer is overdue.
    deadline_milliseconds: AtomicU64,
    /// Of each buffer's time, in millionths.
    load: AtomicU32,
    latency_microseconds: AtomicU32,
}

impl Default for Health {
    /// A wireless device takes seconds to wake.
    fn default() -> Self {
        Self {
            opened: Instant::now(),
            has_failed: false.into(),
            deadline_milliseconds: (LONGEST_WAIT.as_millis() as u64).into(),
            load: 0.into(),
            latency_microseconds: 0.into(),
        }
    }
}

/// Sound plays for as long as this lives.
pub struct Output {
    stream: Option<cpal::Stream>,
    health: Arc<Health>,
    pub rate_hz: u32,
}

/// The id and the name of each device.
pub fn list() -> Vec<(String, String)> {
    let devices = cpal::default_host().output_devices().into_iter().flatten();
    devices
        .filter_map(|device| Some((device.id().ok()?.to_string(), device.description().ok()?.name().to_owned())))
        .collect()
}

impl Output {
    /// `open_engine` is given the device's rate.
    pub fn open<T>(
        choice: &DeviceChoice,
        open_engine: impl FnOnce(u32) -> Result<(T, Renderer), keyon_engine::Error>,
    ) -> Result<(Self, T), String> {
        let unavailable = |error: cpal::Error| format!("no sound device could be opened ({error})");
        let host = cpal::default_host();
        let chosen = choice.device.as_ref().and_then(|id| host.device_by_id(&id.parse().ok()?));
        let device = chosen.or_else(|| host.default_output_device()).ok_or("there is no sound device")?;
        let supported = device.default_output_config().map_err(unavailable)?;
        let buffer_frames = match *supported.buffer_size() {
            SupportedBufferSize::Range { min, max } => choice.buffer_frames.min(max).max(min),
            SupportedBufferSize::Unknown => choice.buffer_frames,
        };
        let rate_hz = supported.sample_rate().clamp(*SAMPLE_RATES.start(), *SAMPLE_RATES.end());
        let config = StreamConfig {
            channels: supported.channels(),
            sample_rate: rate_hz,
            buffer_size: BufferSize::Fixed(buffer_frames),
        };
        let (controls, renderer) = open_engine(rate_hz).map_err(|error| error.to_string())?;
        let health = Arc::new(Health::default());
        let stream = match supported.sample_format() {
            SampleFormat::I16 => start::<i16>(&device, config, renderer, &health),
            SampleFormat::U16 => start::<u16>(&device, config, renderer, &health),
            SampleFormat::I24 => start::<cpal::I24>(&device, config, renderer, &health),
            SampleFormat::I32 => start::<i32>(&device, config, renderer, &health),
            _ => start::<f32>(&device, config, renderer, &health),
        };
        Ok((Self { stream: Some(stream.map_err(unavailable)?), health, rate_hz }, controls))
    }

    pub fn has_failed(&self) -> bool {
        let Health { opened, has_failed, deadline_milliseconds, .. } = &*self.health;
        has_failed.load(Ordering::Relaxed)
            || opened.elapsed() > Duration::from_millis(deadline_milliseconds.load(Ordering::Relaxed))
    }

    /// The share of the time that rendering takes.
    pub fn load(&self) -> f32 {
        self.health.load.load(Ordering::Relaxed) as f32 / 1e6
    }

    /// From rendering a frame until it is heard.
    pub fn latency(&self) -> Duration {
        Duration::from_micros(self.health.latency_microseconds.load(Ordering::Relaxed).into())
    }
}

/// Closing a stream whose device has gone can wait for ever, so another thread does it.
impl Drop for Output {
    fn drop(&mut self) {
        let (stream, (closing, closed)) = (self.stream.take(), mpsc::channel::<()>());
        thread::spawn(move || drop((stream, closing)));
        _ = closed.recv_timeout(LONGEST_CLOSING);
    }
}

fn start<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut renderer: Renderer,
    health: &Arc<Health>,
) -> Result<cpal::Stream, cpal::Error> {
    let (channels, rate_hz) = (usize::from(config.channels), config.sample_rate as f32);
    let (measures, errors) = (Arc::clone(health), Arc::clone(health));
    let (mut load, mut latency_seconds) = (0.0, 0.0);
    let fill = move |buffer: &mut [T], info: &cpal::OutputCallbackInfo| {
        let started = Instant::now();
        render_into(&mut renderer, buffer, channels);
        let buffer_seconds = (buffer.len() / channels).max(1) as f32 / rate_hz;
        let until_heard = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        load += 0.05 * (started.elapsed().as_secs_f32() / buffer_seconds - load);
        latency_seconds += 0.1 * (until_heard.as_secs_f32() + buffer_seconds / 2.0 - latency_seconds);
        if let Some(since_opening) = Some(started - measures.opened).filter(|&since| since > FIRST_FILLING) {
            let deadline = since_opening + Duration::from_secs_f32(2.0 * buffer_seconds) + LONGEST_STALL;
            measures.deadline_milliseconds.store(deadline.as_millis() as u64, Ordering::Relaxed);
        }
        measures.load.store((load * 1e6) as u32, Ordering::Relaxed);
        measures.latency_microseconds.store((latency_seconds * 1e6) as u32, Ordering::Relaxed);
    };
    // ALSA can report a dead server 100,000 times a second, so this only sets a flag.
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            errors.has_failed.store(true, Ordering::Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, Some(LONGEST_WAIT))?;
    stream.play().map(|()| stream)
}

/// A mono device gets the mean of both sides; any speakers after the first two stay silent.
pub(super) fn render_into<T: SizedSample + FromSample<f32>>(
    renderer: &mut Renderer,
    buffer: &mut [T],
    channels: usize,
) {
    let mut scratch = [[0.0; 2]; SCRATCH_FRAMES];
    for part in buffer.chunks_mut(SCRATCH_FRAMES * channels) {
        let frames = &mut scratch[..part.len() / channels];
        renderer.render(frames.as_flattened_mut());
        for (speakers, &[left, right]) in part.chunks_mut(channels).zip(frames.iter()) {
            let levels = if channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
            for (index, speaker) in speakers.iter_mut().enumerate() {
                *speaker = T::from_sample(levels.get(index).copied().unwrap_or(0.0));
            }
        }
    }
}
