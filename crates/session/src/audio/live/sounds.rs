//! Plays sounds that are in no bank: the one being designed, and previews of exports.

use keyon_bank::{Generator, Instrument, Playback, Sample, SoundBus, VariantOffset, Voice};
use keyon_project::{Project, Sound};

use super::Live;
use crate::link::call::GameCall;
use crate::link::message::EngineMessage;
use crate::link::number::PlayNumber;

/// The gain that undoes the headroom that a voice leaves.
const FULL_SCALE_DB: f32 = 12.04;
const I16_FULL_SCALE: f32 = 32_768.0;

impl Live {
    /// Silences all else, and plays stereo frames as they are.
    pub fn play_frames(&mut self, frames: &[[f32; 2]], rate_hz: u32) {
        let left = sample_voice(frames.iter().map(|&[left, _]| left), rate_hz, -1.0);
        let right = sample_voice(frames.iter().map(|&[_, right]| right), rate_hz, 1.0);
        let instrument = Instrument { layers: vec![left, right], playback: Playback::default() };
        let sound = keyon_bank::Sound::new("", instrument);

        self.silence();
        self.engine.send(EngineMessage::TrySound { sound, bus: SoundBus::default(), cents: 0.0, gain_db: 0.0 });
    }

    /// Plays one of a project's sounds. Gives the play's number, unless it is known to have failed.
    pub(crate) fn play_sound(&mut self, sound: &Sound, project: &Project, offset: VariantOffset) -> Option<PlayNumber> {
        let message = self.engine.send(EngineMessage::TrySound {
            sound: sound.resolve("", project),
            bus: project.sound_bus,
            cents: offset.cents,
            gain_db: offset.gain_db,
        })?;
        if self.engine.is_refused(message) { None } else { Some(PlayNumber(message)) }
    }

    pub(crate) fn release_sound(&mut self, play: PlayNumber) {
        self.engine.send(EngineMessage::Call(GameCall::ReleaseSound(play)));
    }

    pub(crate) fn stop_sound(&mut self, play: PlayNumber) {
        self.engine.send(EngineMessage::Call(GameCall::StopSound(play)));
    }
}

/// A voice that plays samples once, at their own pitch and level.
fn sample_voice(samples: impl ExactSizeIterator<Item = f32>, rate_hz: u32, pan: f32) -> Voice {
    let length_seconds = samples.len() as f32 / rate_hz as f32;
    let frames = samples.map(|sample| (sample * I16_FULL_SCALE) as i16).collect();
    let sample = Sample::new(frames, rate_hz, keyon_bank::Sound::KEY);

    let mut voice = Voice::new(Generator::Sample(sample.into()));
    voice.tone.gain_db = FULL_SCALE_DB;
    voice.placement.pan = pan;
    voice.timing.length_seconds = length_seconds;
    voice
}
