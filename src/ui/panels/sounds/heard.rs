//! The course of a layer's curves as they are heard.

use keyon_bank::CurveTarget;
use keyon_project::{Curves, SoundLayer, plays_fm};

use crate::ui::panels::instrument::voice::has_duty;

/// Returns the target's value at `seconds` from the layer's start, with repeats and jumps.
pub fn heard_value(layer: &SoundLayer, target: CurveTarget, seconds: f32) -> f32 {
    let fixed_value = || layer.curve(target).points[0].value;
    let value = layer.curve_value(target, seconds.into()).unwrap_or_else(fixed_value);
    if target != CurveTarget::Pitch {
        return value;
    }
    let jumped_octaves = layer.jumped_semitones(seconds.into()) / 12.0;
    value * jumped_octaves.exp2()
}

/// Returns whether a curve for the target would change how the layer sounds.
pub fn is_heard(layer: &SoundLayer, target: CurveTarget) -> bool {
    match target {
        CurveTarget::Cutoff => layer.filter.is_some(),
        CurveTarget::Duty => has_duty(&layer.generators[0]),
        CurveTarget::Pitch | CurveTarget::Volume => true,
        CurveTarget::Sync => layer.has_sync(),
        CurveTarget::Brightness => plays_fm(layer),
        CurveTarget::Operator1 | CurveTarget::Operator2 | CurveTarget::Operator3 | CurveTarget::Operator4 => {
            let mut operators = CurveTarget::OPERATORS.into_iter().zip(layer.fm.operators);
            plays_fm(layer) && operators.any(|(own, operator)| own == target && !operator.is_off())
        }
    }
}
