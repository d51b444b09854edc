//! A voice's general low-frequency oscillator.

use std::f32::consts::TAU;

use crate::field::Field;
use crate::noise;
use crate::parameters::parameters;

/// The wave of an [`Lfo`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum LfoShape {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
    /// A new value for each cycle.
    Random,
}

impl LfoShape {
    /// Every shape, in the order of their numbers in a bank.
    pub const ALL: [Self; 5] = [Self::Sine, Self::Triangle, Self::Square, Self::Saw, Self::Random];

    /// The wave's value from -1 to 1, after a number of cycles.
    #[inline]
    pub fn value(self, cycles: f64) -> f32 {
        let whole = libm::floor(cycles);
        let turns = (cycles - whole) as f32;
        match self {
            Self::Sine => libm::sinf(TAU * turns),
            Self::Triangle if turns < 0.75 => 1.0 - (4.0 * turns - 1.0).abs(),
            Self::Triangle => 4.0 * turns - 4.0,
            Self::Square if turns < 0.5 => 1.0,
            Self::Square => -1.0,
            Self::Saw => 2.0 * turns - 1.0,
            Self::Random => noise::hash(whole as i64 as u32) as i32 as f32 / i32::MAX as f32,
        }
    }
}

parameters! {
    /// A slow wave that moves several things at once, each by its own depth either way.
    pub struct Lfo {
        rate_hz: RATE = Field { key: "rate", unit: "Hz", default: 4.0, min: 0.01, max: 100.0 };
        /// The length of a cycle in the song's beats, which takes the rate's place, or 0.
        beats: BEATS = Field { key: "beats", unit: "", default: 0.0, min: 0.0, max: 64.0 };
        /// The time that the depths take to grow from nothing.
        fade_in_seconds: FADE_IN = Field { key: "fade_in", unit: "s", default: 0.0, min: 0.0, max: 10.0 };
        pitch_cents: PITCH = Field { key: "pitch", unit: "cents", default: 0.0, min: -2_400.0, max: 2_400.0 };
        /// The part of the level that is taken away at the wave's lowest point.
        volume: VOLUME = Field { key: "volume", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        duty_percent: DUTY = Field { key: "duty", unit: "%", default: 0.0, min: -49.0, max: 49.0 };
        cutoff_semitones: CUTOFF = Field { key: "cutoff", unit: "st", default: 0.0, min: -60.0, max: 60.0 };
        pan: PAN = Field { key: "pan", unit: "", default: 0.0, min: -1.0, max: 1.0 };
        brightness_db: BRIGHTNESS = Field { key: "brightness", unit: "dB", default: 0.0, min: -24.0, max: 24.0 };
        sync_semitones: SYNC = Field { key: "sync", unit: "st", default: 0.0, min: -24.0, max: 24.0 };
    }
    and {
        shape: LfoShape = LfoShape::Sine;
        /// Whether it runs on with the song, and does not restart with each note.
        is_free: bool = false;
    }
}

impl Lfo {
    /// Whether any depth is not 0.
    #[inline]
    pub fn moves_anything(&self) -> bool {
        let depths = [
            self.pitch_cents,
            self.volume,
            self.duty_percent,
            self.cutoff_semitones,
            self.pan,
            self.brightness_db,
            self.sync_semitones,
        ];
        depths.iter().any(|&depth| depth != 0.0)
    }
}
