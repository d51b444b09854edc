//! Takes out of a matched sound all that it can do without, and rounds the rest as a hand would set it.

use keyon_bank::{Curve, CurveTarget, Filter, Flanger, Fm, GAIN, LowCut, Parameters, Vibrato};
use keyon_project::{Curves, Name, Sound, SoundLayer, rounded_to_places};

use super::judge::Attempt;
use super::knobs::targets_of;
use super::search::Search;
use crate::random::{four_digits, three_digits};

/// How much further from the clip each removal may take the sound, and all of them together.
const SLACK_OF_ONE: f32 = 0.08;
const SLACK_OF_ALL: f32 = 0.3;

const SIMPLIFICATIONS: [fn(&mut SoundLayer); 11] = [
    purify,
    |layer| {
        layer.filter = None;
        layer.curves[CurveTarget::Cutoff as usize] = None;
    },
    |layer| layer.filter = layer.filter.map(|filter| Filter { resonance: 0.0, ..filter }),
    |layer| layer.low_cut = LowCut::default(),
    |layer| layer.flanger = Flanger::default(),
    |layer| layer.vibrato = Vibrato::default(),
    |layer| layer.timing.repeat_seconds = 0.0,
    |layer| layer.timing.phase = 0.0,
    |layer| layer.envelope.attack_seconds = 0.0,
    |layer| layer.fm.feedback = 0.0,
    straighten_triangle,
];

pub async fn tidy(search: &mut Search<'_>, best: &mut Attempt) {
    let worst_distance = best.distance + SLACK_OF_ALL;
    for index in 0..best.sound.layers.len() {
        for simplify in SIMPLIFICATIONS {
            keep_if_as_good(search, best, worst_distance, index, simplify).await;
        }
        for target in targets_of(&best.sound.layers[index]) {
            for point in (0..best.sound.layers[index].curve(target).points.len()).rev() {
                keep_if_as_good(search, best, worst_distance, index, |layer| remove_point(layer, target, point)).await;
            }
        }
    }
    round(&mut best.sound);
}

async fn keep_if_as_good(
    search: &mut Search<'_>,
    best: &mut Attempt,
    worst_distance: f32,
    layer: usize,
    change: impl FnOnce(&mut SoundLayer),
) {
    let mut sound = best.sound.clone();
    change(&mut sound.layers[layer]);
    if sound != best.sound {
        let attempt = search.attempt(sound).await;
        if attempt.distance <= worst_distance.min(best.distance + SLACK_OF_ONE) {
            *best = attempt;
        }
    }
}

/// Any wave can be filtered, and any FM turned down, until it is only a sine.
fn purify(layer: &mut SoundLayer) {
    layer.generators[0] = Name::from_any("sine");
    layer.fm = Fm::default();
    layer.curves[CurveTarget::Brightness as usize] = None;
}

/// A triangle that leans far is a saw, which is easier to recognise.
fn straighten_triangle(layer: &mut SoundLayer) {
    if layer.generators[0].as_str() == "triangle" {
        layer.generators[0] = Name::from_any("saw");
    }
}

fn remove_point(layer: &mut SoundLayer, target: CurveTarget, index: usize) {
    let mut curve = layer.curve(target);
    if curve.points.len() > 1 {
        curve.points.remove(index);
        layer.set_curve(target, curve);
    }
}

fn round(sound: &mut Sound) {
    let gains_db: Vec<f32> = sound.layers.iter_mut().map(take_gain_db).collect();
    let loudest_db = gains_db.iter().copied().fold(f32::MIN, f32::max);

    for (layer, gain_db) in sound.layers.iter_mut().zip(gains_db) {
        layer.tone.gain_db = GAIN.clamp(tenths(gain_db - loudest_db));
        if !targets_of(layer).contains(&CurveTarget::Duty) {
            layer.set_curve(CurveTarget::Duty, Curve::level(CurveTarget::Duty.field().default));
        }
        for target in targets_of(layer) {
            let mut curve = layer.curve(target);
            for point in &mut curve.points {
                point.seconds = four_digits(point.seconds);
                point.value = if target.is_frequency() { four_digits(point.value) } else { tenths(point.value) };
            }
            layer.set_curve(target, curve);
        }

        for jump in &mut layer.jumps {
            jump.seconds = three_digits(jump.seconds);
            jump.semitones = tenths(jump.semitones);
        }
        round_group(&mut layer.timing, four_digits);
        round_group(&mut layer.vibrato, four_digits);
        round_group(&mut layer.fm.operators[0], four_digits);
        round_group(&mut layer.envelope, three_digits);
        round_group(&mut layer.low_cut, three_digits);
        round_group(&mut layer.flanger, three_digits);
        round_group(&mut layer.fm, three_digits);
        if let Some(filter) = &mut layer.filter {
            filter.resonance = three_digits(filter.resonance);
        }
    }
}

/// Moves the top of a layer's volume curve to 0 dB, and returns the gain that makes up for that.
fn take_gain_db(layer: &mut SoundLayer) -> f32 {
    let highest_db = layer.curve(CurveTarget::Volume).points.iter().map(|point| point.value).fold(f32::MIN, f32::max);
    layer.shift_curve(CurveTarget::Volume, highest_db, 0.0);
    layer.tone.gain_db + highest_db
}

fn round_group(group: &mut impl Parameters, round: fn(f32) -> f32) {
    for value in group.values_mut() {
        *value = round(*value);
    }
}

fn tenths(value: f32) -> f32 {
    rounded_to_places(value.into(), 1)
}
