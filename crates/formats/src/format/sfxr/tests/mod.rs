//! Tests of the sfxr family's formats, and what they share.

mod reading;
mod sound;

use keyon_project::{Name, Project, Sound};

fn project_of(sound: Sound) -> Project {
    Project { sounds: [(Name::from_any("s"), sound.into())].into(), ..Project::default() }
}
