//! Peak, true peak and loudness, by ITU-R BS.1770.

use std::{fmt, io};

use ebur128::{EbuR128, Mode};

use crate::format::audio::{AudioSpec, StereoFrame, to_mono};

/// Loudness is defined over blocks this long, so a shorter sound is measured with silence after it.
const SHORTEST_SECONDS: f64 = 0.4;
/// The meter rounds each quarter of a block to whole frames, so a block can be this much longer.
const ROUNDING_FRAMES: usize = 4;

/// How loud some audio is. For silence, each level is minus infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AudioLevels {
    pub peak_db: f64,
    pub true_peak_db: f64,
    pub lufs: f64,
}

impl AudioLevels {
    /// The gain that brings the audio to a loudness of `lufs`. Silence keeps its level.
    pub(super) fn gain_to(self, lufs: f64) -> f32 {
        if self.lufs.is_finite() { 10f64.powf((lufs - self.lufs) / 20.0) as f32 } else { 1.0 }
    }
}

impl fmt::Display for AudioLevels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "peak {:.1} dBFS, true peak {:.1} dBTP, {:.1} LUFS", self.peak_db, self.true_peak_db, self.lufs)
    }
}

/// Measures audio as it will be in a file, which may be mono.
pub struct LoudnessMeter {
    meter: EbuR128,
    spec: AudioSpec,
    frames: usize,
}

impl LoudnessMeter {
    pub fn new(spec: AudioSpec) -> io::Result<Self> {
        let mode = Mode::I | Mode::TRUE_PEAK;
        let meter = EbuR128::new(spec.channels().into(), spec.rate_hz, mode).map_err(io::Error::other)?;
        Ok(Self { meter, spec, frames: 0 })
    }

    pub fn add(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        self.frames += frames.len();
        let outcome = if self.spec.is_mono {
            let samples: Vec<_> = frames.iter().map(to_mono).collect();
            self.meter.add_frames_f32(&samples)
        } else {
            self.meter.add_frames_f32(frames.as_flattened())
        };
        outcome.map_err(io::Error::other)
    }

    /// The levels of all that has been added.
    pub fn levels(mut self) -> io::Result<AudioLevels> {
        let fewest_frames = (SHORTEST_SECONDS * f64::from(self.spec.rate_hz)) as usize + ROUNDING_FRAMES;
        let padding = vec![[0.0; 2]; fewest_frames.saturating_sub(self.frames)];
        self.add(&padding)?;

        Ok(AudioLevels {
            peak_db: self.highest_db(EbuR128::sample_peak),
            true_peak_db: self.highest_db(EbuR128::true_peak),
            lufs: self.meter.loudness_global().map_err(io::Error::other)?,
        })
    }

    /// The highest of the channels' peaks.
    fn highest_db(&self, peak_of: fn(&EbuR128, u32) -> Result<f64, ebur128::Error>) -> f64 {
        let peaks = (0..self.meter.channels()).map(|channel| peak_of(&self.meter, channel).unwrap_or(0.0));
        20.0 * peaks.fold(0.0, f64::max).log10()
    }
}
