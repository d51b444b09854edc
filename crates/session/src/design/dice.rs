//! Seeded choices, rounded as a hand would set them.

use keyon_project::rounded;

pub struct Dice(fastrand::Rng);

pub fn short(value: f32) -> f32 {
    rounded(value.into(), 3)
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        short(low + (high - low) * self.0.f32())
    }

    /// Each octave of the range is as likely as the next.
    pub fn spread(&mut self, low: f32, high: f32) -> f32 {
        short(low * (high / low).powf(self.0.f32()))
    }

    /// A factor from 1 / `most` to `most`.
    pub fn factor(&mut self, most: f32) -> f32 {
        self.spread(1.0 / most, most)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.0.f32() < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }
}
