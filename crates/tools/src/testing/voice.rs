//! A synthesized singer, for the tests of what listens to one.

use std::f64::consts::TAU;

use keyon_bank::noise::hash;
use keyon_bank::units::key_hz;

use super::signal::{RATE, Signal, frame_at};

/// Sixteen notes in C major, with steps, leaps and repeats, each as its MIDI number and its length in half beats.
#[rustfmt::skip]
pub const MELODY: [(u8, u8); 16] = [
    (57, 1), (59, 1), (60, 2), (60, 1), (60, 1), (64, 2), (65, 1), (64, 1),
    (52, 2), (55, 1), (67, 1), (65, 2), (62, 1), (62, 1), (59, 1), (60, 3),
];

/// How someone hums.
#[derive(Clone, Copy)]
pub struct Singer {
    pub half_beat_seconds: f64,
    /// How far above the melody all of it is, which need not be a whole number.
    pub semitones_up: f64,
    pub vibrato_semitones: f64,
    /// Each note starts this far below its pitch.
    pub scoop_semitones: f64,
    /// The level between two notes, from 0 to 1.
    pub dip_level: f64,
    /// The levels of the harmonics.
    pub harmonics: &'static [f64],
    /// The level of white noise against the voice's.
    pub noise_db: f64,
}

impl Default for Singer {
    fn default() -> Self {
        Self {
            half_beat_seconds: 0.25,
            semitones_up: 0.0,
            vibrato_semitones: 0.4,
            scoop_semitones: 1.5,
            dip_level: 0.1,
            harmonics: &[1.0, 0.6, 0.25, 0.15, 0.05],
            noise_db: -30.0,
        }
    }
}

impl Singer {
    /// The noise goes on for this long before the first note and after the last.
    pub const WAIT_SECONDS: f64 = 0.4;

    pub fn hum(&self, melody: &[(u8, u8)]) -> Signal {
        const LEVEL: f64 = 0.2;
        let mut voice = vec![0.0; frame_at(Self::WAIT_SECONDS)];
        let mut phase = 0.0;
        for &(key, half_beats) in melody {
            let seconds = self.half_beat_seconds * f64::from(half_beats);
            for frame in 0..frame_at(seconds) {
                let age = frame as f64 / f64::from(RATE);
                phase += key_hz(self.key_at(key, age)) / f64::from(RATE);
                let wave: f64 = (1..)
                    .zip(self.harmonics)
                    .map(|(number, level)| level * (TAU * f64::from(number) * phase).sin())
                    .sum();
                voice.push(LEVEL * self.level_at(age, seconds) * wave);
            }
        }
        voice.resize(voice.len() + frame_at(Self::WAIT_SECONDS), 0.0);

        let voice_rms = LEVEL * (self.harmonics.iter().map(|level| level * level).sum::<f64>() / 2.0).sqrt();
        let noise_rms = voice_rms * 10_f64.powf(self.noise_db / 20.0);
        Signal(voice.into_iter().zip(white_noise(noise_rms)).map(|(voice, noise)| voice as f32 + noise).collect())
    }

    fn key_at(&self, key: u8, age_seconds: f64) -> f64 {
        const VIBRATO_HZ: f64 = 5.5;
        const SCOOP_SECONDS: f64 = 0.08;
        let vibrato = self.vibrato_semitones * (TAU * VIBRATO_HZ * age_seconds).sin();
        let scoop = self.scoop_semitones * (1.0 - age_seconds / SCOOP_SECONDS).max(0.0);
        f64::from(key) + self.semitones_up + vibrato - scoop
    }

    fn level_at(&self, age_seconds: f64, length_seconds: f64) -> f64 {
        const EDGE_SECONDS: f64 = 0.03;
        let openness = (age_seconds.min(length_seconds - age_seconds) / EDGE_SECONDS).min(1.0);
        self.dip_level + (1.0 - self.dip_level) * openness
    }
}

/// Noise that is the same in every run.
pub fn white_noise(rms: f64) -> impl Iterator<Item = f32> {
    let peak = rms * 3_f64.sqrt();
    (0..).map(move |index| (peak * f64::from(hash(index) as i32) / f64::from(i32::MAX)) as f32)
}
