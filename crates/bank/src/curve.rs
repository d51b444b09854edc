//! Lines through points in time that move one property of a layer.

use crate::field::{Field, OutOfRange, Shown};
use crate::filter::Filter;
use crate::fm::OPERATORS;
use crate::limits;
use crate::macros::MacroTarget;
use crate::shaping::Tone;

/// The property of a layer that a [`Curve`] moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CurveTarget {
    /// The frequency that is heard at the key C-4. Other keys transpose it.
    #[default]
    Pitch,
    Volume,
    Cutoff,
    Duty,
    Brightness,
    Operator1,
    Operator2,
    Operator3,
    Operator4,
    Sync,
}

impl CurveTarget {
    /// Every target, in the order of their numbers in a bank.
    pub const ALL: [Self; 10] = [
        Self::Pitch,
        Self::Volume,
        Self::Cutoff,
        Self::Duty,
        Self::Brightness,
        Self::Operator1,
        Self::Operator2,
        Self::Operator3,
        Self::Operator4,
        Self::Sync,
    ];
    /// The targets that are added to the levels of the FM operators.
    pub const OPERATORS: [Self; OPERATORS] = [Self::Operator1, Self::Operator2, Self::Operator3, Self::Operator4];

    /// The unit and range of the values of the target's curve.
    #[inline]
    pub const fn field(self) -> Field {
        match self {
            Self::Pitch => Field { key: "pitch", unit: "Hz", default: 261.625_55, min: 0.1, max: 20_000.0 },
            Self::Volume => Field { key: "volume", unit: "dB", default: 0.0, min: -60.0, max: 12.0 },
            Self::Cutoff => Filter::CUTOFF,
            Self::Duty => Tone::DUTY,
            Self::Brightness => MacroTarget::Brightness.field(),
            Self::Operator1 => MacroTarget::Operator1.field(),
            Self::Operator2 => MacroTarget::Operator2.field(),
            Self::Operator3 => MacroTarget::Operator3.field(),
            Self::Operator4 => MacroTarget::Operator4.field(),
            Self::Sync => MacroTarget::Sync.field(),
        }
    }

    /// Whether the target is a frequency, whose curve moves evenly in octaves.
    #[inline]
    pub fn is_frequency(self) -> bool {
        matches!(self, Self::Pitch | Self::Cutoff)
    }
}

/// A corner of a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The time from the layer's start to the point.
    pub seconds: f32,
    pub value: f32,
}

impl Point {
    pub const TIME: Field = Field { key: "time", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
}

/// A line through points, which is level before the first and after the last. Two points at one time make a step.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve {
    pub points: Vec<Point>,
}

/// Why a [`Curve`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CurveError {
    #[error("a curve has 1 to {} points, not {points}", limits::CURVE_POINTS)]
    PointCount { points: usize },
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(
        "a curve's points go in order of time, but {} s comes after {} s",
        Shown(*.seconds),
        Shown(*.previous_seconds)
    )]
    OutOfOrder { seconds: f32, previous_seconds: f32 },
}

impl Curve {
    /// Makes a curve that stays at one value.
    pub fn level(value: f32) -> Self {
        Self { points: vec![Point { seconds: 0.0, value }] }
    }

    /// Makes a curve from points as a project writes them: `[seconds, value]`.
    pub fn through(points: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self { points: points.into_iter().map(|[seconds, value]| Point { seconds, value }).collect() }
    }

    /// Checks the number of points, their ranges for this target, and their order.
    pub fn validate(&self, target: CurveTarget) -> Result<(), CurveError> {
        if !(1..=limits::CURVE_POINTS).contains(&self.points.len()) {
            return Err(CurveError::PointCount { points: self.points.len() });
        }

        for point in &self.points {
            Point::TIME.check(point.seconds)?;
            target.field().check(point.value)?;
        }

        let mut previous_seconds = Point::TIME.min;
        for &Point { seconds, .. } in &self.points {
            if seconds < previous_seconds {
                return Err(CurveError::OutOfOrder { seconds, previous_seconds });
            }
            previous_seconds = seconds;
        }
        Ok(())
    }

    /// The time of the curve's last point.
    #[inline]
    pub fn end_seconds(&self) -> f32 {
        self.points.last().map_or(0.0, |point| point.seconds)
    }

    /// The curve's value at `seconds`. The curve must have a point.
    #[inline]
    pub fn value(&self, target: CurveTarget, seconds: f32) -> f32 {
        let points_passed = self.points.partition_point(|point| point.seconds <= seconds);
        if points_passed == 0 {
            return self.points[0].value;
        }
        let from = self.points[points_passed - 1];
        let Some(to) = self.points.get(points_passed) else {
            return from.value;
        };

        let share = (seconds - from.seconds) / (to.seconds - from.seconds);
        if target.is_frequency() {
            from.value * libm::exp2f(share * libm::log2f(to.value / from.value))
        } else {
            from.value + (to.value - from.value) * share
        }
    }
}
