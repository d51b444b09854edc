//! A project whose file is changed or deleted by another program.

use std::fs;

use keyon_session::platform::storage::Storage;

use super::rig::PROJECT_FILE;
use super::{Rig, SONG};
use crate::platform::desktop::storage::DiskStorage;

impl Rig {
    /// Replaces the project's file in one step, and waits until the editor has noticed.
    fn write_from_outside(&mut self, text: &str) {
        self.session().editor.notice = None;
        DiskStorage::default().write(&self.path(PROJECT_FILE), text.as_bytes()).unwrap();
        self.wait_until(|rig| rig.notice().contains("changed on disk"));
    }
}

#[test]
fn a_change_on_disk_is_loaded_as_an_undo_step_if_nothing_is_unsaved() {
    let mut rig = Rig::open(SONG);

    rig.write_from_outside(&SONG.replace("2 E-4", "2 F#4"));
    assert!(rig.rows().contains("2 F#4"));
    assert!(!rig.has_unsaved_work());

    rig.keys("Ctrl+Z");
    assert!(rig.rows().contains("2 E-4"));
    assert!(rig.has_unsaved_work());
}

#[test]
fn a_change_on_both_sides_is_asked_about_and_each_answer_is_kept() {
    let theirs = SONG.replace("2 E-4", "2 F-4");
    let mut rig = Rig::open(SONG);

    rig.keys("Alt+Up").write_from_outside(&theirs);
    rig.keys("Ctrl+S").click("Reload");
    assert!(rig.rows().starts_with("0 C-4 lead 20, 2 F-4"));

    rig.keys("Ctrl+Z").write_from_outside("<<<<<<< HEAD");
    rig.keys("Ctrl+S").click("Overwrite");
    assert_eq!(rig.saved(), SONG.replace("0 C-4", "0 C#4"));

    // The answer that Enter gives keeps both versions.
    rig.keys("Alt+Up").write_from_outside(&theirs);
    rig.keys("Ctrl+S Enter Enter");
    assert_eq!(rig.saved(), theirs);
    assert!(rig.read("song-mine.keyon").contains("0 D-4 lead"));
}

#[test]
fn a_project_whose_file_has_gone_counts_as_unsaved() {
    let mut rig = Rig::open(SONG);

    fs::remove_file(rig.path(PROJECT_FILE)).unwrap();
    rig.wait_until(Rig::has_unsaved_work);

    rig.keys("Ctrl+S");
    assert_eq!(rig.saved(), SONG);
}
