//! The Sounds workspace under the pointer and the piano.

use eframe::egui::{Key, Modifiers, Vec2, vec2};
use keyon_bank::CurveTarget;

use super::{Rig, SONG};
use keyon_project::{Curves, SoundLayer};
use keyon_tools::testing::{assert_near, sound_text};

fn open(whole: &str, layer: &str) -> Rig {
    Rig::open(&sound_text(whole, &[&format!("wave = 'sine'; length = 0.5; {layer}")]))
}

fn layer(rig: &mut Rig) -> SoundLayer {
    rig.session().editor.layer().unwrap().clone()
}

fn points(rig: &mut Rig, target: CurveTarget) -> Vec<[f32; 2]> {
    layer(rig).curve(target).points.iter().map(|point| [point.seconds, point.value]).collect()
}

fn names(rig: &mut Rig) -> String {
    rig.session().editor.project().sounds.keys().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_point_is_added_dragged_typed_and_removed_and_each_change_is_heard() {
    let mut rig = open("", "pitch = 440");
    assert_eq!(rig.listen(0.1).level(), 0.0);
    let added = points(rig.click("Pitch plot"), CurveTarget::Pitch)[1];
    rig.drag("Pitch point 2", vec2(-60.0, -40.0));
    let dragged = points(&mut rig, CurveTarget::Pitch)[1];
    assert!(dragged[0] < added[0] && dragged[1] > 2.0 * added[1], "{added:?} {dragged:?}");
    assert_eq!(points(rig.keys("Ctrl+Z"), CurveTarget::Pitch)[1], added);

    rig.fill("Pitch value", "a5").fill("Pitch time", "100");
    assert_eq!(points(&mut rig, CurveTarget::Pitch), [[0.0, 440.0], [0.1, 880.0]]);
    assert_near(rig.listen(0.4).part(0.2, 0.4).hz(), 880.0, 0.1);

    let grip = rig.place_of("Pitch point 2").center();
    rig.drag_between(grip, grip - vec2(0.0, 30.0), Modifiers::SHIFT);
    let shifted = points(&mut rig, CurveTarget::Pitch);
    assert!(shifted[0][1] > 600.0 && (shifted[1][1] / shifted[0][1] - 2.0).abs() < 0.01, "{shifted:?}");
    let button = |pressed| eframe::egui::Event::PointerButton {
        pos: grip - vec2(0.0, 30.0),
        button: eframe::egui::PointerButton::Secondary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    [true, false].into_iter().for_each(|pressed| rig.send([button(pressed)]));
    assert_eq!(points(&mut rig, CurveTarget::Pitch), shifted[..1]);
}

#[test]
fn with_notes_on_a_point_snaps_to_one() {
    let mut rig = open("", "pitch = 450");
    rig.click("Notes").drag("Pitch point 1", vec2(0.0, -23.0));
    let key = rig.listen(0.3).part(0.1, 0.3).key();
    assert!(key > 72.0 && (key - key.round()).abs() < 0.01, "{key}");
}

#[test]
fn a_layer_is_moved_and_stretched_on_the_timeline() {
    let mut rig = open("", "envelope = { release = 0.1 }");
    rig.drag("Layer 1 length", vec2(-200.0, 0.0));
    let length = layer(&mut rig).timing.length_seconds;
    rig.drag("Layer 1 release", vec2(50.0, 0.0));
    let lane = rig.place_of("Layer 1 length").center() - vec2(40.0, 0.0);
    rig.drag_between(lane, lane + Vec2::X * 80.0, Modifiers::NONE);
    let moved = layer(&mut rig);
    assert!(length < 0.35 && moved.envelope.release_seconds > 0.12 && moved.timing.start_seconds > 0.03, "{moved:?}");
    assert_near(rig.listen(1.0).onsets().pop().unwrap(), moved.timing.start_seconds.into(), 1e-3);
}

#[test]
fn the_piano_transposes_a_sound_over_the_song_and_writes_nothing() {
    let mut rig = Rig::open(&format!("{SONG}[[sounds.s.layers]]\nwave = 'sine'\npitch = 1000\ngain = 12"));
    rig.keys("Space Ctrl+2 F5 ~0.01 Q");
    assert_near(rig.listen(0.09).hz(), 2000.0, 15.0);
    assert!(rig.session().is_playing() && !rig.session().has_unsaved_work());
}

#[test]
fn a_loop_sounds_until_its_key_comes_up_or_enter_comes_again() {
    let mut rig = open("loop = [0, 0.2]", "");
    rig.key(Key::Z, true, Modifiers::NONE);
    assert!(rig.listen(1.0).at(0.99).level() > 0.9);
    rig.key(Key::Z, false, Modifiers::NONE);
    assert!(rig.listen(0.5).end() < 0.02);
    assert!(rig.keys("Enter").listen(1.0).at(0.99).level() > 0.9);
    assert!(rig.keys("Space").listen(0.5).end() < 0.02);
}

#[test]
fn a_generator_replaces_only_a_sound_on_trial_and_candidates_come_back() {
    let mut rig = open("", "");
    let coin = rig.keys("Alt+1").session().editor.sound().cloned();
    assert_eq!(names(rig.keys("Alt+2 Ctrl+R")), "s laser");
    rig.fill("Layer length", "300");
    assert_eq!(names(rig.keys("Alt+6")), "s laser jump");
    assert_eq!(rig.click("Candidate 4: coin").session().editor.sound().cloned(), coin);
    assert_eq!(names(&mut rig), "s laser coin");
}

#[test]
fn mutating_a_kept_sound_leaves_its_earlier_version_in_the_strip() {
    let mut rig = open("", "pitch = 440");
    let original = layer(&mut rig);
    rig.click("Lock Pitch").keys("Ctrl+R Ctrl+R");
    assert!(layer(&mut rig) != original && points(&mut rig, CurveTarget::Pitch) == [[0.0, 440.0]]);
    assert_eq!((layer(rig.click("Candidate 3: s")), names(&mut rig)), (original, "s".into()));
}

#[test]
fn a_pasted_sfxr_sound_is_saved_with_no_empty_song() {
    let mut rig = open("", "");
    rig.clipboard = r#"{"wave_type": 3, "p_vib_delay": null}"#.into();
    assert_eq!(names(rig.keys("Ctrl+V Ctrl+S")), "s sfxr");
    let saved = std::fs::read_to_string(rig.folder.path().join("song.keyon")).unwrap();
    assert!(saved.contains("[[sounds.sfxr.layers]]\nwave = \"noise\"") && !saved.contains("songs"), "{saved}");
}

#[test]
fn a_sound_that_is_an_instrument_is_followed_through_rename_copy_and_delete() {
    let mut rig = open("", "");
    rig.keys("Ctrl+P 'use_as_an Enter F2 'kick Enter Ctrl+1 Space Z Space Ctrl+P 'copy_instrument Enter");
    let mut other = Rig::open(SONG);
    other.clipboard = rig.clipboard.clone();
    assert_eq!(names(other.keys("Ctrl+V Ctrl+V")), "kick");
    assert_eq!(rig.rows(), "0 C-4 s");
    rig.keys("Ctrl+2 Ctrl+Backspace Enter");
    assert_eq!((rig.rows(), rig.session().editor.project().instruments.len()), (String::new(), 0));
}

#[test]
fn the_export_dialog_writes_variants_of_every_sound() {
    let mut rig = open("variation = { pitch = 100 }", "");
    rig.keys("Alt+7 Ctrl+E").click("Every sound").click("Varied").click("Export").finish_work();
    assert!(rig.notice().contains("9 files, blip-s-1.wav to blip-blip.wav"), "{}", rig.notice());
    assert!(rig.folder.path().join("blip-s-8.wav").exists());
}
