//! Unsaved work that comes back after a crash.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use egui_kittest::kittest::Queryable;
use keyon_formats::file_name;
use tempfile::TempDir;

use super::rig::PROJECT_FILE;
use super::{Rig, SONG};
use crate::platform::desktop::recovery::RecoveryFolder;
use crate::platform::desktop::waker::Waker;

impl Rig {
    /// Keeps this editor's recovery copy in `store`, and offers the copies that others have left there.
    fn recovering_in(mut self, store: &Path) -> Self {
        let recovery = RecoveryFolder::open(store.into(), Waker::default());
        self.session().platform.recovery = Box::new(recovery);
        self.session().offer_recovery();
        self.settle();
        self
    }

    /// Ends the editor with a panic, and returns its folder.
    fn crash(self) -> TempDir {
        let Self { harness, folder, .. } = self;
        let crash = AssertUnwindSafe(move || {
            let _dropped_while_unwinding = harness;
            panic!("a crash, on purpose");
        });
        assert!(panic::catch_unwind(crash).is_err());
        folder
    }
}

fn count_copies(store: &Path) -> usize {
    let paths = fs::read_dir(store).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| file_name::extension(path) == "keyon").count()
}

#[test]
fn after_a_panic_the_last_edit_is_offered_and_saves_to_its_file_with_its_comments() {
    let store = tempfile::tempdir().unwrap();
    let song = format!("# Mine\n{SONG}");
    let mut crashing = Rig::open(&song).recovering_in(store.path());
    crashing.keys("Alt+Up Alt+Up");

    let mut rig = Rig::start(crashing.crash(), None).recovering_in(store.path());
    rig.click("Later");
    assert!(rig.rows().starts_with("0 C-4"));

    rig.keys("Ctrl+P 'Recover Enter Enter");
    assert!(rig.rows().starts_with("0 D-4"));
    assert!(rig.has_unsaved_work());
    assert_eq!(rig.saved(), song);

    rig.keys("Ctrl+S");
    assert_eq!(rig.saved(), song.replace("0 C-4", "0 D-4"));

    drop(rig);
    assert_eq!(fs::read_dir(store.path()).unwrap().count(), 0);
}

#[test]
fn a_running_editor_keeps_its_copy_to_itself_and_discarded_work_is_not_offered() {
    let store = tempfile::tempdir().unwrap();
    let mut first = Rig::open(SONG).recovering_in(store.path());
    first.keys("Alt+Up");
    first.wait_until(|_| count_copies(store.path()) == 1);

    let mut second = Rig::open(SONG).recovering_in(store.path());
    assert!(second.app().dialog.is_none());
    second.keys("Alt+Down");
    second.wait_until(|_| count_copies(store.path()) == 2);

    first.keys("Ctrl+Q").click("Discard");
    drop(first);
    let mut third = Rig::start(second.crash(), None).recovering_in(store.path());
    assert_eq!(count_copies(store.path()), 1);

    third.keys("Enter");
    assert!(third.rows().starts_with("0 B-3"));
}

#[test]
fn recovered_work_does_not_overwrite_a_file_that_has_changed_since() {
    let store = tempfile::tempdir().unwrap();
    let mut crashing = Rig::open(SONG).recovering_in(store.path());
    crashing.keys("Alt+Up");
    let folder = crashing.crash();
    let theirs = SONG.replace("2 E-4", "2 F-4");
    fs::write(folder.path().join(PROJECT_FILE), &theirs).unwrap();

    let mut rig = Rig::start(folder, None).recovering_in(store.path());
    rig.keys("Enter Ctrl+S");

    assert!(rig.harness.query_by_label("Overwrite").is_some());
    assert_eq!(rig.saved(), theirs);
}
