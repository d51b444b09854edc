//! Levels by frequency, as the spectrum views draw them.

use std::f32::consts::{LOG10_2, TAU};
use std::ops::Range;
use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex};

pub const LOWEST_HZ: f32 = 20.0;
pub const HIGHEST_HZ: f32 = 20_000.0;
const SILENCE_DB: f32 = -160.0;

pub struct Analyzer {
    fft: Arc<dyn RealToComplex<f32>>,
    /// Blackman-Harris, scaled so that a full-scale sine reads 0 dB.
    window: Vec<f32>,
}

pub struct Spectrum {
    /// For each bin; 1 is a full-scale sine.
    powers: Vec<f32>,
    bin_hz: f32,
}

impl Analyzer {
    pub fn new(frames: usize) -> Self {
        const TERMS: [f32; 4] = [0.35875, -0.48829, 0.14128, -0.01168];
        let weight = |frame: usize| {
            let terms =
                (0..).zip(TERMS).map(|(order, term)| term * (TAU * (order * frame) as f32 / frames as f32).cos());
            terms.sum::<f32>() * 2.0 / (TERMS[0] * frames as f32)
        };
        Self { fft: RealFftPlanner::new().plan_fft_forward(frames), window: (0..frames).map(weight).collect() }
    }

    /// Of the last samples, of which there are at least as many as the analyzer takes.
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

fn decibels(power: f32) -> f32 {
    (10.0 * LOG10_2 * power.log2()).max(SILENCE_DB)
}

/// The frequency at a place from 0 to 1 on the logarithmic axis.
pub fn hz_at(place: f32) -> f32 {
    LOWEST_HZ * (HIGHEST_HZ / LOWEST_HZ).powf(place)
}

impl Spectrum {
    /// The bins of each of `bands` equal parts of the axis. A band between bins takes the nearest.
    pub fn band_bins(&self, bands: usize) -> Vec<Range<usize>> {
        let edge = |band: usize| {
            ((hz_at(band as f32 / bands as f32) / self.bin_hz).round() as usize).clamp(1, self.powers.len() - 2)
        };
        (0..bands).map(|band| edge(band)..edge(band + 1).max(edge(band) + 1)).collect()
    }

    /// In dBFS.
    pub fn strongest_in(&self, bins: Range<usize>) -> f32 {
        decibels(self.powers[bins].iter().fold(0.0, |most, &power| if power > most { power } else { most }))
    }

    /// Hz and dBFS of the peak in each band.
    pub fn bands(&self, bands: usize) -> impl Iterator<Item = (f32, f32)> {
        let strongest =
            |bins: Range<usize>| bins.max_by(|&a, &b| self.powers[a].total_cmp(&self.powers[b])).unwrap_or(1);
        self.band_bins(bands).into_iter().map(move |bins| self.refined(strongest(bins)))
    }

    /// A peak lies between bins, at the top of the parabola through its three.
    fn refined(&self, bin: usize) -> (f32, f32) {
        let [below, level, above] = [bin - 1, bin, bin + 1].map(|bin| decibels(self.powers[bin]));
        let is_peak = level > below && level >= above;
        let offset = if is_peak { 0.5 * (below - above) / (below - 2.0 * level + above) } else { 0.0 };
        ((bin as f32 + offset) * self.bin_hz, level - 0.25 * (below - above) * offset)
    }
}
