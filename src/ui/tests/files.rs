//! Opening, saving and exporting.

use std::fs;

use egui_kittest::kittest::Queryable;
use keyon_session::commands::CommandGroup;

use super::rig::PROJECT_FILE;
use super::{Rig, SONG};

#[test]
fn unsaved_work_is_asked_about_and_each_answer_is_kept() {
    let mut rig = Rig::open(SONG);
    rig.keys("Alt+Up Ctrl+Q").click("Cancel");
    assert!(!rig.has_quit);
    assert!(rig.has_unsaved_work());

    rig.keys("Ctrl+N Down Enter").click("Save");
    assert_eq!(rig.saved(), SONG.replace("0 C-4", "0 C#4"));
    assert_eq!(rig.editor().channel().name.as_str(), "melody");

    rig.keys("Space Z Ctrl+Q").click("Discard");
    assert!(rig.has_quit);
}

#[test]
fn a_file_that_fails_keeps_the_project_and_says_why() {
    let mut rig = Rig::open(SONG);
    let bad_file = rig.path("bad.keyon");
    fs::write(&bad_file, SONG.replace("2 E-4", "2 H-4")).unwrap();

    rig.keys("Alt+Up");
    rig.session().take_file(&bad_file);

    rig.assert_notice_has("bad.keyon:20: `H-4` is not a note");
    assert!(rig.rows().starts_with("0 C#4"));
    assert!(rig.app().dialog.is_none());
}

#[test]
fn every_example_opens_from_the_file_menu() {
    let mut rig = Rig::open(SONG);
    for example in CommandGroup::Examples.commands() {
        for menu_item in ["File", "Examples", example.label()] {
            let place = rig.harness.get_all_by_label_contains(menu_item).next().unwrap().rect();
            rig.click_at(place.center());
        }

        let title = rig.project().title.to_lowercase();
        assert!(!title.is_empty());
        assert!(example.label().to_lowercase().starts_with(&title), "{title}");
    }
}

#[test]
fn a_failed_save_keeps_the_work_and_a_file_is_not_replaced_unasked() {
    let mut rig = Rig::open(SONG);
    fs::write(rig.path("other.keyon"), "precious").unwrap();

    rig.keys("Alt+Up Ctrl+Shift+S 'nowhere/x Enter");
    rig.assert_shows("cannot be written");
    assert!(rig.has_unsaved_work());

    rig.keys("Ctrl+A 'other Enter");
    assert_eq!(rig.read("other.keyon"), "precious");

    rig.click("Replace");
    assert!(rig.read("other.keyon").contains("C#4"));
}

#[test]
fn a_read_only_file_is_not_replaced_and_the_work_stays() {
    let mut rig = Rig::open(SONG);
    let path = rig.path(PROJECT_FILE);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();

    rig.keys("Alt+Up Ctrl+Q").click("Save");

    rig.assert_shows("cannot be written: it is read-only");
    assert!(!rig.has_quit);
    assert!(rig.has_unsaved_work());
    assert_eq!(rig.saved(), SONG);
}

#[test]
fn a_song_that_cannot_compile_is_marked_and_still_saves() {
    let mut rig = Rig::open(SONG);

    rig.keys("Space Down Tab Left Left Left F 0 0 Ctrl+S Down");

    rig.assert_shows("position 0, row 1: F00 would stop time");
    assert!(rig.saved().contains("1 . . . F00"));
}

#[test]
fn with_no_device_the_editor_says_so_and_exports_all_channels_in_spite_of_a_solo() {
    let mut rig = Rig::open(SONG);
    rig.session().live.connect(None);
    rig.assert_shows("Silent: no sound device");
    rig.keys("F5");
    assert!(rig.notice().starts_with("Cannot play"));

    rig.keys("Ctrl+E 'all Enter");
    rig.keys("Alt+F10 Ctrl+E 'solo Enter").finish_work();
    let without_solo = fs::read(rig.path("all.wav")).unwrap();
    let with_solo = fs::read(rig.path("solo.wav")).unwrap();
    assert!(without_solo == with_solo);
    assert!(without_solo.len() > 100_000);

    rig.keys("Ctrl+E 'again Enter").finish_work();
    assert!(rig.notice().ends_with("mute and solo were ignored"), "{}", rig.notice());
}

#[test]
fn an_empty_song_is_not_exported() {
    let mut rig = Rig::open(SONG);

    rig.keys("Ctrl+PageDown Ctrl+E Enter").finish_work();

    rig.assert_notice_has("song `other` has no notes");
    assert!(!rig.path("song.wav").exists());
}

#[test]
fn an_import_shows_its_report_and_a_click_goes_to_the_place() {
    let mut rig = Rig::open(SONG);
    let module = rig.path("tune.it");
    fs::write(&module, include_bytes!("../../../tests/data/trackers/tune.it")).unwrap();
    rig.session().take_file(&module);
    rig.settle();
    rig.assert_shows("Rows of tremor were left out: 1");

    rig.click("Go to the first: ch2, position 0, row 4");
    assert!(rig.app().dialog.is_none());
    assert_eq!((rig.editor().cursor.channel, rig.editor().cursor.row.index()), (1, 4));
}

#[test]
fn a_dropped_famitracker_text_opens_as_songs() {
    let mut rig = Rig::open(SONG);
    let export = rig.path("songs.txt");
    fs::write(&export, include_str!("../../../tests/data/trackers/every-chip.txt")).unwrap();
    rig.session().take_file(&export);
    assert_eq!((rig.project().songs.len(), rig.project().artist.as_str()), (2, "Keyon"));
}
