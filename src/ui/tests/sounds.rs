//! The Sounds workspace under the pointer and the piano.

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use keyon_bank::CurveTarget;
use keyon_project::{Curves, SoundLayer};
use keyon_tools::testing::{assert_near, sound_text};

use super::{Rig, SONG};

/// A point of a layer's pitch curve.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PitchPoint {
    seconds: f32,
    hz: f32,
}

const STARTS_AT_440_HZ: PitchPoint = PitchPoint { seconds: 0.0, hz: 440.0 };

/// Opens a project whose one sound, `s`, is half a second of a sine, with more keys for the sound and its layer.
fn open_sine(sound_keys: &str, layer_keys: &str) -> Rig {
    let layer = format!("wave = 'sine'; length = 0.5; {layer_keys}");
    Rig::open(&sound_text(sound_keys, &[&layer]))
}

fn layer(rig: &Rig) -> SoundLayer {
    rig.editor().layer().unwrap().clone()
}

fn pitch_points(rig: &Rig) -> Vec<PitchPoint> {
    let layer = layer(rig);
    let curve = layer.curve(CurveTarget::Pitch);
    curve.points.iter().map(|point| PitchPoint { seconds: point.seconds, hz: point.value }).collect()
}

fn sound_names(rig: &Rig) -> Vec<&str> {
    rig.project().sounds.keys().map(|name| name.as_str()).collect()
}

#[test]
fn a_point_is_added_dragged_typed_and_removed_and_each_change_is_heard() {
    let mut rig = open_sine("", "pitch = 440");
    assert_eq!(rig.listen(0.1).level(), 0.0);

    rig.click("Pitch plot");
    let added = pitch_points(&rig)[1];
    rig.drag("Pitch point 2", vec2(-60.0, -40.0));
    let dragged = pitch_points(&rig)[1];
    assert!(dragged.seconds < added.seconds, "{added:?} {dragged:?}");
    assert!(dragged.hz > 2.0 * added.hz, "{added:?} {dragged:?}");
    rig.keys("Ctrl+Z");
    assert_eq!(pitch_points(&rig)[1], added);

    rig.fill("Pitch value", "a5").fill("Pitch time", "100");
    assert_eq!(pitch_points(&rig), [STARTS_AT_440_HZ, PitchPoint { seconds: 0.1, hz: 880.0 }]);
    assert_near(rig.listen(0.4).part(0.2, 0.4).hz(), 880.0, 0.1);

    // With Shift, the whole curve moves.
    let handle = rig.place_of("Pitch point 2").center();
    let raised_handle = handle - vec2(0.0, 30.0);
    rig.drag_between(handle, raised_handle, Modifiers::SHIFT);
    let shifted = pitch_points(&rig);
    assert!(shifted[0].hz > 600.0, "{shifted:?}");
    assert_near(shifted[1].hz / shifted[0].hz, 2.0, 0.01);

    rig.right_click_at(raised_handle);
    assert_eq!(pitch_points(&rig), shifted[..1]);
}

#[test]
fn with_notes_on_a_point_snaps_to_one() {
    let mut rig = open_sine("", "pitch = 450");

    rig.click("Notes").drag("Pitch point 1", vec2(0.0, -23.0));

    let key = rig.listen(0.3).part(0.1, 0.3).key();
    assert!(key > 72.0, "{key}");
    assert_near(key, key.round(), 0.01);
}

#[test]
fn a_layer_is_moved_and_stretched_on_the_timeline() {
    let mut rig = open_sine("", "envelope = { release = 0.1 }");
    rig.drag("Layer 1 length", vec2(-200.0, 0.0));
    assert!(layer(&rig).timing.length_seconds < 0.35);

    rig.drag("Layer 1 release", vec2(50.0, 0.0));
    let within_layer = rig.place_of("Layer 1 length").center() - vec2(40.0, 0.0);
    rig.drag_between(within_layer, within_layer + vec2(80.0, 0.0), Modifiers::NONE);
    let moved = layer(&rig);
    assert!(moved.envelope.release_seconds > 0.12, "{moved:?}");
    assert!(moved.timing.start_seconds > 0.03, "{moved:?}");

    let last_onset_seconds = rig.listen(1.0).onsets().pop().unwrap();
    assert_near(last_onset_seconds, moved.timing.start_seconds.into(), 1e-3);
}

#[test]
fn the_piano_transposes_a_sound_over_the_song_and_writes_nothing() {
    let mut rig = Rig::open(&format!("{SONG}[[sounds.s.layers]]\nwave = 'sine'\npitch = 1000\ngain = 12"));

    rig.keys("Space Ctrl+2 F5 ~0.01 Q");

    assert_near(rig.listen(0.09).hz(), 2000.0, 15.0);
    assert!(rig.session().is_playing());
    assert!(!rig.has_unsaved_work());
}

#[test]
fn a_loop_sounds_until_its_key_comes_up_or_enter_comes_again() {
    let mut rig = open_sine("loop = [0, 0.2]", "");

    rig.press(Key::Z);
    assert!(rig.listen(1.0).at(0.99).level() > 0.9);
    rig.release(Key::Z);
    assert!(rig.listen(0.5).end() < 0.02);

    rig.keys("Enter");
    assert!(rig.listen(1.0).at(0.99).level() > 0.9);
    rig.keys("Space");
    assert!(rig.listen(0.5).end() < 0.02);
}

#[test]
fn a_generator_replaces_only_its_own_sound_on_trial_and_candidates_come_back() {
    let mut rig = open_sine("", "");
    rig.keys("Alt+1");
    let coin = rig.editor().sound().cloned();

    rig.keys("Alt+1 Alt+2 Ctrl+R");
    assert_eq!(sound_names(&rig), ["s", "coin", "laser"]);

    // An edit keeps the laser.
    rig.fill("Layer length", "300");
    rig.keys("Alt+2");
    assert_eq!(sound_names(&rig), ["s", "coin", "laser", "laser-2"]);

    rig.click("Candidate 5: coin");
    assert_eq!(rig.editor().sound().cloned(), coin);
    assert_eq!(sound_names(&rig), ["s", "coin", "laser", "laser-2", "coin-2"]);
}

#[test]
fn mutating_a_kept_sound_leaves_its_earlier_version_in_the_strip() {
    let mut rig = open_sine("", "pitch = 440");
    let original = layer(&rig);

    rig.click("Lock Pitch").keys("Ctrl+R Ctrl+R");
    assert_ne!(layer(&rig), original);
    assert_eq!(pitch_points(&rig), [STARTS_AT_440_HZ]);

    rig.click("Candidate 3: s");
    assert_eq!(layer(&rig), original);
    assert_eq!(sound_names(&rig), ["s"]);
}

#[test]
fn a_pasted_sfxr_sound_is_saved_with_no_empty_song() {
    let mut rig = open_sine("", "");
    rig.clipboard = r#"{"wave_type": 3, "p_vib_delay": null}"#.into();

    rig.keys("Ctrl+V Ctrl+S");

    assert_eq!(sound_names(&rig), ["s", "sfxr"]);
    let saved = rig.saved();
    assert!(saved.contains("[[sounds.sfxr.layers]]\nwave = \"noise\""), "{saved}");
    assert!(!saved.contains("songs"), "{saved}");
}

#[test]
fn a_sound_that_is_an_instrument_is_followed_through_rename_copy_and_delete() {
    let mut rig = open_sine("", "");
    rig.keys("Ctrl+P 'use_as_an Enter");
    rig.keys("F2 'kick Enter");
    rig.keys("Ctrl+1 Space Z Space");
    rig.keys("Ctrl+P 'copy_instrument Enter");
    assert_eq!(rig.rows(), "0 C-4 s");

    let mut other = Rig::open(SONG);
    other.clipboard = rig.clipboard.clone();
    other.keys("Ctrl+V Ctrl+V");
    assert_eq!(sound_names(&other), ["kick"]);

    rig.keys("Ctrl+2 Ctrl+Backspace Enter");
    assert_eq!(rig.rows(), "");
    assert!(rig.project().instruments.is_empty());
}

#[test]
fn the_export_dialog_writes_variants_of_every_sound() {
    let mut rig = open_sine("variation = { pitch = 100 }", "");

    rig.keys("Alt+7 Ctrl+E");
    rig.click("More options").click("Every sound").click("Varied").click("Export").finish_work();

    rig.assert_notice_has("9 files, blip-s-1.wav to blip-blip.wav");
    assert!(rig.path("blip-s-8.wav").exists());
}

#[test]
fn a_layer_is_muted_or_soloed_for_listening_only() {
    let mut rig = Rig::open(&sound_text(
        "",
        &["wave = 'sine'; pitch = 300; length = 1", "wave = 'sine'; pitch = 700; length = 1"],
    ));
    assert_near(rig.click("Mute Layer 1").listen(0.4).part(0.2, 0.4).hz(), 700.0, 1.0);
    assert_near(rig.click("Solo Layer 1").listen(0.4).part(0.2, 0.4).hz(), 300.0, 1.0);
    assert!(!rig.has_unsaved_work());
}

#[test]
fn a_stretched_sound_has_the_same_pitches_at_later_times() {
    let mut rig = open_sine("", "pitch = [[0, 440], [0.2, 440], [0.2, 880]]; envelope = { release = 0.1 }");
    let heard = rig.fill("Length of the whole sound", "1.2 s").listen(1.5);

    assert_near(heard.part(0.1, 0.38).hz(), 440.0, 0.5);
    assert_near(heard.part(0.42, 0.9).hz(), 880.0, 0.5);
    assert_near(heard.end(), 1.2, 0.01);
}

#[test]
fn zooming_spreads_the_points_and_hides_those_out_of_sight() {
    let mut rig = open_sine("", "pitch = [[0, 440], [0.1, 600], [0.45, 880]]");
    let distance = |rig: &Rig| rig.place_of("Pitch point 2").left() - rig.place_of("Pitch point 1").left();
    let before = distance(&rig);

    rig.click("Zoom into the sound");
    assert_near(distance(&rig) / before, 1.5, 0.02);
    assert!(rig.harness.query_by_label("Pitch point 3").is_none());
}
