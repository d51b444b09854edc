//! Ending decays in exact zeros and noticing those, so that idle blocks can be skipped.

/// -160 dB, which a decay passes long before it reaches slow denormal numbers.
const QUIETEST: f32 = 1e-8;

/// Turns a sample that is far too quiet to hear into zero.
pub fn flush_to_zero(sample: f32) -> f32 {
    if sample.abs() < QUIETEST { 0.0 } else { sample }
}

/// Whether every sample is zero.
pub fn is_silence(samples: &[f32]) -> bool {
    // Unlike `all`, this never stops early, so it compiles to vector instructions. Every bus calls it for each block.
    samples.iter().fold(true, |so_far, &sample| so_far & (sample == 0.0))
}

/// The number of zeros at a signal's end after `samples` are appended, given that there were `before`.
#[inline(always)]
pub fn trailing_silence(before: usize, samples: &[f32]) -> usize {
    // The last sample alone rules out most signals that sound.
    let ends_in_zero = samples.last().is_none_or(|&last| last == 0.0);
    if ends_in_zero && is_silence(samples) {
        before.saturating_add(samples.len())
    } else {
        samples.iter().rev().take_while(|&&sample| sample == 0.0).count()
    }
}
