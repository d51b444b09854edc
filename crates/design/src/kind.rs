//! The kinds of sound effect that can be generated.

use keyon_project::{Project, Sound};

use super::preview::Previewer;
use super::random::SeededRandom;
use super::recipes::{assorted, noisy, tonal};

/// A kind of sound effect, of which each seed gives a different one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundKind {
    Coin,
    Laser,
    Explosion,
    PowerUp,
    Hit,
    Jump,
    Blip,
    Footstep,
    Alarm,
    Random,
}

impl SoundKind {
    pub const ALL: [Self; 10] = [
        Self::Coin,
        Self::Laser,
        Self::Explosion,
        Self::PowerUp,
        Self::Hit,
        Self::Jump,
        Self::Blip,
        Self::Footstep,
        Self::Alarm,
        Self::Random,
    ];

    /// The loudness of every generated sound, as [`Rendering::loudness_db`](super::Rendering::loudness_db) measures it.
    pub const LOUDNESS_DB: f32 = -18.0;

    /// Returns the name of the kind, which a generated sound also starts with.
    pub fn name(self) -> &'static str {
        match self {
            Self::Coin => "coin",
            Self::Laser => "laser",
            Self::Explosion => "explosion",
            Self::PowerUp => "power-up",
            Self::Hit => "hit",
            Self::Jump => "jump",
            Self::Blip => "blip",
            Self::Footstep => "footstep",
            Self::Alarm => "alarm",
            Self::Random => "random",
        }
    }

    /// Generates the sound of `seed`, at [`Self::LOUDNESS_DB`] when it is played in `project`.
    pub fn sound(self, seed: u64, project: &Project, previewer: &mut Previewer) -> Sound {
        let recipe = match self {
            Self::Coin => tonal::coin,
            Self::Laser => tonal::laser,
            Self::Explosion => noisy::explosion,
            Self::PowerUp => tonal::power_up,
            Self::Hit => noisy::hit,
            Self::Jump => tonal::jump,
            Self::Blip => tonal::blip,
            Self::Footstep => noisy::footstep,
            Self::Alarm => tonal::alarm,
            Self::Random => assorted::sound,
        };
        let mut sound = recipe(&mut SeededRandom::new(seed));
        previewer.set_loudness(&mut sound, project, Self::LOUDNESS_DB);
        sound
    }
}
