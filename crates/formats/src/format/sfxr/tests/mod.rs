//! Tests of the sfxr family's formats, and what they share.

mod reading;
mod sound;

use keyon_project::{Name, Project, Sound};

fn project_of(sound: Sound) -> Project {
    Project { sounds: [(Name::from_any("s"), sound.into())].into(), ..Project::default() }
}

fn read_text(text: &str) -> Result<Option<keyon_project::Sound>, super::SfxrError> {
    let imported = super::import_text(keyon_project::Name::from_any("s"), text)?;
    Ok(imported.map(|imported| keyon_project::Sound::clone(&imported.project.sounds[0])))
}
