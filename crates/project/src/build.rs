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

/// What `keyon build` and File > Export All write, besides the bank, the manifest and the constants.
#[derive(Clone, Debug, PartialEq)]
pub struct BuildSettings {
    /// The folder that the editor writes to. A relative path starts at the project's own folder.
    pub folder: String,
    pub formats: Vec<BuildFormat>,
    pub rate_hz: usize,
}

impl BuildSettings {
    pub const RATE: Field =
        Field::new("rate", "Hz", 48_000.0, *limits::SAMPLE_RATES.start() as f32, *limits::SAMPLE_RATES.end() as f32);
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self { folder: "audio".into(), formats: vec![BuildFormat::Wav], rate_hz: Self::RATE.default as usize }
    }
}
