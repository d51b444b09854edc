//! The sources of a voice's raw signal: wave tables, noise, FM and samples.

use std::sync::Arc;

use crate::limits::WAVE_STEPS;
use crate::sample::{Sample, SampleError};

/// What makes a voice's raw signal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Generator {
    Table(Table),
    Noise,
    Sample(Arc<Sample>),
    /// The long noise of the NES and the Game Boy: the two levels of a 15-bit shift register.
    ChipNoise,
    /// The voice's own [`Fm`](crate::Fm) patch.
    Fm,
}

/// One cycle of a periodic wave.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Table {
    Triangle,
    Saw,
    Square,
    Sine,
    /// The NES's short noise, which repeats after 93 values.
    Metallic,
    /// The Game Boy's short noise, which repeats after 127 values.
    GameBoyMetallic,
    /// A wave that was drawn by hand. Each value is held for its step.
    Drawn(Arc<[i8]>),
}

/// Why a [`Generator`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeneratorError {
    #[error("a wave has {} to {} steps, not {steps}", WAVE_STEPS.start(), WAVE_STEPS.end())]
    StepCount { steps: usize },
    #[error(transparent)]
    Sample(#[from] SampleError),
}

impl Generator {
    /// Whether the generator is one cycle at the note's pitch, which is what sync and ring modulation work on.
    pub fn is_one_cycle(&self) -> bool {
        matches!(self, Self::Table(shape) if !matches!(shape, Table::Metallic | Table::GameBoyMetallic))
    }

    /// Checks a drawn wave's length, or a sample's rate, root and loop.
    pub fn validate(&self) -> Result<(), GeneratorError> {
        match self {
            Self::Table(Table::Drawn(steps)) if !WAVE_STEPS.contains(&steps.len()) => {
                Err(GeneratorError::StepCount { steps: steps.len() })
            }
            Self::Table(_) | Self::Noise | Self::ChipNoise | Self::Fm => Ok(()),
            Self::Sample(sample) => Ok(sample.validate()?),
        }
    }
}
