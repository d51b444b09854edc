//! Settings, keys and themes, and how they last from one start to the next.

use std::fs;
use std::path::Path;

use keyon_session::commands::Command;
use keyon_session::options::Options;
use keyon_session::platform::sound::DeviceChoice;

use super::rig::SETTINGS_FILE;
use super::{Rig, SONG};
use crate::platform::desktop::storage::DiskStorage;
use crate::ui::settings::file::SettingsFile;
use crate::ui::theme::{Colors, Theme};

/// The colours of a built-in theme, or of the theme in a file.
fn theme_colors(choice: &str) -> Colors {
    Theme::load(choice, &DiskStorage::default()).unwrap().colors
}

#[test]
fn the_first_start_shows_the_demo_and_the_next_has_the_last_file_and_settings() {
    let mut first = Rig::start(tempfile::tempdir().unwrap(), None);
    assert_eq!(first.project().title, "First Light");

    let path = first.path("mine.keyon");
    first.keys("Ctrl+S").fill("Path", path.to_str().unwrap());
    first.keys("Ctrl+,").click("Retro");
    first.keys("Esc Ctrl+M Ctrl+Minus");

    let mut next = Rig::start(first.folder, None);
    let app = next.app();
    assert_eq!(app.session.document.path, Some(path));
    assert_eq!(app.ctx.zoom_factor(), 0.9);
    assert!(app.session.options.metronome);
    assert_eq!(Colors::of(&app.ctx), theme_colors("retro"));
}

#[test]
fn a_key_can_be_rebound_and_stays_so_after_a_restart() {
    let mut first = Rig::open(SONG);
    first.keys("Shift+F1 'reverse").click("Add a key for Reverse").keys("Ctrl+G Esc");

    let mut next = Rig::start(first.folder, None);
    next.keys("Ctrl+A Ctrl+G");

    assert_eq!(next.editor().undo_name(), Some("reverse"));
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_left_alone() {
    let text = "follow = true\nzoom_percent = big";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(SETTINGS_FILE);
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();

    let mut rig = Rig::start(folder, None);
    rig.assert_notice_has("settings.toml:2:");

    rig.keys("Ctrl+M");
    assert_eq!(rig.read(SETTINGS_FILE), text);
}

#[test]
fn the_settings_and_the_theme_of_the_first_release_are_read() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");

    let file = SettingsFile::open(&DiskStorage::default(), frozen.join("settings-1.toml"));
    assert!(file.problem.is_none());
    assert_eq!(file.stored.window().zoom_percent, 120);

    assert_eq!(file.stored.window().keys.shortcuts(Command::Reverse).len(), 2);
    assert!(file.stored.window().keys.shortcuts(Command::Quit).is_empty());
    assert_eq!(file.stored.window().theme, "retro");

    let released = Options {
        follow: false,
        metronome: true,
        play_changes: false,
        quantise: false,
        record_key_offs: false,
        midi_input: Some("Keys 49".into()),
        recent_files: vec!["music/game.keyon".into()],
        output: DeviceChoice { device: Some("alsa:default".into()), buffer_frames: 512 },
        ..Options::default()
    };
    assert_eq!(file.stored.options(), released);

    let theme_file = frozen.join("theme-1.toml");
    assert_ne!(theme_colors(theme_file.to_str().unwrap()), theme_colors("dark"));
}

#[test]
fn a_theme_as_people_save_it_is_the_same_theme() {
    let tidy = include_str!("../../../themes/retro.toml");
    let respaced = tidy.replace('\n', "\r\n\r\n\t").replace(" = ", "\t=\t");
    let mut rig = Rig::open(SONG);
    let path = rig.path("моя тема.TOML");
    fs::write(&path, format!("\u{FEFF}{respaced}")).unwrap();

    rig.session().take_file(&path);
    rig.settle();

    assert_eq!(Colors::of(&rig.app().ctx), theme_colors("retro"));
}
