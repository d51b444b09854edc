//! The low-pass filter that a game sweeps over its music.

use std::f32::consts::SQRT_2;

use super::fade::Fade;
use super::ramp::Ramp;
use super::silence::flush_to_zero;
use super::svf::prewarp;
use super::time::SampleRate;

/// The cutoff at which the filter is out of the way altogether.
pub const OPEN_HZ: f32 = 20_000.0;
/// The damping of a Butterworth filter, which has no resonance.
const DAMPING: f32 = SQRT_2;

/// The two integrators of one signal's state-variable filter.
#[derive(Clone, Copy, Default, PartialEq)]
struct Integrators {
    band: f32,
    low: f32,
}

impl Integrators {
    fn filter(&mut self, input: f32, warped_cutoff: f32) -> f32 {
        let feedback = warped_cutoff + DAMPING;
        let high = (input - feedback * self.band - self.low) / (1.0 + warped_cutoff * feedback);
        let band = self.band + warped_cutoff * high;
        let low = self.low + warped_cutoff * band;
        self.band = flush_to_zero(band + warped_cutoff * high);
        self.low = flush_to_zero(low + warped_cutoff * band);
        low
    }
}

/// Filters several signals alike, by 12 dB an octave. Over its top octave it is mixed in, so it opens without a click.
pub struct SweptLowPass<const SIGNALS: usize> {
    rate: SampleRate,
    /// How far the cutoff is below [`OPEN_HZ`].
    octaves_closed: Ramp,
    states: [Integrators; SIGNALS],
}

impl<const SIGNALS: usize> SweptLowPass<SIGNALS> {
    pub fn new(rate: SampleRate) -> Self {
        Self { rate, octaves_closed: Ramp::at(0.0), states: [Integrators::default(); SIGNALS] }
    }

    /// Sweeps to a cutoff in Hz, evenly in octaves.
    pub fn sweep(&mut self, cutoff: Fade, is_heard: bool) {
        let octaves = Fade { target: libm::log2f(OPEN_HZ / cutoff.target), ..cutoff };
        octaves.steer(&mut self.octaves_closed, self.rate, is_heard);
    }

    pub fn is_silent(&self) -> bool {
        self.states.iter().all(|&state| state == Integrators::default())
    }

    fn is_open(&self) -> bool {
        !self.octaves_closed.is_moving() && self.octaves_closed.target() == 0.0
    }

    pub fn process(&mut self, mut signals: [&mut [f32]; SIGNALS], frames: usize) {
        let mut warped_cutoff = 0.0;
        for frame in 0..frames {
            if self.is_open() {
                self.states = [Integrators::default(); SIGNALS];
                return;
            }
            let needs_tuning = frame == 0 || self.octaves_closed.is_moving();
            let octaves = self.octaves_closed.advance();
            if needs_tuning {
                warped_cutoff = prewarp(OPEN_HZ * libm::exp2f(-octaves), self.rate);
            }

            let dry_share = (1.0 - octaves).max(0.0);
            for (signal, state) in signals.iter_mut().zip(&mut self.states) {
                let filtered = state.filter(signal[frame], warped_cutoff);
                signal[frame] = filtered + dry_share * (signal[frame] - filtered);
            }
        }
    }
}
