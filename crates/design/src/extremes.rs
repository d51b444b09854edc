//! Finds the lowest and the highest of many samples.

use std::array;

/// How many samples are compared side by side.
const WIDTH: usize = 8;

/// The lowest and the highest sample of a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extremes {
    pub low: f32,
    pub high: f32,
}

impl Extremes {
    /// Measures `samples`. If there are none, both extremes are 0.
    pub fn of(samples: &[f32]) -> Self {
        let first = samples.first().copied().unwrap_or(0.0);
        let (chunks, rest) = samples.as_chunks::<WIDTH>();

        // A sound is measured again at each step of a knob. Plain comparisons in chunks compile to vector instructions.
        let mut lows = [first; WIDTH];
        let mut highs = [first; WIDTH];
        for chunk in chunks {
            lows = array::from_fn(|index| if chunk[index] < lows[index] { chunk[index] } else { lows[index] });
            highs = array::from_fn(|index| if chunk[index] > highs[index] { chunk[index] } else { highs[index] });
        }

        Self {
            low: lows.iter().chain(rest).copied().fold(first, f32::min),
            high: highs.iter().chain(rest).copied().fold(first, f32::max),
        }
    }

    /// Returns the greatest distance from zero.
    pub fn peak(self) -> f32 {
        self.low.abs().max(self.high.abs())
    }
}
