//! Edits the properties of a sound's layer as curves, whether or not they move.

use keyon_bank::{Curve, CurveTarget, Voice};

use crate::name::Name;
use crate::rounding::rounded;

/// The significant digits of a point that was moved along with another.
const SHIFTED_DIGITS: usize = 4;

/// The curves that a file lists in a layer's `curves` table. The others stand where their plain values do.
pub const LISTED_CURVES: [CurveTarget; 6] = [
    CurveTarget::Brightness,
    CurveTarget::Operator1,
    CurveTarget::Operator2,
    CurveTarget::Operator3,
    CurveTarget::Operator4,
    CurveTarget::Sync,
];

/// Gives each [`CurveTarget`] of a layer as a curve. A property that does not move is a level curve.
pub trait Curves {
    fn curve(&self, target: CurveTarget) -> Curve;

    /// Sets a property. Setting the cutoff adds a filter if there is none.
    ///
    /// What does not move is kept as a plain value, so that equal layers have equal fields.
    fn set_curve(&mut self, target: CurveTarget, curve: Curve);

    /// Moves the whole curve, so that the value `from` becomes `to`.
    fn shift_curve(&mut self, target: CurveTarget, from: f32, to: f32) {
        let mut curve = self.curve(target);
        for point in &mut curve.points {
            let shifted = if point.value == from {
                to
            } else if target.is_frequency() {
                rounded((point.value * to / from).into(), SHIFTED_DIGITS)
            } else {
                rounded((point.value + to - from).into(), SHIFTED_DIGITS)
            };
            point.value = target.field().clamp(shifted);
        }
        self.set_curve(target, curve);
    }
}

impl Curves for Voice<Name> {
    fn curve(&self, target: CurveTarget) -> Curve {
        match self.curve_for(target) {
            Some(curve) => curve.clone(),
            None => Curve::level(plain_value(self, target)),
        }
    }

    fn set_curve(&mut self, target: CurveTarget, curve: Curve) {
        let first = curve.points.first().map_or(target.field().default, |point| point.value);
        match target {
            CurveTarget::Cutoff => self.filter.get_or_insert_default().cutoff_hz = first,
            CurveTarget::Duty => self.tone.duty_percent = first,
            _ => {}
        }

        self.curves[target as usize] = if curve.points.len() != 1 {
            Some(curve)
        } else if first == plain_value(self, target) {
            None
        } else {
            Some(Curve::level(first))
        };
    }
}

/// The value that a property has when it has no curve.
fn plain_value(layer: &Voice<Name>, target: CurveTarget) -> f32 {
    match target {
        CurveTarget::Cutoff => layer.filter.unwrap_or_default().cutoff_hz,
        CurveTarget::Duty => layer.tone.duty_percent,
        _ => target.field().default,
    }
}
