use keyon_bank::CurveTarget;

use super::preview::Rendering;
use super::*;
use crate::edit::library;
use keyon_project::{Curves, Name, Project, Sound};
use keyon_tools::testing as measure;

const SEEDS: u64 = 200;

/// The power of each bin from 20 Hz to 6 kHz.
fn powers(part: &measure::Sound) -> Vec<(f64, f64)> {
    part.spectrum().into_iter().filter(|(hz, _)| (20.0..6000.0).contains(hz)).collect()
}

/// Of the lowest strong peak, over 32 ms from a share of its length.
fn pitch_at(heard: &measure::Sound, seconds: f32, share: f64) -> f64 {
    let start = (f64::from(seconds) - 0.032) * share;
    let bins = powers(&heard.part(start, start + 0.032));
    let strongest = bins.iter().map(|bin| bin.1).fold(0.0, f64::max);
    bins.windows(2).find(|pair| pair[0].1 > 0.2 * strongest && pair[1].1 < pair[0].1).unwrap()[0].0
}

/// The highest autocorrelation at the period of any pitch from 200 Hz to 1 kHz, of the treble: 1 for a tone.
fn periodicity(part: &measure::Sound) -> f32 {
    let slopes: Vec<_> = part.0.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let overlap = |lag: usize| slopes.iter().zip(&slopes[lag..]).map(|(a, b)| a * b).sum::<f32>();
    (48..240).map(overlap).fold(0.0, f32::max) / overlap(0)
}

fn check_seeds(generator: SoundKind, fits_its_name: impl Fn(&Sound, &measure::Sound, f32) -> bool) {
    let (mut previewer, mut project, mut sounds) = (Previewer::default(), Project::default(), Vec::new());
    let (mut quietest, mut loudest, mut highest_peak) = (0.0_f32, f32::MIN, 0.0_f32);
    for seed in 0..SEEDS {
        let sound = generator.sound(seed, &project, &mut previewer);
        let heard = previewer.render(&sound, &project, sound.seconds() + 0.1);
        (quietest, loudest) = (quietest.min(heard.loudness_db()), loudest.max(heard.loudness_db()));
        highest_peak = highest_peak.max(heard.peak);
        assert!(fits_its_name(&sound, &measure::Sound(heard.mono), sound.seconds()), "seed {seed}: {sound:?}");
        assert!(!sounds.contains(&sound), "seed {seed} is nothing new");
        project.sounds.insert(Name::from_any("s"), sound.clone().into());
        assert_eq!(project.problems(), []);
        sounds.push(sound);
    }
    assert_eq!(generator.sound(7, &project, &mut Previewer::default()), sounds[7]);
    println!("{}: {quietest:.1} to {loudest:.1} dB, peak {:.1} dB", generator.name(), measure::db(highest_peak.into()));
    assert!(loudest < SoundKind::LOUDNESS_DB + 0.5 && quietest > SoundKind::LOUDNESS_DB - 3.0 && highest_peak < 0.7);
}

fn pitch_ratio(heard: &measure::Sound, seconds: f32) -> f64 {
    pitch_at(heard, seconds, 0.85) / pitch_at(heard, seconds, 0.0)
}

fn fall_db(heard: &measure::Sound, seconds: f32) -> f64 {
    let third = f64::from(seconds) / 3.0;
    measure::db(heard.part(0.0, third).rms() / heard.part(2.0 * third, 3.0 * third).rms())
}

#[test]
fn a_coin_is_high_and_steps_up() {
    check_seeds(SoundKind::Coin, |_, heard, seconds| {
        let first_hz = pitch_at(heard, seconds, 0.0);
        first_hz > 650.0 && pitch_at(heard, seconds, 0.5) > 1.15 * first_hz
    });
}

#[test]
fn a_laser_falls() {
    check_seeds(SoundKind::Laser, |_, heard, seconds| pitch_ratio(heard, seconds) < 0.6 && seconds < 0.4);
}

#[test]
fn an_explosion_is_noisy_and_decays() {
    let tone = measure::play(&measure::tune("wave = 'saw'", "", "", "0 A-4 i"), 0.06);
    assert!(periodicity(&tone) > 0.8);
    check_seeds(SoundKind::Explosion, |_, heard, seconds| {
        periodicity(&heard.part(0.0, 0.06)) < 0.4 && fall_db(heard, seconds) > 12.0 && seconds > 0.4
    });
}

#[test]
fn a_power_up_climbs() {
    check_seeds(SoundKind::PowerUp, |_, heard, seconds| pitch_ratio(heard, seconds) > 1.5 && seconds > 0.3);
}

#[test]
fn a_hit_is_short_and_loudest_at_once() {
    check_seeds(SoundKind::Hit, |_, heard, seconds| seconds < 0.25 && fall_db(heard, seconds) > 8.0);
}

#[test]
fn a_jump_rises() {
    check_seeds(SoundKind::Jump, |_, heard, seconds| pitch_ratio(heard, seconds) > 1.3 && seconds < 0.4);
}

#[test]
fn a_blip_is_a_brief_tone() {
    check_seeds(SoundKind::Blip, |_, heard, _| heard.end() < 0.13 && periodicity(&heard.part(0.002, 0.014)) > 0.5);
}

#[test]
fn a_footstep_is_short_dull_and_varies() {
    check_seeds(SoundKind::Footstep, |sound, heard, _| {
        let bins = heard.spectrum();
        let centre_hz =
            bins.iter().map(|(hz, power)| hz * power).sum::<f64>() / bins.iter().map(|bin| bin.1).sum::<f64>();
        heard.end() < 0.2 && centre_hz < 1500.0 && sound.variation.pitch_cents > 0.0
    });
}

#[test]
fn an_alarm_loops_and_keeps_changing() {
    check_seeds(SoundKind::Alarm, |sound, heard, _| {
        let period = sound.playback.loop_end_seconds;
        let pauses = heard.part(0.8 * f64::from(period), 0.9 * f64::from(period)).level() == 0.0;
        sound.playback.loops()
            && (pauses || (pitch_at(heard, period, 0.6) / pitch_at(heard, period, 0.0)).ln().abs() > 0.08)
    });
}

#[test]
fn a_random_sound_is_heard_from_its_start() {
    check_seeds(SoundKind::Random, |_, heard, seconds| heard.part(0.0, 0.02).level() > 0.05 && seconds < 1.2);
}

#[test]
fn a_mutation_is_valid_as_loud_and_keeps_what_is_locked() {
    let (pack, mut previewer) = (library::built_in(library::ARCADE_PACK), Previewer::default());
    let values = |sound: &Sound, target| -> Vec<_> {
        sound.layers.iter().flat_map(|layer| layer.curve(target).points).map(|point| point.value).collect()
    };
    let roles = |sound: &Sound| -> Vec<_> { sound.layers.iter().map(|it| sound.playback.role_of(it.timing)).collect() };
    for (seed, (name, original)) in (0..).zip(&pack.sounds) {
        let mut mutate = |locks| mutated(original, locks, seed, &pack, &mut previewer);
        let (free, in_tune) =
            (mutate(Locks::default()), mutate(Locks { pitch: true, filter: true, ..Locks::default() }));
        let in_time = mutate(Locks { timing: true, ..Locks::default() });
        let all = Locks { pitch: true, timing: true, wave: true, filter: true, volume: true, effects: true };
        assert_eq!(mutate(all), **original);
        assert_ne!(free, **original);
        [CurveTarget::Pitch, CurveTarget::Cutoff]
            .into_iter()
            .for_each(|it| assert_eq!(values(&in_tune, it), values(original, it)));
        assert_eq!((in_time.seconds(), roles(&free)), (original.seconds(), roles(original)), "{name}");
        let [before, after] = [&**original, &free].map(|it| previewer.render(it, &pack, it.seconds()));
        assert!((Rendering::loudness_db(&after) - before.loudness_db()).abs() < 1.5 && after.peak < 0.7, "{name}");
        let sounds = [(name.clone(), free.into())].into();
        assert_eq!(Project { sounds, ..Project::default() }.problems(), []);
    }
}
