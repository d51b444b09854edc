//! Sounds that are made from recordings and from other sounds, measured as they render.

mod clips;
mod exploring;
mod matching;
mod melody;

use keyon_project::{Name, Project, Sound};
use keyon_tools::testing::{Signal, play_first_sound, project, sound_text};

/// A sound of layers, each with `; ` between its keys.
fn sound(layers: &[&str]) -> Sound {
    Sound::clone(&project(&sound_text("", layers)).sounds[0])
}

/// Plays all of a sound, which must be valid.
fn play(sound: &Sound) -> Signal {
    let project = Project { sounds: [(Name::from_any("s"), sound.clone().into())].into(), ..Project::default() };
    assert_eq!(project.validate(), Ok(()), "{sound:?}");
    play_first_sound(&project, f64::from(sound.seconds()) + 0.05)
}

/// How fast a signal moves for its level, which grows with its treble.
fn brightness(signal: &Signal) -> f64 {
    Signal(signal.steps().collect()).rms() / signal.rms()
}
