//! A sound effect: an instrument, and the records that press and release it.

use crate::field::{Field, OutOfRange};
use crate::game::{DEFAULT_GROUP, Rules};
use crate::instrument::{Instrument, InstrumentError};
use crate::mix::{Echo, Reverb};
use crate::noise;
use crate::parameters::{Parameters, parameters};
use crate::record::{Action, Record, default_ticks};
use crate::song::{ChannelSetup, Song};

/// A sound effect, which a game plays by name.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sound {
    pub name: String,
    pub instrument: Instrument,
    pub variation: Variation,
    /// The name by which a game turns it down or pauses it, along with others.
    pub group: String,
    pub rules: Rules,
}

/// Why a [`Sound`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SoundError {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    Instrument(#[from] InstrumentError),
}

impl Sound {
    /// The key at which a sound plays as designed: C-4.
    pub const KEY: u8 = 60;

    /// A sound with no variation, group or rules.
    pub fn new(name: &str, instrument: Instrument) -> Self {
        Self {
            name: name.to_owned(),
            instrument,
            variation: Variation::default(),
            group: DEFAULT_GROUP.to_owned(),
            rules: Rules::default(),
        }
    }

    /// Checks everything about the sound that the audio thread relies on.
    pub fn validate(&self) -> Result<(), SoundError> {
        self.variation.check_ranges()?;
        self.rules.check_ranges()?;
        self.instrument.validate()?;
        Ok(())
    }

    /// The song of one channel that plays the sound. It follows from the instrument, so a bank does not store it.
    pub fn song(&self) -> Song {
        let records = if self.instrument.playback.loops() { self.looping_records() } else { self.one_shot_records() };
        Song { name: self.name.clone(), channels: vec![ChannelSetup::default()], records, ..Song::default() }
    }

    fn looping_records(&self) -> Vec<Record> {
        let playback = self.instrument.playback;
        let mut records = vec![KEY_ON];

        let intro_ticks = playback.intro_ticks();
        if intro_ticks > 0 {
            records.push(Record::Wait { ticks: intro_ticks });
        }

        let label = records.len() as u32;
        records.push(Record::Label);
        records.push(Record::Wait { ticks: playback.looped_ticks() });
        records.push(Record::Jump { target: label });
        records
    }

    fn one_shot_records(&self) -> Vec<Record> {
        let releases = self.instrument.layers.iter().map(|layer| layer.timing.release_starts_seconds());
        let last_release_seconds = releases.fold(0.0, f32::max);

        // One tick more, so that rounding never puts the key-off before a layer's own release.
        let ticks = default_ticks(last_release_seconds) + 1;
        vec![KEY_ON, Record::Wait { ticks }, KEY_OFF, Record::End]
    }
}

const KEY_ON: Record = Record::Channel { channel: 0, action: Action::KeyOn { key: Sound::KEY } };
const KEY_OFF: Record = Record::Channel { channel: 0, action: Action::KeyOff };

parameters! {
    /// How far each play may be from the sound as designed, up or down.
    pub struct Variation {
        pitch_cents: PITCH = Field { key: "pitch", unit: "cents", default: 0.0, min: 0.0, max: 1_200.0 };
        volume_db: VOLUME = Field { key: "volume", unit: "dB", default: 0.0, min: 0.0, max: 12.0 };
    }
}

/// How far one variant of a sound is from the sound as designed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VariantOffset {
    pub cents: f32,
    pub gain_db: f32,
}

impl Variation {
    /// The offset of a numbered variant, which is the same every time. Variant 0 is the sound as designed.
    #[inline]
    pub fn offset(self, variant: u32) -> VariantOffset {
        if variant == 0 {
            return VariantOffset::default();
        }

        let bipolar_noise = |seed| noise::hash(seed) as i32 as f32 / i32::MAX as f32;
        VariantOffset {
            cents: self.pitch_cents * bipolar_noise(variant),
            gain_db: self.volume_db * bipolar_noise(!variant),
        }
    }
}

parameters! {
    /// The echo and reverb that all sounds share.
    pub struct SoundBus {
        delay_seconds: DELAY = Field { key: "delay", unit: "s", default: 0.12, min: 0.01, max: 2.0 };
        feedback: FEEDBACK = Echo::FEEDBACK;
        ping_pong: PING_PONG = Echo::PING_PONG;
        decay_seconds: DECAY = Field { default: 1.0, ..Reverb::DECAY };
        damping: DAMPING = Reverb::DAMPING;
    }
}

impl SoundBus {
    /// The bus's echo, for a beat of one second.
    #[inline]
    pub fn echo(self) -> Echo {
        Echo { delay_beats: self.delay_seconds, feedback: self.feedback, ping_pong: self.ping_pong }
    }

    #[inline]
    pub fn reverb(self) -> Reverb {
        Reverb { decay_seconds: self.decay_seconds, damping: self.damping }
    }
}
