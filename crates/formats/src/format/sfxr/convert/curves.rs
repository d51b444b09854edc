//! Turns a value that is known every millisecond into a curve of few points.

use keyon_bank::{Curve, CurveTarget, Point, limits};
use keyon_project::{Curves, SoundLayer, rounded};

const POINTS_PER_SECOND: f64 = 1e3;
const PITCH_TOLERANCE_SEMITONES: f64 = 0.05;
/// The tolerance for every other target, in semitones, dB or percent.
const OTHER_TOLERANCE: f64 = 0.4;
/// A value that moves by less than this is constant.
const SMALLEST_MOVE: f64 = 1e-3;

/// A value at one time, in its target's unit.
#[derive(Clone, Copy)]
pub struct TracePoint {
    pub seconds: f64,
    pub value: f64,
}

/// Takes a function's value about every millisecond, at both ends too.
pub fn trace(start_seconds: f64, end_seconds: f64, value_at: impl Fn(f64) -> f64) -> Vec<TracePoint> {
    let length_seconds = end_seconds - start_seconds;
    let intervals = (length_seconds * POINTS_PER_SECOND).ceil().max(1.0) as u32;
    let point = |index: u32| {
        let seconds = start_seconds + length_seconds * f64::from(index) / f64::from(intervals);
        TracePoint { seconds, value: value_at(seconds) }
    };
    (0..=intervals).map(point).collect()
}

/// Makes a curve that stays near to the points, of which there is at least one.
///
/// It has room for one more point, which [`set_unrepeated`] may need.
pub fn simplify(target: CurveTarget, points: &[TracePoint]) -> Curve {
    let rounded_value = |point: TracePoint| target.field().clamp(rounded(point.value, 5));
    let scaled: Vec<_> = points.iter().map(|&point| on_curve_scale(target, point)).collect();
    if scaled.iter().all(|point| (point.value - scaled[0].value).abs() < SMALLEST_MOVE) {
        return Curve::level(rounded_value(points[0]));
    }

    let mut tolerance = if target == CurveTarget::Pitch { PITCH_TOLERANCE_SEMITONES } else { OTHER_TOLERANCE };
    let mut corners = find_corners(&scaled, tolerance);
    while corners.len() >= limits::CURVE_POINTS {
        tolerance *= 2.0;
        corners = find_corners(&scaled, tolerance);
    }

    let point =
        |index: usize| Point { seconds: rounded(points[index].seconds, 5), value: rounded_value(points[index]) };
    Curve { points: corners.into_iter().map(point).collect() }
}

/// Sets a curve that a repeat must not restart, by making it reach past the repeat.
///
/// In the programs, a repeat restarts only the pitch and the duty.
pub fn set_unrepeated(layer: &mut SoundLayer, target: CurveTarget, mut curve: Curve) {
    let repeat_seconds = layer.timing.repeat_seconds;
    if let [_, .., last] = curve.points[..]
        && last.seconds <= repeat_seconds
    {
        curve.points.push(Point { seconds: 2.0 * repeat_seconds, ..last });
    }
    layer.set_curve(target, curve);
}

/// Moves a point to the scale on which a curve's lines are straight, which is semitones for a frequency.
fn on_curve_scale(target: CurveTarget, point: TracePoint) -> TracePoint {
    let clamped = f64::from(target.field().clamp(point.value as f32));
    let value = if target.is_frequency() { 12.0 * clamped.log2() } else { clamped };
    TracePoint { value, ..point }
}

/// Finds the indices of the points to keep, by the Ramer-Douglas-Peucker algorithm.
fn find_corners(points: &[TracePoint], tolerance: f64) -> Vec<usize> {
    let mut corners = vec![0];
    add_corners(points, 0, points.len() - 1, tolerance, &mut corners);
    corners
}

/// Adds the corners after `first` up to `last`. It splits at the point furthest from the line, until none is far.
fn add_corners(points: &[TracePoint], first: usize, last: usize, tolerance: f64, corners: &mut Vec<usize>) {
    let from = points[first];
    let to = points[last];
    let distance = |index: usize| {
        let point = points[index];
        let line_rise = (to.value - from.value) * (point.seconds - from.seconds) / (to.seconds - from.seconds);
        (point.value - from.value - line_rise).abs()
    };

    match (first + 1..last).max_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
        Some(furthest) if distance(furthest) > tolerance => {
            add_corners(points, first, furthest, tolerance, corners);
            add_corners(points, furthest, last, tolerance, corners);
        }
        _ => corners.push(last),
    }
}
