//! FM, sync, the LFO, curved envelopes and samples, made with the pointer.

use eframe::egui::vec2;
use keyon_bank::{Envelope, LfoShape, LoopStyle, Voice};
use keyon_project::Name;
use keyon_tools::testing::tune;

use super::rig::Rig;

fn open(instrument: &str) -> Rig {
    Rig::open(&tune(instrument, "", "", "0 C-4 i"))
}

fn voice(rig: &Rig) -> &Voice<Name> {
    &rig.project().instruments[0].voice
}

#[test]
fn turning_to_fm_leaves_the_note_to_two_operators_and_a_brightness_knob() {
    let mut rig = open("wave = 'square'\nenvelope = { decay = 0.1, sustain = 0 }");
    rig.click("Choice of wave").click("fm");
    assert_eq!(voice(&rig).envelope, Envelope::default());

    rig.drag("Instrument brightness knob", vec2(0.0, -30.0));
    assert_eq!(voice(&rig).fm.brightness_db, 6.0);
}

#[test]
fn a_patch_is_built_from_its_boxes() {
    let mut rig = open("wave = 'fm'");
    rig.click("FM").click("Algorithm 0").click("Operator 4");
    rig.drag("Operator ratio knob", vec2(0.0, -33.0));
    rig.drag("Operator 1 decay corner", vec2(10.0, 8.0));

    let patch = voice(&rig).fm;
    assert_eq!(patch.algorithm.number(), 0);
    assert_eq!((patch.operators[3].level_db, patch.operators[3].ratio), (-6.0, 3.0));
    assert!(patch.operators[0].decay_seconds > 0.5 && patch.operators[0].sustain_db < -15.0);

    rig.keys("Ctrl+Z");
    assert_eq!(voice(&rig).fm.operators[0].sustain_db, -9.0);
}

#[test]
fn a_dropped_patch_joins_the_instruments() {
    let mut rig = open("wave = 'sine'");
    let path = rig.path("Glass Bell.TFI");
    std::fs::write(&path, include_bytes!("../../../tests/data/bell.tfi")).unwrap();
    rig.session().take_file(&path);

    assert_eq!(rig.editor().instrument_name().unwrap().as_str(), "Glass-Bell");
    assert_eq!(rig.project().songs.len(), 1);
}

#[test]
fn sync_and_the_lfo_have_their_controls() {
    let mut rig = open("wave = 'square'");
    rig.click("Wave").drag("Sync interval knob", vec2(0.0, -60.0));
    rig.click("Motion").click("Triangle LFO").click("LFO beats").click("1/2 beat");
    rig.drag("LFO duty knob", vec2(0.0, -49.0));

    let Voice { sync, lfo, .. } = voice(&rig);
    assert_eq!(
        (sync.interval_semitones, lfo.shape, lfo.beats, lfo.duty_percent),
        (12.0, LfoShape::Triangle, 0.5, 20.0)
    );
}

#[test]
fn a_segment_is_bent_by_its_middle_and_snaps_back_to_straight() {
    let mut rig = open("wave = 'sine'\nenvelope = { decay = 0.5, sustain = 0 }");
    rig.drag("Decay curve", vec2(0.0, 20.0));
    assert!(voice(&rig).envelope.decay_curve > 0.3);
    rig.drag("Decay curve", vec2(0.0, -19.0));
    assert_eq!(voice(&rig).envelope.decay_curve, 0.0);
}

#[test]
fn a_sample_is_looped_crossfaded_and_trimmed() {
    let mut rig = open("wave = 'sine'");
    let path = rig.path("tone.flac");
    std::fs::write(&path, include_bytes!("../../../tests/data/tone.flac")).unwrap();
    rig.session().take_file(&path);
    rig.settle();

    rig.click("Wave").fill("Loop start", "300").fill("Loop end", "900").fill("Crossfade", "50");
    rig.fill("Trim start", "100").fill("Trim end", "800").click("Trim");

    let sample = &rig.project().samples[0];
    assert_eq!((sample.frames.len(), sample.loop_frames.clone()), (700, Some(200..700)));
    assert_eq!(sample.loop_style, LoopStyle::Crossfade { frames: 50 });
}
