//! An engine that plays one stream, and measures of what the ears then hear.

use std::f64::consts::TAU;

use keyon_engine::{Bank, Error, Feed, Handle, Renderer, Source, StreamId};
use keyon_tools::measurements::direction;
use keyon_tools::spectrum::{FrequencyResponse, analyser};

pub const RATE_HZ: u32 = 48_000;
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// The left ear's samples and the right's.
pub type EarSamples = [Vec<f32>; 2];

/// An engine with one open stream.
pub struct StreamRig {
    pub handle: Handle,
    pub stream: StreamId,
    renderer: Renderer,
    rate_hz: u32,
    rendered_frames: usize,
}

impl StreamRig {
    pub fn new(source: Source) -> Self {
        Self::at_rate(RATE_HZ, source)
    }

    pub fn at_rate(rate_hz: u32, source: Source) -> Self {
        let (mut handle, renderer) = keyon_engine::open(&Bank::default(), rate_hz).unwrap();
        let stream = handle.open_stream(source).unwrap();
        Self { handle, stream, renderer, rate_hz, rendered_frames: 0 }
    }

    /// Makes a call that must succeed.
    pub fn with(mut self, call: impl FnOnce(&mut Handle) -> Result<(), Error>) -> Self {
        call(&mut self.handle).unwrap();
        self
    }

    pub fn place(&mut self, source: Source) {
        self.handle.place_stream(self.stream, source).unwrap();
    }

    pub fn hear(&mut self, feed: Feed, frames: usize) -> EarSamples {
        let mut output = vec![[0.0; 2]; frames];
        self.renderer.render_with(output.as_flattened_mut(), [feed]);
        self.rendered_frames += frames;
        split_ears(&output)
    }

    /// Returns the response to an impulse of 1. A smaller one is fed, which the output has room for.
    pub fn response(mut self, seconds: f32) -> EarSamples {
        const IMPULSE: f32 = 0.125;

        let frames = (seconds * self.rate_hz as f32) as usize;
        let ears = self.hear(Feed::mono(self.stream, &[IMPULSE]), frames);
        ears.map(|ear| ear.iter().map(|sample| sample / IMPULSE).collect())
    }

    pub fn spectra(self) -> [FrequencyResponse; 2] {
        let analyse = analyser(self.rate_hz);
        self.response(0.04).map(|ear| analyse(&ear))
    }

    /// Feeds the stream a 1 kHz sine. Before each buffer, `update` is given the time in seconds.
    pub fn hear_tone(
        &mut self,
        seconds: f64,
        buffer_frames: usize,
        mut update: impl FnMut(&mut Self, f64),
    ) -> EarSamples {
        let rate_hz = f64::from(self.rate_hz);
        let tone_at = |frame: usize| 0.25 * (TAU * 1e3 * frame as f64 / rate_hz).sin() as f32;

        let mut ears = EarSamples::default();
        while (ears[LEFT].len() as f64) < seconds * rate_hz {
            let first_frame = self.rendered_frames;
            update(self, first_frame as f64 / rate_hz);

            let tone: Vec<_> = (first_frame..first_frame + buffer_frames).map(tone_at).collect();
            let [left, right] = self.hear(Feed::mono(self.stream, &tone), buffer_frames);
            ears[LEFT].extend(left);
            ears[RIGHT].extend(right);
        }
        ears
    }
}

pub fn split_ears(frames: &[[f32; 2]]) -> EarSamples {
    [LEFT, RIGHT].map(|ear| frames.iter().map(|frame| frame[ear]).collect())
}

/// Makes a source at 1 m, level with the ears.
pub fn at_azimuth(degrees: f32) -> Source {
    Source::new(direction(degrees, 0.0))
}

pub fn energy_db(samples: &[f32]) -> f64 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    10.0 * energy.log10()
}

pub fn right_over_left_db([left, right]: &EarSamples) -> f64 {
    energy_db(right) - energy_db(left)
}

/// Lists the frames that are above -60 dB. Panning leaves an impulse in one frame, and the head's filters spread it.
pub fn sounding_frames(samples: &[f32]) -> Vec<usize> {
    (0..samples.len()).filter(|&frame| samples[frame].abs() > 1e-3).collect()
}

#[track_caller]
pub fn assert_near(measured: impl Into<f64>, expected: f64, tolerance: f64) {
    let measured = measured.into();
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
