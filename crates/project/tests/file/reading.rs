//! What reading accepts, and how it reports what it refuses.

use keyon_project::file::{MOST_TOKENS, ProjectText};
use keyon_tools::testing::project;

use crate::TYPED;

const FROZEN: &str = include_str!("../../../../tests/frozen/format-1.keyon");

/// The first problem of a text that must be refused, with its line.
fn first_problem(text: &str) -> String {
    ProjectText::read(text).unwrap_err()[0].to_string()
}

#[test]
fn a_file_as_people_type_it_is_the_same_project() {
    let loose = TYPED
        .replace("bpm = 120", "bpm = 120.0")
        .replace("rows = 16", "rows = 16.0")
        .replace("0 C-5 lead 7F", "\n 0\tc5  LEAD 7f ")
        .replace("D#5", "Eb5")
        .replace("8 off", "8 OFF ...")
        .replace('\n', "\r\n");

    assert_eq!(project(&format!("\u{FEFF}{loose}")), project(TYPED));
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    for (correct, mistake, message) in [
        ("format = 1", "format = 2", "2: format 2 needs a newer Keyon"),
        ("sustain = 0.6", "sustian = 0.6", "11: unknown field `sustian`"),
        ("cutoff = 4000", "cutoff = nan", "12: cutoff must be from 10 to 24000 Hz"),
        ("wave = \"hollow\"", "wave = \"holow\"", "9: there is no wave or sample `holow`"),
        ("4 D#5", "4 H-5", "26: `H-5` is not a note"),
        ("4 D#5", "4 D#5 # nice", "26: a comment cannot be inside a pattern"),
        (". 40 437", ". 037", "28: `037` is not a volume"),
        ("8C0", "?10", "31: there is no effect `?`"),
        ("\"b\", \".\"", "\"c\", \".\"", "22: "),
        ("loop = 1", "loop = 3", "18: "),
    ] {
        let problem = first_problem(&TYPED.replace(correct, mistake));
        assert!(problem.starts_with(message), "{problem}");
    }
}

#[test]
fn a_text_that_would_take_too_much_memory_is_refused_before_it_is_parsed() {
    let text = format!("format = 1\n[waves.w]\nsteps = [{}]", "0,".repeat(MOST_TOKENS / 2));

    assert!(first_problem(&text).starts_with("3: the project passes the limit"));
}

#[test]
fn an_unknown_key_in_any_table_is_refused_by_name() {
    let inserted = |offset: usize, key: &str| [&FROZEN[..offset], key, &FROZEN[offset..]].concat();

    let mut texts = Vec::new();
    for (line_break, _) in FROZEN.match_indices("\n[") {
        let header = line_break + 1;
        let header_end = header + FROZEN[header..].find('\n').unwrap();
        texts.push(inserted(header_end, "\nzing = 1"));
    }
    for (brace, _) in FROZEN.match_indices("{ ") {
        texts.push(inserted(brace + 1, "zing = 1, "));
    }
    assert!(texts.len() > 40);
    texts.push(inserted(0, "zing = 1\n"));
    texts.push(FROZEN.replace("macros.duty", "macros.zing"));

    for text in texts {
        let problem = first_problem(&text);
        assert!(problem.contains("`zing`"), "{problem}");
    }
}

#[test]
fn choices_are_read_in_any_case_and_names_in_any_unicode_form() {
    let text = |module: &str, mode: &str, color: &str, format: &str, name: &str| {
        format!(
            "format = 1\nbuild.formats = ['{format}']
            [instruments.'caf\u{e9}']\nwave = 'saw'\nfilter = {{ mode = '{mode}', cutoff = 900 }}
            [songs.main]\nmodule = '{module}'
            [[songs.main.channels]]\nname = 'one'\norder = ['{name}']
            patterns.'caf\u{e9}' = '0 C-4 {name}'\nstyles.'{name}'.color = '{color}'"
        )
    };
    let clean = text("wave", "high-pass", "red", "ogg", "caf\u{e9}");
    assert_eq!(project(&text("Wave", "High_Pass", "RED", "OGG", "Cafe\u{301}")), project(&clean));
}

#[test]
fn two_names_that_differ_only_in_unicode_form_stay_two() {
    let instruments = "format = 1\ninstruments.'\u{e9}'.wave = 'saw'\ninstruments.'e\u{301}'.wave = 'sine'\n";
    for name in ["\u{e9}", "e\u{301}"] {
        let song = format!("[[songs.a.channels]]\nname = 'a'\norder = ['a']\npatterns.a = '0 C-4 {name}'");
        let project = project(&format!("{instruments}{song}"));
        let cell = project.songs[0].channels[0].patterns[0].cells.values().next().unwrap();
        assert_eq!(cell.instrument.as_ref().unwrap().as_str(), name);
    }
}
