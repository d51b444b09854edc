//! A recording's levels by time and frequency.
//!
//! A window that is short enough to follow a sweep smears the bass over octaves. So lower frequencies are measured
//! over longer times, in a copy at a lower rate, and the lowest are drawn as their peaks alone.

use std::f32::consts::PI;
use std::ops::Range;

use super::spectrum::{Analyzer, HIGHEST_HZ, LOWEST_HZ, Spectrum};

const SILENCE_DB: f32 = -160.0;

/// The treble's window for less than a second, where time matters more than pitch, and for longer.
const SHORT_WINDOW_FRAMES: usize = 1024;
const LONG_WINDOW_FRAMES: usize = 2048;

const MIDDLE: Register = Register { highest_hz: 700.0, decimation: 8, window_frames: 256 };
const BASS: Register = Register { highest_hz: 250.0, decimation: 4, window_frames: 128 };

/// How much weaker a peak is drawn at one band from its frequency.
const PEAK_FALL_DB: f32 = 9.0;

/// The length of the filter before decimation, in frames of the lower rate.
const FILTER_FRAMES: usize = 8;

/// A range of frequencies with a window of its own.
struct Register {
    highest_hz: f32,

    /// How many times lower its rate is than that of the register above.
    decimation: usize,
    window_frames: usize,
}

/// What to measure.
pub struct SpectrogramArea {
    pub seconds: Range<f32>,
    pub columns: usize,

    /// The number of equal parts of the logarithmic frequency axis.
    pub bands: usize,
}

impl SpectrogramArea {
    /// The place of a frequency, in bands from the lowest.
    fn band_of(&self, hz: f32) -> f32 {
        self.bands as f32 * (hz / LOWEST_HZ).log(HIGHEST_HZ / LOWEST_HZ)
    }

    /// Returns the columns from left to right. Each has the level of every band from the lowest, in dBFS.
    pub fn measure(&self, samples: &[f32], rate_hz: u32) -> Vec<Vec<f32>> {
        let mut columns = vec![vec![SILENCE_DB; self.bands]; self.columns];
        let middle_end = self.band_of(MIDDLE.highest_hz) as usize;
        let bass_end = self.band_of(BASS.highest_hz) as usize;

        let is_short = self.seconds.end - self.seconds.start < 1.0;
        let window_frames = if is_short { SHORT_WINDOW_FRAMES } else { LONG_WINDOW_FRAMES };
        self.fill_bands(&mut columns, middle_end..self.bands, self.spectra(samples, rate_hz, window_frames));

        let middle = decimated(samples, MIDDLE.decimation);
        let middle_rate_hz = rate_hz / MIDDLE.decimation as u32;
        self.fill_bands(
            &mut columns,
            bass_end..middle_end,
            self.spectra(&middle, middle_rate_hz, MIDDLE.window_frames),
        );

        let bass = decimated(&middle, BASS.decimation);
        for (column, spectrum) in self.spectra(&bass, middle_rate_hz / BASS.decimation as u32, BASS.window_frames) {
            self.draw_peaks(&mut columns[column][..bass_end], &spectrum);
        }
        columns
    }

    /// The spectrum around the middle of each column that is not silent.
    fn spectra(&self, samples: &[f32], rate_hz: u32, window_frames: usize) -> impl Iterator<Item = (usize, Spectrum)> {
        let analyzer = Analyzer::new(window_frames);

        // With this padding, the window that starts at a frame's index is centred on that frame.
        let silence = vec![0.0; window_frames / 2];
        let padded = [&silence, samples, &silence].concat();
        let column_seconds = (self.seconds.end - self.seconds.start) / self.columns as f32;

        (0..self.columns).filter_map(move |column| {
            let seconds = self.seconds.start + (column as f32 + 0.5) * column_seconds;
            let window = padded.get((seconds * rate_hz as f32) as usize..)?.get(..window_frames)?;
            window.iter().any(|&sample| sample != 0.0).then(|| (column, analyzer.analyze(window, rate_hz)))
        })
    }

    fn fill_bands(
        &self,
        columns: &mut [Vec<f32>],
        bands: Range<usize>,
        spectra: impl Iterator<Item = (usize, Spectrum)>,
    ) {
        // The bands' bins are worked out once, since a drag redraws the picture in every frame.
        let mut band_bins = None;
        for (column, spectrum) in spectra {
            let band_bins = band_bins.get_or_insert_with(|| spectrum.band_bins(self.bands));
            for band in bands.clone() {
                columns[column][band] = spectrum.strongest_in(band_bins[band].clone());
            }
        }
    }

    fn draw_peaks(&self, levels_db: &mut [f32], spectrum: &Spectrum) {
        for peak in spectrum.peaks().take_while(|peak| peak.hz < 1.2 * BASS.highest_hz) {
            let place = self.band_of(peak.hz);
            for (band, level_db) in levels_db.iter_mut().enumerate() {
                let distance = band as f32 + 0.5 - place;
                *level_db = level_db.max(peak.level_db - PEAK_FALL_DB * distance * distance);
            }
        }
    }
}

/// Lowers the rate by `factor`. The lowest third of the new range is kept true, and free of aliases.
fn decimated(samples: &[f32], factor: usize) -> Vec<f32> {
    let half_length = FILTER_FRAMES * factor / 2;
    let tap = |index: usize| {
        let offset = index as f32 - half_length as f32;
        let angle = PI * offset / half_length as f32;
        let blackman = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        let sinc =
            if offset == 0.0 { 1.0 / factor as f32 } else { (PI * offset / factor as f32).sin() / (PI * offset) };
        blackman * sinc
    };
    let taps: Vec<f32> = (0..2 * half_length).map(tap).collect();

    let silence = vec![0.0; half_length];
    let padded = [&silence, samples, &silence].concat();
    padded.windows(taps.len()).step_by(factor).map(|window| dot_product(window, &taps)).collect()
}

/// Keeps several sums, which the compiler can put into one vector.
fn dot_product(samples: &[f32], taps: &[f32]) -> f32 {
    let mut sums = [0.0; FILTER_FRAMES];
    for (samples, taps) in samples.chunks_exact(FILTER_FRAMES).zip(taps.chunks_exact(FILTER_FRAMES)) {
        for lane in 0..FILTER_FRAMES {
            sums[lane] += samples[lane] * taps[lane];
        }
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: SpectrogramArea = SpectrogramArea { seconds: 0.0..0.4, columns: 3, bands: 192 };

    fn middle_column(partials_hz: &[f32]) -> Vec<f32> {
        let level_at = |frame: usize| partials_hz.iter().map(|hz| (2.0 * PI * hz * frame as f32 / 48e3).sin()).sum();
        AREA.measure(&(0..24_000).map(level_at).collect::<Vec<f32>>(), 48_000).swap_remove(1)
    }

    #[test]
    fn a_bass_note_is_a_line_less_than_three_semitones_wide() {
        for hz in [41.2, 55.0, 82.4, 130.8, 170.0] {
            let levels_db = middle_column(&[hz]);
            assert!(levels_db[AREA.band_of(hz) as usize] > -3.0, "{hz}");
            assert!(levels_db.iter().filter(|&&db| db > -30.0).count() <= 4, "{hz}: {levels_db:?}");
        }
    }

    #[test]
    fn a_bass_note_s_harmonics_are_apart_and_treble_leaves_no_alias_among_them() {
        let levels_db = middle_column(&[55.0, 110.0, 165.0, 1420.0, 5920.0]);
        let level_at = |hz| levels_db[AREA.band_of(hz) as usize];

        assert!([55.0, 110.0, 165.0, 1420.0].into_iter().all(|hz| level_at(hz) > -4.0), "{levels_db:?}");
        assert!([80.0, 135.0].into_iter().all(|hz| level_at(hz) < -60.0), "{levels_db:?}");
    }
}
