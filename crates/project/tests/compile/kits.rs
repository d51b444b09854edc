//! Kits and their zones, measured on rendered sound.

use keyon_project::compile::compile_songs;
use keyon_project::file::ProjectText;
use keyon_tools::testing::{assert_near, play, project, tune};

/// The keys of the kit `i`, and the instruments of its zones.
const KIT: &str = "zones = [
      { keys = 'C-2', instrument = 'kick', note = 'A-5' },
      { keys = 'C-3..B-4', instrument = 'tom' },
      { keys = 'B-4..C-5', instrument = 'kick', note = 'A-6' },
    ]
    [instruments.kick]
    wave = 'sine'
    [instruments.tom]
    wave = 'sine'
    gain = -6";

#[test]
fn a_zone_plays_its_instrument_at_its_note_or_at_the_key_and_the_first_zone_wins() {
    let heard = play(&tune(KIT, "", "", "0 C-2 i, 4 C-3, 8 B-4, 12 C-5"), 2.0);

    for (from_seconds, key, level_db) in [(0.1, 81.0, 0.0), (0.6, 48.0, -6.0), (1.1, 71.0, -6.0), (1.6, 93.0, 0.0)] {
        let part = heard.part(from_seconds, from_seconds + 0.3);
        assert_near(part.key(), key, 0.01);
        assert_near(part.level_db(), level_db, 0.1);
    }
}

#[test]
fn a_key_in_no_zone_is_silent_and_gets_a_warning() {
    let text = tune(KIT, "", "", "0 C-2 i, 4 D-2, 6 . . . T01");
    assert_eq!(play(&text, 2.0).part(0.55, 2.0).level(), 0.0);

    let warnings = compile_songs(&project(&text), [0]).unwrap().warnings;
    assert_eq!(warnings.len(), 1);
    assert_eq!(warnings[0].to_string(), "position 0, row 4: D-2 is in no zone of the kit `i`, and is silent");
}

#[test]
fn a_kit_holds_across_positions_and_in_further_columns() {
    let heard = play(&tune(KIT, "rows = 4", "order = ['a', 'b']\npatterns.b = '0:2 C-2'", "0 . i"), 1.0);
    assert_near(heard.part(0.6, 0.9).key(), 81.0, 0.01);
}

#[test]
fn zones_as_people_type_them_are_the_same_kit_and_are_saved_so() {
    let clean = tune(KIT, "", "", "0 C-2 i");
    let loose = clean.replace("'C-3..B-4'", "'c3 .. b4'").replace("instrument = 'tom'", "instrument = 'Tom'");
    assert_eq!(project(&loose), project(&clean));

    let saved = ProjectText::write(&project(&clean), None).unwrap();
    assert_eq!(project(saved.text()), project(&clean));
}

#[test]
fn a_mistake_in_a_kit_gets_its_cause() {
    for (correct, mistake, message) in [
        ("instrument = 'tom'", "instrument = 'tim'", "there is no instrument `tim`"),
        ("instrument = 'tom'", "instrument = 'i'", "a zone cannot play a kit"),
        ("'C-3..B-4'", "'C-3..H-4'", "H-4"),
        ("zones = [", "wave = 'saw'\nzones = [", "a kit has only `zones`"),
    ] {
        let text = tune(&KIT.replace(correct, mistake), "", "", "0 C-2 i");
        let problem = ProjectText::read(&text).unwrap_err()[0].to_string();
        assert!(problem.contains(message), "{problem}");
    }
}
