//! When a layer starts, ends and repeats, and the jumps in its pitch.

use crate::field::Field;
use crate::parameters::{impl_parameters, parameters};

parameters! {
    /// When a layer starts, ends and repeats.
    pub struct Timing {
        /// The time from the key-on to the layer's start.
        start_seconds: START = Field { key: "start", unit: "s", default: 0.0, min: 0.0, max: 30.0 };
        /// The time from the layer's start until it releases itself. With 0 it waits for the key-off.
        length_seconds: LENGTH = Field { key: "length", unit: "s", default: 0.0, min: 0.0, max: 30.0 };
        /// The period at which jumps and curves start again, if they end within it. With 0 they never do.
        repeat_seconds: REPEAT = Field { key: "repeat", unit: "s", default: 0.0, min: 0.0, max: 10.0 };
        /// How far into its cycle the wave starts.
        phase: PHASE = Field { key: "phase", unit: "", default: 0.0, min: 0.0, max: 1.0 };
    }
}

impl Timing {
    /// The time from the key-on until the layer releases itself.
    #[inline]
    pub fn release_starts_seconds(self) -> f32 {
        self.start_seconds + self.length_seconds
    }

    /// How far a curve or a jump that lasts `own_seconds` has come, at `seconds` from the layer's start.
    #[inline]
    pub fn repeated(self, seconds: f64, own_seconds: f32) -> f32 {
        let repeats = self.repeat_seconds > 0.0 && own_seconds <= self.repeat_seconds;
        if repeats { (seconds % f64::from(self.repeat_seconds)) as f32 } else { seconds as f32 }
    }
}

/// A step in a layer's pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Jump {
    /// The time from the layer's start to the jump.
    pub seconds: f32,
    pub semitones: f32,
    /// Whether the jump stays in force when the layer repeats.
    pub once: bool,
}

impl Jump {
    pub const AT: Field = Field { key: "at", unit: "s", default: 0.08, min: 0.0, max: 30.0 };
    pub const BY: Field = Field { key: "by", unit: "st", default: 5.0, min: -96.0, max: 96.0 };

    /// Whether the jump moves the pitch at `seconds` from the start of a layer with this timing.
    #[inline]
    pub(crate) fn is_in_force(&self, timing: Timing, seconds: f64) -> bool {
        let now = if self.once { seconds as f32 } else { timing.repeated(seconds, self.seconds) };
        now >= self.seconds
    }
}

impl Default for Jump {
    fn default() -> Self {
        Self { seconds: Self::AT.default, semitones: Self::BY.default, once: false }
    }
}

impl_parameters!(Jump { seconds: AT, semitones: BY });
