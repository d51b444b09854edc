//! Opening, saving, exporting and settings.

use std::fs;

use egui_kittest::kittest::Queryable;

use super::{Rig, SONG};
use crate::ui::theme::{Colors, Theme};

#[test]
fn unsaved_work_is_asked_about_and_each_answer_is_kept() {
    let mut rig = Rig::open(SONG);
    let path = rig.folder.path().join("song.keyon");
    rig.keys("Alt+Up Ctrl+Q").click("Cancel");
    assert!(!rig.has_quit && rig.session().has_unsaved_work());
    rig.keys("Ctrl+N Down Enter").click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), SONG.replace("0 C-4", "0 C#4"));
    assert_eq!(rig.session().editor.channel().name.as_str(), "melody");
    rig.keys("Space Z Ctrl+Q").click("Discard");
    assert!(rig.has_quit);
}

#[test]
fn a_file_that_fails_keeps_the_project_and_says_why() {
    let mut rig = Rig::open(SONG);
    let bad = rig.folder.path().join("bad.keyon");
    fs::write(&bad, SONG.replace("2 E-4", "2 H-4")).unwrap();
    rig.keys("Alt+Up").session().take_file(&bad);
    assert!(rig.notice().contains("bad.keyon:20: `H-4` is not a note"), "{}", rig.notice());
    assert!(rig.rows().starts_with("0 C#4") && rig.app().dialog.is_none());
}

#[test]
fn a_failed_save_keeps_the_work_and_a_file_is_not_replaced_unasked() {
    let mut rig = Rig::open(SONG);
    let other = rig.folder.path().join("other.keyon");
    fs::write(&other, "precious").unwrap();
    rig.keys("Alt+Up Ctrl+Shift+S 'nowhere/x Enter").harness.get_by_label_contains("cannot be written");
    assert!(rig.session().has_unsaved_work());
    rig.keys("Ctrl+A 'other Enter");
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    rig.click("Replace");
    assert!(fs::read_to_string(&other).unwrap().contains("C#4"));
}

#[test]
fn a_song_that_cannot_compile_is_marked_and_still_saves() {
    let mut rig = Rig::open(SONG);
    rig.keys("Space Down Tab Left Left Left F 0 0 Ctrl+S Down");
    rig.harness.get_by_label_contains("position 0, row 1: F00 would stop time");
    assert!(fs::read_to_string(rig.folder.path().join("song.keyon")).unwrap().contains("1 . . . F00"));
}

#[test]
fn with_no_device_the_editor_says_so_and_exports_all_channels_in_spite_of_a_solo() {
    let mut rig = Rig::open(SONG);
    rig.session().live.connect(None);
    rig.harness.get_by_label_contains("Silent: no sound device");
    assert!(rig.keys("F5").notice().starts_with("Cannot play"));
    rig.keys("Ctrl+E 'all Enter Alt+F10 Ctrl+E 'solo Enter").finish_work();
    let [all, solo] = ["all.wav", "solo.wav"].map(|name| fs::read(rig.folder.path().join(name)).unwrap());
    assert!(all == solo && all.len() > 100_000);
    rig.keys("Ctrl+E 'again Enter").finish_work();
    assert!(rig.notice().ends_with("mute and solo were ignored"), "{}", rig.notice());
}

#[test]
fn an_empty_song_is_not_exported() {
    let mut rig = Rig::open(SONG);
    rig.keys("Ctrl+PageDown Ctrl+E Enter").finish_work();
    assert!(rig.notice().contains("song `other` has no notes"), "{}", rig.notice());
    assert!(!rig.folder.path().join("song.wav").exists());
}

#[test]
fn the_first_start_shows_the_demo_and_the_next_has_the_last_file_and_settings() {
    let mut rig = Rig::start(tempfile::tempdir().unwrap(), None);
    assert_eq!(rig.session().editor.project().title, "First Light");
    let path = rig.folder.path().join("mine.keyon");
    rig.keys("Ctrl+S").fill("Path", path.to_str().unwrap()).keys("Ctrl+,").click("Retro").keys("Esc Ctrl+M Ctrl+Minus");
    let mut rig = Rig::start(rig.folder, None);
    let app = rig.app();
    assert_eq!(
        (app.session.document.path.clone(), app.ctx.zoom_factor(), app.session.options.metronome),
        (Some(path), 0.9, true)
    );
    assert_eq!(
        Colors::of(&app.ctx),
        Theme::load("retro", &crate::platform::desktop::storage::DiskStorage::default()).unwrap().colors
    );
}

#[test]
fn settings_that_cannot_be_read_are_told_of_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("config/settings.toml"), "follow = true\nzoom_percent = big");
    fs::create_dir(path.parent().unwrap()).and_then(|()| fs::write(&path, text)).unwrap();
    let mut rig = Rig::start(folder, None);
    assert!(rig.notice().contains("settings.toml:2:"), "{}", rig.notice());
    rig.keys("Ctrl+M");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}
