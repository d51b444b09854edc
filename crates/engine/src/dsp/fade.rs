//! A game's request to move a value.

use super::ramp::Ramp;
use super::time::{SLOW_RAMP_SECONDS, SampleRate};

/// A shorter fade is a jump, as its speed could overflow.
const SHORTEST_SECONDS: f32 = 1e-6;

/// Where a value is to go, and how long it may take.
#[derive(Clone, Copy, Debug)]
pub struct Fade {
    pub target: f32,
    pub seconds: f32,
}

impl Fade {
    /// Whether an older request no longer matters. A jump does if a fade follows, as the fade starts from there.
    pub fn replaces(self, older: Self) -> bool {
        self.seconds == 0.0 || older.seconds > 0.0
    }

    /// A jump to where the fade ends.
    pub fn settled(self) -> Self {
        Self { seconds: 0.0, ..self }
    }

    /// How long the fade takes. What is being heard cannot jump without a click.
    pub fn smooth_seconds(self, is_heard: bool) -> f32 {
        match self.seconds {
            seconds if is_heard => seconds.max(SLOW_RAMP_SECONDS),
            ..SHORTEST_SECONDS => 0.0,
            seconds => seconds,
        }
    }

    /// Sends a ramp on its way, unless it will be there sooner. So a game can ask in every frame.
    pub fn steer(self, ramp: &mut Ramp, rate: SampleRate, is_heard: bool) {
        let seconds = self.smooth_seconds(is_heard);
        let frames = if seconds > 0.0 { rate.frames(seconds) } else { 0 };
        if ramp.target() != self.target || ramp.frames_left() > frames {
            ramp.head_for(self.target, frames);
        }
    }
}
