//! Every group of a voice's parameters has its keys in the file.

use keyon_bank::{Voice, VoiceGroup};
use keyon_project::file::ProjectText;
use keyon_project::{Name, Project};

/// The header of an instrument, and that of a sound's layer.
const VOICE_HEADERS: [&str; 2] = ["[instruments.voice]", "[[sounds.voice.layers]]"];

fn only_voice(project: &Project) -> &Voice<Name> {
    match project.instruments.first() {
        Some((_, instrument)) => &instrument.voice,
        None => &project.sounds[0].layers[0],
    }
}

#[test]
fn each_parameter_of_a_voice_is_read_written_and_kept_in_range() {
    for &group in VoiceGroup::ALL {
        for &field in group.fields() {
            let key = match group.key() {
                Some(table) => format!("{table}.{}", field.key),
                None => field.key.to_owned(),
            };
            let read = |header: &str, value: f32| {
                ProjectText::read(&format!("format = 1\n{header}\nwave = 'sine'\n{key} = {value}"))
            };
            let value = if field.max == field.default { field.min } else { field.max };

            let headers: Vec<_> = VOICE_HEADERS.into_iter().filter(|header| read(header, value).is_ok()).collect();
            assert!(!headers.is_empty(), "neither an instrument nor a layer has `{key}`");

            for header in headers {
                let saved = ProjectText::write(&read(header, value).unwrap().project, None).unwrap();
                assert!(only_voice(&saved.project).fields(group).any(|pair| pair == (field, value)), "{key}");

                let problem = read(header, field.max + 1.0).unwrap_err()[0].to_string();
                assert!(problem.starts_with(&format!("4: {} must be from", field.key)), "{problem}");
            }
        }
    }
}
