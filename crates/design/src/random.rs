//! Seeded random choices, rounded as a hand would set them.

use keyon_project::rounded;

/// Rounds `value` to three significant digits, so that it reads well in a project file.
pub fn three_digits(value: f32) -> f32 {
    rounded(value.into(), 3)
}

/// Rounds `value` to four significant digits, which a pitch needs to stay within a cent or two.
pub fn four_digits(value: f32) -> f32 {
    rounded(value.into(), 4)
}

/// A source of random parameter values.
///
/// A seed must go on giving the same sound, so whatever draws from it must keep the number and order of its draws.
pub struct SeededRandom(fastrand::Rng);

impl SeededRandom {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Draws a value from `low` to `high`, each as likely as the next.
    pub fn uniform(&mut self, low: f32, high: f32) -> f32 {
        three_digits(low + (high - low) * self.0.f32())
    }

    /// Draws a value from `low` to `high`, each octave of the range as likely as the next.
    pub fn log_uniform(&mut self, low: f32, high: f32) -> f32 {
        three_digits(low * (high / low).powf(self.0.f32()))
    }

    /// Draws a factor from 1 / `most` to `most`.
    pub fn factor(&mut self, most: f32) -> f32 {
        self.log_uniform(1.0 / most, most)
    }

    /// Returns true with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    /// Draws a whole number below `count`.
    pub fn index(&mut self, count: usize) -> usize {
        // A `usize` would be drawn differently in a browser.
        self.0.u32(..count as u32) as usize
    }

    /// Draws one of `choices`. To make a choice more likely, list it more often.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }
}
