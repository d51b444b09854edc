//! The reverb: a feedback delay network (FDN).
//!
//! The send is smeared by four Schroeder all-passes in series, and then enters eight delay lines of unrelated lengths.
//! What leaves each line is damped, and fed back into all of them through a Hadamard matrix.

use std::array::from_fn;
use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::TAU;

use keyon_bank::Reverb;

use super::ramp::Ramp;
use super::silence::{flush_to_zero, is_silence};
use super::time::{SLOW_RAMP_SECONDS, SampleRate};

const LINES: usize = 8;
const LINE_SECONDS: [f32; LINES] = [0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0599, 0.0677, 0.0793];
const ALL_PASSES: usize = 4;
const ALL_PASS_SECONDS: [f32; ALL_PASSES] = [0.00477, 0.00359, 0.01273, 0.00931];
const ALL_PASS_GAIN: f32 = 0.6;
/// Damping shortens the decay above this frequency.
const CROSSOVER_HZ: f64 = 4_000.0;
/// At full damping the treble dies this many times sooner than the bass.
const MOST_TREBLE_SPEED: f32 = 6.0;
/// 1/√8, which makes the Hadamard matrix keep the energy.
const HADAMARD_GAIN: f32 = FRAC_1_SQRT_2 / 2.0;
/// This gain brings a full send with the default decay near the dry level.
const OUTPUT_GAIN: f32 = 0.12;
/// The rows of the matrix that are heard. Rows are orthogonal, so the two sides are unlike.
const LEFT_ROW: usize = 1;
const RIGHT_ROW: usize = 2;

/// `N` delay lines of different lengths in one ring buffer, so that a frame of them all is one vector.
struct ParallelDelays<const N: usize> {
    /// The ring's length is a power of two, so that an index wraps by a mask.
    ring: Box<[[f32; N]]>,
    delay_frames: [usize; N],
    write_index: usize,
    /// How many of the newest frames are all zeros.
    silent_frames: usize,
}

impl<const N: usize> ParallelDelays<N> {
    fn new(seconds: [f32; N], rate: SampleRate) -> Self {
        // Odd lengths have fewer factors in common.
        let delay_frames = seconds.map(|seconds| rate.frames(seconds) as usize | 1);
        let ring_frames = delay_frames.into_iter().fold(1, usize::max).next_power_of_two();
        Self { ring: vec![[0.0; N]; ring_frames].into(), delay_frames, write_index: 0, silent_frames: ring_frames }
    }

    /// What comes out of each line in this frame.
    fn outputs(&self) -> [f32; N] {
        from_fn(|line| {
            let index = self.write_index.wrapping_sub(self.delay_frames[line]) & (self.ring.len() - 1);
            self.ring[index][line]
        })
    }

    fn push(&mut self, inputs: [f32; N]) {
        let inputs = inputs.map(flush_to_zero);
        self.silent_frames = if is_silence(&inputs) { self.silent_frames.saturating_add(1) } else { 0 };
        self.ring[self.write_index] = inputs;
        self.write_index = (self.write_index + 1) & (self.ring.len() - 1);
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

/// What one trip through each line keeps, below and above the crossover.
#[derive(Clone, Copy, Default)]
struct DecayGains {
    bass: [f32; LINES],
    treble: [f32; LINES],
}

impl DecayGains {
    fn new(settings: Reverb) -> Self {
        // In the decay time (RT60) the level falls by 60 dB, which is to 10⁻³.
        let gains =
            |speed: f32| LINE_SECONDS.map(|seconds| libm::exp10f(-3.0 * seconds / settings.decay_seconds * speed));
        let treble_speed = 1.0 + settings.damping * (MOST_TREBLE_SPEED - 1.0);
        Self { bass: gains(1.0), treble: gains(treble_speed) }
    }
}

/// The reverb of one bus, with a mono send and a stereo return.
pub struct StereoReverb {
    rate: SampleRate,
    all_passes: ParallelDelays<ALL_PASSES>,
    lines: ParallelDelays<LINES>,
    /// Each line's output through the crossover, a one-pole low-pass. The rest of the output is its treble.
    bass: [f32; LINES],
    crossover_smoothing: f32,
    gains: DecayGains,
    /// The gains from before the last tuning.
    old_gains: DecayGains,
    /// How much the old gains still count.
    old_share: Ramp,
}

impl StereoReverb {
    pub fn new(rate: SampleRate) -> Self {
        Self {
            rate,
            all_passes: ParallelDelays::new(ALL_PASS_SECONDS, rate),
            lines: ParallelDelays::new(LINE_SECONDS, rate),
            bass: [0.0; LINES],
            crossover_smoothing: 1.0 - libm::exp(-TAU * CROSSOVER_HZ / rate.hz()) as f32,
            gains: DecayGains::default(),
            old_gains: DecayGains::default(),
            old_share: Ramp::default(),
        }
    }

    /// Ramps to new settings, or jumps to them while the reverb is silent.
    pub fn tune(&mut self, settings: Reverb) {
        let ramp_frames = if self.is_silent() { 0 } else { self.rate.frames(SLOW_RAMP_SECONDS) };
        self.old_gains = self.present_gains();
        self.gains = DecayGains::new(settings);
        self.old_share = Ramp::between(1.0, 0.0, ramp_frames);
    }

    pub fn is_silent(&self) -> bool {
        self.all_passes.is_silent() && self.lines.is_silent() && self.bass == [0.0; LINES]
    }

    pub fn clear(&mut self) {
        self.all_passes.clear();
        self.lines.clear();
        self.bass = [0.0; LINES];
    }

    /// Lets `frames` pass while the reverb is silent and nothing is sent to it.
    pub fn rest(&mut self, frames: usize) {
        self.old_share.skip(frames);
    }

    /// Adds the reverberation of `send` to both sides.
    pub fn process(&mut self, send: &[f32], [left, right]: [&mut [f32]; 2]) {
        if self.is_silent() && is_silence(send) {
            self.rest(send.len());
            return;
        }

        let mut gains = self.present_gains();
        for ((&input, left), right) in send.iter().zip(left).zip(right) {
            if self.old_share.is_moving() {
                self.old_share.skip(1);
                gains = self.present_gains();
            }
            let diffused = self.diffuse(input);
            let mixed = hadamard(self.damped_outputs(&gains));
            self.lines.push(mixed.map(|row| diffused + row * HADAMARD_GAIN));
            *left += mixed[LEFT_ROW] * OUTPUT_GAIN;
            *right += mixed[RIGHT_ROW] * OUTPUT_GAIN;
        }
    }

    fn present_gains(&self) -> DecayGains {
        let old_share = self.old_share.value();
        let blend =
            |new: &[f32; LINES], old: &[f32; LINES]| from_fn(|line| new[line] + old_share * (old[line] - new[line]));
        DecayGains {
            bass: blend(&self.gains.bass, &self.old_gains.bass),
            treble: blend(&self.gains.treble, &self.old_gains.treble),
        }
    }

    /// Takes one sample through the all-passes.
    #[inline(always)]
    fn diffuse(&mut self, mut sample: f32) -> f32 {
        let delayed = self.all_passes.outputs();
        let mut stored = [0.0; ALL_PASSES];
        for (stored, delayed) in stored.iter_mut().zip(delayed) {
            *stored = sample + ALL_PASS_GAIN * delayed;
            sample = delayed - ALL_PASS_GAIN * *stored;
        }
        self.all_passes.push(stored);
        sample
    }

    /// This frame's output of each line, less what its bass and its treble lose in one trip.
    #[inline(always)]
    fn damped_outputs(&mut self, gains: &DecayGains) -> [f32; LINES] {
        let outputs = self.lines.outputs();
        self.bass = from_fn(|line| {
            let bass = self.bass[line];
            flush_to_zero(bass + self.crossover_smoothing * (outputs[line] - bass))
        });
        from_fn(|line| {
            let treble = outputs[line] - self.bass[line];
            self.bass[line] * gains.bass[line] + treble * gains.treble[line]
        })
    }
}

/// The fast Walsh-Hadamard transform, unscaled. It spreads every line into every other.
fn hadamard(lines: [f32; LINES]) -> [f32; LINES] {
    let stage = |[a, b, c, d, e, f, g, h]: [f32; LINES]| [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h];
    stage(stage(stage(lines)))
}
