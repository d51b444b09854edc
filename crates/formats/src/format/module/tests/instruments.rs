//! What the samples and instruments of modules become.

use keyon_bank::MacroTarget;
use keyon_tools::testing::{assert_near, key_of_hz};

use super::files::{ModuleFile, sine};
use super::{BASE_KEY, KINDS, Kind, in_row, project_of};
use crate::format::tracker::testing::{cells, heard};

fn base_note(kind: Kind) -> &'static str {
    if kind == Kind::It { "0 0 C-5 1" } else { "0 0 C-4 1" }
}

#[test]
fn a_single_cycle_becomes_a_drawn_wave_that_sounds_as_a_longer_sample_of_it_does() {
    for kind in KINDS {
        let cycle = ModuleFile::new(kind, base_note(kind));
        let drawn = project_of(&cycle);
        let sampled = project_of(&ModuleFile { frames: sine(320, 32), ..cycle.clone() });
        assert_eq!((&*drawn.waves[0], drawn.samples.len()), (cycle.frames.as_slice(), 0), "{kind:?}");
        assert_eq!((sampled.waves.len(), sampled.samples.len(), sampled.title.as_str()), (0, 1, "Test"));

        let [drawn, sampled] = [drawn, sampled].map(|project| heard(&project, 1.0).part(0.1, 0.9));
        let key = if kind == Kind::Mod { key_of_hz(8_287.0 / 32.0) } else { BASE_KEY };
        assert_near(drawn.key(), key, 0.01);
        assert_near(sampled.key(), key, 0.01);
        assert_near(drawn.rms() / sampled.rms(), 1.0, 0.01);
    }
}

#[test]
fn an_envelope_becomes_a_macro_that_sustains_and_releases() {
    for kind in [Kind::Xm, Kind::It] {
        let pattern = format!("{}, 4 0 off", base_note(kind));
        let envelope = vec![(0, 64), (6, 32), (18, 0)];
        let heard = heard(
            &project_of(&ModuleFile { envelope, sustain_point: Some(1), ..ModuleFile::new(kind, &pattern) }),
            1.0,
        );
        let full = heard.part(0.002, 0.018).level();
        assert_near(in_row(&heard, 3).level() / full, 0.5, 0.02);
        assert_near(heard.part(0.602, 0.618).level() / full, 0.25, 0.02);
        assert!(in_row(&heard, 6).level() < 0.001);
    }
}

#[test]
fn an_envelope_keeps_all_of_its_25_points() {
    let envelope = (0..25).map(|point| (point, if point % 2 == 0 { 64 } else { 0 })).collect();
    let project = project_of(&ModuleFile { envelope, ..ModuleFile::new(Kind::It, "0 0 C-5 1") });
    let steps = &project.instruments[0].voice.macro_for(MacroTarget::Volume).unwrap().steps;
    assert_eq!(steps[21..], [0.0, 15.0, 0.0, 15.0]);
}

#[test]
fn a_long_envelope_keeps_its_time_with_fewer_steps() {
    let project =
        project_of(&ModuleFile { envelope: vec![(0, 64), (999, 0)], ..ModuleFile::new(Kind::Xm, "0 0 C-4 1") });
    let volume = project.instruments[0].voice.macro_for(MacroTarget::Volume).unwrap();
    assert_eq!((volume.steps.len(), volume.rate_hz, volume.steps.last()), (250, 12.5, Some(&0.0)));
}

#[test]
fn in_an_xm_a_note_without_an_instrument_goes_on_in_the_envelope() {
    let file = ModuleFile { envelope: vec![(0, 64), (6, 16)], ..ModuleFile::new(Kind::Xm, "0 0 C-4 1, 2 0 C-5") };
    let heard = heard(&project_of(&file), 1.0);
    let leap = heard.part(0.243, 0.263);
    assert_near(leap.key(), BASE_KEY + 12.0, 0.1);
    assert_near(leap.level() / in_row(&heard, 1).level(), 1.0, 0.03);
}

#[test]
fn a_key_map_becomes_a_kit() {
    let project = project_of(&ModuleFile { split_note: 62, ..ModuleFile::new(Kind::It, "0 0 C-5 1, 2 0 D-5 1") });
    let zones = &project.kit(&"sine-01".parse().unwrap()).unwrap().zones;
    let zones: Vec<_> = zones.iter().map(|zone| format!("{} {}", zone.keys, zone.instrument)).collect();
    assert_eq!(zones, ["C-0..C#5 low-01s1", "D-5..B-8 high-01s2"]);
    assert_near(in_row(&heard(&project, 1.0), 2).key(), BASE_KEY + 14.0, 0.02);
}

#[test]
fn notes_that_ring_on_take_columns_and_give_them_back() {
    let with_action = |new_note_action, sustain_point| {
        let file = ModuleFile::new(Kind::It, "0 0 C-5 1, 1 0 E-5 1, 2 0 G-5 1, 8 0 C-6 1");
        let file = ModuleFile { new_note_action, sustain_point, envelope: vec![(0, 64), (15, 0)], ..file };
        cells(&project_of(&file).songs[0].channels[0], 0).replace(" sine-01", "").replace(" 7F", "")
    };
    assert_eq!(with_action(0, None), "0 C-5, 1 E-5, 2 G-5, 8 C-6");
    assert_eq!(with_action(1, None), "0 C-5, 1:2 E-5, 2:3 G-5, 8 C-6");
    assert_eq!(with_action(2, Some(0)), "0 C-5, 1 off, 1:2 E-5, 2:2 off, 2:3 G-5, 8 C-6, 8:3 off");
}
