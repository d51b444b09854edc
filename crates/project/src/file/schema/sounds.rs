//! The keys of a sound as a whole. Those of its layers are in `voices.rs`.

use crate::name::Name;
use keyon_bank::{GAIN, Playback, Rules, Variation};
use serde::{Deserialize, Serialize};

use super::group::Group;
use super::numbers::{Number, read_number, write_number};
use super::spellings::Spellings;
use super::voices::LayerFile;
use super::{ReadProblems, is_default};
use crate::file::error::ReadError;
use crate::problem::Place;
use crate::sound::Sound;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sound's table")]
pub struct SoundFile {
    gain: Option<Number>,
    /// The loop's start and end, in seconds.
    r#loop: Option<[Number; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    variation: Group<Variation>,
    group: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    rules: Group<Rules>,
    #[serde(default)]
    layers: Vec<LayerFile>,
}

impl SoundFile {
    pub fn of(sound: &Sound) -> Self {
        let Playback { gain_db, loop_start_seconds, loop_end_seconds } = sound.playback;
        Self {
            gain: write_number(gain_db, GAIN),
            r#loop: sound.playback.loops().then(|| [loop_start_seconds.into(), loop_end_seconds.into()]),
            variation: Group(sound.variation),
            group: sound.group.clone(),
            rules: Group(sound.rules),
            layers: sound.layers.iter().map(LayerFile::of).collect(),
        }
    }

    pub fn into_sound(self, waves: &Spellings, place: &Place, problems: &mut ReadProblems) -> Sound {
        let mut playback = Playback { gain_db: read_number(self.gain, GAIN), ..Playback::default() };
        if let Some([start, end]) = self.r#loop {
            playback.loop_start_seconds = start.get();
            playback.loop_end_seconds = end.get();
            if playback.loop_end_seconds == 0.0 {
                problems.add(place.key("loop"), ReadError::LoopWithoutEnd);
            }
        }

        let mut layers = Vec::new();
        for (index, layer) in self.layers.into_iter().enumerate() {
            layers.push(layer.into_layer(waves, &place.key("layers").index(index), problems));
        }
        Sound { playback, variation: self.variation.0, group: self.group, rules: self.rules.0, layers }
    }
}
