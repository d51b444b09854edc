//! The changes that a search can make to a layer.

use keyon_bank::{
    CurveTarget, Envelope, Filter, Flanger, Fm, GAIN, Jump, LowCut, Operator, Point, Slope, Timing, Vibrato,
};
use keyon_project::{Curves, Name, SoundLayer, plays_fm};

use super::levels::set_times;
use crate::fitting::{height_of, value_at};
use crate::random::SeededRandom;

/// A number of a layer that can be turned either way.
#[derive(Clone, Copy, Debug)]
pub enum Knob {
    /// Raises a whole curve.
    Shift(CurveTarget),
    /// Raises a curve the more, the later.
    Tilt(CurveTarget),
    PointValue(CurveTarget, usize),
    PointTime(CurveTarget, usize),
    JumpTime(usize),
    /// Raises the note that a jump leads to, and no later one.
    JumpNote(usize),
    Gain,
    Length,
    ReleaseShare,
    Attack,
    Phase,
    Resonance,
    LowCut,
    VibratoDepth,
    VibratoRate,
    VibratoDelay,
    Repeat,
    FlangerStart,
    FlangerEnd,
    Ratio,
    Feedback,
}

pub fn is_noise(layer: &SoundLayer) -> bool {
    layer.generators[0].as_str() == "noise"
}

/// The curves that a search gives a layer.
pub fn targets_of(layer: &SoundLayer) -> Vec<CurveTarget> {
    let mut targets = vec![CurveTarget::Pitch, CurveTarget::Volume];
    targets.extend(layer.filter.map(|_| CurveTarget::Cutoff));
    targets.extend(matches!(layer.generators[0].as_str(), "square" | "triangle").then_some(CurveTarget::Duty));
    targets.extend(plays_fm(layer).then_some(CurveTarget::Brightness));
    targets
}

pub fn knobs_of(layer: &SoundLayer, has_siblings: bool) -> Vec<Knob> {
    let mut knobs = vec![Knob::Length, Knob::ReleaseShare, Knob::Attack, Knob::Phase, Knob::LowCut];
    for target in targets_of(layer) {
        let point_count = layer.curve(target).points.len();
        knobs.push(Knob::Tilt(target));
        knobs.extend((target != CurveTarget::Volume).then_some(Knob::Shift(target)));
        if point_count > 1 {
            knobs.extend((0..point_count).map(|index| Knob::PointValue(target, index)));
            knobs.extend((1..point_count).map(|index| Knob::PointTime(target, index)));
        }
    }

    knobs.extend((0..layer.jumps.len()).flat_map(|index| [Knob::JumpTime(index), Knob::JumpNote(index)]));

    let conditional: [(bool, &[Knob]); 6] = [
        (has_siblings, &[Knob::Gain]),
        (layer.filter.is_some(), &[Knob::Resonance]),
        (layer.vibrato.depth_cents != 0.0, &[Knob::VibratoDepth, Knob::VibratoRate, Knob::VibratoDelay]),
        (layer.timing.repeat_seconds > 0.0, &[Knob::Repeat]),
        (layer.flanger.mix > 0.0, &[Knob::FlangerStart, Knob::FlangerEnd]),
        (plays_fm(layer), &[Knob::Ratio, Knob::Feedback]),
    ];
    knobs.extend(conditional.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, knobs)| knobs));
    knobs
}

impl Knob {
    /// Turns the knob by some steps, of which one can just be heard. The layer lasts `most_seconds` at most.
    pub fn turn(self, layer: &mut SoundLayer, steps: f32, most_seconds: f32) {
        let seconds = layer.timing.length_seconds + layer.envelope.release_seconds;
        let release_share = layer.envelope.release_seconds / seconds;
        let factor = |of_one_step: f32| of_one_step.powf(steps);

        match self {
            Self::Shift(target) => raise(layer, target, |_, _| steps),
            Self::Tilt(target) => tilt(layer, target, steps, seconds),
            Self::PointValue(target, own) => raise(layer, target, |index, _| if index == own { steps } else { 0.0 }),
            Self::PointTime(target, index) => move_point(layer, target, index, steps, most_seconds),
            Self::JumpTime(index) => {
                layer.jumps[index].seconds = Jump::AT.clamp(layer.jumps[index].seconds + 0.003 * steps)
            }
            Self::JumpNote(index) => {
                for (jump, direction) in layer.jumps[index..].iter_mut().zip([1.0, -1.0]) {
                    jump.semitones = Jump::BY.clamp(jump.semitones + 0.3 * direction * steps);
                }
            }
            Self::Gain => layer.tone.gain_db = GAIN.clamp(layer.tone.gain_db + 2.0 * steps),
            Self::Length => set_times(layer, (seconds * factor(1.04)).min(most_seconds), release_share),
            Self::ReleaseShare => set_times(layer, seconds, (release_share + 0.08 * steps).clamp(0.0, 0.99)),
            Self::Attack => {
                let attack_seconds = layer.envelope.attack_seconds.max(0.000_4) * factor(2.0);
                layer.envelope.attack_seconds = Envelope::ATTACK.clamp(attack_seconds.min(layer.timing.length_seconds));
            }
            Self::Phase => layer.timing.phase = (layer.timing.phase + 0.15 * steps).rem_euclid(1.0),
            Self::Resonance => {
                if let Some(filter) = &mut layer.filter {
                    filter.resonance = Filter::RESONANCE.clamp(filter.resonance + 0.1 * steps);
                }
            }
            Self::LowCut => {
                layer.low_cut.cutoff_hz = LowCut::CUTOFF.clamp(layer.low_cut.cutoff_hz.max(30.0) * factor(1.6))
            }
            Self::VibratoDepth => {
                layer.vibrato.depth_cents = Vibrato::DEPTH.clamp(layer.vibrato.depth_cents * factor(1.15))
            }
            Self::VibratoRate => {
                layer.vibrato.rate_hz = Vibrato::RATE.clamp(layer.vibrato.rate_hz + 0.05 * steps / seconds)
            }
            Self::VibratoDelay => {
                let later_seconds = 0.05 * steps / layer.vibrato.rate_hz;
                layer.vibrato.delay_seconds = Vibrato::DELAY.clamp(layer.vibrato.delay_seconds + later_seconds);
            }
            Self::Repeat => stretch_repeat(layer, factor(1.01)),
            Self::FlangerStart => {
                layer.flanger.from_milliseconds = Flanger::FROM.clamp(layer.flanger.from_milliseconds + 0.05 * steps);
            }
            Self::FlangerEnd => {
                layer.flanger.to_milliseconds = Flanger::TO.clamp(layer.flanger.to_milliseconds + 0.1 * steps)
            }
            Self::Ratio => {
                layer.fm.operators[0].ratio = Operator::RATIO.clamp(layer.fm.operators[0].ratio * factor(1.03))
            }
            Self::Feedback => layer.fm.feedback = Fm::FEEDBACK.clamp(layer.fm.feedback + 0.15 * steps),
        }
    }
}

/// Raises each point by the steps that its index and its time give.
fn raise(layer: &mut SoundLayer, target: CurveTarget, steps_of: impl Fn(usize, f32) -> f32) {
    let height_of_a_step = match target {
        CurveTarget::Pitch if !is_noise(layer) => 0.4,
        CurveTarget::Pitch | CurveTarget::Cutoff | CurveTarget::Duty => 3.0,
        _ => 2.0,
    };
    let mut curve = layer.curve(target);
    for (index, point) in curve.points.iter_mut().enumerate() {
        let rise = height_of_a_step * steps_of(index, point.seconds);
        if rise != 0.0 {
            point.value = value_at(target, height_of(target, point.value) + rise);
        }
    }
    layer.set_curve(target, curve);
}

fn tilt(layer: &mut SoundLayer, target: CurveTarget, steps: f32, seconds: f32) {
    let mut curve = layer.curve(target);
    if let [Point { value, .. }] = curve.points[..] {
        curve.points = vec![Point { seconds: 0.0, value }, Point { seconds, value }];
    }
    let end_seconds = curve.end_seconds().max(f32::EPSILON);
    layer.set_curve(target, curve);
    raise(layer, target, |_, seconds| steps * (2.0 * seconds / end_seconds - 0.5));
}

/// Moves a point, which is not the first, between its neighbours.
fn move_point(layer: &mut SoundLayer, target: CurveTarget, index: usize, steps: f32, most_seconds: f32) {
    const SHARE_OF_ROOM: f32 = 0.1;
    let mut curve = layer.curve(target);
    let earliest = curve.points[index - 1].seconds;
    let latest = curve.points.get(index + 1).map_or(most_seconds.max(earliest), |next| next.seconds);

    let point = &mut curve.points[index];
    point.seconds = (point.seconds + SHARE_OF_ROOM * steps * (latest - earliest)).clamp(earliest, latest);
    layer.set_curve(target, curve);
}

fn stretch_repeat(layer: &mut SoundLayer, factor: f32) {
    let mut curve = layer.curve(CurveTarget::Pitch);
    for point in &mut curve.points {
        point.seconds *= factor;
    }
    layer.set_curve(CurveTarget::Pitch, curve);
    layer.timing.repeat_seconds = Timing::REPEAT.clamp(layer.timing.repeat_seconds * factor);
}

/// Makes a change that no turning of knobs leads to: another filter, a flanger, or another wave.
pub fn leap(layer: &mut SoundLayer, random: &mut SeededRandom) {
    match random.index(5) {
        0 => {
            let slope = Slope::ALL[random.index(Slope::ALL.len())];
            let cutoff_hz = random.log_uniform(500.0, 12_000.0);
            layer.filter = Some(Filter { slope, ..layer.filter.unwrap_or(Filter { cutoff_hz, ..Filter::default() }) });
        }
        1 => layer.low_cut.cutoff_hz = random.log_uniform(50.0, 3_000.0),
        2 | 3 if !plays_fm(layer) => {
            let from_milliseconds = random.uniform(-0.9, 0.9).powi(3);
            let to_milliseconds = from_milliseconds + random.uniform(0.0, 1.4).powi(3);
            let seconds = layer.timing.length_seconds + layer.envelope.release_seconds;
            layer.flanger = Flanger { mix: 1.0, from_milliseconds, to_milliseconds, seconds };
        }
        _ if !plays_fm(layer) && !is_noise(layer) => {
            layer.generators[0] = Name::from_any(["sine", "triangle", "saw", "square"][random.index(4)]);
        }
        _ => {}
    }
}
