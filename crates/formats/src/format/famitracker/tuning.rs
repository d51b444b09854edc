//! The pitches that notes and slides have on each kind of channel.

use keyon_bank::units;
use keyon_project::Key;

use super::chip::ChipVoice;
use super::model::Document;
use crate::format::tracker::pitch::{SlideUnit, semitones_of};

/// The clock's cycles for each value of the noise, from note 0 to F.
const NOISE_PERIODS: [f64; 16] =
    [4068.0, 2034.0, 1016.0, 762.0, 508.0, 380.0, 254.0, 202.0, 160.0, 128.0, 96.0, 64.0, 32.0, 16.0, 8.0, 4.0];
/// Keyon's noise takes this many values in a cycle of its note.
const NOISE_VALUES_PER_CYCLE: f64 = 32.0;
/// The MIDI key of a pulse's C-0.
const PULSE_LOWEST_KEY: f64 = 24.0;
const LINEAR_SLIDE_SEMITONES: f64 = 1.0 / 32.0;

/// The pitches of one kind of channel. A note is counted from FamiTracker's C-0, and may have a fraction.
#[derive(Clone, Copy)]
pub struct Tuning {
    voice: ChipVoice,
    clock_hz: f64,
    pub unit: SlideUnit,
    /// How many steps one unit is worth in a slide, and in a vibrato or a fine pitch.
    pub slide_steps: f64,
    pub detune_steps: f64,
    /// The note of the longest period.
    lowest_note: f64,
}

impl Tuning {
    pub fn new(document: &Document, voice: ChipVoice) -> Self {
        let clock_hz = document.clock_hz();
        let lowest_period = clock_hz / (16.0 * units::key_hz(PULSE_LOWEST_KEY));
        let period = |at_pitch_zero: f64, longest: f64| {
            (SlideUnit::Period { at_pitch_zero }, semitones_of(at_pitch_zero / longest))
        };
        let frequency =
            |per_period: f64| (SlideUnit::Frequency { at_pitch_zero: per_period / lowest_period }, f64::MIN);

        let (unit, lowest_note) = match voice {
            // A slide up takes from the noise's note, as if that were a period.
            ChipVoice::Noise => (SlideUnit::Semitones(-1.0), f64::MIN),
            ChipVoice::Vrc6Pulse => period(lowest_period, 4_096.0),
            ChipVoice::Vrc6Saw => period(lowest_period * 16.0 / 14.0, 4_096.0),
            ChipVoice::Fds => frequency(65_536.0),
            ChipVoice::N163 => frequency(245_760.0 * document.n163_channels as f64),
            _ => period(lowest_period, 2_048.0),
        };
        let is_linear = document.has_linear_pitch && voice != ChipVoice::Noise;
        let (slide_steps, detune_steps) = if voice == ChipVoice::N163 && !is_linear { (4.0, 16.0) } else { (1.0, 1.0) };
        let unit = if is_linear { SlideUnit::Semitones(LINEAR_SLIDE_SEMITONES) } else { unit };
        Self { voice, clock_hz, unit, slide_steps, detune_steps, lowest_note }
    }

    /// The note that is `steps` higher, as far as the chip can go.
    pub fn raised(self, note: f64, steps: f64) -> f64 {
        self.unit.raised(note, steps).max(self.lowest_note)
    }

    /// The MIDI key, with its fraction, that sounds as this note does.
    pub fn key(self, note: f64) -> f64 {
        match self.voice {
            ChipVoice::Noise => {
                let period = NOISE_PERIODS[note.floor().rem_euclid(NOISE_PERIODS.len() as f64) as usize];
                semitones_of(self.clock_hz / (NOISE_VALUES_PER_CYCLE * period) / units::key_hz(0.0))
            }
            ChipVoice::Pulse | ChipVoice::Vrc6Pulse | ChipVoice::Vrc6Saw => note + PULSE_LOWEST_KEY,
            _ => note + PULSE_LOWEST_KEY - 12.0,
        }
    }

    /// The key to write for a note. An instrument's transposition makes up the rest.
    pub fn written_key(self, note: u8) -> Key {
        let nearest = self.key(note.into()).round().clamp(Key::LOWEST.midi().into(), Key::HIGHEST.midi().into());
        Key::from_midi(nearest as i32).expect("it is in range")
    }
}
