//! What a song's channel plays: layers that sound together.

use crate::limits;
use crate::playback::{Playback, PlaybackError};
use crate::voice::{Voice, VoiceError};

/// Layers that sound together for each note.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Instrument {
    pub layers: Vec<Voice>,
    pub playback: Playback,
}

/// Why an [`Instrument`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum InstrumentError {
    #[error("it must have 1 to {} layers", limits::LAYERS)]
    LayerCount,
    #[error(transparent)]
    Playback(#[from] PlaybackError),
    #[error(transparent)]
    Layer(#[from] VoiceError),
}

impl Instrument {
    /// Makes an instrument of one layer.
    pub fn of_one(layer: Voice) -> Self {
        Self { layers: vec![layer], playback: Playback::default() }
    }

    /// Checks everything about the instrument that the audio thread relies on.
    pub fn validate(&self) -> Result<(), InstrumentError> {
        if !(1..=limits::LAYERS).contains(&self.layers.len()) {
            return Err(InstrumentError::LayerCount);
        }
        self.playback.validate()?;
        for layer in &self.layers {
            layer.validate()?;
        }
        Ok(())
    }
}
