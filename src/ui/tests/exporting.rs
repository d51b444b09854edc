//! The progress bar of an export, its Cancel button, and Play the seam.

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use keyon_session::platform::jobs::{JobMaker, JobRunner};
use keyon_tools::testing::{SINE, assert_near, tune};

use super::*;

type StartedJob = Box<dyn keyon_formats::Job<Output = ()>>;

/// Runs jobs only when the test steps them. Its clones share their jobs.
#[derive(Clone, Default)]
struct SteppedRunner(Rc<RefCell<Vec<StartedJob>>>);

impl JobRunner for SteppedRunner {
    fn start(&mut self, make_job: JobMaker) {
        self.0.borrow_mut().push(make_job());
    }
}

impl SteppedRunner {
    fn step(&self, rig: &mut Rig) {
        self.0.borrow_mut().retain_mut(|job| job.step().is_continue());
        rig.send([]);
    }
}

fn shown_percent(rig: &Rig) -> Option<f64> {
    rig.harness.query_by_role(Role::ProgressIndicator)?.accesskit_node().numeric_value()
}

#[test]
fn the_bar_follows_an_export_and_cancel_leaves_no_file() {
    let mut rig = Rig::open(&tune(SINE, "", "", "0 C-4 i"));
    let runner = SteppedRunner::default();
    rig.session().platform.jobs = Box::new(runner.clone());
    rig.keys("Ctrl+E Enter");
    assert_eq!(shown_percent(&rig), Some(0.0));

    while shown_percent(&rig).expect("the export is still under way") < 40.0 {
        runner.step(&mut rig);
    }
    rig.click("Cancel the export");
    runner.step(&mut rig);
    rig.settle();

    rig.assert_notice_has("cancelled");
    assert_eq!(shown_percent(&rig), None);
    assert!(!rig.path("song.wav").exists());
}

#[test]
fn play_the_seam_plays_the_loops_end_and_then_its_start() {
    let mut rig = Rig::open(&tune(SINE, "loop = 0\nrows = 40", "", "0 C-4 i, 16 E-4, 24 G-4, 38 cut"));
    rig.keys("Ctrl+E").click("More options").click("Play the seam");
    rig.wait_until(|rig| rig.harness.state().session.live.is_sounding());

    let heard = rig.listen(4.2);
    assert_near(heard.part(0.5, 1.5).key(), 67.0, 0.01);
    assert_near(heard.part(2.2, 3.5).key(), 60.0, 0.01);
    assert_eq!(heard.part(4.1, 4.2).level(), 0.0);
}
