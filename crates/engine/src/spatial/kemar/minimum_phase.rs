//! Makes the minimum-phase filter that has given levels, by way of its cepstrum.
//!
//! The cepstrum is the inverse Fourier transform of the logarithm of the spectrum. A minimum-phase filter's is causal,
//! so it follows from the levels alone.

use std::f64::consts::LN_10;

use super::{BAND_HZ, BANDS};
use crate::dsp::SampleRate;
use crate::dsp::fft::Complex;

/// How finely the spectrum is sampled for the transform.
const FREQUENCIES_PER_TAP: usize = 16;
/// The natural logarithm of a gain of one decibel.
const NEPERS_PER_DB: f64 = LN_10 / 20.0;

/// A designer of filters of one length, for one sample rate.
pub struct MinimumPhase {
    taps: usize,
    /// For each band in turn, the causal cepstrum of one decibel there. Any filter's is a weighted sum of these.
    band_cepstra: Vec<f32>,
}

impl MinimumPhase {
    /// Levels are taken to go in straight lines between the bands, and to hold past the last one.
    pub fn new(rate: SampleRate, taps: usize) -> Self {
        let frequencies = FREQUENCIES_PER_TAP * taps;
        let mut band_cepstra = vec![0.0; BANDS * taps];
        for frequency in 0..frequencies {
            let turns_per_frame = (frequency as f64 + 0.5) / (2 * frequencies) as f64;
            let place = (turns_per_frame * rate.hz() / BAND_HZ).min((BANDS - 1) as f64);
            let lower_band = (place as usize).min(BANDS - 2);
            let upper_share = place - lower_band as f64;

            let rotation = Complex::from_turns(turns_per_frame);
            let mut phasor = Complex::new(NEPERS_PER_DB / frequencies as f64, 0.0);
            for lag in 0..taps {
                // Folding the negative lags onto the positive ones makes the cepstrum causal.
                let term = if lag == 0 { phasor.real } else { 2.0 * phasor.real };
                band_cepstra[lower_band * taps + lag] += (term * (1.0 - upper_share)) as f32;
                band_cepstra[(lower_band + 1) * taps + lag] += (term * upper_share) as f32;
                phasor = phasor * rotation;
            }
        }
        Self { taps, band_cepstra }
    }

    /// The taps of the filter that has these levels in its bands.
    pub fn impulse_response(&self, levels_db: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut cepstrum = vec![0.0; self.taps];
        for (db, band_cepstrum) in levels_db.zip(self.band_cepstra.chunks(self.taps)) {
            for (sum, term) in cepstrum.iter_mut().zip(band_cepstrum) {
                *sum += db * term;
            }
        }
        exponential(cepstrum)
    }
}

/// The filter `h` whose cepstrum is `c`: `h[0] = exp(c[0])`, and `n * h[n]` is the sum of `k * c[k] * h[n - k]`.
fn exponential(mut cepstrum: Vec<f32>) -> Vec<f32> {
    let mut filter = vec![0.0; cepstrum.len()];
    filter[0] = libm::expf(cepstrum[0]);
    for (lag, term) in cepstrum.iter_mut().enumerate() {
        *term *= lag as f32;
    }

    // Each finished tap is added into the sums of all later ones, a loop that can be vectorised.
    for tap in 0..filter.len() {
        filter[tap] /= tap.max(1) as f32;
        let finished = filter[tap];
        for (sum, term) in filter[tap + 1..].iter_mut().zip(&cepstrum[1..]) {
            *sum += finished * term;
        }
    }
    filter
}
