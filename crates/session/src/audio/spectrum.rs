//! Levels by frequency, as the spectrum views draw them.

use std::f32::consts::{LOG10_2, TAU};
use std::ops::Range;
use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex};

pub const LOWEST_HZ: f32 = 20.0;
pub const HIGHEST_HZ: f32 = 20_000.0;
const SILENCE_DB: f32 = -160.0;
/// The weights of the cosines that make a Blackman-Harris window.
const WINDOW_TERMS: [f32; 4] = [0.35875, -0.48829, 0.14128, -0.01168];

/// Finds the spectrum of a fixed number of samples.
pub struct Analyzer {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
}

/// The power at evenly spaced frequencies, which are called *bins*.
pub struct Spectrum {
    /// Each bin's power, where 1 is a full-scale sine.
    powers: Vec<f32>,
    bin_hz: f32,
}

/// The strongest frequency of a band.
pub struct BandPeak {
    pub hz: f32,
    /// The level, where 0 dB is a full-scale sine.
    pub level_db: f32,
}

impl Analyzer {
    pub fn new(frames: usize) -> Self {
        let fft = RealFftPlanner::new().plan_fft_forward(frames);
        let window = (0..frames).map(|frame| window_weight(frame, frames)).collect();
        Self { fft, window }
    }

    /// The spectrum of the last samples. There must be at least as many as the analyzer was made for.
    pub fn analyze(&self, samples: &[f32], rate_hz: u32) -> Spectrum {
        let latest = &samples[samples.len() - self.window.len()..];
        let mut windowed: Vec<_> = latest.iter().zip(&self.window).map(|(sample, weight)| sample * weight).collect();

        let mut bins = self.fft.make_output_vec();
        self.fft.process(&mut windowed, &mut bins).expect("the buffers have the plan's lengths");
        Spectrum {
            powers: bins.iter().map(|bin| bin.norm_sqr()).collect(),
            bin_hz: rate_hz as f32 / self.window.len() as f32,
        }
    }
}

/// One value of the window, which is scaled so that a full-scale sine reads 0 dB.
fn window_weight(frame: usize, frames: usize) -> f32 {
    let mut sum = 0.0;
    for (order, term) in WINDOW_TERMS.into_iter().enumerate() {
        sum += term * (TAU * (order * frame) as f32 / frames as f32).cos();
    }
    sum * 2.0 / (WINDOW_TERMS[0] * frames as f32)
}

fn db_from_power(power: f32) -> f32 {
    (10.0 * LOG10_2 * power.log2()).max(SILENCE_DB)
}

/// The frequency at a place from 0 to 1 on the logarithmic axis.
pub fn hz_at(place: f32) -> f32 {
    LOWEST_HZ * (HIGHEST_HZ / LOWEST_HZ).powf(place)
}

impl Spectrum {
    /// The bins of each of `bands` equal parts of the axis. A band between bins takes the nearest.
    pub fn band_bins(&self, bands: usize) -> Vec<Range<usize>> {
        let first_bin = |band: usize| self.nearest_bin(hz_at(band as f32 / bands as f32));
        let bins_of = |band: usize| {
            let start = first_bin(band);
            start..first_bin(band + 1).max(start + 1)
        };
        (0..bands).map(bins_of).collect()
    }

    /// The level of the strongest of some bins, in dB.
    pub fn strongest_in(&self, bins: Range<usize>) -> f32 {
        let mut strongest = 0.0;
        for &power in &self.powers[bins] {
            if power > strongest {
                strongest = power;
            }
        }
        db_from_power(strongest)
    }

    /// The peak in each of `bands` equal parts of the axis.
    pub fn band_peaks(&self, bands: usize) -> impl Iterator<Item = BandPeak> {
        self.band_bins(bands).into_iter().map(|bins| self.peak_near(self.strongest_bin(bins)))
    }

    /// Every peak of the spectrum, from the lowest.
    pub fn peaks(&self) -> impl Iterator<Item = BandPeak> {
        let is_peak =
            |&bin: &usize| self.powers[bin] > self.powers[bin - 1] && self.powers[bin] >= self.powers[bin + 1];
        (1..self.powers.len() - 1).filter(is_peak).map(|bin| self.peak_near(bin))
    }

    /// The bin nearest to a frequency, of those that have a neighbour on each side.
    fn nearest_bin(&self, hz: f32) -> usize {
        let bin = (hz / self.bin_hz).round() as usize;
        bin.clamp(1, self.powers.len() - 2)
    }

    fn strongest_bin(&self, bins: Range<usize>) -> usize {
        let first = bins.start;
        bins.max_by(|&a, &b| self.powers[a].total_cmp(&self.powers[b])).unwrap_or(first)
    }

    /// Finds a peak between bins, at the top of the parabola through a bin and its neighbours.
    fn peak_near(&self, bin: usize) -> BandPeak {
        let below = db_from_power(self.powers[bin - 1]);
        let level = db_from_power(self.powers[bin]);
        let above = db_from_power(self.powers[bin + 1]);

        let is_peak = level > below && level >= above;
        let offset = if is_peak { 0.5 * (below - above) / (below - 2.0 * level + above) } else { 0.0 };
        BandPeak { hz: (bin as f32 + offset) * self.bin_hz, level_db: level - 0.25 * (below - above) * offset }
    }
}
