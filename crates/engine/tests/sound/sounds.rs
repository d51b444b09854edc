//! Sound effects, measured as a game plays them.

use keyon_bank::encode;

use keyon_project::compile::compile;
use keyon_project::file::ProjectText;
use keyon_tools::testing::*;

const PACK: &str = include_str!("../../../../songs/arcade-pack.keyon");

fn sine(keys: &str) -> Sound {
    play_first_sound(&project(&sound_text("", &[&format!("wave = 'sine'; {keys}")])), 1.5)
}

fn around(sound: &Sound, seconds: f64) -> Sound {
    sound.part(seconds - 0.02, seconds + 0.02)
}

#[test]
fn layers_start_and_release_at_their_own_times() {
    let layers = [
        "wave = 'sine'; pitch = 2000",
        "wave = 'sine'; pitch = 'A-6'; start = 0.3; length = 0.2; envelope = { release = 0.2 }",
    ];
    let sound = play_first_sound(&project(&sound_text("gain = -6.02", &layers)), 1.0);
    assert_eq!(sound.onsets().len(), 2);
    assert_near(sound.onsets()[1], 0.3, 1e-4);
    assert_near(sound.part(0.0, 0.29).end(), 0.11, 1e-4);
    assert_near(sound.at(0.605).level(), 0.25, 0.01);
    assert_near(sound.end(), 0.7, 1e-4);
    assert_near(around(&sound, 0.4).hz(), 1760.0, 0.1);
}

#[test]
fn pitch_moves_evenly_in_octaves_and_volume_in_decibels() {
    let sound = sine("length = 1.4; pitch = [[0.2, 4000], [1, 1000]]; volume = [[0, 0], [1, -20]]");
    for (seconds, hz, level_db) in [(0.1, 4000.0, -2.0), (0.6, 2000.0, -12.0), (1.2, 1000.0, -20.0)] {
        assert_near(sound.at(seconds).hz(), hz, 2.0);
        assert_near(db(sound.at(seconds).level()), level_db, 0.2);
    }
}

#[test]
fn the_cutoff_and_the_duty_follow_their_curves() {
    let filtered = sine("length = 1; pitch = 2000; filter = { cutoff = [[0, 8000], [1, 500]] }");
    assert_near(db(filtered.at(0.5).level()), -3.0, 0.2);
    let square = play_first_sound(
        &project(&sound_text("", &["wave = 'square'; length = 1; pitch = 200; duty = [[0, 50], [1, 10]]"])),
        1.0,
    );
    assert_near(around(&square, 0.5).duty(), 0.3, 0.01);
}

#[test]
fn a_triangle_rises_for_its_duty() {
    let sound =
        play_first_sound(&project(&sound_text("", &["wave = 'triangle'; length = 1; pitch = 100; duty = 20"])), 1.0)
            .part(0.1, 0.9);
    assert_near(sound.0.windows(2).filter(|pair| pair[1] > pair[0]).count() as f64 / sound.0.len() as f64, 0.2, 0.01);
    assert_near(sound.level(), 1.0, 0.02);
}

#[test]
fn a_repeat_restarts_the_jumps_and_curves_that_end_within_it() {
    let jumps = "jumps = [{ at = 0.1, by = 12 }, { at = 0.05, by = -24, once = true }]";
    let sound = sine(&format!("length = 1; repeat = 0.2; pitch = 2000; volume = [[0, 0], [1, -20]]; {jumps}"));
    for (seconds, hz) in [(0.025, 2000.0), (0.075, 500.0), (0.15, 1000.0), (0.225, 500.0), (0.95, 1000.0)] {
        assert_near(around(&sound, seconds).hz(), hz, 1.0);
    }
    assert_near(db(sound.at(0.5).level()), -10.0, 0.2);
}

#[test]
fn punch_falls_away_after_the_attack() {
    let sound = sine("length = 1; pitch = 3000; envelope = { attack = 0.1 }; punch = { gain = 6.02, time = 0.4 }");
    for (seconds, level) in [(0.045, 0.5), (0.11, 2.0), (0.305, 1.5), (0.6, 1.0)] {
        assert_near(sound.at(seconds).level(), level, 0.03);
    }
}

#[test]
fn the_flanger_cancels_a_tone_when_its_delay_is_half_a_cycle() {
    let sound = sine("length = 1.4; pitch = 1000; flanger = { mix = 1, from = 0, to = -1, time = 1 }");
    assert!(sound.at(0.5).level() < 0.03);
    assert_near(sound.at(0.25).level(), 0.5f64.sqrt(), 0.03);
    assert_near(sound.at(1.2).level(), 1.0, 0.01);
}

#[test]
fn crush_leaves_few_levels_and_holds_each_value() {
    let levels: std::collections::BTreeSet<_> =
        sine("crush = { bits = 2 }").0.iter().map(|it| (it * 16.0) as i32).collect();
    assert_eq!(Vec::from_iter(levels), [-2, -1, 0, 1, 2]);
    let held = sine("length = 1.4; crush = { rate = 3000 }").part(0.1, 1.1);
    assert_near(held.0.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64, 3000.0, 2.0);
}

#[test]
fn the_low_cut_is_3_db_down_where_its_sweep_meets_the_tone() {
    assert_near(
        db(sine("length = 1.4; pitch = 2000; low_cut = { cutoff = 500, sweep = 2 }").at(1.0).level()),
        -3.0,
        0.1,
    );
}

#[test]
fn sends_reach_the_bus_of_the_sounds() {
    let text = sound_text("[sound_bus]\ndelay = 0.3\nfeedback = 0", &["wave = 'sine'; echo = 0.5"]);
    let echoed = play_first_sound(&project(&text), 1.0);
    assert_near(echoed.onsets()[1], 0.3, 1e-4);
    assert_near(echoed.at(0.35).level(), 0.5, 0.02);
    assert!(sine("reverb = 0.5").end() > 0.8);
}

#[test]
fn a_loop_holds_repeats_and_closes_its_layers() {
    let held = "wave = 'sine'; length = 0.5; pitch = [[0, 500], [0.1, 1000], [0.5, 4000]]";
    let (mut handle, mut renderer) = open_sounds(&project(&sound_text("loop = [0.1, 0.5]", &[held])));
    let id = handle.play_sound("s").unwrap();
    let sound = listen(&mut renderer, 2.0);
    [0.3, 0.7, 1.9].into_iter().for_each(|seconds| assert_near(sound.at(seconds).hz(), 2000.0, 3.0));
    assert!(!handle.is_silent());
    handle.release_sound(id).unwrap();
    assert_near(listen(&mut renderer, 0.5).end(), 0.01, 1e-3);
    assert!(handle.is_silent());

    let layers = ["wave = 'sine'; start = 0.2; length = 0.05", "wave = 'sine'; start = 0.6; pitch = 3000"];
    let (mut handle, mut renderer) = open_sounds(&project(&sound_text("loop = [0.1, 0.5]", &layers)));
    let id = handle.play_sound("s").unwrap();
    let onsets = listen(&mut renderer, 1.3).onsets();
    assert_eq!(onsets.iter().map(|it| (1e3 * it).round()).collect::<Vec<_>>(), [200.0, 600.0, 1000.0]);
    handle.release_sound(id).unwrap();
    let closing = listen(&mut renderer, 1.0);
    assert_eq!(closing.onsets().len(), 1);
    assert_near(around(&closing, 0.15).hz(), 3000.0, 1.0);
}

#[test]
fn a_layer_that_outlasts_its_pass_makes_way_without_a_click() {
    let sound = play_first_sound(
        &project(&sound_text("loop = [0, 0.2]", &["wave = 'sine'; pitch = 103; envelope = { release = 5 }"])),
        1.0,
    );
    assert!(sound.steepest_step() < 0.004 && sound.at(0.85).level() > 0.99);
}

#[test]
fn plays_vary_within_the_stated_range_and_the_first_does_not() {
    let text = sound_text("variation = { pitch = 200, volume = 3 }", &["wave = 'sine'; pitch = 1760"]);
    let (mut handle, mut renderer) = open_sounds(&project(&text));
    let plays: Vec<_> = (0..60)
        .map(|_| {
            handle.play_sound("s").unwrap();
            let sound = listen(&mut renderer, 0.15).part(0.01, 0.09);
            [(sound.key() - 93.0) / 2.0, db(sound.level()) / 3.0]
        })
        .collect();
    for kind in 0..2 {
        assert_near(plays[0][kind], 0.0, 0.01);
        let shares = || plays.iter().map(|play| play[kind]);
        assert_near(shares().fold(0.0, f64::max), 0.9, 0.101);
        assert_near(shares().fold(0.0, f64::min), -0.9, 0.101);
    }
}

#[test]
fn a_sound_in_the_grid_is_the_sound_and_other_keys_transpose_it() {
    let layers = ["wave = 'sine'; pitch = [[0, 900], [0.1, 700]]", "wave = 'noise'; start = 0.15; length = 0.02"];
    let text = tune("sound = 's'", "", "", "0 C-4 i, 4 C-5")
        + sound_text("gain = 3", &layers).trim_start_matches("format = 1");
    let (song, alone) = (play(&text, 1.0), play_first_sound(&project(&text), 0.5));
    assert_eq!(song.part(0.0, 0.5).0, alone.0);
    assert_near(song.at(0.55).hz(), 2.0 * alone.at(0.05).hz(), 2.0);
}

#[test]
fn sounds_add_to_the_song_and_do_not_depend_on_the_buffer() {
    let text = tune(SINE, "", "", "0 C-5 i") + PACK.split_once("\n\n").unwrap().1;
    let render = |with_song: bool, sounds: &[&str], buffer_frames: usize| {
        let (mut handle, mut renderer) = open_sounds(&project(&text));
        with_song.then(|| handle.play_song("main").unwrap());
        sounds.iter().for_each(|name| _ = handle.play_sound(name).unwrap());
        let mut samples = vec![0.0; 2 * 60_000];
        samples.chunks_mut(2 * buffer_frames).for_each(|buffer| renderer.render(buffer));
        samples
    };
    let sounds = ["engine", "rapid-fire", "missile", "gem"];
    let whole = render(true, &sounds, 4096);
    [1, 64, 1000].into_iter().for_each(|frames| assert!(render(true, &sounds, frames) == whole, "{frames}"));
    let parts = render(true, &[], 4096).into_iter().zip(render(false, &sounds, 4096));
    assert!(parts.zip(whole).all(|((song, sounds), whole)| (song + sounds - whole).abs() < 1e-6));
}

#[test]
fn the_pack_is_small_and_its_sounds_are_heard_unclipped() {
    let pack = project(PACK);
    assert!(pack.sounds.len() >= 24);
    let bytes = |sounds| encode(&compile(&pack, []).unwrap().with_sounds(&pack, sounds).bank).unwrap().len();
    let mut alone: Vec<_> = (0..pack.sounds.len()).map(|index| bytes(index..index + 1) - bytes(0..0)).collect();
    alone.sort();
    println!(
        "{} bytes; alone, median {} and most {}",
        bytes(0..alone.len()),
        alone[alone.len() / 2],
        alone[alone.len() - 1]
    );
    assert!(alone[alone.len() * 9 / 10] < 150);
    let (mut handle, mut renderer) = open_sounds(&pack);
    for name in pack.sounds.keys() {
        let id = handle.play_sound(name.as_str()).unwrap();
        let level = peak(&listen(&mut renderer, 1.0).0);
        if handle.is_sound_playing(id) {
            handle.release_sound(id).unwrap();
        }
        listen(&mut renderer, 4.0);
        assert!((0.05..0.7).contains(&level) && handle.is_silent(), "{name} peaks at {level}");
    }
}

#[test]
fn saving_keeps_every_key_of_a_sound_and_the_comments_of_its_layers() {
    assert_eq!(ProjectText::write(&project(PACK), None).unwrap().project, project(PACK));
    let text =
        sound_text("", &["# first; wave = 'sine'; pitch = 'A-4'", "# second; wave = 'saw'; phase = 0.5; pan = -1"]);
    let earlier = ProjectText::parse(&text).unwrap();
    let saved = |change: fn(&mut keyon_project::Sound)| {
        let mut project = earlier.project.clone();
        change(std::sync::Arc::make_mut(&mut project.sounds[0]));
        ProjectText::write(&project, Some(&earlier)).unwrap().text().to_owned()
    };
    assert_eq!(saved(|sound| sound.layers[1].placement.pan = 1.0), text.replace("pan = -1", "pan = 1"));
    assert_eq!(
        saved(|sound| _ = sound.layers.remove(0)),
        sound_text("", &["# second; wave = 'saw'; phase = 0.5; pan = -1"]).replace("\n\n", "\n")
    );
}

#[test]
fn a_mistake_in_a_sound_has_its_line_and_cause() {
    for (whole, layer, line, cause) in [
        ("", "wave = 'sine'; pitch = [[0.2, 100], [0.1, 200]]", 6, "order of time"),
        ("", "wave = 'sine'; pitch = [100, 200]", 6, "like [[0, 880]"),
        ("", "wave = 'sine'; pitch = []", 6, "1 to 64 points"),
        ("", "wave = 'sine'; pitch = 'H-4'", 6, "not a note"),
        ("", "wave = 'sine'; length = 0", 6, "length must be from 0.001"),
        ("", "wave = 'sine'; filter = { cutoff = [[0, 100], [1, nan]] }", 6, "cutoff must be"),
        ("", "wave = 'sinus'", 5, "no wave or sample `sinus`"),
        ("loop = [1, 0.5]", "wave = 'sine'", 3, "after its start"),
        ("[instruments.i]\nsound = 'z'", "wave = 'sine'", 4, "no sound `z`"),
        ("[instruments.i]\nsound = 's'\nwave = 'saw'", "wave = 'sine'", 4, "has only `gain`"),
    ] {
        let problem = ProjectText::parse(&sound_text(whole, &[layer])).unwrap_err().remove(0);
        assert!(problem.line == line && problem.cause.contains(cause), "{layer}: {problem}");
    }
}
