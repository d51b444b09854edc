//! A near relative of a sound.

use keyon_bank::{CurveTarget, Field, Jump, Parameters, Point, Timing};

use super::Previewer;
use super::dice::{Dice, short};
use keyon_project::{Curves, Name, Project, Sound, SoundLayer};

const TONAL_WAVES: [&str; 4] = ["square", "saw", "triangle", "sine"];

/// What is to stay as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Locks {
    /// With jumps and vibrato.
    pub pitch: bool,
    pub timing: bool,
    /// With the duty.
    pub wave: bool,
    pub filter: bool,
    /// The layers' gains, volume curves and punch.
    pub volume: bool,
    /// Flanger, crush and sends.
    pub effects: bool,
}

impl Locks {
    pub fn each(&mut self) -> [(&'static str, &mut bool); 6] {
        let Self { pitch, timing, wave, filter, volume, effects } = self;
        [
            ("Pitch", pitch),
            ("Time", timing),
            ("Wave", wave),
            ("Filter", filter),
            ("Level", volume),
            ("Effects", effects),
        ]
    }
}

/// It is as loud as the original, unless its peak would then be too high.
pub fn mutated(original: &Sound, locks: Locks, seed: u64, project: &Project, previewer: &mut Previewer) -> Sound {
    let (mut sound, mut dice) = (original.clone(), Dice::new(seed));
    // Shared by the layers, so that they stay in tune and in step.
    let (interval, stretch) = (dice.factor(1.15), dice.factor(1.2));
    if !locks.timing {
        stretch_time(&mut sound, stretch, &mut dice);
    }
    for layer in &mut sound.layers {
        if !locks.pitch {
            mutate_pitch(layer, interval, &mut dice);
        }
        if !locks.wave {
            mutate_wave(layer, &mut dice);
        }
        if !locks.filter && layer.filter.is_some() {
            nudge_curve(layer, CurveTarget::Cutoff, |hz| hz * dice.factor(1.4));
            nudge_used(&mut layer.low_cut, &mut dice);
        }
        if !locks.volume {
            nudge_curve(layer, CurveTarget::Volume, |db| db * dice.factor(1.3));
            layer.tone.gain_db = keyon_bank::GAIN.clamp(short(layer.tone.gain_db * dice.factor(1.25)));
            nudge_used(&mut layer.punch, &mut dice);
        }
        if !locks.effects {
            nudge_used(&mut layer.flanger, &mut dice);
            nudge_used(&mut layer.crush, &mut dice);
            nudge_used(&mut layer.placement, &mut dice);
        }
    }
    if sound != *original {
        let loudness_db = previewer.render(original, project, original.seconds()).loudness_db();
        previewer.level(&mut sound, project, loudness_db);
    }
    sound
}

/// What is at its default, and so off, stays off.
fn nudge_used(group: &mut impl Parameters, dice: &mut Dice) {
    for (field, value) in group.fields().filter(|(field, value)| **value != field.default) {
        *value = field.clamp(short(*value * dice.factor(1.3)));
    }
}

fn nudge_curve(layer: &mut SoundLayer, target: CurveTarget, mut nudge: impl FnMut(f32) -> f32) {
    let mut curve = layer.curve(target);
    // Points of one value stay so: a held note is still held, and a siren still closes its loop.
    let mut nudged = std::collections::HashMap::new();
    for point in &mut curve.points {
        point.value =
            *nudged.entry(point.value.to_bits()).or_insert_with(|| target.field().clamp(short(nudge(point.value))));
    }
    layer.set_curve(target, curve);
}

fn mutate_pitch(layer: &mut SoundLayer, interval: f32, dice: &mut Dice) {
    let wobble = if layer.curve(CurveTarget::Pitch).points.len() > 1 { 1.1 } else { 1.0 };
    nudge_curve(layer, CurveTarget::Pitch, |hz| hz * interval * dice.factor(wobble));
    for jump in &mut layer.jumps {
        jump.semitones = Jump::BY.clamp(jump.semitones + dice.pick(&[0.0, 0.0, 0.0, 0.0, -2.0, -1.0, 1.0, 2.0]));
    }
    nudge_used(&mut layer.vibrato, dice);
}

fn mutate_wave(layer: &mut SoundLayer, dice: &mut Dice) {
    if TONAL_WAVES.contains(&layer.generators[0].as_str()) && dice.chance(0.15) {
        layer.generators[0] = Name::from_any(dice.pick(&TONAL_WAVES));
    }
    if layer.generators[0].as_str() == "square" {
        nudge_curve(layer, CurveTarget::Duty, |percent| (percent * dice.factor(1.3)).clamp(5.0, 95.0).round());
    }
}

fn stretch_time(sound: &mut Sound, factor: f32, dice: &mut Dice) {
    let original = sound.clone();
    let stretch = |field: Field, seconds: &mut f32| *seconds = field.clamp(short(*seconds * factor));
    stretch(Timing::START, &mut sound.playback.loop_start_seconds);
    stretch(Timing::START, &mut sound.playback.loop_end_seconds);
    for (layer, before) in sound.layers.iter_mut().zip(&original.layers) {
        stretch(Timing::START, &mut layer.timing.start_seconds);
        stretch(Sound::LENGTH, &mut layer.timing.length_seconds);
        stretch(Timing::REPEAT, &mut layer.timing.repeat_seconds);
        // Rounding must not leave a layer just short of the loop's end that it reached.
        if original.playback.loops() && sound.playback.role_of(layer.timing) != original.playback.role_of(before.timing)
        {
            layer.timing.length_seconds = Sound::LENGTH.clamp(short(1.02 * layer.timing.length_seconds));
        }
        layer.jumps.iter_mut().for_each(|jump| stretch(Jump::AT, &mut jump.seconds));
        let points = layer.curves.iter_mut().flatten().flat_map(|curve| &mut curve.points);
        points.for_each(|point| stretch(Point::TIME, &mut point.seconds));
        for (field, seconds) in layer.envelope.fields().filter(|(field, _)| field.unit == "s") {
            *seconds *= dice.factor(1.15);
            stretch(field, seconds);
        }
    }
    if sound.playback.check_loop().is_err() {
        *sound = original;
    }
}
