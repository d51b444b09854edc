//! What the VGS console can play of an instrument.

use std::fmt;

use keyon_bank::{Envelope, Tone, Voice, vgs};

use crate::instrument::Instrument;
use crate::name::Name;
use crate::note::Key;
use crate::rounding::rounded;

/// The wave of each of the console's tones, by the tone's number.
pub const TONE_WAVES: [&str; vgs::TONES as usize] = ["triangle", "saw", "square", "noise"];

/// A time as a count of the console's samples.
pub fn samples(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(vgs::RATE_HZ)).round() as u32
}

/// A count of the console's samples as a time, with the fewest digits that give the same count back.
pub fn seconds(count: u32) -> f32 {
    let exact = f64::from(count) / f64::from(vgs::RATE_HZ);
    let mut candidates = (1..9).map(|digits| rounded(exact, digits));
    candidates.find(|&candidate| samples(candidate) == count).unwrap_or(exact as f32)
}

/// An instrument in the console's terms. Its times count the console's samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConsoleVoice {
    pub tone: u8,
    pub attack: u32,
    pub release: u32,
    pub pitch_down: u32,
    transpose_semitones: i32,
}

/// A note that is too high or too low for the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{0} is outside the notes of VGS, A-0 to A-7")]
pub struct UnplayableKey(Key);

impl ConsoleVoice {
    /// The value of the key-on record that plays `key` with this voice.
    pub fn key_on(self, key: Key) -> Result<u32, UnplayableKey> {
        let number = i32::from(key.midi()) + self.transpose_semitones - i32::from(vgs::LOWEST_MIDI_KEY);
        match u8::try_from(number) {
            Ok(number) if number < vgs::KEYS => Ok(vgs::key_on_value(self.tone, number)),
            _ => Err(UnplayableKey(key)),
        }
    }
}

/// Something that an instrument can have, and the console lacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
enum Feature {
    #[error("a sound")]
    Sound,
    #[error("the wave `{0}`")]
    Wave(Name),
    #[error("more waves")]
    MoreWaves,
    #[error("a gain")]
    Gain,
    #[error("a duty")]
    Duty,
    #[error("a detuning")]
    Detuning,
    #[error("a decay to a sustain level")]
    Decay,
    #[error("a hold or a curve in its envelope")]
    ShapedEnvelope,
    #[error("a second oscillator")]
    SecondOscillator,
    #[error("an LFO")]
    Lfo,
    #[error("a filter")]
    Filter,
    #[error("a vibrato")]
    Vibrato,
    #[error("macros")]
    Macros,
}

/// All that keeps the console from playing an instrument. It is shown as a list: `a gain, a filter`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub struct UnplayableFeatures(Vec<Feature>);

impl fmt::Display for UnplayableFeatures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let features: Vec<String> = self.0.iter().map(Feature::to_string).collect();
        f.write_str(&features.join(", "))
    }
}

impl Instrument {
    /// This instrument in the console's terms, if it has nothing that the console lacks.
    pub fn console_voice(&self) -> Result<ConsoleVoice, UnplayableFeatures> {
        let features = self.features_beyond_console();
        match self.console_tone() {
            Some(tone) if features.is_empty() => Ok(ConsoleVoice {
                tone: tone as u8,
                attack: samples(self.voice.envelope.attack_seconds),
                release: samples(self.voice.envelope.release_seconds),
                pitch_down: samples(self.pitch_down_seconds),
                transpose_semitones: self.voice.tone.transpose_semitones as i32,
            }),
            _ => Err(UnplayableFeatures(features)),
        }
    }

    /// This instrument without all that the console lacks.
    pub fn fitted_to_console(&self) -> Self {
        let wave = match self.console_tone() {
            Some(tone) => TONE_WAVES[tone],
            None if ["metallic", "chip-noise", "gb-metallic"].contains(&self.voice.generators[0].as_str()) => "noise",
            None => "square",
        };
        let Envelope { attack_seconds, release_seconds, .. } = self.voice.envelope;
        let voice = Voice {
            tone: Tone { transpose_semitones: self.voice.tone.transpose_semitones.round(), ..Tone::default() },
            envelope: Envelope { attack_seconds, release_seconds, ..Envelope::default() },
            ..Voice::new(Name::from_any(wave))
        };
        Self { sound: None, kit: None, voice, ..*self }
    }

    /// The number of the console's tone that is this instrument's first wave.
    fn console_tone(&self) -> Option<usize> {
        TONE_WAVES.iter().position(|wave| *wave == self.voice.generators[0].as_str())
    }

    fn features_beyond_console(&self) -> Vec<Feature> {
        let voice = &self.voice;
        let Envelope { hold_seconds, attack_curve, release_curve, .. } = voice.envelope;
        let features = [
            self.sound.is_some().then_some(Feature::Sound),
            self.console_tone().is_none().then(|| Feature::Wave(voice.generators[0].clone())),
            (voice.generators.len() > 1).then_some(Feature::MoreWaves),
            (voice.tone.gain_db != 0.0).then_some(Feature::Gain),
            (voice.tone.duty_percent != Tone::DUTY.default).then_some(Feature::Duty),
            (voice.tone.transpose_semitones.fract() != 0.0).then_some(Feature::Detuning),
            (voice.envelope.sustain != 1.0).then_some(Feature::Decay),
            ([hold_seconds, attack_curve, release_curve] != [0.0; 3]).then_some(Feature::ShapedEnvelope),
            (voice.has_sync() || voice.has_ring() || voice.unison.mix > 0.0).then_some(Feature::SecondOscillator),
            voice.lfo.moves_anything().then_some(Feature::Lfo),
            voice.filter.is_some().then_some(Feature::Filter),
            (voice.vibrato.depth_cents != 0.0).then_some(Feature::Vibrato),
            voice.macros.iter().any(Option::is_some).then_some(Feature::Macros),
        ];
        features.into_iter().flatten().collect()
    }
}
