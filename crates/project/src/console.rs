//! What the VGS console can play of a project.

use keyon_bank::{Tone, vgs};

use super::{EffectKind, Instrument, Key, rounded};

/// By the number of their tone.
pub const TONE_WAVES: [&str; vgs::TONES as usize] = ["triangle", "saw", "square", "noise"];

pub const EFFECTS: [EffectKind; 8] = [
    EffectKind::Jump,
    EffectKind::Break,
    EffectKind::Tempo,
    EffectKind::Delay,
    EffectKind::KeyOffAfter,
    EffectKind::Master,
    EffectKind::CutAfter,
    EffectKind::Retrigger,
];

pub fn samples(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(vgs::RATE_HZ)).round() as u32
}

/// With the fewest digits that give these samples back.
pub fn seconds(count: u32) -> f32 {
    let exact = f64::from(count) / f64::from(vgs::RATE_HZ);
    (1..9).map(|digits| rounded(exact, digits)).find(|&short| samples(short) == count).unwrap_or(exact as f32)
}

/// An instrument in the console's terms. Times count samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConsoleVoice {
    pub tone: u8,
    pub attack: u32,
    pub release: u32,
    pub pitch_down: u32,
    transpose_semitones: i32,
}

impl ConsoleVoice {
    /// The value of a key-on record.
    pub fn key_on(self, key: Key) -> Result<u32, String> {
        let number = i32::from(key.midi()) + self.transpose_semitones - i32::from(vgs::LOWEST_MIDI_KEY);
        let number = u8::try_from(number).ok().filter(|&number| number < vgs::KEYS);
        number
            .map(|number| vgs::key_on_value(self.tone, number))
            .ok_or_else(|| format!("{key} is outside the notes of VGS, A-0 to A-7"))
    }
}

impl Instrument {
    /// This instrument without all that the console lacks.
    pub fn fitted_to_console(&self) -> Self {
        let fallback = if self.voice.generators[0].as_str() == "metallic" { "noise" } else { "square" };
        let wave = TONE_WAVES.into_iter().find(|wave| *wave == self.voice.generators[0].as_str()).unwrap_or(fallback);
        Self {
            voice: keyon_bank::Voice {
                tone: Tone { transpose_semitones: self.voice.tone.transpose_semitones.round(), ..Tone::default() },
                envelope: keyon_bank::Envelope { decay_seconds: 0.0, sustain: 1.0, ..self.voice.envelope },
                ..keyon_bank::Voice::new(super::Name::from_any(wave))
            },
            gate_percent: self.gate_percent,
            pitch_down_seconds: self.pitch_down_seconds,
            midi: self.midi,
            ..Self::default()
        }
    }

    /// If the console cannot play it, the error lists what it has too much.
    pub fn console_voice(&self) -> Result<ConsoleVoice, String> {
        let tone = TONE_WAVES.iter().position(|wave| *wave == self.voice.generators[0].as_str());
        let own_wave = format!("the wave `{}`", self.voice.generators[0]);
        let extras = [
            (self.sound.is_some(), "a sound"),
            (tone.is_none(), &own_wave),
            (self.voice.generators.len() > 1, "more waves"),
            (self.voice.tone.gain_db != 0.0, "a gain"),
            (self.voice.tone.duty_percent != Tone::DUTY.default, "a duty"),
            (self.voice.tone.transpose_semitones.fract() != 0.0, "a detuning"),
            (self.voice.envelope.sustain != 1.0, "a decay to a sustain level"),
            (self.voice.filter.is_some(), "a filter"),
            (self.voice.vibrato.depth_cents != 0.0, "a vibrato"),
            (self.voice.macros.iter().any(Option::is_some), "macros"),
        ];
        let extras: Vec<_> = extras.into_iter().filter(|(has_it, _)| *has_it).map(|(_, what)| what).collect();
        let tone = tone.filter(|_| extras.is_empty()).ok_or_else(|| extras.join(", "))?;
        Ok(ConsoleVoice {
            tone: tone as u8,
            attack: samples(self.voice.envelope.attack_seconds),
            release: samples(self.voice.envelope.release_seconds),
            pitch_down: samples(self.pitch_down_seconds),
            transpose_semitones: self.voice.tone.transpose_semitones as i32,
        })
    }
}
