//! Lines through points in time that move one property of a layer.

use super::instrument::{Filter, Tone};
use super::limits;
use super::parameters::Field;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CurveTarget {
    /// What is heard at the key C-4. Other keys transpose it.
    #[default]
    Pitch,
    Volume,
    Cutoff,
    Duty,
}

impl CurveTarget {
    /// In the order of their numbers in a bank.
    pub const ALL: [Self; 4] = [Self::Pitch, Self::Volume, Self::Cutoff, Self::Duty];

    #[inline]
    pub const fn field(self) -> Field {
        match self {
            Self::Pitch => Field::new("pitch", "Hz", 261.625_55, 0.1, 20_000.0),
            Self::Volume => Field::new("volume", "dB", 0.0, -60.0, 12.0),
            Self::Cutoff => Filter::CUTOFF,
            Self::Duty => Tone::DUTY,
        }
    }

    /// Frequencies move evenly in octaves.
    #[inline]
    pub fn is_frequency(self) -> bool {
        matches!(self, Self::Pitch | Self::Cutoff)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// From the start of the layer.
    pub seconds: f32,
    pub value: f32,
}

impl Point {
    pub const TIME: Field = Field::new("time", "s", 0.0, 0.0, 60.0);
}

/// It is level before its first point and after its last. Two points at one time make a step.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve {
    pub points: Vec<Point>,
}

impl Curve {
    pub fn level(value: f32) -> Self {
        Self::through([[0.0, value]])
    }

    /// Each point is seconds, then a value.
    pub fn through(points: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self { points: points.into_iter().map(|[seconds, value]| Point { seconds, value }).collect() }
    }

    pub fn check(&self, target: CurveTarget) -> Result<(), String> {
        if !(1..=limits::CURVE_POINTS).contains(&self.points.len()) {
            return Err(format!("a curve has 1 to {} points, not {}", limits::CURVE_POINTS, self.points.len()));
        }
        for point in &self.points {
            Point::TIME.check(point.seconds)?;
            target.field().check(point.value)?;
        }
        match self.points.windows(2).find(|pair| pair[1].seconds < pair[0].seconds) {
            Some(pair) => Err(format!(
                "a curve's points go in order of time, but {} s comes after {} s",
                super::parameters::Shown(pair[1].seconds),
                super::parameters::Shown(pair[0].seconds)
            )),
            None => Ok(()),
        }
    }

    #[inline]
    pub fn end_seconds(&self) -> f32 {
        self.points.last().map_or(0.0, |point| point.seconds)
    }

    #[inline]
    pub fn value(&self, target: CurveTarget, seconds: f32) -> f32 {
        let next = self.points.partition_point(|point| point.seconds <= seconds);
        let (Some(from), Some(to)) = (self.points[..next].last(), self.points.get(next)) else {
            return self.points[next.saturating_sub(1)].value;
        };
        let share = (seconds - from.seconds) / (to.seconds - from.seconds);
        if target.is_frequency() {
            from.value * libm::exp2f(share * libm::log2f(to.value / from.value))
        } else {
            from.value + (to.value - from.value) * share
        }
    }
}
