//! A sound effect: an instrument, and the records that press and release it.

use super::instrument::Instrument;
use super::mix::{Echo, Reverb};
use super::parameters::{Field, Parameters};
use super::record::{Action, DEFAULT_TICKS_PER_SECOND, Record};
use super::shaping::Playback;
use super::song::{ChannelSetup, Song};
use crate::noise;
use crate::parameters;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sound {
    pub name: String,
    pub instrument: Instrument,
    pub variation: Variation,
}

parameters! {
    /// How far each play may be from the sound as designed, up or down.
    Variation {
        pitch_cents, PITCH = ("pitch", "cents", 0.0, 0.0, 1_200.0);
        volume_db, VOLUME = ("volume", "dB", 0.0, 0.0, 12.0);
    }
}

impl Variation {
    /// The cents and decibels of one variant. Variant 0 is the sound as designed.
    #[inline]
    pub fn of_variant(self, variant: u32) -> (f32, f32) {
        let spread = |seed| if variant == 0 { 0.0 } else { noise::hash(seed) as i32 as f32 / i32::MAX as f32 };
        (self.pitch_cents * spread(variant), self.volume_db * spread(!variant))
    }
}

parameters! {
    /// The echo and reverb that all sounds share.
    SoundBus {
        delay_seconds, DELAY = ("delay", "s", 0.12, 0.01, 2.0);
        feedback, FEEDBACK = ("feedback", "", Echo::FEEDBACK.default, 0.0, Echo::FEEDBACK.max);
        ping_pong, PING_PONG = ("ping_pong", "", 0.0, 0.0, 1.0);
        decay_seconds, DECAY = ("decay", "s", 1.0, Reverb::DECAY.min, Reverb::DECAY.max);
        damping, DAMPING = ("damping", "", Reverb::DAMPING.default, 0.0, 1.0);
    }
}

impl SoundBus {
    /// With a beat of one second.
    #[inline]
    pub fn echo(self) -> Echo {
        Echo { delay_beats: self.delay_seconds, feedback: self.feedback, ping_pong: self.ping_pong }
    }

    #[inline]
    pub fn reverb(self) -> Reverb {
        Reverb { decay_seconds: self.decay_seconds, damping: self.damping }
    }
}

impl Playback {
    /// The ticks before the loop and in it.
    #[inline]
    pub fn loop_ticks(self) -> [u32; 2] {
        let [start, end] = [self.loop_start_seconds, self.loop_end_seconds].map(ticks);
        [start, end.saturating_sub(start)]
    }
}

fn ticks(seconds: f32) -> u32 {
    libm::round(f64::from(seconds) * f64::from(DEFAULT_TICKS_PER_SECOND)) as u32
}

impl Sound {
    /// C-4, at which it plays as designed.
    pub const KEY: u8 = 60;

    pub fn check(&self) -> Result<(), String> {
        self.variation.check()?;
        self.instrument.check()
    }

    /// Its records as a song of one channel. They follow from the instrument, so a bank does not store them.
    pub fn song(&self) -> Song {
        let on_channel = |action| Record::Channel { channel: 0, action };
        let Instrument { layers, playback } = &self.instrument;
        let mut records = vec![on_channel(Action::KeyOn { key: Self::KEY })];
        if playback.loops() {
            let [intro, looped] = playback.loop_ticks();
            records.extend((intro > 0).then_some(Record::Wait { ticks: intro }));
            let target = records.len() as u32;
            records.extend([Record::Label, Record::Wait { ticks: looped }, Record::Jump { target }]);
        } else {
            let seconds = layers.iter().map(|layer| layer.timing.release_starts_seconds()).fold(0.0, f32::max);
            // One tick more, so that rounding never puts the key-off before a layer's own release.
            records.extend([Record::Wait { ticks: ticks(seconds) + 1 }, on_channel(Action::KeyOff), Record::End]);
        }
        Song { name: self.name.clone(), channels: vec![ChannelSetup::default()], records, ..Song::default() }
    }
}
