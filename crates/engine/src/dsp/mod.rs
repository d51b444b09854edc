//! Signal-processing blocks. None gives different samples when a buffer is cut in a different place.

pub mod adsr;
pub mod crush;
pub mod delay_line;
pub mod echo;
pub mod equalizer;
pub mod fft;
pub mod filter;
pub mod low_cut;
pub mod noise;
pub mod ramp;
pub mod rate_converter;
pub mod resample;
pub mod reverb;
pub mod svf;
pub mod tables;
pub mod two_state;
pub mod vectors;

#[cfg(test)]
mod worked_values;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleRate(pub u32);

impl SampleRate {
    pub fn hz(self) -> f64 {
        self.0.into()
    }

    /// At least one.
    pub fn frames(self, seconds: f32) -> u32 {
        ((f64::from(seconds) * self.hz() + 0.5) as u32).max(1)
    }

    pub fn seconds(self, frames: u64) -> f64 {
        frames as f64 / self.hz()
    }
}

/// How long a cut or a change of level takes: too short to soften a note, too long to click.
pub const QUICK_RAMP_SECONDS: f32 = 0.001;
/// For controls that a hand moves, which arrive once a screen frame.
pub const SLOW_RAMP_SECONDS: f32 = 0.015;

/// Ends a decay at -160 dB, long before it reaches slow denormal numbers.
pub fn flush(sample: f32) -> f32 {
    if sample.abs() < 1e-8 { 0.0 } else { sample }
}

/// Left and right gains that add up to 1, so that a mono mix does not depend on pan.
pub fn pan_gains(pan: f32) -> [f32; 2] {
    [(1.0 - pan) / 2.0, (1.0 + pan) / 2.0]
}

/// Should a fault ever make a NaN, the tests and fuzzers hear of it and the speakers do not.
pub fn saturate(sample: f32) -> f32 {
    debug_assert!(!sample.is_nan());
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

/// Counts on the zeros at a signal's end.
#[inline(always)]
pub fn silent_frames_after(so_far: usize, samples: &[f32]) -> usize {
    match samples.last().is_none_or(|&last| last == 0.0) && is_silence(samples) {
        true => so_far.saturating_add(samples.len()),
        false => samples.iter().rev().take_while(|&&sample| sample == 0.0).count(),
    }
}

/// It looks at every sample, as that can be done a vector at a time.
pub fn is_silence(samples: &[f32]) -> bool {
    samples.iter().fold(true, |so_far, &sample| so_far & (sample == 0.0))
}
