//! What the editor remembers beside the project. None of it is saved or undone.

use std::collections::HashMap;

use keyon_project::{Key, Name, Project};

/// The instrument and the octave that each channel was last written with.
#[derive(Default)]
pub struct ChannelMemory {
    /// The channel whose choices the editor has now.
    pub current: Option<ChannelName>,
    pub left: HashMap<ChannelName, ChannelChoices>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ChannelName {
    pub song: Name,
    pub channel: Name,
}

#[derive(Clone)]
pub struct ChannelChoices {
    pub instrument: Option<Name>,
    pub octave: i32,
    /// The key of the piano roll's cursor.
    pub key: Key,
    pub volume: u8,
}

/// Presets that are being tried in place of an instrument.
pub struct PresetTrial {
    /// The project as it was before the first of them.
    pub before: Project,
    pub instrument: usize,
    /// The project's version with the last of them.
    pub version: u64,
}

/// Which layers of one sound are muted and soloed. They count only while it has as many layers.
#[derive(Clone)]
pub struct LayerSwitches {
    pub sound: Name,
    pub layers: Vec<LayerSwitch>,
}

#[derive(Clone, Copy, Default)]
pub struct LayerSwitch {
    pub is_muted: bool,
    pub is_soloed: bool,
}
