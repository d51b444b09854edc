//! Makes the sound that lies between some others.
//!
//! Their first layers are blended into one, their second layers into another, and so on. Where those have different
//! waves, the blend is played on each of them.

use keyon_bank::{Curve, CurveTarget, Field, Filter, GAIN, Jump, Parameters, Point, Timing, VoiceGroup, limits};
use keyon_project::{Curves, Sound, SoundLayer, rounded_to_places};

use crate::fitting::{Measurement, corners, height_of, value_at};
use crate::random::four_digits;

/// A sound or a wave that weighs less is left out.
const LEAST_WEIGHT: f32 = 0.01;
const MOST_POINTS: usize = 16;
const TOLERANCE: f32 = 0.05;
/// Times and frequencies are blended as ratios, and this is added to them so that 0 has one.
const LEAST_RATIO_VALUE: f32 = 0.005;

/// A layer of one of the sounds, and the share that it has in a blend.
#[derive(Clone, Copy)]
struct Part<'a> {
    layer: &'a SoundLayer,
    /// The gain of the layer's sound.
    sound_gain_db: f32,
    weight: f32,
}

/// The blend of some sounds, each after its weight. The weights add up to 1.
pub fn morphed(weighted: &[(f32, &Sound)]) -> Option<Sound> {
    let mut weighted: Vec<_> = weighted.iter().copied().filter(|&(weight, _)| weight >= LEAST_WEIGHT).collect();
    weighted.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut sound = weighted.first()?.1.clone();
    if weighted.len() == 1 {
        return Some(sound);
    }

    let total_weight: f32 = weighted.iter().map(|(weight, _)| weight).sum();
    let gain_db = weighted.iter().map(|(weight, sound)| weight * sound.playback.gain_db).sum::<f32>() / total_weight;
    sound.playback.gain_db = rounded_to_places(gain_db.into(), 1);
    sound.layers.clear();

    for index in 0..limits::LAYERS {
        let mut parts = Vec::new();
        for &(weight, own) in &weighted {
            let part_of = |layer| Part { layer, sound_gain_db: own.playback.gain_db, weight: weight / total_weight };
            parts.extend(own.layers.get(index).map(part_of));
        }
        sound.layers.extend(blended_layers(&parts, gain_db));
    }
    sound.layers.truncate(limits::LAYERS);
    Some(sound)
}

/// One layer for each wave among `parts`, which are in order from the heaviest.
fn blended_layers(parts: &[Part], sound_gain_db: f32) -> Vec<SoundLayer> {
    let mut layers: Vec<SoundLayer> = Vec::new();
    for part in parts {
        if layers.iter().any(|layer| layer.generators == part.layer.generators) {
            continue;
        }
        let mut layer = blend(parts, part.layer);
        let of_wave: Vec<Part> =
            parts.iter().copied().filter(|other| other.layer.generators == layer.generators).collect();
        let share: f32 = of_wave.iter().map(|part| part.weight).sum();

        // Different waves add up in power.
        let own_gain_db = mean(&of_wave, |part| part.layer.tone.gain_db + part.sound_gain_db) - sound_gain_db;
        layer.tone.gain_db = GAIN.clamp(rounded_to_places((own_gain_db + 10.0 * share.log10()).into(), 1));
        layers.push(layer);
    }
    layers
}

fn mean(parts: &[Part], value_of: impl Fn(&Part) -> f32) -> f32 {
    parts.iter().map(|part| part.weight * value_of(part)).sum::<f32>()
        / parts.iter().map(|part| part.weight).sum::<f32>()
}

fn mean_value(parts: &[Part], field: Field, value_of: impl Fn(&SoundLayer) -> f32) -> f32 {
    let first = value_of(parts[0].layer);
    if parts.iter().all(|part| value_of(part.layer) == first) {
        return first;
    }
    let value = if matches!(field.unit, "s" | "Hz") {
        mean(parts, |part| (value_of(part.layer) + LEAST_RATIO_VALUE).ln()).exp() - LEAST_RATIO_VALUE
    } else {
        mean(parts, |part| value_of(part.layer))
    };
    field.clamp(four_digits(value))
}

fn seconds_of(layer: &SoundLayer) -> f32 {
    layer.timing.length_seconds + layer.envelope.release_seconds
}

/// The blend of all numbers and curves. What cannot be blended is as in `model`.
fn blend(parts: &[Part], model: &SoundLayer) -> SoundLayer {
    let mut layer = model.clone();
    for &group in VoiceGroup::ALL {
        layer.edit_values(group, |values| {
            for (index, (value, &field)) in values.iter_mut().zip(group.fields()).enumerate() {
                **value = mean_value(parts, field, |layer| layer.fields(group).nth(index).map_or(0.0, |(_, own)| own));
            }
        });
    }
    layer.timing.length_seconds = Sound::LENGTH.clamp(layer.timing.length_seconds);
    let heaviest = parts[0].layer;
    let stretch = seconds_of(&layer) / seconds_of(heaviest);
    layer.timing.repeat_seconds = Timing::REPEAT.clamp(four_digits(heaviest.timing.repeat_seconds * stretch));

    layer.filter = parts.iter().find_map(|part| part.layer.filter).map(|mut filter| {
        for (index, (field, value)) in filter.fields().enumerate() {
            *value = mean_value(parts, field, |layer| layer.filter.unwrap_or(Filter::open()).values().as_ref()[index]);
        }
        model.filter.map_or(filter, |own| Filter { mode: own.mode, ..filter })
    });
    for target in CurveTarget::ALL {
        if target != CurveTarget::Cutoff || layer.filter.is_some() {
            layer.set_curve(target, blended_curve(parts, target, seconds_of(&layer)));
        }
    }
    layer.jumps = blended_jumps(parts, seconds_of(&layer));
    layer
}

/// Each part's curve is first made as long as the blend, which lasts `seconds`.
fn blended_curve(parts: &[Part], target: CurveTarget, seconds: f32) -> Curve {
    let curve_of = |layer: &SoundLayer| match layer.filter {
        None if target == CurveTarget::Cutoff => Curve::level(Filter::open().cutoff_hz),
        _ => layer.curve(target),
    };
    let mut shares = Vec::new();
    for part in parts {
        shares.extend(curve_of(part.layer).points.iter().map(|point| point.seconds / seconds_of(part.layer)));
    }
    shares.sort_by(f32::total_cmp);
    shares.dedup();

    let measure = |&share: &f32| {
        let height_in =
            |part: &Part| height_of(target, curve_of(part.layer).value(target, share * seconds_of(part.layer)));
        Measurement { seconds: share * seconds, height: mean(parts, height_in), weight: 1.0 }
    };
    let measurements: Vec<_> = shares.iter().map(measure).collect();
    let point_of = |corner: Measurement| {
        [Point::TIME.clamp(four_digits(corner.seconds)), four_digits(value_at(target, corner.height))]
    };
    Curve::through(corners(&measurements, TOLERANCE, MOST_POINTS).into_iter().map(point_of))
}

fn blended_jumps(parts: &[Part], seconds: f32) -> Vec<Jump> {
    let total_weight: f32 = parts.iter().map(|part| part.weight).sum();
    let jumps = parts.iter().flat_map(|part| {
        part.layer.jumps.iter().map(move |jump| Jump {
            seconds: Jump::AT.clamp(four_digits(jump.seconds * seconds / seconds_of(part.layer))),
            semitones: four_digits(jump.semitones * part.weight / total_weight),
            once: jump.once,
        })
    });
    jumps.take(limits::JUMPS).collect()
}
