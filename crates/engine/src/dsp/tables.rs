//! Band-limited wavetables. Each wave is a mipmap with a level for each half octave, built from its Fourier series.

mod mip_level;
mod staircase;

use std::f64::consts::PI;

use super::fft::Complex;
use super::time::SampleRate;
pub use mip_level::{MipLevel, SplineReader};
use staircase::Staircase;

/// The number of harmonics in each level of a mipmap, half an octave apart. The last reaches 20 kHz from C-0.
const HARMONIC_COUNTS: [usize; 21] =
    [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128, 181, 256, 362, 512, 724, 1024, 1448];
const MOST_HARMONICS: usize = HARMONIC_COUNTS[HARMONIC_COUNTS.len() - 1];
/// A drawn wave has only the levels up to 181 harmonics. Its staircase stands for all that are brighter.
const DRAWN_LEVELS: usize = 15;
/// Over this last 0.8 semitone before a level would pass the ceiling, the next duller one fades in.
const CROSSFADE_RATIO: f64 = 1.047;
const TOP_OF_HEARING_HZ: f64 = 20_000.0;
/// A ceiling that is high enough for every level to reach the top of hearing.
const AMPLE_CEILING_HZ: f64 = 30_000.0;

/// The highest frequency that an oscillator may play.
///
/// Above half the rate is fine while the alias lands over 20 kHz, and that slack is what lets
/// levels half an octave apart all reach the top of hearing.
pub fn ceiling_hz(rate: SampleRate) -> f64 {
    let nyquist_hz = rate.hz() / 2.0;
    (rate.hz() - TOP_OF_HEARING_HZ).min(AMPLE_CEILING_HZ).max(nyquist_hz)
}

/// Which levels of a mipmap a pitch reads.
#[derive(Clone, Copy, Debug)]
pub struct MipSelection {
    pub level: usize,
    /// How much is heard of the level before it instead, or of silence before the first.
    pub duller_share: f32,
    /// The number of harmonics that lie under the ceiling.
    pub fitting_harmonics: f32,
}

/// The mipmap of one wave, for every pitch and sample rate. It carries no DC.
#[derive(Debug)]
pub struct Wavetable {
    /// The levels, from the dullest to the brightest.
    levels: Vec<MipLevel>,
    staircase: Option<Staircase>,
}

impl Wavetable {
    /// The wave that is the real part of the sum of each `harmonic(n)` turning `n` times a cycle.
    fn from_harmonics(most_harmonics: usize, harmonic: impl Fn(usize) -> Complex) -> Self {
        let harmonics: Vec<_> = (1..=most_harmonics).map(harmonic).collect();
        let spectra = HARMONIC_COUNTS.iter().filter_map(|&count| harmonics.get(..count));
        Self { levels: spectra.map(MipLevel::new).collect(), staircase: None }
    }

    /// The wave whose harmonic `n` is a sine of `amplitude(n)`.
    fn from_sines(most_harmonics: usize, amplitude: impl Fn(usize) -> f64) -> Self {
        Self::from_harmonics(most_harmonics, |number| Complex::new(0.0, -amplitude(number)))
    }

    pub fn sine() -> Self {
        Self::from_sines(1, |_| 1.0)
    }

    /// A saw that rises from 0, and falls in the middle of the cycle.
    pub fn saw() -> Self {
        Self::from_sines(MOST_HARMONICS, |number| {
            let numerator = if number % 2 == 1 { 2.0 } else { -2.0 };
            numerator / (PI * number as f64)
        })
    }

    /// A triangle that rises from 0.
    pub fn triangle() -> Self {
        Self::from_sines(MOST_HARMONICS, |number| {
            let numerator = match number % 4 {
                1 => 8.0,
                3 => -8.0,
                _ => 0.0,
            };
            numerator / (PI * PI * (number * number) as f64)
        })
    }

    /// The integral of a saw. Two of these, apart by some of a cycle, differ by a triangle that rises for that long.
    pub fn parabola() -> Self {
        Self::from_harmonics(MOST_HARMONICS, |number| Complex::new(-1.0 / (PI * PI * (number * number) as f64), 0.0))
    }

    /// A staircase that holds each of `steps` in turn, with the harmonics of its edges.
    pub fn stepped(steps: &[f64]) -> Self {
        Self::from_steps(MOST_HARMONICS, steps)
    }

    /// The same as [`Self::stepped`] in an eighth of the memory, but slower to read at low pitches.
    pub fn drawn(steps: &[f64]) -> Self {
        let tables = Self::from_steps(HARMONIC_COUNTS[DRAWN_LEVELS - 1], steps);
        Self { staircase: Some(Staircase::new(steps)), ..tables }
    }

    fn from_steps(most_harmonics: usize, steps: &[f64]) -> Self {
        let edges = edge_spectrum(steps, most_harmonics);
        // The staircase is the integral of its edges, and integrating divides harmonic n by iπn.
        Self::from_harmonics(most_harmonics, |number| {
            edges[number % steps.len()] * Complex::new(0.0, -1.0 / (PI * number as f64))
        })
    }

    /// The brightest level that stays under `ceiling_hz` at a pitch of `hz`. None if the fundamental is above it.
    pub fn select(&self, hz: f64, ceiling_hz: f64) -> Option<MipSelection> {
        let fitting_harmonics = ceiling_hz / hz;
        let counts = &HARMONIC_COUNTS[..self.levels.len() + usize::from(self.staircase.is_some())];
        let fitting_levels = counts.partition_point(|&count| count <= fitting_harmonics as usize);
        let level = fitting_levels.checked_sub(1)?;

        let headroom_ratio = fitting_harmonics / HARMONIC_COUNTS[level] as f64;
        let duller_share = (CROSSFADE_RATIO - headroom_ratio) / (CROSSFADE_RATIO - 1.0);
        Some(MipSelection {
            level,
            duller_share: duller_share.max(0.0) as f32,
            fitting_harmonics: fitting_harmonics as f32,
        })
    }

    #[cfg(feature = "prepared")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.levels.len() as u8];
        for level in &self.levels {
            level.write(&mut bytes);
        }
        if let Some(staircase) = &self.staircase {
            staircase.write(&mut bytes);
        }
        bytes
    }

    #[cfg(feature = "prepared")]
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let count = usize::from(*bytes.split_off_first()?).min(HARMONIC_COUNTS.len());
        let mut levels = Vec::new();
        for _ in 0..count {
            levels.push(MipLevel::read(&mut bytes)?);
        }
        let staircase = if count == DRAWN_LEVELS { Some(Staircase::from_bytes(bytes)?) } else { None };
        Some(Self { levels, staircase })
    }

    /// The table of a level, unless [`Self::staircase_at`] has that level.
    pub fn level(&self, index: usize) -> &MipLevel {
        &self.levels[index]
    }

    /// What is read for a level that has no table.
    #[inline(always)]
    pub fn staircase_at(&self, level: usize) -> Option<&Staircase> {
        self.staircase.as_ref().filter(|_| level == DRAWN_LEVELS)
    }
}

/// The DFT of the jumps between a staircase's steps, up to a harmonic. Past the number of steps, the spectrum repeats.
fn edge_spectrum(steps: &[f64], most_harmonics: usize) -> Vec<Complex> {
    let count = steps.len();
    let roots: Vec<_> = (0..count).map(|index| Complex::from_turns(-(index as f64) / count as f64)).collect();
    let jumps: Vec<_> = (0..count).map(|step| steps[step] - steps[(step + count - 1) % count]).collect();

    let harmonic = |number: usize| {
        let mut sum = Complex::default();
        let mut root = 0;
        for &jump in &jumps {
            sum = sum + roots[root].scaled(jump);
            // A remainder here would take most of the time of opening a bank of long waves.
            root += number;
            if root >= count {
                root -= count;
            }
        }
        sum
    };
    (0..count.min(most_harmonics + 1)).map(harmonic).collect()
}
