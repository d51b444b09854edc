//! Draws a curve of few points through many measurements.

use keyon_bank::{Curve, CurveTarget, units};

const A4_KEY: f32 = 69.0;
const A4_HZ: f32 = 440.0;

/// A frequency as a MIDI number, with its fraction.
pub fn key_of(hz: f32) -> f32 {
    A4_KEY + 12.0 * (hz / A4_HZ).log2()
}

/// A target's value on the scale where its curve is straight, which for a frequency is that of keys.
pub fn height_of(target: CurveTarget, value: f32) -> f32 {
    if target.is_frequency() { key_of(value) } else { value }
}

/// The value at a height, within the target's range.
pub fn value_at(target: CurveTarget, height: f32) -> f32 {
    target.field().clamp(if target.is_frequency() { units::key_hz(height.into()) as f32 } else { height })
}

/// A height at a time, and how much it matters, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    pub seconds: f32,
    pub height: f32,
    pub weight: f32,
}

/// A height that changes steadily.
#[derive(Clone, Copy)]
pub struct Line {
    pub start_height: f32,
    pub rise_per_second: f32,
}

impl Line {
    pub fn between(from: Measurement, to: Measurement) -> Self {
        let rise_per_second = (to.height - from.height) / (to.seconds - from.seconds).max(f32::EPSILON);
        Self { start_height: from.height - rise_per_second * from.seconds, rise_per_second }
    }

    /// The line of least squares.
    pub fn through(measurements: &[Measurement]) -> Self {
        let middle_seconds = weighted_mean(measurements, |point| point.seconds);
        let spread = weighted_mean(measurements, |point| (point.seconds - middle_seconds).powi(2));
        let covariance = weighted_mean(measurements, |point| (point.seconds - middle_seconds) * point.height);
        let rise_per_second = covariance / spread.max(f32::EPSILON);
        let start_height = weighted_mean(measurements, |point| point.height) - rise_per_second * middle_seconds;
        Self { start_height, rise_per_second }
    }

    pub fn at(self, seconds: f32) -> f32 {
        self.start_height + self.rise_per_second * seconds
    }

    /// The line as a curve from 0 to `seconds`.
    pub fn curve(self, target: CurveTarget, seconds: f32) -> Curve {
        Curve::through([0.0, seconds].map(|seconds| [seconds, value_at(target, self.at(seconds))]))
    }
}

pub fn weighted_mean(measurements: &[Measurement], value_of: impl Fn(&Measurement) -> f32) -> f32 {
    let total_weight: f32 = measurements.iter().map(|point| point.weight).sum();
    measurements.iter().map(|point| point.weight * value_of(point)).sum::<f32>() / total_weight.max(f32::MIN_POSITIVE)
}

/// The measurements to keep as corners: the ends, and then the one that is missed most, until none is missed by more
/// than `tolerance` or there are `most_points`. There must be one at least.
pub fn corners(measurements: &[Measurement], tolerance: f32, most_points: usize) -> Vec<Measurement> {
    let mut kept = vec![0, measurements.len() - 1];
    kept.dedup();
    while kept.len() < most_points {
        let misses = kept.array_windows().flat_map(|&[from, to]| {
            let line = Line::between(measurements[from], measurements[to]);
            let miss = move |point: Measurement| point.weight * (point.height - line.at(point.seconds)).abs();
            (from + 1..to).map(move |index| (index, miss(measurements[index])))
        });
        match misses.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, miss)) if miss > tolerance => kept.insert(kept.partition_point(|&own| own < index), index),
            _ => break,
        }
    }
    kept.into_iter().map(|index| measurements[index]).collect()
}

pub fn curve_through(target: CurveTarget, corners: &[Measurement]) -> Curve {
    Curve::through(corners.iter().map(|corner| [corner.seconds, value_at(target, corner.height)]))
}

/// The value that half of the others do not exceed. There must be one at least.
pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}
