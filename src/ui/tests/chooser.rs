//! Opening, saving and exporting where the system has a file chooser.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::{Role, pos2, vec2};
use egui_kittest::kittest::Queryable;
use keyon_session::platform::chooser::{Access, FileChooser};

use super::SONG;
use super::rig::Rig;

/// A chooser that stays open until the test answers it. Its clones share their dialogs.
#[derive(Clone, Default)]
struct TestChooser(Rc<RefCell<Vec<OpenChooser>>>);

struct OpenChooser {
    extensions: String,
    answer: Sender<PathBuf>,
}

impl FileChooser for TestChooser {
    fn is_available(&self, _: Access) -> bool {
        true
    }

    fn choose(&self, _: &Path, extensions: &[&str], _: Access) -> Receiver<PathBuf> {
        let (answer, receiver) = mpsc::channel();
        self.0.borrow_mut().push(OpenChooser { extensions: extensions.join(" "), answer });
        receiver
    }
}

impl TestChooser {
    fn pick(&self, rig: &mut Rig, file: &str) {
        self.0.borrow_mut().pop().expect("a chooser is open").answer.send(rig.path(file)).unwrap();
        rig.settle();
    }
}

fn rig_with_chooser() -> (Rig, TestChooser) {
    let mut rig = Rig::open(SONG);
    let chooser = TestChooser::default();
    rig.session().platform.chooser = Box::new(chooser.clone());
    (rig, chooser)
}

#[test]
fn save_as_opens_the_chooser_at_once_and_the_song_plays_on() {
    let (mut rig, chooser) = rig_with_chooser();
    rig.keys("F5 Ctrl+Shift+S");
    assert!(rig.harness.query_by_label("Path").is_none());
    assert!(rig.listen(0.2).level() > 0.1);

    rig.click_at(pos2(5.0, 400.0));
    chooser.pick(&mut rig, "copy");
    assert_eq!(rig.read("copy.keyon"), SONG);
    assert!(rig.app().dialog.is_none());
}

#[test]
fn a_cancelled_chooser_changes_nothing_and_a_bad_file_can_be_chosen_anew() {
    let (mut rig, chooser) = rig_with_chooser();
    rig.keys("Ctrl+O");
    chooser.0.borrow_mut().clear();
    rig.settle();
    assert!(rig.app().dialog.is_none());

    fs::write(rig.path("bad.keyon"), "format = 1\nwhat = 2").unwrap();
    fs::write(rig.path("good.keyon"), SONG.replace("2 E-4", "2 F-4")).unwrap();
    rig.keys("Ctrl+O");
    chooser.pick(&mut rig, "bad.keyon");
    rig.assert_shows("bad.keyon:2");

    rig.click("Choose another…");
    chooser.pick(&mut rig, "good.keyon");
    assert!(rig.rows().contains("2 F-4"));
}

#[test]
fn a_file_that_the_chooser_has_not_asked_about_is_not_replaced_unasked() {
    let (mut rig, chooser) = rig_with_chooser();
    fs::write(rig.path("other.keyon"), "precious").unwrap();
    rig.keys("Ctrl+Shift+S");
    chooser.pick(&mut rig, "other");
    assert_eq!(rig.read("other.keyon"), "precious");

    rig.click("Replace");
    assert_eq!(rig.read("other.keyon"), SONG);
}

#[test]
fn an_export_goes_where_the_chooser_says_in_the_format_and_quality_that_were_set() {
    let (mut rig, chooser) = rig_with_chooser();
    let mut export = |name: &str, place: f32| {
        rig.keys("Ctrl+E").click("Ogg");
        let slider = rig.harness.get_by_role_and_label(Role::Slider, "Quality to export").rect();
        rig.click_at(slider.lerp_inside(vec2(place, 0.5)));
        rig.click("Export…");
        assert_eq!(chooser.0.borrow()[0].extensions, "ogg");

        chooser.pick(&mut rig, name);
        rig.finish_work();
        fs::read(rig.path(&format!("{name}.ogg"))).unwrap().len()
    };

    assert!(2 * export("small", 0.02) < export("large", 0.98));
}
