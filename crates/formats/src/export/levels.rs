//! Peak, true peak and loudness, by ITU-R BS.1770.

use std::fmt;
use std::io;

use ebur128::{EbuR128, Mode};

use crate::format::wav::WavFormat;

/// Loudness is defined over blocks this long, so a shorter sound is measured with silence after it.
const SHORTEST_SECONDS: f64 = 0.4;

/// Silence has minus infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    pub peak_db: f64,
    pub true_peak_db: f64,
    pub lufs: f64,
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "peak {:.1} dBFS, true peak {:.1} dBTP, {:.1} LUFS", self.peak_db, self.true_peak_db, self.lufs)
    }
}

pub struct Meter {
    meter: EbuR128,
    format: WavFormat,
    frames: usize,
}

impl Meter {
    pub fn new(format: WavFormat) -> io::Result<Self> {
        let meter = EbuR128::new(format.channels().into(), format.rate_hz, Mode::I | Mode::TRUE_PEAK);
        Ok(Self { meter: meter.map_err(io::Error::other)?, format, frames: 0 })
    }

    pub fn add(&mut self, frames: &[[f32; 2]]) -> io::Result<()> {
        self.frames += frames.len();
        let outcome = match self.format.is_mono {
            true => self.meter.add_frames_f32(&Vec::from_iter(frames.iter().map(|[left, right]| (left + right) / 2.0))),
            false => self.meter.add_frames_f32(frames.as_flattened()),
        };
        outcome.map_err(io::Error::other)
    }

    pub fn levels(mut self) -> io::Result<Levels> {
        let shortest = (SHORTEST_SECONDS * f64::from(self.format.rate_hz)) as usize + 4;
        self.add(&vec![[0.0; 2]; shortest.saturating_sub(self.frames)])?;
        let highest_db = |peak: fn(&EbuR128, u32) -> Result<f64, ebur128::Error>| {
            let peaks = (0..self.meter.channels()).map(|channel| peak(&self.meter, channel).unwrap_or(0.0));
            20.0 * peaks.fold(0.0, f64::max).log10()
        };
        let lufs = self.meter.loudness_global().map_err(io::Error::other)?;
        Ok(Levels { peak_db: highest_db(EbuR128::sample_peak), true_peak_db: highest_db(EbuR128::true_peak), lufs })
    }
}
