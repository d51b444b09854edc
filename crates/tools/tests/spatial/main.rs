//! 3D sound, measured on what the engine renders.

mod head;
mod motion;
mod source;

use std::f64::consts::TAU;

use keyon_engine::{Bank, Feed, Handle, Pose, Renderer, Rolloff, Room, Source, StreamId};
use keyon_tools::measurements::direction;
use keyon_tools::spectrum::{Spectrum, analyser, delay_microseconds, third_octave_db, zipper_db};

const RATE: u32 = 48_000;
type Ears = [Vec<f32>; 2];

/// An engine with one open stream.
struct Rig {
    handle: Handle,
    renderer: Renderer,
    stream: StreamId,
    rate_hz: u32,
    frames: usize,
}

impl Rig {
    fn at_rate(rate_hz: u32, source: Source) -> Self {
        let (mut handle, renderer) = keyon_engine::open(&Bank::default(), rate_hz).unwrap();
        Self { stream: handle.open_stream(source).unwrap(), handle, renderer, rate_hz, frames: 0 }
    }

    fn new(source: Source) -> Self {
        Self::at_rate(RATE, source)
    }

    fn with(mut self, call: impl FnOnce(&mut Handle) -> Result<(), keyon_engine::Error>) -> Self {
        call(&mut self.handle).unwrap();
        self
    }

    fn hear(&mut self, feeds: &[Feed], frames: usize) -> Ears {
        let mut out = vec![[0.0; 2]; frames];
        self.renderer.render_with(out.as_flattened_mut(), feeds.iter().copied());
        self.frames += frames;
        [0, 1].map(|ear| out.iter().map(|frame| frame[ear]).collect())
    }

    /// To an impulse of 1.
    fn response(mut self, seconds: f32) -> Ears {
        let ears = self.hear(&[Feed::mono(self.stream, &[0.125])], (seconds * self.rate_hz as f32) as usize);
        ears.map(|ear| ear.iter().map(|sample| 8.0 * sample).collect())
    }

    fn spectra(self) -> [Spectrum; 2] {
        let analyse = analyser(self.rate_hz);
        self.response(0.04).map(|ear| analyse(&ear))
    }

    /// Feeds it a 1 kHz sine for some seconds. Before each buffer `update` gets the time.
    fn hear_tone(&mut self, seconds: f64, buffer_frames: usize, mut update: impl FnMut(&mut Self, f64)) -> Ears {
        let (mut ears, rate) = (Ears::default(), f64::from(self.rate_hz));
        while (ears[0].len() as f64) < seconds * rate {
            update(self, self.frames as f64 / rate);
            let frames = self.frames..self.frames + buffer_frames;
            let tone: Vec<_> = frames.map(|frame| 0.25 * (TAU * 1e3 * frame as f64 / rate).sin() as f32).collect();
            let heard = self.hear(&[Feed::mono(self.stream, &tone)], buffer_frames);
            ears.iter_mut().zip(heard).for_each(|(ear, more)| ear.extend(more));
        }
        ears
    }

    fn place(&mut self, source: Source) {
        self.handle.place_stream(self.stream, source).unwrap();
    }
}

fn toward(azimuth_degrees: f32) -> Source {
    Source::new(direction(azimuth_degrees, 0.0))
}

fn energy_db(samples: &[f32]) -> f64 {
    10.0 * samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>().log10()
}

fn right_over_left_db([left, right]: &Ears) -> f64 {
    energy_db(right) - energy_db(left)
}

#[track_caller]
fn assert_near(measured: impl Into<f64>, expected: f64, tolerance: f64) {
    let measured = measured.into();
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
