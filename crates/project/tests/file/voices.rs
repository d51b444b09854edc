//! Every group of a voice's parameters has its keys in the file.

use keyon_bank::{Generator, Table, Voice, VoiceGroup};
use keyon_project::file::ProjectText;
use keyon_project::{Instrument, Name, Project};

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

const FM_KEYS: &str = r#"wave = "fm"
fm = { algorithm = 2, clip = true, feedback = 0.5 }
operators = [
  { repeat = "bounce", inverted = true, ratio = 0.5 },
  { level = -96 },
  { fixed = 440 },
]
lfo = { shape = "random", free = true, beats = 2, pan = 1 }
"#;

#[test]
fn a_patch_and_an_lfo_are_written_as_they_are_read() {
    for header in VOICE_HEADERS {
        let project = ProjectText::read(&format!("format = 1\n{header}\n{FM_KEYS}")).unwrap().project;
        assert!(ProjectText::write(&project, None).unwrap().text().contains(FM_KEYS));

        let in_capitals = FM_KEYS.replace("bounce", "Bounce").replace("random", "RANDOM").replace("= 2,", "= 2.0,");
        assert_eq!(ProjectText::read(&format!("format = 1\n{header}\n{in_capitals}")).unwrap().project, project);
    }
}

#[test]
fn a_fault_in_a_patch_is_told_with_its_line() {
    for (right, wrong, problem) in [
        ("algorithm = 2", "algorithm = 8", "4: algorithm must be from 0 to 7, not 8"),
        ("fixed = 440", "fixed = -1", "8: fixed must be from 0 to 20000 Hz, not -1"),
        ("fixed", "fixd", "8: unknown field `fixd`"),
        ("bounce", "wobble", "6: unknown variant `wobble`"),
        ("{ level = -96 },", "{}, {}, {},", "5: there are 1 to 4 operators, not 5"),
    ] {
        let text = format!("format = 1\n[instruments.a]\n{}", FM_KEYS.replace(right, wrong));
        let told = ProjectText::read(&text).unwrap_err()[0].to_string();
        assert!(told.starts_with(problem), "{told}");
    }
}

#[test]
fn an_own_wave_that_has_the_name_of_a_later_built_in_one_is_still_what_plays() {
    let text = "format = 1\n[waves.FM]\nsteps = [1, 2]\n[waves.FM-2]\nsteps = [3, 4]\n[instruments.a]\nwave = 'fm'\n";
    let read = ProjectText::read(text).unwrap();
    let played = read.project.wave(&only_voice(&read.project).generators[0]);
    assert_eq!(played, Some(Generator::Table(Table::Drawn([1, 2].into()))));

    let mut with_fm = read.project.clone();
    with_fm.instruments.insert(Name::from_any("b"), Instrument::of(Voice::new(Name::from_any("fm"))).into());
    assert_eq!(ProjectText::write(&with_fm, Some(&read)).unwrap().project, with_fm);
}
