//! The Stage, and the exports for a game.

use std::fs;

use eframe::egui::{Modifiers, Vec2};
use keyon_tools::testing::{SINE, tune};

use super::*;

const INVADERS: &str = include_str!("../../../songs/invaders.keyon");

/// The power at the right ear over that at the left, once the last change has settled.
fn right_over_left(rig: &mut Rig) -> f32 {
    rig.listen(0.2);
    let frames = rig.frames(0.5);
    let left: f32 = frames.iter().map(|[left, _]| left.powi(2)).sum();
    let right: f32 = frames.iter().map(|[_, right]| right.powi(2)).sum();
    right / left
}

#[test]
fn the_stage_s_buttons_play_as_a_game_s_calls_do() {
    let mut rig = Rig::open(INVADERS);
    rig.keys("Ctrl+3").click("Sound shot");
    assert!(rig.listen(0.1).level() > 0.1);
    rig.listen(3.0);

    rig.click("Song invaders").click("Beat");
    assert!(rig.listen(0.3).level() > 0.1);

    rig.click("Section won").listen(0.5);
    rig.settle();
    assert!(rig.session().live.song_position().unwrap().beat > 32.0);

    rig.click("Pause").listen(0.2);
    assert_eq!(rig.listen(0.2).level(), 0.0);
}

#[test]
fn a_dragged_source_and_a_turned_head_are_heard_live() {
    let mut rig = Rig::open(INVADERS);
    rig.keys("Ctrl+3").click("Sound saucer");
    assert!((0.7..1.4).contains(&right_over_left(&mut rig)));

    let head = rig.place_of("Head").center();
    rig.drag_between(rig.place_of("Source A").center(), head - Vec2::new(60.0, 0.0), Modifiers::NONE);
    assert!(right_over_left(&mut rig) < 0.5);

    rig.fill("Head turn", "180°");
    assert!(right_over_left(&mut rig) > 2.0);

    let before = rig.place_of("Source A").center();
    rig.fill("Source orbit", "0.3");
    rig.harness.input_mut().time = Some(1e3);
    rig.settle();
    let after = rig.place_of("Source A").center();
    assert_ne!(after, before);
    assert!((after.distance(head) - before.distance(head)).abs() < 1.0, "{before} {after} {head}");
}

#[test]
fn export_all_keeps_its_choices_in_the_project() {
    let mut rig = Rig::open(&tune(SINE, "", "", "0 C-4 i"));
    rig.keys("Ctrl+Shift+E").click("Ogg Vorbis").click("Export").finish_work();

    let build = rig.session().editor.project().build.clone();
    assert_eq!(build.formats.len(), 2);
    let ogg = fs::read(rig.folder.path().join(&build.folder).join("songs/main.ogg")).unwrap();
    assert!(ogg.starts_with(b"OggS"));
}

#[test]
fn a_group_that_a_sound_names_is_paused_on_the_stage_and_the_limiter_is_saved() {
    let mut rig = Rig::open(&INVADERS.replace("[sounds.saucer]", "[sounds.saucer]\ngroup = 'sky'"));
    rig.keys("Ctrl+3").click("Game mix").click("Sound saucer").click("Group default");
    assert!(rig.listen(0.2).level() > 0.1);

    rig.click("Group sky").listen(0.1);
    assert_eq!(rig.listen(0.2).level(), 0.0);

    rig.click("Limiter").click("Group sky");
    assert!(rig.listen(0.2).level() > 0.1);
    assert!(rig.session().editor.project().game.has_limiter);
}

#[test]
fn the_stage_restores_a_saved_state_and_plays_a_sound_in_time() {
    let mut rig = Rig::open(INVADERS);
    rig.keys("Ctrl+3").click("Game mix").click("Song invaders").click("Beat").click("Section danger").listen(1.0);
    rig.settle();
    let saved = rig.session().live.song_position().unwrap();
    rig.click("Save its state").click("Stop the song").listen(3.0);

    rig.click("Restore");
    assert!(rig.listen(0.1).level() > 0.1);
    rig.settle();
    assert!((rig.session().live.song_position().unwrap().seconds - saved.seconds - 0.1).abs() < 0.01);

    rig.click("Pause").click("Sounds are stingers too").click("Sound saucer").listen(0.1);
    assert_eq!(rig.listen(0.3).level(), 0.0);
}
