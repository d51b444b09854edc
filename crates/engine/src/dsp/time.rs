//! The sample rate, and the lengths of the engine's ramps.

/// How long a cut or a change of level takes: too short to soften a note, too long to click.
pub const QUICK_RAMP_SECONDS: f32 = 0.001;
/// How long a control takes to follow a hand, whose moves arrive once a screen frame.
pub const SLOW_RAMP_SECONDS: f32 = 0.015;

/// A number of frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleRate(pub u32);

impl SampleRate {
    pub fn hz(self) -> f64 {
        self.0.into()
    }

    /// The nearest whole number of frames to `seconds`, but at least one.
    pub fn frames(self, seconds: f32) -> u32 {
        ((f64::from(seconds) * self.hz() + 0.5) as u32).max(1)
    }

    /// How long `frames` last.
    pub fn seconds(self, frames: u64) -> f64 {
        frames as f64 / self.hz()
    }
}
