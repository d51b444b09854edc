//! A project's settings for building all of its audio at once.

use keyon_bank::{Field, limits};
use serde::{Deserialize, Serialize};

/// A format in which a build writes audio files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BuildFormat {
    Wav,
    Ogg,
}

/// A game engine for which a build also writes import settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BuildEngine {
    Godot,
}

/// What a build writes of a loop, for a player that can only repeat a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BuildLoop {
    /// The loop alone.
    Only,
    /// The intro and the loop, as two files.
    Split,
}

/// What `keyon build` and File > Export All write, besides the bank, the manifest and the constants.
#[derive(Clone, Debug, PartialEq)]
pub struct BuildSettings {
    /// The folder that the editor writes to. A relative path starts at the project's own folder.
    pub folder: String,
    pub formats: Vec<BuildFormat>,
    pub rate_hz: usize,
    pub engine: Option<BuildEngine>,
    /// With none, a file has the intro and the loop, with loop points.
    pub loop_part: Option<BuildLoop>,
    /// Whether each section of a song also gets files of its own.
    pub has_sections: bool,
    /// Whether each layer does.
    pub has_layers: bool,
    /// Whether the files that only the last build wrote are removed.
    pub cleans: bool,
}

impl BuildSettings {
    pub const RATE: Field =
        Field::new("rate", "Hz", 48_000.0, *limits::SAMPLE_RATES.start() as f32, *limits::SAMPLE_RATES.end() as f32);
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            folder: "audio".into(),
            formats: vec![BuildFormat::Wav],
            rate_hz: Self::RATE.default as usize,
            engine: None,
            loop_part: None,
            has_sections: false,
            has_layers: false,
            cleans: false,
        }
    }
}
