//! Which plays of sounds are heard: priorities, caps, cooldowns, and loops that wait for a voice.

use keyon_bank::{Rules, Sound};
use keyon_engine::{Handle, PlayId, PlayOptions, SoundRules, Source};
use keyon_tools::testing::{FULL_VOICE_PEAK, assert_near, listen};

use crate::builder::{beep, hum, load, open, sounds_bank};
use crate::game_music::SMOOTH_STEP;

#[test]
fn a_quiet_sound_of_high_priority_keeps_its_voice_against_a_loud_one() {
    let vital = Sound { rules: Rules { priority: 90.0, ..Rules::default() }, ..beep("vital", 440.0, 1.0) };
    let (mut handle, mut renderer) = open(&sounds_bank([vital, beep("noise", 300.0, 1.0)]));
    handle.set_voice_limit(1).unwrap();
    handle.play_sound_with("vital", PlayOptions::default().volume(0.1)).unwrap();
    handle.play_sound("noise").unwrap();
    assert_near(listen(&mut renderer, 0.2).part(0.1, 0.2).hz(), 440.0, 0.1);

    handle.set_sound_rules("noise", SoundRules::default().priority(100)).unwrap();
    handle.play_sound("noise").unwrap();
    assert_near(listen(&mut renderer, 0.2).part(0.1, 0.2).hz(), 300.0, 0.1);
}

#[test]
fn one_play_more_than_the_cap_stops_the_oldest_of_that_sound() {
    let capped = Sound { rules: Rules { instances: 2.0, ..Rules::default() }, ..beep("capped", 440.0, 1.0) };
    let (mut handle, mut renderer) = open(&sounds_bank([capped, beep("other", 440.0, 1.0)]));
    let plays = ["other", "capped", "capped", "capped"].map(|name| handle.play_sound(name).unwrap());

    assert_near(listen(&mut renderer, 0.2).at(0.1).level(), 3.0, 0.01);
    assert_eq!(plays.map(|play| handle.is_sound_playing(play)), [true, false, true, true]);
}

#[test]
fn a_sound_that_is_asked_for_in_every_frame_plays_once_in_each_cooldown_also_after_a_reload() {
    let bank = sounds_bank([beep("tick", 1000.0, 0.02)]);
    let (mut handle, mut renderer) = open(&bank);
    handle.set_sound_rules("tick", SoundRules::default().cooldown(0.25)).unwrap();
    handle.replace_bank(&load(&bank)).unwrap();

    let mut heard = listen(&mut renderer, 0.0);
    for _ in 0..20 {
        handle.play_sound("tick").unwrap();
        heard.append(listen(&mut renderer, 0.05));
    }
    let onsets: Vec<_> = heard.onsets().iter().map(|seconds| (100.0 * seconds).round()).collect();
    assert_eq!(onsets, [0.0, 25.0, 50.0, 75.0]);
    assert!(handle.is_silent());
}

#[test]
fn a_stolen_loop_comes_back_without_a_click_unless_it_was_released_meanwhile() {
    let (mut handle, mut renderer) = open(&sounds_bank([hum("hum", 220.0), beep("bang", 200.0, 0.3)]));
    handle.set_voice_limit(1).unwrap();
    let id = handle.play_sound_with("hum", PlayOptions::default().volume(0.5)).unwrap();
    let mut heard = listen(&mut renderer, 0.201);
    handle.play_sound("bang").unwrap();
    heard.append(listen(&mut renderer, 0.8));

    assert_near(heard.part(0.25, 0.45).hz(), 200.0, 0.1);
    assert_near(heard.part(0.6, 1.0).hz(), 220.0, 0.1);
    assert_near(heard.at(0.9).level(), 0.5, 0.01);
    assert!(heard.steepest_step() < SMOOTH_STEP);

    handle.play_sound("bang").unwrap();
    listen(&mut renderer, 0.1);
    handle.release_sound(id).unwrap();
    assert!(listen(&mut renderer, 1.0).end() < 0.25);
}

#[test]
fn of_more_placed_loops_than_voices_the_nearest_is_heard_as_the_listener_walks() {
    let (mut handle, mut renderer) = open(&sounds_bank([hum("torch", 220.0)]));
    handle.set_voice_limit(1).unwrap();
    handle.set_speaker_mode(true).unwrap();
    for number in 0..120 {
        let source = Source::new([10.0 * number as f32, 0.0, 1.0]);
        handle.play_sound_at("torch", source, PlayOptions::default().pitch(number as f32 / 10.0)).unwrap();
    }

    for number in [0_u8, 119, 40] {
        handle.set_listener([10.0 * f32::from(number), 0.0, 0.0].into()).unwrap();
        let heard = listen(&mut renderer, 0.4).part(0.2, 0.4);
        assert_near(heard.key(), 57.0 + f64::from(number) / 10.0, 0.01);
        assert!(heard.level() > 0.3);
    }
}

/// A loop in the model of the test below.
struct ModelLoop {
    id: PlayId,
    group: usize,
    /// Each loop has a frequency of its own, so that their powers add up.
    pitch: u8,
}

const GROUPS: [&str; 2] = ["a", "b"];

#[derive(Default)]
struct Model {
    loops: Vec<ModelLoop>,
    is_paused: [bool; 2],
    is_turned_down: [bool; 2],
}

impl Model {
    fn make_random_call(&mut self, handle: &mut Handle, random: &mut fastrand::Rng) {
        let group = random.usize(..GROUPS.len());
        let name = GROUPS[group];
        match random.u8(..7) {
            0 | 1 => {
                let Some(pitch) = (0..6).find(|&pitch| self.loops.iter().all(|other| other.pitch != pitch)) else {
                    return;
                };
                let id = handle.play_sound_with(name, PlayOptions::default().pitch(4.0 * f32::from(pitch))).unwrap();
                self.loops.push(ModelLoop { id, group, pitch });
            }
            2 if !self.loops.is_empty() => {
                let ended = self.loops.remove(random.usize(..self.loops.len()));
                handle.stop_sound(ended.id).unwrap();
            }
            3 => {
                self.loops.retain(|other| other.group != group);
                handle.stop_group(name).unwrap();
            }
            4 | 5 => {
                self.is_paused[group] = random.bool();
                if self.is_paused[group] { handle.pause_group(name) } else { handle.resume_group(name) }.unwrap();
            }
            _ => {
                self.is_turned_down[group] = random.bool();
                handle.set_group_volume(name, if self.is_turned_down[group] { 0.5 } else { 1.0 }, 0.0).unwrap();
            }
        }
    }

    fn power(&self) -> f64 {
        let heard = self.loops.iter().filter(|playing| !self.is_paused[playing.group]);
        heard.map(|playing| if self.is_turned_down[playing.group] { 0.25 } else { 1.0 }).sum()
    }
}

#[test]
fn in_any_order_of_calls_the_loops_are_as_loud_as_the_model_says() {
    let bank = sounds_bank(GROUPS.map(|name| Sound { group: name.to_owned(), ..hum(name, 1000.0) }));
    let full_power = f64::from(FULL_VOICE_PEAK).powi(2) / 2.0;

    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut handle, mut renderer) = open(&bank);
        let mut model = Model::default();
        for step in 0..40 {
            // The voices are all taken away for a moment, which every loop must outlast.
            let squeezes = random.u8(..5) == 0;
            handle.set_voice_limit(if squeezes { 1 } else { 64 }).unwrap();
            for _ in 0..random.usize(1..4) {
                model.make_random_call(&mut handle, &mut random);
            }
            listen(&mut renderer, random.f64() / 50.0);
            handle.set_voice_limit(64).unwrap();

            let power = listen(&mut renderer, 0.14).part(0.04, 0.14).rms().powi(2) / full_power;
            assert!((power - model.power()).abs() < 0.1, "seed {seed}, step {step}: {power} for {}", model.power());
        }
    }
}
