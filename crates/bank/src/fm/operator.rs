//! One sine of an FM patch, with its envelope.

use crate::field::Field;
use crate::parameters::parameters;

parameters! {
    /// A sine with a pitch, a level and an envelope. Its times are those at C-4, and it falls in straight lines of dB.
    pub struct Operator {
        /// The operator's frequency, as a multiple of the note's.
        ratio: RATIO = Field { key: "ratio", unit: "x", default: 1.0, min: 0.01, max: 32.0 };
        /// A frequency that takes the ratio's place and ignores the note, or 0.
        fixed_hz: FIXED = Field { key: "fixed", unit: "Hz", default: 0.0, min: 0.0, max: 20_000.0 };
        /// The detuning at C-4. It halves every two octaves up, so that high notes do not beat too fast.
        detune_cents: DETUNE = Field { key: "detune", unit: "cents", default: 0.0, min: -50.0, max: 50.0 };
        /// The level at the envelope's peak. At its lowest the operator is off.
        level_db: LEVEL = Field { key: "level", unit: "dB", default: 0.0, min: -96.0, max: 12.0 };
        attack_seconds: ATTACK = Field { key: "attack", unit: "s", default: 0.0, min: 0.0, max: 120.0 };
        /// The time from the peak to the sustain level.
        decay_seconds: DECAY = Field { key: "decay", unit: "s", default: 0.3, min: 0.0, max: 120.0 };
        sustain_db: SUSTAIN = Field { key: "sustain", unit: "dB", default: 0.0, min: -96.0, max: 0.0 };
        /// How fast the level goes on falling after the decay, while the key is held.
        fade_db_per_second: FADE = Field { key: "fade", unit: "dB/s", default: 0.0, min: 0.0, max: 60_000.0 };
        /// The time that the release takes to fall by [`Self::RELEASE_DB`].
        release_seconds: RELEASE = Field { key: "release", unit: "s", default: 0.15, min: 0.0, max: 120.0 };
        /// How often the envelope's speed doubles for each octave above C-4.
        key_scaling: KEY_SCALING = Field { key: "key_scaling", unit: "/oct", default: 0.0, min: 0.0, max: 2.0 };
        /// What is added to the level for each octave above C-4.
        key_level_db: KEY_LEVEL = Field { key: "key_level", unit: "dB/oct", default: 0.0, min: -24.0, max: 24.0 };
    }
    and {
        repeat: Option<Repeat> = None;
        /// Whether an envelope with a `repeat` starts upside down, rising where it would fall.
        is_inverted: bool = false;
    }
}

/// What an operator's envelope does once it has fallen by [`Operator::REPEAT_DB`]. The chips call this SSG-EG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Repeat {
    /// The envelope and the sine start again.
    Restart,
    /// The envelope starts again, the other way up.
    Bounce,
    /// The operator falls silent.
    Stop,
    /// The operator stays at its full level.
    Hold,
}

impl Repeat {
    /// Every kind, in the order of their numbers in a bank.
    pub const ALL: [Self; 4] = [Self::Restart, Self::Bounce, Self::Stop, Self::Hold];
}

impl Operator {
    /// The fall that a release's time stands for.
    pub const RELEASE_DB: f32 = 60.0;
    /// The fall at which a [`Repeat`] acts: eight halvings.
    pub const REPEAT_DB: f32 = 48.165;

    pub fn off() -> Self {
        Self { level_db: Self::LEVEL.min, ..Self::default() }
    }

    #[inline]
    pub fn is_off(&self) -> bool {
        self.level_db <= Self::LEVEL.min
    }

    /// The time that a held C-4 takes to fall out of hearing, which may be infinite.
    pub(super) fn held_seconds(&self) -> f32 {
        let fall_db = match self.repeat {
            None => Self::RELEASE_DB,
            Some(Repeat::Stop) => Self::REPEAT_DB,
            Some(_) => return f32::INFINITY,
        };
        let left_after_decay_db = fall_db + self.sustain_db;
        if left_after_decay_db <= 0.0 {
            self.attack_seconds + self.decay_seconds * fall_db / -self.sustain_db
        } else {
            self.attack_seconds + self.decay_seconds + left_after_decay_db / self.fade_db_per_second
        }
    }
}
