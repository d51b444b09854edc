//! Four-operator FM: sines that bend each other's phase.

mod algorithm;
mod operator;

use crate::field::{Field, OutOfRange};
use crate::parameters::{Parameters, parameters};
pub use algorithm::Algorithm;
pub use operator::{Operator, Repeat};

/// The number of operators in a voice.
pub const OPERATORS: usize = 4;

parameters! {
    /// The patch that a voice's `fm` wave plays. The default has two operators, as a place to start.
    pub struct Fm {
        /// What is added to the level of every modulator.
        brightness_db: BRIGHTNESS = Field { key: "brightness", unit: "dB", default: 0.0, min: -24.0, max: 24.0 };
        /// How much the first operator modulates itself. Each seventh doubles it, as a step on the chips does.
        feedback: FEEDBACK = Field { key: "feedback", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        /// How much brightness a note loses as its volume goes from full to nothing.
        velocity_db: VELOCITY = Field { key: "velocity", unit: "dB", default: 0.0, min: 0.0, max: 48.0 };
    }
    and {
        algorithm: Algorithm = Algorithm::TWO_PAIRS;
        /// Whether the sum of the carriers is clipped at one carrier's full level, as on the chips.
        clips: bool = false;
        operators: [Operator; OPERATORS] = starting_operators();
    }
}

fn starting_operators() -> [Operator; OPERATORS] {
    let carrier = Operator::default();
    let modulator = Operator { level_db: -18.0, sustain_db: -9.0, ..carrier };
    [modulator, carrier, Operator::off(), Operator::off()]
}

impl Fm {
    /// How far a modulator at 0 dB swings a phase each way.
    pub const DEPTH_CYCLES: f32 = 4.0;
    /// The steps of feedback that the chips have.
    pub const FEEDBACK_STEPS: f32 = 7.0;

    /// The cycles by which the sum of the first operator's last two samples moves its phase.
    #[inline]
    pub fn feedback_cycles(&self) -> f32 {
        let steps = self.feedback * Self::FEEDBACK_STEPS;
        libm::exp2f(steps.max(1.0) - Self::FEEDBACK_STEPS) * steps.min(1.0)
    }

    /// The operators up to the last that a file has to list.
    pub fn listed_operators(&self) -> &[Operator] {
        let last = self.operators.iter().rposition(|operator| *operator != Operator::off());
        &self.operators[..=last.unwrap_or(0)]
    }

    /// The carriers that are not off.
    pub fn carriers(&self) -> impl Iterator<Item = &Operator> {
        let heard = self.operators.iter().enumerate().filter(|&(index, _)| self.algorithm.is_carrier(index));
        heard.map(|(_, operator)| operator).filter(|operator| !operator.is_off())
    }

    /// The time after which a held C-4 is no longer heard. It is infinite for a patch that sustains.
    pub fn held_seconds(&self) -> f32 {
        self.carriers().map(Operator::held_seconds).fold(0.0, f32::max)
    }

    /// The time for which a released C-4 is still heard.
    pub fn release_seconds(&self) -> f32 {
        self.carriers().map(|operator| operator.release_seconds).fold(0.0, f32::max)
    }

    /// Checks the patch's numbers, and those of its operators.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        self.check_ranges()?;
        for operator in &self.operators {
            operator.check_ranges()?;
        }
        Ok(())
    }
}
