use std::sync::Arc;

use keyon_project::file::*;
use keyon_project::*;
use keyon_session::edit::{Editor, library};
use keyon_tools::testing::{SINE, tune};

const TYPED: &str = r#"# My song
format = 1
title = "Example"

[waves.hollow]
steps = [0, 90, 127, 90, 0, -128, -40, -128]  # one cycle

[instruments.lead]
wave = "hollow"  # drawn above
# Short and bright.
envelope = { attack = 0.002, decay = 0.1, sustain = 0.6, release = 0.05 }
filter = { mode = "low-pass", cutoff = 4000, resonance = 0.2 }

[songs.main]
bpm = 120
rows_per_beat = 4
rows = 16  # one bar
loop = 1

[[songs.main.channels]]
name = "melody"
order = ["a", "b", "."]
# The hook.
patterns.a = """
0 C-5 lead 7F
4 D#5
8 off
12 E-5 . 40 437
"""
patterns.b = """
0 G-5 . . 8C0
"""
"#;

fn saved_after(text: &str, change: impl FnOnce(&mut Editor)) -> String {
    let earlier = ProjectText::parse(text).unwrap();
    let mut editor = Editor::new(earlier.project.clone());
    change(&mut editor);
    ProjectText::write(editor.project(), Some(&earlier)).unwrap().text().to_owned()
}

#[test]
fn saving_keeps_comments_and_one_note_changes_one_line() {
    assert_eq!(saved_after(TYPED, |_| {}), TYPED);
    let saved = saved_after(TYPED, |editor| editor.transpose(1));
    assert_eq!(saved, TYPED.replace("0 C-5 lead", "0 C#5 lead"));
}

#[test]
fn comments_outlive_a_changed_value_and_a_new_name() {
    let saved = saved_after(TYPED, |editor| {
        editor.set("test", |draft| draft.song().rows = 32);
        editor.set("test", |draft| Arc::make_mut(&mut draft.project.instruments[0]).voice.envelope.sustain = 0.5);
        editor.rename_instrument("solo".parse().unwrap());
    });
    assert_eq!(saved, TYPED.replace("rows = 16", "rows = 32").replace("0.6", "0.5").replace("lead", "solo"));
}

#[test]
fn every_built_in_project_comes_back_whole_and_in_the_same_bytes() {
    let texts = library::TEMPLATES.map(|template| template.2).into_iter().chain([library::DEMO]);
    for project in texts.map(library::built_in).chain([library::PRESETS.clone()]) {
        let first = ProjectText::write(&project, None).unwrap();
        assert_eq!(ProjectText::parse(first.text()).unwrap().project, project);
        assert_eq!(ProjectText::write(&project, Some(&first)).unwrap().text(), first.text());
    }
}

#[test]
fn a_title_stays_text() {
    let project = Project { title: "\"\"\" \\ '''\n[songs.x]\u{7}日本".into(), ..Project::default() };
    assert_eq!(ProjectText::parse(ProjectText::write(&project, None).unwrap().text()).unwrap().project, project);
}

#[test]
fn a_typed_key_that_says_nothing_never_blocks_saving() {
    let follower = "[[songs.main.channels]]\nname = 'echo'\nfollow = { channel = 'one' }\norder = ['.']";
    let saved = saved_after(&tune(SINE, "", follower, "0 C-4 i"), Editor::add_position);
    assert_eq!(ProjectText::parse(&saved).unwrap().project.songs[0].positions.len(), 2);
}

#[test]
fn a_file_as_people_type_it_is_the_same_project() {
    let loose = TYPED.replace("bpm = 120", "bpm = 120.0").replace("rows = 16", "rows = 16.0");
    let loose =
        loose.replace("0 C-5 lead 7F", "\n 0\tc5  LEAD 7f ").replace("D#5", "Eb5").replace("8 off", "8 OFF ...");
    let loose = format!("\u{FEFF}{}", loose.replace('\n', "\r\n"));
    assert_eq!(ProjectText::parse(&loose).unwrap().project, ProjectText::parse(TYPED).unwrap().project);
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    for (old, new, message) in [
        ("format = 1", "format = 2", "2: format 2 needs a newer Keyon"),
        ("sustain = 0.6", "sustian = 0.6", "11: unknown field `sustian`"),
        ("cutoff = 4000", "cutoff = nan", "12: cutoff must be from 10 to 24000 Hz"),
        ("wave = \"hollow\"", "wave = \"holow\"", "9: there is no wave or sample `holow`"),
        ("4 D#5", "4 H-5", "26: `H-5` is not a note"),
        ("4 D#5", "4 D#5 # nice", "26: a comment cannot be inside a pattern"),
        (". 40 437", ". 037", "28: `037` is not a volume"),
        ("8C0", "C10", "31: there is no effect `C`"),
        ("\"b\", \".\"", "\"c\", \".\"", "22: "),
        ("loop = 1", "loop = 3", "18: "),
    ] {
        let problem = ProjectText::parse(&TYPED.replace(old, new)).unwrap_err()[0].to_string();
        assert!(problem.starts_with(message), "{problem}");
    }
}

#[test]
fn a_text_that_would_take_too_much_memory_is_refused_before_it_is_parsed() {
    let text = format!("format = 1\n[waves.w]\nsteps = [{}]", "0,".repeat(MOST_TOKENS / 2));
    assert!(ProjectText::parse(&text).unwrap_err()[0].to_string().starts_with("3: the project passes the limit"));
}

#[test]
fn an_unknown_key_in_any_table_is_refused_by_name() {
    let text = include_str!("../../../tests/frozen/format-1.keyon");
    let headers = text.match_indices("\n[").map(|(at, _)| (at + 1 + text[at + 1..].find('\n').unwrap(), "\nzing = 1"));
    let places: Vec<_> = headers.chain(text.match_indices("{ ").map(|(at, _)| (at + 1, "zing = 1, "))).collect();
    assert!(places.len() > 40);
    for (at, key) in places.into_iter().chain([(0, "zing = 1\n")]) {
        let problems = ProjectText::parse(&[&text[..at], key, &text[at..]].concat()).unwrap_err();
        assert!(problems[0].cause.contains("`zing`"), "{}", problems[0]);
    }
    let problems = ProjectText::parse(&text.replace("macros.duty", "macros.zing")).unwrap_err();
    assert!(problems[0].cause.contains("`zing`"), "{}", problems[0]);
}
