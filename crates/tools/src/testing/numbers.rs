//! Small conversions and comparisons of measured numbers.

/// The largest magnitude among the samples.
pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// A ratio of amplitudes in decibels.
pub fn db(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

/// A frequency as a MIDI key, with its fraction.
pub fn key_of_hz(hz: f64) -> f64 {
    69.0 + 12.0 * (hz / 440.0).log2()
}

#[track_caller]
pub fn assert_near(measured: impl Into<f64>, expected: f64, tolerance: f64) {
    let measured = measured.into();
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
