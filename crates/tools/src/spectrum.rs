//! Levels and delays of impulse responses.

use std::f64::consts::TAU;

use realfft::RealFftPlanner;
use realfft::num_complex::Complex64;

/// At every sample rate, so that spectra can be compared bin by bin.
pub const BIN_HZ: f64 = 25.0;
/// Below this the ears tell direction by delay.
const DELAY_BAND_HZ: f64 = 1_500.0;

pub type Spectrum = Vec<Complex64>;

/// Transforms responses of up to 40 ms.
pub fn analyser(rate_hz: u32) -> impl Fn(&[f32]) -> Spectrum {
    let fft = RealFftPlanner::new().plan_fft_forward((f64::from(rate_hz) / BIN_HZ) as usize);
    move |response| {
        let (mut padded, mut bins) = (fft.make_input_vec(), fft.make_output_vec());
        padded.iter_mut().zip(response).for_each(|(padded, &tap)| *padded = tap.into());
        fft.process(&mut padded, &mut bins).expect("the buffers are the plan's own");
        bins
    }
}

/// How much later the left ear hears it: the peak of the ears' cross-correlation, after a fourth-order
/// Butterworth low-pass at 1.5 kHz.
pub fn delay_microseconds([left, right]: [&Spectrum; 2]) -> i32 {
    let bins = left.iter().zip(right).take((2.5 * DELAY_BAND_HZ / BIN_HZ) as usize).enumerate();
    let passed = |bin: usize| 1.0 / (1.0 + (bin as f64 * BIN_HZ / DELAY_BAND_HZ).powi(8));
    let cross: Vec<_> = bins.map(|(bin, (left, right))| left * right.conj() * passed(bin)).collect();
    let correlation = |microseconds: i32| {
        let turn = Complex64::cis(TAU * BIN_HZ * f64::from(microseconds) / 1e6);
        cross.iter().rev().fold(Complex64::ZERO, |sum, bin| sum * turn + bin).re
    };
    let best_around = |middle: i32, step: i32| {
        let tried = (-20..=20).map(|it| middle + step * it).map(|it| (correlation(it), it));
        tried.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
    };
    best_around(best_around(best_around(0, 50), 5), 1)
}

pub fn third_octave_db(spectrum: &Spectrum, centre_hz: f64) -> f64 {
    let [low, high] = [-1.0, 1.0].map(|side| (centre_hz * 2_f64.powf(side / 6.0) / BIN_HZ).round() as usize);
    10.0 * (spectrum[low..=high].iter().map(Complex64::norm_sqr).sum::<f64>() / (high + 1 - low) as f64).log10()
}

/// The share of a 1 kHz tone's power that lies outside 800 to 1,200 Hz. The first quarter is left out.
pub fn zipper_db(samples: &[f32], rate_hz: u32) -> f64 {
    let samples = &samples[samples.len() / 4..];
    let (length, fft) = (samples.len() as f64, RealFftPlanner::new().plan_fft_forward(samples.len()));
    let hann = |frame: usize| 1.0 - (TAU * frame as f64 / length).cos();
    let mut windowed: Vec<_> = samples.iter().enumerate().map(|(frame, &it)| f64::from(it) * hann(frame)).collect();
    let mut bins = fft.make_output_vec();
    fft.process(&mut windowed, &mut bins).expect("the buffers are the plan's own");
    let power = |bins: &[Complex64]| bins.iter().map(Complex64::norm_sqr).sum::<f64>();
    let [low, high] = [800.0, 1_200.0].map(|hz| (hz * length / f64::from(rate_hz)) as usize);
    10.0 * ((power(&bins[..low]) + power(&bins[high..])) / power(&bins)).log10()
}
