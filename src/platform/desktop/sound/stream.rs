//! The audio callback: it renders the engine's stereo into the device's format and channels.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use keyon_engine::Renderer;

use super::health::{Health, LONGEST_WAKING};

const SCRATCH_FRAMES: usize = 1024;
/// How long a stream may take to close before it is left to itself.
const LONGEST_CLOSING: Duration = Duration::from_millis(200);

/// Starts a stream that plays `renderer` and reports to `health`.
pub fn start(
    device: &cpal::Device,
    config: StreamConfig,
    format: SampleFormat,
    renderer: Renderer,
    health: &Arc<Health>,
) -> Result<cpal::Stream, cpal::Error> {
    let stream = match format {
        SampleFormat::I16 => build::<i16>(device, config, renderer, health),
        SampleFormat::U16 => build::<u16>(device, config, renderer, health),
        SampleFormat::I24 => build::<cpal::I24>(device, config, renderer, health),
        SampleFormat::I32 => build::<i32>(device, config, renderer, health),
        _ => build::<f32>(device, config, renderer, health),
    }?;
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut renderer: Renderer,
    health: &Arc<Health>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let buffer_health = Arc::clone(health);
    let fill = move |buffer: &mut [T], info: &cpal::OutputCallbackInfo| {
        let started = Instant::now();
        render_into(&mut renderer, buffer, channels);

        let buffer_seconds = (buffer.len() / channels).max(1) as f32 / config.sample_rate as f32;
        let until_heard = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        buffer_health.note_buffer(started, buffer_seconds, until_heard);
    };

    // ALSA can report a dead server 100,000 times a second, so this only sets a flag.
    let error_health = Arc::clone(health);
    let on_error = move |error: cpal::Error| {
        if !is_harmless(&error) {
            error_health.note_error();
        }
    };
    device.build_output_stream(config, fill, on_error, Some(LONGEST_WAKING))
}

/// Whether a stream goes on after this error.
pub fn is_harmless(error: &cpal::Error) -> bool {
    matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
}

/// Closing a stream whose device has gone can wait for ever, so another thread does it.
pub fn close(stream: Option<cpal::Stream>) {
    let (closed_sender, closed) = mpsc::channel();
    thread::spawn(move || {
        drop(stream);
        _ = closed_sender.send(());
    });
    _ = closed.recv_timeout(LONGEST_CLOSING);
}

/// Fills a device's buffer. A mono device gets the mean of both sides, and speakers after the first two stay silent.
fn render_into<T: SizedSample + FromSample<f32>>(renderer: &mut Renderer, buffer: &mut [T], channels: usize) {
    let mut scratch = [[0.0; 2]; SCRATCH_FRAMES];
    for part in buffer.chunks_mut(SCRATCH_FRAMES * channels) {
        let frames = &mut scratch[..part.len() / channels];
        renderer.render(frames.as_flattened_mut());

        for (speakers, &[left, right]) in part.chunks_mut(channels).zip(frames.iter()) {
            let levels = if channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
            for (index, speaker) in speakers.iter_mut().enumerate() {
                *speaker = to_device(levels.get(index).copied().unwrap_or(0.0));
            }
        }
    }
}

/// Whole numbers stop one step short of +1, and cpal's 24-bit sample would wrap round to -1 there.
fn to_device<T: SizedSample + FromSample<f32>>(level: f32) -> T {
    const HIGHEST_24_BIT_LEVEL: f32 = 1.0 - 1.0 / (1 << 23) as f32;
    T::from_sample(if T::FORMAT.is_float() { level } else { level.clamp(-1.0, HIGHEST_24_BIT_LEVEL) })
}

#[cfg(test)]
mod tests {
    use keyon_tools::testing::{RATE, SINE, bank, project, tune};

    use super::*;

    const FRAMES: usize = 3 * SCRATCH_FRAMES / 2;

    /// A note that is panned to the left, as a device with this many channels gets it.
    fn device_buffer(channels: usize) -> Vec<f32> {
        let bank = bank(&project(&tune(SINE, "", "", "0 C-4 i . 840")));
        let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE).unwrap();
        handle.play_song("main").unwrap();
        let mut buffer = vec![f32::NAN; FRAMES * channels];
        render_into(&mut renderer, &mut buffer, channels);
        buffer
    }

    #[test]
    fn full_scale_is_the_highest_value_of_each_format() {
        assert_eq!(to_device::<cpal::I24>(1.0).inner(), (1 << 23) - 1);
        assert_eq!(to_device::<cpal::I24>(-1.0).inner(), -(1 << 23));
        assert_eq!(to_device::<i16>(1.0), i16::MAX);
        assert_eq!(to_device::<f32>(1.0), 1.0);
    }

    #[test]
    fn a_mono_device_gets_the_mean_and_further_speakers_stay_silent() {
        let stereo = device_buffer(2);
        let mono = device_buffer(1);
        let quad = device_buffer(4);
        assert!(stereo[2 * FRAMES - 2] != stereo[2 * FRAMES - 1]);

        for (frame, &[left, right]) in stereo.as_chunks().0.iter().enumerate() {
            assert_eq!(mono[frame], (left + right) / 2.0);
            assert_eq!(quad[4 * frame..][..4], [left, right, 0.0, 0.0]);
        }
    }
}
