//! Hands the renderer to Bevy's own audio.

use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;

use bevy::audio::{ChannelCount, SampleRate, Source};
use bevy::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait};
use keyon_engine::{Bank, Error, Handle, Renderer};

const USUAL_RATE: SampleRate = NonZero::new(48_000).unwrap();
const STEREO: ChannelCount = NonZero::new(2).unwrap();
const BUFFER_SAMPLES: usize = 2 * 128;
/// Bevy's mixer takes the first 512 samples of a source for mono, so those are silence.
const LEAD_IN_BUFFERS: u32 = 4;

/// Marks the entity whose `AudioSink` plays all of Keyon.
#[derive(Component)]
pub struct KeyonOutput;

/// A renderer that waits for Bevy to play it.
#[derive(Asset, TypePath)]
pub struct RendererSource {
    renderer: Mutex<Option<Renderer>>,
    rate: SampleRate,
}

/// Opens an engine at the rate of the device that Bevy plays on, so that nothing is resampled.
pub fn open(bank: &Bank) -> Result<(Handle, RendererSource), Error> {
    let config = cpal::default_host().default_output_device().and_then(|device| device.default_output_config().ok());
    let rate = config.and_then(|config| NonZero::new(config.sample_rate())).unwrap_or(USUAL_RATE);
    let (mut handle, renderer) = keyon_engine::open(bank, rate.get())?;
    handle.set_beat_events(true);
    Ok((handle, RendererSource { renderer: Mutex::new(Some(renderer)), rate }))
}

impl Decodable for RendererSource {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        let renderer = self.renderer.lock().ok().and_then(|mut renderer| renderer.take());
        Samples { renderer, rate: self.rate, buffer: [0.0; BUFFER_SAMPLES], next: 0, lead_in_buffers: LEAD_IN_BUFFERS }
    }
}

/// The renderer's samples, one by one, on the audio thread.
pub struct Samples {
    renderer: Option<Renderer>,
    rate: SampleRate,
    buffer: [f32; BUFFER_SAMPLES],
    next: usize,
    lead_in_buffers: u32,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == BUFFER_SAMPLES {
            if self.lead_in_buffers > 0 {
                self.lead_in_buffers -= 1;
            } else {
                self.renderer.as_mut()?.render(&mut self.buffer);
            }
            self.next = 0;
        }
        self.next += 1;
        Some(self.buffer[self.next - 1])
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
