//! Tests of the sfxr family's formats, and what they share.

mod bfxr;
mod jfxr;
mod reading;
mod sound;

use keyon_project::{Name, Project, Sound};
use keyon_tools::testing::{Signal, play_first_sound};

fn project_of(sound: Sound) -> Project {
    Project { sounds: [(Name::from_any("s"), sound.into())].into(), ..Project::default() }
}

fn read_text(text: &str) -> Result<Option<keyon_project::Sound>, super::SfxrError> {
    let imported = super::import_text(keyon_project::Name::from_any("s"), text)?;
    Ok(imported.map(|imported| keyon_project::Sound::clone(&imported.project.sounds[0])))
}

/// Imports a text, and plays its sound. Also returns the remarks.
fn play_text(text: &str) -> (Signal, String) {
    let imported = super::import_text(Name::from_any("s"), text).unwrap().unwrap();
    assert_eq!(imported.project.validate(), Ok(()), "{text}");
    let remarks: Vec<String> = imported.remarks.iter().map(ToString::to_string).collect();
    (play_first_sound(&imported.project, 1.0), remarks.join("\n"))
}

fn refusal(extension: &str, text: &str) -> String {
    super::import_file(extension, Name::from_any("s"), text).err().unwrap().to_string()
}
