//! How a bank's sounds behave among each other, and against the music.

use crate::field::Field;
use crate::parameters::parameters;

/// The group of a sound that names none.
pub const DEFAULT_GROUP: &str = "default";

parameters! {
    /// What a sound may do when a game plays it.
    pub struct Rules {
        /// Beyond the voice limit, the plays of the lowest priority give way first.
        priority: PRIORITY = Field { key: "priority", unit: "", default: 50.0, min: 0.0, max: 100.0 };
        /// The most plays of the sound at once, rounded down. With 0 there is no cap.
        instances: INSTANCES = Field { key: "instances", unit: "", default: 0.0, min: 0.0, max: 256.0 };
        /// The time after a play in which further plays are left out.
        cooldown_seconds: COOLDOWN = Field { key: "cooldown", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
        /// How far the music is turned down while the sound plays.
        duck_db: DUCK = Field { key: "duck", unit: "dB", default: 0.0, min: 0.0, max: 60.0 };
    }
}

parameters! {
    /// How quickly the music makes way for a sound that ducks it, and how quickly it comes back.
    pub struct Ducking {
        attack_seconds: ATTACK = Field { key: "attack", unit: "s", default: 0.05, min: 0.005, max: 2.0 };
        release_seconds: RELEASE = Field { key: "release", unit: "s", default: 0.4, min: 0.005, max: 10.0 };
    }
}

/// How a game's music and sounds are mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GameMix {
    pub has_limiter: bool,
    pub ducking: Ducking,
}
