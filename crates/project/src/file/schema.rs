//! The file's keys. `None` is a key that is left out, and stands for its default.

use indexmap::IndexMap;
use keyon_bank::{Echo, Envelope, Equalizer, FilterEnvelope, FilterMode, Module, Reverb, SoundBus, Strip, Vibrato};
use serde::{Deserialize, Serialize};

use super::sounds::SoundFile;
use super::values::{Group, Number, Whole, is_default};
use crate::{BuildFormat, Name, PatternColor};

pub const EMPTY_ENTRY: &str = ".";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectFile {
    pub format: Whole<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub equalizer: Group<Equalizer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sound_bus: Group<SoundBus>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub build: BuildFile,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub waves: IndexMap<Name, WaveFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub instruments: IndexMap<Name, InstrumentFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub songs: IndexMap<Name, SongFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub sounds: IndexMap<Name, SoundFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub samples: IndexMap<Name, SampleFile>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `folder`, `formats` or `rate`")]
pub struct BuildFile {
    pub folder: Option<String>,
    pub formats: Option<Vec<BuildFormat>>,
    pub rate: Option<Whole<usize>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `steps`")]
pub struct WaveFile {
    pub steps: Vec<Whole<i8>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sample's table")]
pub struct SampleFile {
    pub rate: Whole<u32>,
    pub root: String,
    pub r#loop: Option<[Whole<u32>; 2]>,
    /// Base64 of 16-bit little-endian mono frames.
    pub data: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an instrument's table")]
pub struct InstrumentFile {
    pub wave: Option<Name>,
    pub sound: Option<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_waves: Vec<Name>,
    pub duty: Option<Number>,
    pub gain: Option<Number>,
    pub transpose: Option<Number>,
    pub gate: Option<Number>,
    pub pitch_down: Option<Number>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub envelope: Group<Envelope>,
    pub filter: Option<FilterFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter_envelope: Group<FilterEnvelope>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vibrato: Group<Vibrato>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub macros: IndexMap<String, String>,
    pub midi_program: Option<Whole<usize>>,
    pub midi_drum: Option<Whole<usize>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `mode` and `cutoff`")]
pub struct FilterFile<Cutoff = Number> {
    #[serde(default, with = "FilterModeFile")]
    pub mode: FilterMode,
    pub cutoff: Cutoff,
    pub resonance: Option<Number>,
    pub poles: Option<Whole<usize>>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "FilterMode")]
#[expect(clippy::enum_variant_names, reason = "they mirror the engine's")]
enum FilterModeFile {
    #[serde(rename = "low-pass")]
    LowPass,
    #[serde(rename = "high-pass")]
    HighPass,
    #[serde(rename = "band-pass")]
    BandPass,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Module", rename_all = "lowercase")]
enum ModuleFile {
    Wave,
    Vgs,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a song's table")]
pub struct SongFile {
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(default, with = "ModuleFile", skip_serializing_if = "is_default")]
    pub module: Module,
    pub master: Option<Whole<usize>>,
    pub bpm: Option<Number>,
    pub rows_per_beat: Option<Whole<usize>>,
    pub beats_per_bar: Option<Whole<usize>>,
    pub rows: Option<Whole<usize>>,
    pub r#loop: Option<Whole<usize>>,
    pub swing: Option<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groove: Vec<Whole<usize>>,
    pub gain: Option<Number>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub echo: Group<Echo>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reverb: Group<Reverb>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub positions: IndexMap<String, PositionFile>,
    #[serde(default)]
    pub channels: Vec<ChannelFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `rows`, `bpm`, `section` or `cues`")]
pub struct PositionFile {
    pub rows: Option<Whole<usize>>,
    pub bpm: Option<Number>,
    pub section: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: bool,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub cues: IndexMap<String, Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a channel's table")]
pub struct ChannelFile {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mix: Group<Strip>,
    pub layer: Option<Name>,
    pub follow: Option<FollowFile>,
    pub effect_columns: Option<Whole<usize>>,
    /// A follower may leave it out.
    pub order: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub styles: IndexMap<Name, StyleFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub patterns: IndexMap<Name, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `channel`")]
pub struct FollowFile {
    pub channel: Name,
    pub delay: Option<Number>,
    pub volume: Option<Number>,
    pub detune: Option<Number>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `color` or `rows_per_beat`")]
pub struct StyleFile {
    pub color: Option<PatternColor>,
    pub rows_per_beat: Option<Whole<usize>>,
}
