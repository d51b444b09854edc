//! The default microphone, whose samples a ring carries from its thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample, StreamConfig};
use keyon_design::LONGEST_MELODY_SECONDS;
use keyon_session::platform::sound::{InputError, SoundInput};
use rtrb::{Consumer, Producer, RingBuffer};

use super::health::LONGEST_WAKING;
use super::stream;

/// Left to itself, a sound server may hand over two seconds at a time.
const BUFFER_FRAMES: u32 = 1024;

pub struct Microphone {
    stream: Option<cpal::Stream>,
    rate_hz: u32,
    recorded: Consumer<f32>,
    has_failed: Arc<AtomicBool>,
}

impl Microphone {
    pub fn open() -> Result<Self, InputError> {
        let unavailable = |error: cpal::Error| InputError::Unavailable(error.into());
        let device = cpal::default_host().default_input_device().ok_or(InputError::NoDevice)?;
        let supported = device.default_input_config().map_err(unavailable)?;
        let config = super::nearest_config(&supported, BUFFER_FRAMES);

        // A window that is hidden has no frames in which to read, so the ring holds the longest take.
        let (producer, recorded) = RingBuffer::new((LONGEST_MELODY_SECONDS * config.sample_rate as f32) as usize);
        let has_failed = Arc::new(AtomicBool::new(false));
        let build = match supported.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            _ => build::<f32>,
        };
        let stream = build(&device, config, producer, Arc::clone(&has_failed)).map_err(unavailable)?;
        stream.play().map_err(unavailable)?;
        Ok(Self { stream: Some(stream), rate_hz: config.sample_rate, recorded, has_failed })
    }
}

fn build<T: SizedSample>(
    device: &cpal::Device,
    config: StreamConfig,
    mut producer: Producer<f32>,
    has_failed: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let channels = usize::from(config.channels);
    let keep = move |buffer: &[T], _: &cpal::InputCallbackInfo| {
        for frame in buffer.chunks(channels) {
            let sum: f32 = frame.iter().map(|sample| sample.to_sample::<f32>()).sum();
            // The ring is full only once the take has reached its limit.
            _ = producer.push(sum / channels as f32);
        }
    };
    let on_error = move |error: cpal::Error| {
        if !stream::is_harmless(&error) {
            has_failed.store(true, Ordering::Relaxed);
        }
    };
    device.build_input_stream(config, keep, on_error, Some(LONGEST_WAKING))
}

impl SoundInput for Microphone {
    fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    fn read_into(&mut self, samples: &mut Vec<f32>) -> Result<(), InputError> {
        while let Ok(sample) = self.recorded.pop() {
            samples.push(sample);
        }
        if self.has_failed.load(Ordering::Relaxed) { Err(InputError::Stopped) } else { Ok(()) }
    }
}

impl Drop for Microphone {
    fn drop(&mut self) {
        stream::close(self.stream.take());
    }
}
