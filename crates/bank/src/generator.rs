//! The sources of a voice's raw signal: wave tables, noise and samples.

use std::ops::Range;
use std::sync::Arc;

use crate::limits::{KEYS, RECORDING_RATES, WAVE_STEPS};

/// What makes a voice's raw signal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Generator {
    Table(Table),
    Noise,
    Sample(Arc<Sample>),
}

/// One cycle of a periodic wave.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Table {
    Triangle,
    Saw,
    Square,
    Sine,
    /// Noise that repeats after 93 values.
    Metallic,
    /// A wave that was drawn by hand. Each value is held for its step.
    Drawn(Arc<[i8]>),
}

/// A mono recording.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sample {
    pub frames: Arc<[i16]>,
    pub rate_hz: u32,
    /// The key at which the sample plays as recorded.
    pub root_key: u8,
    pub loop_frames: Option<Range<u32>>,
}

/// Why a [`Generator`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeneratorError {
    #[error("a wave has {} to {} steps, not {steps}", WAVE_STEPS.start(), WAVE_STEPS.end())]
    StepCount { steps: usize },
    #[error("a sample's rate is {} to {} Hz, not {rate_hz}", RECORDING_RATES.start(), RECORDING_RATES.end())]
    SampleRate { rate_hz: u32 },
    #[error("a sample's root is a note from C-0 to B-8")]
    RootKey,
    #[error("the loop {start} to {end} is not inside the sample's {frames} frames")]
    LoopOutsideSample { start: u32, end: u32, frames: usize },
}

impl Generator {
    /// Checks a drawn wave's length, or a sample's rate, root and loop.
    pub fn validate(&self) -> Result<(), GeneratorError> {
        match self {
            Self::Table(Table::Drawn(steps)) if !WAVE_STEPS.contains(&steps.len()) => {
                Err(GeneratorError::StepCount { steps: steps.len() })
            }
            Self::Table(_) | Self::Noise => Ok(()),
            Self::Sample(sample) => sample.validate(),
        }
    }
}

impl Sample {
    fn validate(&self) -> Result<(), GeneratorError> {
        if !RECORDING_RATES.contains(&self.rate_hz) {
            return Err(GeneratorError::SampleRate { rate_hz: self.rate_hz });
        }
        if !KEYS.contains(&self.root_key) {
            return Err(GeneratorError::RootKey);
        }

        let frames = self.frames.len();
        if let Some(Range { start, end }) = self.loop_frames
            && (start >= end || end as usize > frames)
        {
            return Err(GeneratorError::LoopOutsideSample { start, end, frames });
        }
        Ok(())
    }
}
