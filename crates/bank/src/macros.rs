//! Step sequences that move one property of a note, which trackers call macros.

use std::ops::Range;

use crate::field::{Field, OutOfRange};
use crate::fm::{Fm, OPERATORS};
use crate::limits;
use crate::second_oscillator::HardSync;
use crate::shaping::Tone;

/// Keeps a step that starts exactly on a frame from being rounded into the step before.
const ROUNDING_NUDGE_STEPS: f64 = 1e-9;

/// The property of a note that a [`Macro`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MacroTarget {
    Volume,
    Arpeggio,
    Pitch,
    Duty,
    Wave,
    Cutoff,
    Brightness,
    Operator1,
    Operator2,
    Operator3,
    Operator4,
    Sync,
}

impl MacroTarget {
    /// Every target, in the order of their numbers in a bank.
    pub const ALL: [Self; 12] = [
        Self::Volume,
        Self::Arpeggio,
        Self::Pitch,
        Self::Duty,
        Self::Wave,
        Self::Cutoff,
        Self::Brightness,
        Self::Operator1,
        Self::Operator2,
        Self::Operator3,
        Self::Operator4,
        Self::Sync,
    ];
    /// The targets that are added to the levels of the FM operators.
    pub const OPERATORS: [Self; OPERATORS] = [Self::Operator1, Self::Operator2, Self::Operator3, Self::Operator4];

    /// The unit and range of the steps of the target's macro. A step at the default leaves the sound as it is.
    #[inline]
    pub const fn field(self) -> Field {
        match self {
            Self::Volume => Field { key: "volume", unit: "", default: 15.0, min: 0.0, max: 15.0 },
            Self::Arpeggio => Field { key: "arpeggio", unit: "st", default: 0.0, min: -120.0, max: 120.0 },
            Self::Pitch => Field { key: "pitch", unit: "cents", default: 0.0, min: -4_800.0, max: 4_800.0 },
            Self::Duty => Tone::DUTY,
            Self::Wave => Field { key: "wave", unit: "", default: 0.0, min: 0.0, max: 255.0 },
            Self::Cutoff => Field { key: "cutoff", unit: "st", default: 0.0, min: -96.0, max: 96.0 },
            Self::Brightness => Fm::BRIGHTNESS,
            Self::Operator1 => operator_level("op1"),
            Self::Operator2 => operator_level("op2"),
            Self::Operator3 => operator_level("op3"),
            Self::Operator4 => operator_level("op4"),
            Self::Sync => Field { key: "sync", ..HardSync::SWEEP },
        }
    }
}

const fn operator_level(key: &'static str) -> Field {
    Field { key, unit: "dB", default: 0.0, min: -60.0, max: 24.0 }
}

/// A list of values that a note steps through at a steady rate.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Macro {
    pub steps: Vec<f32>,
    /// The step to return to from the end of the part, held or released, that it is in.
    pub loop_start: Option<usize>,
    /// The first step after the key-off. A held note stops before it.
    pub release_start: Option<usize>,
    pub rate_hz: f32,
    /// Whether an arpeggio's steps are keys, not distances from the note.
    pub fixed: bool,
}

/// Why a [`Macro`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum MacroError {
    #[error("a macro has 1 to {} steps, not {steps}", limits::MACRO_STEPS)]
    StepCount { steps: usize },
    #[error("the loop point `|` needs a step after it")]
    LoopPoint,
    #[error("the release point `/` needs a step on each side")]
    ReleasePoint,
    #[error("only an arpeggio can have notes as steps")]
    FixedButNotArpeggio,
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

impl Macro {
    pub const RATE: Field = Field { key: "rate", unit: "Hz", default: 60.0, min: 0.5, max: 1_000.0 };

    /// Makes a macro that plays its steps once, at the default rate.
    pub fn new(steps: Vec<f32>) -> Self {
        Self { steps, loop_start: None, release_start: None, rate_hz: Self::RATE.default, fixed: false }
    }

    /// Checks the number of steps, their range for this target, and the loop and release points.
    pub fn validate(&self, target: MacroTarget) -> Result<(), MacroError> {
        let length = self.steps.len();
        if !(1..=limits::MACRO_STEPS).contains(&length) {
            return Err(MacroError::StepCount { steps: length });
        }
        if self.loop_start.is_some_and(|start| start >= length) {
            return Err(MacroError::LoopPoint);
        }
        if self.release_start.is_some_and(|start| start == 0 || start >= length) {
            return Err(MacroError::ReleasePoint);
        }
        if self.fixed && target != MacroTarget::Arpeggio {
            return Err(MacroError::FixedButNotArpeggio);
        }

        Self::RATE.check(self.rate_hz)?;
        for &step in &self.steps {
            target.field().check(step)?;
        }
        Ok(())
    }

    /// The macro's value for a note that is `age_seconds` old, and was released at the age of `released_at`.
    #[inline]
    pub fn value(&self, age_seconds: f64, released_at: Option<f64>) -> f32 {
        let length = self.steps.len();
        if let Some(release_start) = self.release_start
            && let Some(released_at) = released_at
        {
            self.value_in_part(release_start..length, age_seconds - released_at)
        } else {
            self.value_in_part(0..self.release_start.unwrap_or(length), age_seconds)
        }
    }

    /// The value at `seconds` from the start of the held or the released part of the steps.
    #[inline]
    fn value_in_part(&self, part: Range<usize>, seconds: f64) -> f32 {
        let step = part.start + (seconds * f64::from(self.rate_hz) + ROUNDING_NUDGE_STEPS) as usize;
        if step < part.end {
            return self.steps[step];
        }

        match self.loop_start {
            Some(start) if part.contains(&start) => self.steps[start + (step - start) % (part.end - start)],
            _ => self.steps[part.end - 1],
        }
    }

    /// How long the steps after the release point take.
    #[inline]
    pub fn release_seconds(&self) -> f64 {
        let steps = self.release_start.map_or(0, |start| self.steps.len() - start);
        steps as f64 / f64::from(self.rate_hz)
    }

    /// Whether the macro has come to rest on 0, whatever the key does.
    #[inline]
    pub fn has_died(&self, age_seconds: f64) -> bool {
        let plays_once = self.loop_start.is_none() && self.release_start.is_none();
        let ends_on_zero = self.steps.last() == Some(&0.0);
        plays_once && ends_on_zero && age_seconds * f64::from(self.rate_hz) >= self.steps.len() as f64
    }
}
