//! Makes a near relative of a sound.

use std::collections::HashMap;

use keyon_bank::{CurveTarget, Envelope, Field, GAIN, Jump, Parameters, Point, Timing};
use keyon_project::{Curves, Name, Project, Sound, SoundLayer};

use super::preview::Previewer;
use super::random::{SeededRandom, three_digits};

// The largest factors by which one mutation changes things, up or down.
const MOST_TRANSPOSITION: f32 = 1.15;
const MOST_PITCH_POINT_CHANGE: f32 = 1.1;
const MOST_STRETCH: f32 = 1.2;
const MOST_ENVELOPE_CHANGE: f32 = 1.15;
const MOST_CUTOFF_CHANGE: f32 = 1.4;
const MOST_GAIN_CHANGE: f32 = 1.25;
const MOST_OTHER_CHANGE: f32 = 1.3;

/// The waves that may be swapped for one another.
const TONAL_WAVES: [&str; 4] = ["square", "saw", "triangle", "sine"];
const WAVE_SWAP_CHANCE: f32 = 0.15;
/// What may be added to a pitch jump, which stays as it is half of the time.
const JUMP_CHANGES_SEMITONES: [f32; 8] = [0.0, 0.0, 0.0, 0.0, -2.0, -1.0, 1.0, 2.0];
const LOWEST_DUTY_PERCENT: f32 = 5.0;
const HIGHEST_DUTY_PERCENT: f32 = 95.0;
/// A factor that outweighs any rounding to three digits.
const ROUNDING_MARGIN: f32 = 1.02;

/// The aspects of a sound that a mutation leaves as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Locks {
    /// Keeps the pitch curves, jumps and vibrato.
    pub pitch: bool,
    /// Keeps every time: of layers, envelopes, curves, jumps and the loop.
    pub timing: bool,
    /// Keeps the waves and their duty.
    pub wave: bool,
    /// Keeps the cutoff and the low cut.
    pub filter: bool,
    /// Keeps the layers' gains, volume curves and punch.
    pub volume: bool,
    /// Keeps flanger, crush, pan and sends.
    pub effects: bool,
}

impl Locks {
    /// Returns each lock with its label.
    pub fn with_labels(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("Pitch", &mut self.pitch),
            ("Time", &mut self.timing),
            ("Wave", &mut self.wave),
            ("Filter", &mut self.filter),
            ("Level", &mut self.volume),
            ("Effects", &mut self.effects),
        ]
    }
}

/// Returns the variation of `original` that `seed` gives. It is as loud, unless its peak would then be too high.
pub fn mutated(original: &Sound, locks: Locks, seed: u64, project: &Project, previewer: &mut Previewer) -> Sound {
    let mut rng = SeededRandom::new(seed);
    // The layers share these two, so that they stay in tune and in step.
    let pitch_ratio = rng.factor(MOST_TRANSPOSITION);
    let time_ratio = rng.factor(MOST_STRETCH);

    let mut sound = original.clone();
    if !locks.timing {
        let stretched = stretched(original, time_ratio, &mut rng);
        if stretched.playback.validate().is_ok() {
            sound = stretched;
        }
    }
    for layer in &mut sound.layers {
        mutate_layer(layer, locks, pitch_ratio, &mut rng);
    }

    if sound != *original {
        let loudness_db = previewer.render(original, project, original.seconds()).loudness_db();
        previewer.set_loudness(&mut sound, project, loudness_db);
    }
    sound
}

/// Changes what is not locked. The order of the steps is part of what a seed gives.
fn mutate_layer(layer: &mut SoundLayer, locks: Locks, pitch_ratio: f32, rng: &mut SeededRandom) {
    if !locks.pitch {
        mutate_pitch(layer, pitch_ratio, rng);
    }
    if !locks.wave {
        mutate_wave(layer, rng);
    }
    if !locks.filter && layer.filter.is_some() {
        mutate_curve(layer, CurveTarget::Cutoff, |hz| hz * rng.factor(MOST_CUTOFF_CHANGE));
        mutate_group(&mut layer.low_cut, rng);
    }
    if !locks.volume {
        mutate_curve(layer, CurveTarget::Volume, |db| db * rng.factor(MOST_OTHER_CHANGE));
        layer.tone.gain_db = scaled(GAIN, layer.tone.gain_db, rng.factor(MOST_GAIN_CHANGE));
        mutate_group(&mut layer.punch, rng);
    }
    if !locks.effects {
        mutate_group(&mut layer.flanger, rng);
        mutate_group(&mut layer.crush, rng);
        mutate_group(&mut layer.placement, rng);
    }
}

fn mutate_pitch(layer: &mut SoundLayer, pitch_ratio: f32, rng: &mut SeededRandom) {
    // A steady pitch moves only with the other layers, to stay in tune with them.
    let is_steady = layer.curve(CurveTarget::Pitch).points.len() <= 1;
    let most_change = if is_steady { 1.0 } else { MOST_PITCH_POINT_CHANGE };
    mutate_curve(layer, CurveTarget::Pitch, |hz| hz * pitch_ratio * rng.factor(most_change));

    for jump in &mut layer.jumps {
        jump.semitones = Jump::BY.clamp(jump.semitones + rng.pick(&JUMP_CHANGES_SEMITONES));
    }
    mutate_group(&mut layer.vibrato, rng);
}

fn mutate_wave(layer: &mut SoundLayer, rng: &mut SeededRandom) {
    let wave = &mut layer.generators[0];
    if TONAL_WAVES.contains(&wave.as_str()) && rng.chance(WAVE_SWAP_CHANCE) {
        *wave = Name::from_any(rng.pick(&TONAL_WAVES));
    }
    if wave.as_str() == "square" {
        mutate_curve(layer, CurveTarget::Duty, |percent| {
            let changed = percent * rng.factor(MOST_OTHER_CHANGE);
            changed.clamp(LOWEST_DUTY_PERCENT, HIGHEST_DUTY_PERCENT).round()
        });
    }
}

/// Changes each parameter of `group` that is not at its default, so that what is off stays off.
fn mutate_group(group: &mut impl Parameters, rng: &mut SeededRandom) {
    for (field, value) in group.fields() {
        if *value != field.default {
            *value = scaled(field, *value, rng.factor(MOST_OTHER_CHANGE));
        }
    }
}

/// Changes the values of a curve. Equal values stay equal: a held note is still held, and a siren closes its loop.
fn mutate_curve(layer: &mut SoundLayer, target: CurveTarget, mut change: impl FnMut(f32) -> f32) {
    let mut curve = layer.curve(target);
    let mut new_values_by_old_bits = HashMap::new();
    for point in &mut curve.points {
        let entry = new_values_by_old_bits.entry(point.value.to_bits());
        point.value = *entry.or_insert_with(|| target.field().clamp(three_digits(change(point.value))));
    }
    layer.set_curve(target, curve);
}

/// Returns `original` with all of its times multiplied by `ratio`.
fn stretched(original: &Sound, ratio: f32, rng: &mut SeededRandom) -> Sound {
    let mut sound = original.clone();
    let playback = &mut sound.playback;
    playback.loop_start_seconds = scaled(Timing::START, playback.loop_start_seconds, ratio);
    playback.loop_end_seconds = scaled(Timing::START, playback.loop_end_seconds, ratio);

    for layer in &mut sound.layers {
        let old_role = original.playback.role_of(layer.timing);
        stretch_layer(layer, ratio, rng);

        // Rounding must not leave a layer just short of the loop's end that it reached.
        if original.playback.loops() && playback.role_of(layer.timing) != old_role {
            layer.timing.length_seconds = scaled(Sound::LENGTH, layer.timing.length_seconds, ROUNDING_MARGIN);
        }
    }
    sound
}

/// Multiplies all times of `layer` by `ratio`, and those of its envelope by a little more or less.
fn stretch_layer(layer: &mut SoundLayer, ratio: f32, rng: &mut SeededRandom) {
    let timing = &mut layer.timing;
    timing.start_seconds = scaled(Timing::START, timing.start_seconds, ratio);
    timing.length_seconds = scaled(Sound::LENGTH, timing.length_seconds, ratio);
    timing.repeat_seconds = scaled(Timing::REPEAT, timing.repeat_seconds, ratio);

    for jump in &mut layer.jumps {
        jump.seconds = scaled(Jump::AT, jump.seconds, ratio);
    }
    for curve in layer.curves.iter_mut().flatten() {
        for point in &mut curve.points {
            point.seconds = scaled(Point::TIME, point.seconds, ratio);
        }
    }
    layer.envelope.hold_seconds = scaled(Envelope::HOLD, layer.envelope.hold_seconds, ratio);
    for (field, value) in layer.envelope.fields() {
        if field.unit == "s" && field != Envelope::HOLD {
            let varied_seconds = *value * rng.factor(MOST_ENVELOPE_CHANGE);
            *value = scaled(field, varied_seconds, ratio);
        }
    }
}

/// Returns `value` times `factor`, rounded and within the range of `field`.
fn scaled(field: Field, value: f32, factor: f32) -> f32 {
    field.clamp(three_digits(value * factor))
}
