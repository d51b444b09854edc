//! Levels and delays of impulse responses.

use std::f64::consts::TAU;

use realfft::RealFftPlanner;
use realfft::num_complex::Complex64;

/// The width of a bin. It is the same at every sample rate, so that spectra can be compared bin by bin.
pub const BIN_HZ: f64 = 25.0;
/// Below this frequency the ears tell direction by delay.
const DELAY_BAND_HZ: f64 = 1_500.0;

/// The spectrum of an impulse response, in bins of [`BIN_HZ`].
pub type FrequencyResponse = Vec<Complex64>;

/// Returns a function that transforms impulse responses of up to 40 ms.
pub fn analyser(rate_hz: u32) -> impl Fn(&[f32]) -> FrequencyResponse {
    let fft = RealFftPlanner::new().plan_fft_forward((f64::from(rate_hz) / BIN_HZ) as usize);
    move |response| {
        let mut padded = fft.make_input_vec();
        for (padded, &tap) in padded.iter_mut().zip(response) {
            *padded = f64::from(tap);
        }
        let mut bins = fft.make_output_vec();
        fft.process(&mut padded, &mut bins).expect("the buffers are the plan's own");
        bins
    }
}

/// Returns how much later the left ear hears a sound: the peak of the ears' cross-correlation, after a fourth-order
/// Butterworth low-pass at 1.5 kHz.
pub fn delay_microseconds(left: &FrequencyResponse, right: &FrequencyResponse) -> i32 {
    let bins = (2.5 * DELAY_BAND_HZ / BIN_HZ) as usize;
    let mut cross_spectrum = Vec::new();
    for (bin, (left, right)) in left.iter().zip(right).take(bins).enumerate() {
        let passed_power = 1.0 / (1.0 + (bin as f64 * BIN_HZ / DELAY_BAND_HZ).powi(8));
        cross_spectrum.push(left * right.conj() * passed_power);
    }

    // Each round searches around the last one's peak, in finer steps.
    let mut peak = 0;
    for step in [50, 5, 1] {
        let middle = peak;
        let mut highest = f64::NEG_INFINITY;
        for steps in -20..=20 {
            let microseconds = middle + step * steps;
            let height = correlation(&cross_spectrum, microseconds);
            if height >= highest {
                highest = height;
                peak = microseconds;
            }
        }
    }
    peak
}

/// Evaluates the inverse transform at one delay, by Horner's rule.
fn correlation(cross_spectrum: &[Complex64], microseconds: i32) -> f64 {
    let turn = Complex64::cis(TAU * BIN_HZ * f64::from(microseconds) / 1e6);
    cross_spectrum.iter().rev().fold(Complex64::ZERO, |sum, bin| sum * turn + bin).re
}

/// Returns the mean level in the third of an octave around a frequency.
pub fn third_octave_db(response: &FrequencyResponse, centre_hz: f64) -> f64 {
    let bin_at = |octaves: f64| (centre_hz * 2_f64.powf(octaves) / BIN_HZ).round() as usize;
    let band = &response[bin_at(-1.0 / 6.0)..=bin_at(1.0 / 6.0)];
    10.0 * (power(band) / band.len() as f64).log10()
}

/// Returns the share of a 1 kHz tone's power that lies outside 800 to 1,200 Hz. The first quarter is left out.
pub fn zipper_db(samples: &[f32], rate_hz: u32) -> f64 {
    let samples = &samples[samples.len() / 4..];
    let length = samples.len() as f64;

    let mut windowed = Vec::new();
    for (frame, &sample) in samples.iter().enumerate() {
        let hann = 1.0 - (TAU * frame as f64 / length).cos();
        windowed.push(f64::from(sample) * hann);
    }
    let fft = RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut bins = fft.make_output_vec();
    fft.process(&mut windowed, &mut bins).expect("the buffers are the plan's own");

    let bin_at = |hz: f64| (hz * length / f64::from(rate_hz)) as usize;
    let outside = power(&bins[..bin_at(800.0)]) + power(&bins[bin_at(1_200.0)..]);
    10.0 * (outside / power(&bins)).log10()
}

fn power(bins: &[Complex64]) -> f64 {
    bins.iter().map(Complex64::norm_sqr).sum()
}
