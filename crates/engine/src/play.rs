//! What a game says about one play of a sound effect.

use keyon_bank::{Rules, Strip};

use crate::boundary::Boundary;
use crate::ranges::{PITCH, VOLUME};

/// Names one play of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayId(pub(crate) u64);

impl PlayId {
    /// The id as a number above 0, for passing through other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`Self::to_bits`]. A number that names no play gives an id that is stale.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// How sounds that overlap are combined. A sound's slot is its place in the project, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SoundMode {
    /// All sounds are added up.
    #[default]
    Mix,
    /// Only the sound in the lowest slot is heard, as in early arcade games. The others are cancelled.
    Priority,
}

/// How one play of a sound differs from the sound as designed.
///
/// ```
/// let far_left = keyon_engine::PlayOptions::default().volume(0.5).pan(-0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayOptions {
    pub(crate) volume: f32,
    pub(crate) pan: f32,
    pub(crate) pitch_semitones: f32,
    pub(crate) restarts: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) boundary: Option<Boundary>,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            volume: VOLUME.default,
            pan: Strip::PAN.default,
            pitch_semitones: PITCH.default,
            restarts: false,
            boundary: None,
        }
    }
}

impl PlayOptions {
    /// Scales the sound by a factor from 0 to 4.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Pans the sound, from -1, left, to 1, right.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Transposes the sound by -48 to 48 semitones.
    pub fn pitch(self, pitch_semitones: f32) -> Self {
        Self { pitch_semitones, ..self }
    }

    /// Sets whether earlier plays of the same sound stop, rather than overlap with this one.
    pub fn restart(self, restarts: bool) -> Self {
        Self { restarts, ..self }
    }

    /// Makes the sound a stinger, which starts on the very frame of the song's next boundary, or at once with no song.
    pub fn on_next(self, boundary: Boundary) -> Self {
        Self { boundary: Some(boundary), ..self }
    }
}

/// What a sound may do when it is played. The project gives each sound its rules, and a game can replace them.
///
/// ```
/// let footsteps = keyon_engine::SoundRules::default().priority(20).instances(4).cooldown(0.05);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SoundRules(pub(crate) Rules);

impl SoundRules {
    /// Sets the priority, from 0 to 100 and at first 50. Beyond the voice limit, the lowest gives way first.
    pub fn priority(self, priority: u32) -> Self {
        Self(Rules { priority: priority as f32, ..self.0 })
    }

    /// Sets how many plays there may be at once, up to 256. One more stops the oldest. With 0 there is no cap.
    pub fn instances(self, plays: u32) -> Self {
        Self(Rules { instances: plays as f32, ..self.0 })
    }

    /// Sets for how long after a play further plays are left out, up to 60 s.
    pub fn cooldown(self, cooldown_seconds: f32) -> Self {
        Self(Rules { cooldown_seconds, ..self.0 })
    }

    /// Sets how far the music is turned down while the sound plays, by 0 to 60 dB.
    pub fn duck(self, duck_db: f32) -> Self {
        Self(Rules { duck_db, ..self.0 })
    }
}
