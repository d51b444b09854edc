//! Crashes, and files that change or refuse to.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui_kittest::kittest::Queryable;

use super::{Rig, SONG};
use crate::platform::desktop::recovery::RecoveryFolder;
use crate::platform::desktop::storage::DiskStorage;
use crate::platform::desktop::waker::Waker;
use crate::ui::settings::file::SettingsFile;
use crate::ui::theme::Theme;
use keyon_session::commands::{Command, CommandGroup};

impl Rig {
    fn path(&self) -> PathBuf {
        self.folder.path().join("song.keyon")
    }

    fn saved(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    fn recovering_in(mut self, folder: &Path) -> Self {
        let recovery = RecoveryFolder::open(folder.into(), Waker::default());
        self.session().platform.recovery = Box::new(recovery);
        self.session().offer_recovery();
        self.settle();
        self
    }

    fn wait_until(&mut self, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "{}", self.notice());
            std::thread::sleep(Duration::from_millis(20));
            self.send([]);
        }
    }

    fn write_from_outside(&mut self, text: &str) {
        self.session().editor.notice = None;
        crate::platform::desktop::files::write(&self.path(), text.as_bytes()).unwrap();
        self.wait_until(|rig| rig.notice().contains("changed on disk"));
    }

    /// Returns its folder.
    fn panic(self) -> tempfile::TempDir {
        let Self { harness, folder, .. } = self;
        let crash = std::panic::AssertUnwindSafe(move || {
            let _editor = harness;
            panic!("a crash, on purpose");
        });
        assert!(std::panic::catch_unwind(crash).is_err());
        folder
    }
}

fn copies(folder: &Path) -> usize {
    fs::read_dir(folder)
        .unwrap()
        .filter(|entry| keyon_formats::file_name::extension(&entry.as_ref().unwrap().path()) == "keyon")
        .count()
}

#[test]
fn after_a_panic_the_last_edit_is_offered_and_saves_to_its_file_with_its_comments() {
    let (store, song) = (tempfile::tempdir().unwrap(), format!("# Mine\n{SONG}"));
    let mut rig = Rig::open(&song).recovering_in(store.path());
    rig.keys("Alt+Up Alt+Up");
    let mut rig = Rig::start(rig.panic(), None).recovering_in(store.path());
    assert!(rig.click("Later").rows().starts_with("0 C-4"));
    rig.keys("Ctrl+P 'Recover Enter Enter");
    assert!(rig.rows().starts_with("0 D-4") && rig.session().has_unsaved_work() && rig.saved() == song);
    assert_eq!(rig.keys("Ctrl+S").saved(), song.replace("0 C-4", "0 D-4"));
    drop(rig);
    assert_eq!(fs::read_dir(store.path()).unwrap().count(), 0);
}

#[test]
fn a_running_editor_keeps_its_copy_to_itself_and_discarded_work_is_not_offered() {
    let store = tempfile::tempdir().unwrap();
    let mut first = Rig::open(SONG).recovering_in(store.path());
    first.keys("Alt+Up").wait_until(|_| copies(store.path()) == 1);
    let mut second = Rig::open(SONG).recovering_in(store.path());
    assert!(second.app().dialog.is_none());
    second.keys("Alt+Down").wait_until(|_| copies(store.path()) == 2);
    first.keys("Ctrl+Q").click("Discard");
    drop(first);
    let mut third = Rig::start(second.panic(), None).recovering_in(store.path());
    assert_eq!(copies(store.path()), 1);
    assert!(third.keys("Enter").rows().starts_with("0 B-3"));
}

#[test]
fn recovered_work_does_not_overwrite_a_file_that_has_changed_since() {
    let store = tempfile::tempdir().unwrap();
    let mut rig = Rig::open(SONG).recovering_in(store.path());
    rig.keys("Alt+Up");
    let (folder, theirs) = (rig.panic(), SONG.replace("2 E-4", "2 F-4"));
    fs::write(folder.path().join("song.keyon"), &theirs).unwrap();
    let mut rig = Rig::start(folder, None).recovering_in(store.path());
    rig.keys("Enter Ctrl+S").harness.get_by_label("Overwrite");
    assert_eq!(rig.saved(), theirs);
}

#[test]
fn a_change_on_disk_is_loaded_as_an_undo_step_if_nothing_is_unsaved() {
    let mut rig = Rig::open(SONG);
    rig.write_from_outside(&SONG.replace("2 E-4", "2 F#4"));
    assert!(rig.rows().contains("2 F#4") && !rig.session().has_unsaved_work());
    assert!(rig.keys("Ctrl+Z").rows().contains("2 E-4") && rig.session().has_unsaved_work());
}

#[test]
fn a_change_on_both_sides_is_asked_about_and_each_answer_is_kept() {
    let (mut rig, theirs) = (Rig::open(SONG), SONG.replace("2 E-4", "2 F-4"));
    rig.keys("Alt+Up").write_from_outside(&theirs);
    assert!(rig.keys("Ctrl+S").click("Reload").rows().starts_with("0 C-4 lead 20, 2 F-4"));
    rig.keys("Ctrl+Z").write_from_outside("<<<<<<< HEAD");
    assert_eq!(rig.keys("Ctrl+S").click("Overwrite").saved(), SONG.replace("0 C-4", "0 C#4"));
    rig.keys("Alt+Up").write_from_outside(&theirs);
    assert_eq!(rig.keys("Ctrl+S Enter Enter").saved(), theirs);
    assert!(fs::read_to_string(rig.folder.path().join("song-mine.keyon")).unwrap().contains("0 D-4 lead"));
}

#[test]
fn a_project_whose_file_has_gone_counts_as_unsaved() {
    let mut rig = Rig::open(SONG);
    fs::remove_file(rig.path()).unwrap();
    rig.wait_until(|rig| rig.session().has_unsaved_work());
    assert_eq!(rig.keys("Ctrl+S").saved(), SONG);
}

#[test]
fn a_read_only_file_is_not_replaced_and_the_work_stays() {
    let mut rig = Rig::open(SONG);
    let mut permissions = rig.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(rig.path(), permissions).unwrap();
    rig.keys("Alt+Up Ctrl+Q").click("Save").harness.get_by_label_contains("cannot be written: it is read-only");
    assert!(!rig.has_quit && rig.session().has_unsaved_work() && rig.saved() == SONG);
}

#[test]
fn the_settings_and_the_theme_of_the_first_release_are_read() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    let SettingsFile { stored, problem, .. } =
        SettingsFile::open(&DiskStorage::default(), frozen.join("settings-1.toml"));
    assert!(problem.is_none());
    assert_eq!(stored.window().zoom_percent, 120);
    assert_eq!(stored.options().output.buffer_frames, 512);
    assert_eq!(stored.window().keys.shortcuts(Command::Reverse).len(), 2);
    let theme = Theme::load(
        frozen.join("theme-1.toml").to_str().unwrap(),
        &crate::platform::desktop::storage::DiskStorage::default(),
    )
    .unwrap();
    assert_ne!(
        theme.colors,
        Theme::load("dark", &crate::platform::desktop::storage::DiskStorage::default()).unwrap().colors
    );
}

#[test]
fn a_theme_as_people_save_it_is_the_same_theme() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("моя тема.TOML"), include_str!("../../../themes/retro.toml"));
    fs::write(&path, format!("\u{FEFF}{}", text.replace('\n', "\r\n\r\n\t").replace(" = ", "\t=\t"))).unwrap();
    let mut rig = Rig::open(SONG);
    rig.session().take_file(&path);
    rig.settle();
    assert_eq!(
        crate::ui::theme::Colors::of(&rig.app().ctx),
        Theme::load("retro", &crate::platform::desktop::storage::DiskStorage::default()).unwrap().colors
    );
}

#[test]
fn every_example_opens_from_the_file_menu() {
    let mut rig = Rig::open(SONG);
    for command in CommandGroup::Examples.commands() {
        for part in ["File", "Examples", command.label()] {
            let place = rig.harness.get_all_by_label_contains(part).next().unwrap().rect().center();
            rig.drag_between(place, place, Default::default());
        }
        let title = rig.session().editor.project().title.to_lowercase();
        assert!(!title.is_empty() && command.label().to_lowercase().starts_with(&title), "{title}");
    }
}
