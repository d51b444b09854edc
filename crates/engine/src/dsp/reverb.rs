//! Eight delay lines of unrelated lengths that feed each other.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::TAU;

use super::ramp::Ramp;
use super::{SLOW_RAMP_SECONDS, SampleRate, flush, is_silence};
use keyon_bank::Reverb;

const LINE_SECONDS: [f32; 8] = [0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0599, 0.0677, 0.0793];
const DIFFUSER_SECONDS: [f32; 4] = [0.00477, 0.00359, 0.01273, 0.00931];
const DIFFUSION: f32 = 0.6;
/// Damping shortens the decay above this.
const TREBLE_HZ: f64 = 4_000.0;
/// At full damping the treble dies this many times sooner.
const MOST_TREBLE_SPEED: f32 = 6.0;
/// Brings a full send with the default decay near the dry level.
const OUTPUT_GAIN: f32 = 0.12;

/// Delays of different lengths in one ring, so that a frame is worked on as one vector.
struct Delays<const N: usize> {
    ring: Box<[[f32; N]]>,
    lengths: [usize; N],
    next: usize,
    silent_frames: usize,
}

impl<const N: usize> Delays<N> {
    fn new(seconds: [f32; N], rate: SampleRate) -> Self {
        let lengths = seconds.map(|seconds| rate.frames(seconds) as usize | 1);
        let frames = lengths.into_iter().fold(1, usize::max).next_power_of_two();
        Self { ring: vec![[0.0; N]; frames].into(), lengths, next: 0, silent_frames: frames }
    }

    fn oldest(&self) -> [f32; N] {
        std::array::from_fn(|line| self.ring[self.next.wrapping_sub(self.lengths[line]) & (self.ring.len() - 1)][line])
    }

    fn push(&mut self, frame: [f32; N]) {
        let frame = frame.map(flush);
        self.silent_frames = if is_silence(&frame) { self.silent_frames.saturating_add(1) } else { 0 };
        self.ring[self.next] = frame;
        self.next = (self.next + 1) & (self.ring.len() - 1);
    }

    fn is_silent(&self) -> bool {
        self.silent_frames >= self.ring.len()
    }

    fn clear(&mut self) {
        if !self.is_silent() {
            self.ring.fill([0.0; N]);
            self.silent_frames = self.ring.len();
        }
    }
}

/// For each line: what a trip keeps of the bass, and of the treble.
type Gains = [[f32; 8]; 2];

pub struct StereoReverb {
    rate: SampleRate,
    diffusers: Delays<4>,
    lines: Delays<8>,
    bass: [f32; 8],
    smoothing: f32,
    gains: Gains,
    old_gains: Gains,
    old_share: Ramp,
}

impl StereoReverb {
    pub fn new(rate: SampleRate) -> Self {
        Self {
            rate,
            diffusers: Delays::new(DIFFUSER_SECONDS, rate),
            lines: Delays::new(LINE_SECONDS, rate),
            bass: [0.0; 8],
            smoothing: 1.0 - libm::exp(-TAU * TREBLE_HZ / rate.hz()) as f32,
            gains: Gains::default(),
            old_gains: Gains::default(),
            old_share: Ramp::default(),
        }
    }

    fn blended_gains(&self) -> Gains {
        let blend = |new: f32, old: f32| new + self.old_share.value() * (old - new);
        [0, 1].map(|band| std::array::from_fn(|line| blend(self.gains[band][line], self.old_gains[band][line])))
    }

    pub fn tune(&mut self, settings: Reverb) {
        let speeds = [1.0, 1.0 + settings.damping * (MOST_TREBLE_SPEED - 1.0)];
        self.old_gains = self.blended_gains();
        self.gains = speeds
            .map(|speed| LINE_SECONDS.map(|seconds| libm::exp10f(-3.0 * seconds / settings.decay_seconds * speed)));
        self.old_share = Ramp::at(1.0);
        self.old_share.head_for(0.0, if self.is_silent() { 0 } else { self.rate.frames(SLOW_RAMP_SECONDS) });
    }

    pub fn is_silent(&self) -> bool {
        self.diffusers.is_silent() && self.lines.is_silent() && self.bass == [0.0; 8]
    }

    pub fn clear(&mut self) {
        self.diffusers.clear();
        self.lines.clear();
        self.bass = [0.0; 8];
    }

    /// While it is empty and nothing is sent, only its time passes.
    pub fn rest(&mut self, frames: usize) {
        self.old_share.skip(frames);
    }

    /// Adds the room to both sides.
    pub fn process(&mut self, send: &[f32], [left, right]: [&mut [f32]; 2]) {
        if self.is_silent() && is_silence(send) {
            return self.rest(send.len());
        }
        let mut gains = self.blended_gains();
        for ((&input, left), right) in send.iter().zip(left).zip(right) {
            if self.old_share.frames_left() > 0 {
                self.old_share.skip(1);
                gains = self.blended_gains();
            }
            let (mut diffused, mut stored) = (input, self.diffusers.oldest());
            for slot in &mut stored {
                let delayed = std::mem::replace(slot, diffused + DIFFUSION * *slot);
                diffused = delayed - DIFFUSION * *slot;
            }
            self.diffusers.push(stored);

            let oldest = self.lines.oldest();
            self.bass =
                std::array::from_fn(|line| flush(self.bass[line] + self.smoothing * (oldest[line] - self.bass[line])));
            let kept =
                |line: usize| self.bass[line] * gains[0][line] + (oldest[line] - self.bass[line]) * gains[1][line];
            let taps = hadamard(std::array::from_fn(kept));
            self.lines.push(taps.map(|tap| diffused + tap * (FRAC_1_SQRT_2 / 2.0)));
            (*left, *right) = (*left + taps[1] * OUTPUT_GAIN, *right + taps[2] * OUTPUT_GAIN);
        }
    }
}

/// Spreads every line into every other; divided by the root of 8 it keeps the energy.
fn hadamard(taps: [f32; 8]) -> [f32; 8] {
    let stage = |[a, b, c, d, e, f, g, h]: [f32; 8]| [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h];
    stage(stage(stage(taps)))
}
