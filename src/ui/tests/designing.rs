//! Matching a recording and exploring, under the pointer.

use std::path::Path;

use eframe::egui::{Modifiers, vec2};
use keyon_session::platform::jobs::{JobMaker, JobRunner};
use keyon_tools::testing::{assert_near, sound_text};

use super::Rig;

/// A tenth of a second at 440 Hz.
const TONE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/tone.flac");

fn open_sine() -> Rig {
    Rig::open(&sound_text("", &["wave = 'sine'; length = 0.3; pitch = 1000"]))
}

fn heard_hz(rig: &mut Rig) -> f64 {
    rig.listen(0.09).part(0.04, 0.09).hz()
}

#[test]
fn a_dropped_recording_is_heard_in_turn_with_the_sound_and_changes_nothing() {
    let mut rig = open_sine();
    rig.session().take_file(Path::new(TONE));
    assert_near(heard_hz(&mut rig), 440.0, 1.0);

    assert_near(heard_hz(rig.keys("F4")), 1000.0, 1.0);
    assert_near(heard_hz(rig.click("Hear the recording")), 440.0, 1.0);
    assert_near(heard_hz(rig.keys("~0.5 Enter")), 440.0, 1.0);
    assert!(!rig.has_unsaved_work());
}

/// Never starts a job, which so stays under way however fast the machine is.
#[derive(Default)]
struct Stalled(Vec<JobMaker>);

impl JobRunner for Stalled {
    fn start(&mut self, make_job: JobMaker) {
        self.0.push(make_job);
    }
}

#[test]
fn a_match_can_be_cancelled() {
    let mut rig = open_sine();
    rig.session().take_file(Path::new(TONE));
    rig.session().platform.jobs = Box::new(Stalled::default());
    rig.settle();
    rig.click("Match").click("Cancel the match");

    rig.assert_notice_has("cancelled");
    assert!(rig.session().jobs.matching.is_none() && !rig.has_unsaved_work());
}

#[test]
fn a_match_offers_candidates_that_replace_one_another() {
    let mut rig = open_sine();
    rig.session().take_file(Path::new(TONE));
    rig.settle();
    rig.click("Match").finish_work();
    assert_near(heard_hz(rig.keys("~0.5 Enter")), 440.0, 2.0);

    let nearest = rig.project().sounds[1].clone();
    rig.click("Candidate 2: tone");
    assert_eq!(rig.project().sounds.len(), 2);
    assert_ne!(rig.project().sounds[1], nearest);
}

#[test]
fn drags_on_the_pad_make_one_new_sound_and_leave_the_corners_alone() {
    let mut rig = open_sine();
    let original = rig.project().sounds[0].clone();
    let pad = rig.click("Explore").place_of("Morph pad");

    rig.drag_between(pad.left_bottom() + vec2(20.0, -20.0), pad.center(), Modifiers::NONE);
    let central = rig.project().sounds[1].clone();
    rig.drag_between(pad.center() + vec2(20.0, 0.0), pad.left_top() - vec2(5.0, 5.0), Modifiers::NONE);
    assert_eq!(rig.project().sounds.values().cloned().collect::<Vec<_>>(), [original.clone(), original]);

    rig.keys("Ctrl+Z");
    assert_eq!(rig.project().sounds[1], central);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.project().sounds.len(), 1);
}

#[test]
fn a_slider_changes_the_sound_and_brings_it_back_exactly() {
    let mut rig = open_sine();
    let original = rig.project().clone();
    let slider = rig.click("Explore").place_of("Higher");

    rig.drag_between(slider.center(), slider.right_center(), Modifiers::NONE);
    assert_near(heard_hz(rig.keys("~0.5 Enter")), 4000.0, 2.0);
    rig.drag_between(slider.right_center() - vec2(4.0, 0.0), slider.center(), Modifiers::NONE);
    assert_eq!(*rig.project(), original);
}

#[test]
fn variations_of_any_sound_are_exported_as_files_that_differ() {
    let mut rig = open_sine();
    rig.click("Explore").click("Export variations…").keys("Enter").finish_work();

    let mut files: Vec<_> =
        (1..=8).map(|number| std::fs::read(rig.path(&format!("s-{number}.wav"))).unwrap()).collect();
    files.dedup();
    assert_eq!(files.len(), 8);
}
