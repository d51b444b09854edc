//! A signal's power by time and by band, in bands that are even in pitch.

use std::f32::consts::TAU;
use std::sync::Arc;

use keyon_bank::units::key_hz;
use realfft::{RealFftPlanner, RealToComplex};

use crate::clip::Clip;
use crate::pitch::dot_product;

/// The lowest band and the highest, as MIDI numbers: 55 Hz and 11 kHz.
const LOWEST_KEY: usize = 33;
const HIGHEST_KEY: usize = 125;

/// A triangle of weights over the bins of a spectrum.
struct Band {
    hz: f32,
    first_bin: usize,
    weights: Vec<f32>,
}

impl Band {
    fn new(key: usize, semitones: usize, bin_hz: f32) -> Self {
        let hz = key_hz(key as f64) as f32;
        let reach_hz = (hz - key_hz((key - semitones) as f64) as f32).max(bin_hz);
        let first_bin = ((hz - reach_hz) / bin_hz).ceil().max(1.0) as usize;
        let bins = first_bin..=((hz + reach_hz) / bin_hz) as usize;
        let weights = bins.map(|bin| (1.0 - (bin as f32 * bin_hz - hz).abs() / reach_hz).max(0.0)).collect();
        Self { hz, first_bin, weights }
    }
}

/// One way to cut a signal up. A long window tells pitches apart, and a short one times.
pub struct Analyzer {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    hop_frames: usize,
    bands: Vec<Band>,
}

impl Analyzer {
    pub fn new(window_frames: usize, hop_frames: usize, semitones_per_band: usize) -> Self {
        let bin_hz = Clip::RATE_HZ as f32 / window_frames as f32;
        let keys = (LOWEST_KEY..=HIGHEST_KEY).step_by(semitones_per_band);
        let hann = |frame: usize| 0.5 - 0.5 * (TAU * frame as f32 / window_frames as f32).cos();
        Self {
            fft: RealFftPlanner::new().plan_fft_forward(window_frames),
            window: (0..window_frames).map(hann).collect(),
            hop_frames,
            bands: keys.map(|key| Band::new(key, semitones_per_band, bin_hz)).collect(),
        }
    }

    pub fn band_count(&self) -> usize {
        self.bands.len()
    }

    pub fn band_hz(&self, band: usize) -> f32 {
        self.bands[band].hz
    }

    pub fn hop_seconds(&self) -> f32 {
        self.hop_frames as f32 / Clip::RATE_HZ as f32
    }

    /// The power in each band of each window, one window after another. The first is centred on the first frame.
    pub fn powers(&self, samples: &[f32]) -> Vec<f32> {
        let silence = vec![0.0; self.window.len() / 2];
        let padded = [&silence, samples, &silence].concat();
        let mut windowed = self.fft.make_input_vec();
        let mut bins = self.fft.make_output_vec();
        let mut scratch = self.fft.make_scratch_vec();
        let mut bin_powers = vec![0.0; bins.len()];

        let mut powers = Vec::with_capacity((samples.len() / self.hop_frames + 1) * self.bands.len());
        for stretch in padded.windows(self.window.len()).step_by(self.hop_frames) {
            for ((windowed, sample), weight) in windowed.iter_mut().zip(stretch).zip(&self.window) {
                *windowed = sample * weight;
            }
            self.fft.process_with_scratch(&mut windowed, &mut bins, &mut scratch).expect("the plan made the buffers");
            for (power, bin) in bin_powers.iter_mut().zip(&bins) {
                *power = bin.norm_sqr();
            }
            let power_in =
                |band: &Band| dot_product(&band.weights, &bin_powers[band.first_bin..][..band.weights.len()]);
            powers.extend(self.bands.iter().map(power_in));
        }
        powers
    }

    /// The mean power in each band of a steady signal, which may be shorter than a window.
    pub fn mean_powers(&self, steady: &[f32]) -> Vec<f32> {
        const WINDOWS: usize = 8;
        let repeated: Vec<f32> = steady.iter().copied().cycle().take(WINDOWS * self.window.len()).collect();
        let powers = self.powers(&repeated);

        let window_count = (powers.len() / self.bands.len()) as f32;
        let mean_in = |band: usize| powers[band..].iter().step_by(self.bands.len()).sum::<f32>() / window_count;
        (0..self.bands.len()).map(mean_in).collect()
    }
}
