//! Listens to what the generators and mutations make.

use std::sync::Arc;

use keyon_bank::{CurveTarget, LoopRole};
use keyon_project::presets::built_in;
use keyon_project::{Curves, Name, Project, Sound};
use keyon_tools::testing as measure;

use super::kind::SoundKind;
use super::mutate::{Locks, mutated};
use super::preview::Previewer;

const SEEDS: u64 = 200;
const HIGHEST_PEAK: f32 = 0.7;
const ARCADE_PACK: &str = include_str!("../../../songs/arcade-pack.keyon");

/// A generated sound and its rendering.
struct RenderedSound<'a> {
    sound: &'a Sound,
    audio: measure::Signal,
    seconds: f32,
}

impl RenderedSound<'_> {
    /// Returns the pitch at a share of the sound's length.
    fn pitch_hz_at(&self, share: f64) -> f64 {
        pitch_hz_at(&self.audio, self.seconds, share)
    }

    /// Returns the pitch near the end as a multiple of the pitch at the start.
    fn pitch_ratio(&self) -> f64 {
        self.pitch_hz_at(0.85) / self.pitch_hz_at(0.0)
    }

    /// Returns how much quieter the last third is than the first.
    fn fall_db(&self) -> f64 {
        let third = f64::from(self.seconds) / 3.0;
        let first = self.audio.part(0.0, third);
        let last = self.audio.part(2.0 * third, 3.0 * third);
        measure::db(first.rms() / last.rms())
    }
}

/// Returns the frequency of the lowest strong peak, in a window that starts at a `share` of `seconds`.
fn pitch_hz_at(audio: &measure::Signal, seconds: f32, share: f64) -> f64 {
    const WINDOW_SECONDS: f64 = 0.032;
    let start = (f64::from(seconds) - WINDOW_SECONDS) * share;
    let spectrum = audio.part(start, start + WINDOW_SECONDS).bins();
    let (frequencies, powers): (Vec<f64>, Vec<f64>) =
        spectrum.into_iter().filter(|bin| (20.0..6000.0).contains(&bin.hz)).map(|bin| (bin.hz, bin.power)).unzip();

    let strongest = powers.iter().copied().fold(0.0, f64::max);
    let peak = powers.windows(2).position(|pair| pair[0] > 0.2 * strongest && pair[1] < pair[0]);
    frequencies[peak.unwrap()]
}

/// Returns the treble's highest autocorrelation at the period of any pitch from 200 Hz to 1 kHz. A tone gives 1.
fn periodicity(audio: &measure::Signal) -> f32 {
    let slopes: Vec<_> = audio.0.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let correlation = |lag: usize| slopes.iter().zip(&slopes[lag..]).map(|(early, late)| early * late).sum::<f32>();

    let rate_hz = Previewer::RATE_HZ as usize;
    let periods = rate_hz / 1000..rate_hz / 200;
    periods.map(correlation).fold(0.0, f32::max) / correlation(0)
}

fn assert_valid(sound: &Sound) {
    let mut project = Project::default();
    project.sounds.insert(Name::from_any("s"), Arc::new(sound.clone()));
    assert_eq!(project.validate(), Ok(()));
}

/// Checks that every seed gives a new, valid sound of the usual loudness that `fits_its_name`, and the same each time.
fn check_seeds(kind: SoundKind, fits_its_name: impl Fn(&RenderedSound) -> bool) {
    let project = Project::default();
    let mut previewer = Previewer::default();
    let mut sounds = Vec::new();

    for seed in 0..SEEDS {
        let sound = kind.sound(seed, &project, &mut previewer);
        assert_valid(&sound);
        assert!(!sounds.contains(&sound), "seed {seed} is nothing new");

        let rendering = previewer.render(&sound, &project, sound.seconds() + 0.1);
        let excess_db = rendering.loudness_db() - SoundKind::LOUDNESS_DB;
        assert!(excess_db > -3.0 && excess_db < 0.5, "seed {seed} is off by {excess_db} dB");
        assert!(rendering.peak < HIGHEST_PEAK, "seed {seed} peaks at {}", rendering.peak);

        let heard = RenderedSound { sound: &sound, audio: measure::Signal(rendering.mono), seconds: sound.seconds() };
        assert!(fits_its_name(&heard), "seed {seed}: {sound:?}");
        sounds.push(sound);
    }
    assert_eq!(kind.sound(7, &project, &mut Previewer::default()), sounds[7]);
}

#[test]
fn a_coin_is_high_and_steps_up() {
    check_seeds(SoundKind::Coin, |heard| {
        let first_hz = heard.pitch_hz_at(0.0);
        first_hz > 650.0 && heard.pitch_hz_at(0.5) > 1.15 * first_hz
    });
}

#[test]
fn a_laser_falls() {
    check_seeds(SoundKind::Laser, |heard| heard.pitch_ratio() < 0.6 && heard.seconds < 0.4);
}

#[test]
fn an_explosion_is_noisy_and_decays() {
    let tone = measure::play(&measure::tune("wave = 'saw'", "", "", "0 A-4 i"), 0.06);
    assert!(periodicity(&tone) > 0.8);

    check_seeds(SoundKind::Explosion, |heard| {
        periodicity(&heard.audio.part(0.0, 0.06)) < 0.4 && heard.fall_db() > 12.0 && heard.seconds > 0.4
    });
}

#[test]
fn a_power_up_climbs() {
    check_seeds(SoundKind::PowerUp, |heard| heard.pitch_ratio() > 1.5 && heard.seconds > 0.3);
}

#[test]
fn a_hit_is_short_and_loudest_at_once() {
    check_seeds(SoundKind::Hit, |heard| heard.seconds < 0.25 && heard.fall_db() > 8.0);
}

#[test]
fn a_jump_rises() {
    check_seeds(SoundKind::Jump, |heard| heard.pitch_ratio() > 1.3 && heard.seconds < 0.4);
}

#[test]
fn a_blip_is_a_brief_tone() {
    check_seeds(SoundKind::Blip, |heard| {
        heard.audio.end() < 0.13 && periodicity(&heard.audio.part(0.002, 0.014)) > 0.5
    });
}

#[test]
fn a_footstep_is_short_dull_and_varies() {
    check_seeds(SoundKind::Footstep, |heard| {
        let spectrum = heard.audio.bins();
        let total_power: f64 = spectrum.iter().map(|bin| bin.power).sum();
        let centroid_hz = spectrum.iter().map(|bin| bin.hz * bin.power).sum::<f64>() / total_power;
        heard.audio.end() < 0.2 && centroid_hz < 1500.0 && heard.sound.variation.pitch_cents > 0.0
    });
}

#[test]
fn an_alarm_loops_and_keeps_changing() {
    check_seeds(SoundKind::Alarm, |heard| {
        let period = heard.sound.playback.loop_end_seconds;
        let pauses = heard.audio.part(0.8 * f64::from(period), 0.9 * f64::from(period)).level() == 0.0;
        let changes_pitch = || {
            let ratio = pitch_hz_at(&heard.audio, period, 0.6) / pitch_hz_at(&heard.audio, period, 0.0);
            ratio.ln().abs() > 0.08
        };
        heard.sound.playback.loops() && (pauses || changes_pitch())
    });
}

#[test]
fn a_random_sound_is_heard_from_its_start() {
    check_seeds(SoundKind::Random, |heard| heard.audio.part(0.0, 0.02).level() > 0.05 && heard.seconds < 1.2);
}

/// Mutates each sound of the arcade pack with a seed of its own, and hands `check` its name, original and mutation.
fn check_mutations(locks: Locks, mut check: impl FnMut(&Name, &Sound, &Sound)) {
    let pack = built_in(ARCADE_PACK);
    let mut previewer = Previewer::default();
    for (seed, (name, original)) in (0..).zip(&pack.sounds) {
        check(name, original, &mutated(original, locks, seed, &pack, &mut previewer));
    }
}

fn loop_roles(sound: &Sound) -> Vec<LoopRole> {
    sound.layers.iter().map(|layer| sound.playback.role_of(layer.timing)).collect()
}

fn curve_values(sound: &Sound, target: CurveTarget) -> Vec<f32> {
    let points = sound.layers.iter().flat_map(|layer| layer.curve(target).points);
    points.map(|point| point.value).collect()
}

#[test]
fn a_mutation_is_new_valid_and_as_loud() {
    let pack = built_in(ARCADE_PACK);
    let mut previewer = Previewer::default();
    check_mutations(Locks::default(), |name, original, mutation| {
        assert_ne!(mutation, original);
        assert_valid(mutation);
        assert_eq!(loop_roles(mutation), loop_roles(original), "{name}");

        let before = previewer.render(original, &pack, original.seconds());
        let after = previewer.render(mutation, &pack, mutation.seconds());
        assert!((after.loudness_db() - before.loudness_db()).abs() < 1.5, "{name}");
        assert!(after.peak < HIGHEST_PEAK, "{name}");
    });
}

#[test]
fn a_mutation_keeps_what_is_locked() {
    check_mutations(Locks { pitch: true, filter: true, ..Locks::default() }, |name, original, mutation| {
        for target in [CurveTarget::Pitch, CurveTarget::Cutoff] {
            assert_eq!(curve_values(mutation, target), curve_values(original, target), "{name}");
        }
    });
    check_mutations(Locks { timing: true, ..Locks::default() }, |name, original, mutation| {
        assert_eq!(mutation.seconds(), original.seconds(), "{name}");
    });

    let all = Locks { pitch: true, timing: true, wave: true, filter: true, volume: true, effects: true };
    check_mutations(all, |_, original, mutation| assert_eq!(mutation, original));
}
