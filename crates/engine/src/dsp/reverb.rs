//! Eight delay lines of unrelated lengths that feed each other.

use std::f64::consts::TAU;

use super::delay_line::DelayLine;
use super::ramp::Ramp;
use super::{SLOW_RAMP_SECONDS, SampleRate, flush};
use crate::bank::mix::Reverb;

const LINE_SECONDS: [f32; 8] = [0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0599, 0.0677, 0.0793];
const DIFFUSER_SECONDS: [f32; 4] = [0.00477, 0.00359, 0.01273, 0.00931];
const DIFFUSION: f32 = 0.6;
/// Damping shortens the decay above this.
const TREBLE_HZ: f64 = 4_000.0;
/// At full damping the treble dies this many times sooner.
const MOST_TREBLE_SPEED: f32 = 6.0;
/// Brings a full send with the default decay near the dry level.
const OUTPUT_GAIN: f32 = 0.12;

struct Line {
    delay: DelayLine,
    bass: f32,
    bass_gain: Ramp,
    treble_gain: Ramp,
}

pub struct StereoReverb {
    rate: SampleRate,
    diffusers: [DelayLine; 4],
    lines: [Line; 8],
    smoothing: f32,
}

impl StereoReverb {
    pub fn new(rate: SampleRate) -> Self {
        let delay = |seconds| DelayLine::new(rate.frames(seconds) | 1);
        Self {
            rate,
            diffusers: DIFFUSER_SECONDS.map(delay),
            lines: LINE_SECONDS.map(|seconds| Line {
                delay: delay(seconds),
                bass: 0.0,
                bass_gain: Ramp::default(),
                treble_gain: Ramp::default(),
            }),
            smoothing: 1.0 - libm::exp(-TAU * TREBLE_HZ / rate.hz()) as f32,
        }
    }

    pub fn tune(&mut self, settings: Reverb) {
        let frames = if self.is_silent() { 0 } else { self.rate.frames(SLOW_RAMP_SECONDS) };
        let treble_speed = 1.0 + settings.damping * (MOST_TREBLE_SPEED - 1.0);
        for (line, seconds) in self.lines.iter_mut().zip(LINE_SECONDS) {
            let decades = -3.0 * seconds / settings.decay_seconds;
            line.bass_gain.head_for(libm::exp10f(decades), frames);
            line.treble_gain.head_for(libm::exp10f(decades * treble_speed), frames);
        }
    }

    pub fn is_silent(&self) -> bool {
        self.diffusers.iter().all(DelayLine::is_silent)
            && self.lines.iter().all(|line| line.delay.is_silent() && line.bass == 0.0)
    }

    pub fn clear(&mut self) {
        self.diffusers.iter_mut().for_each(DelayLine::clear);
        for line in &mut self.lines {
            line.delay.clear();
            line.bass = 0.0;
        }
    }

    /// Takes one sample of the send and gives one frame of the room.
    pub fn process(&mut self, input: f32) -> [f32; 2] {
        let diffused = self.diffusers.iter_mut().fold(input, |sample, diffuser| {
            let delayed = diffuser.oldest();
            let stored = sample + DIFFUSION * delayed;
            diffuser.push(stored);
            delayed - DIFFUSION * stored
        });
        let mut taps = self.lines.each_mut().map(|line| {
            let sample = line.delay.oldest();
            line.bass = flush(line.bass + self.smoothing * (sample - line.bass));
            line.bass * line.bass_gain.advance() + (sample - line.bass) * line.treble_gain.advance()
        });
        hadamard(&mut taps);
        for (line, tap) in self.lines.iter_mut().zip(taps) {
            line.delay.push(diffused + tap * libm::sqrtf(1.0 / 8.0));
        }
        [taps[1] * OUTPUT_GAIN, taps[2] * OUTPUT_GAIN]
    }
}

/// Spreads every line into every other; divided by the root of 8 it keeps the energy.
fn hadamard(taps: &mut [f32; 8]) {
    for distance in [1, 2, 4] {
        for first in (0..8).filter(|index| index & distance == 0) {
            let (a, b) = (taps[first], taps[first + distance]);
            (taps[first], taps[first + distance]) = (a + b, a - b);
        }
    }
}
