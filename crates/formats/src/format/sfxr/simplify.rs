//! Turns a value that is known every millisecond into a curve of few points.

use keyon_bank::{Curve, CurveTarget, limits};

use keyon_project::rounded;

/// Seconds, and a value in the target's unit.
pub type Course = Vec<[f64; 2]>;

pub fn curve(target: CurveTarget, course: &[[f64; 2]]) -> Curve {
    let field = target.field();
    let clamped = |value: f64| f64::from(field.clamp(value as f32));
    let evened = |value: f64| if target.is_frequency() { 12.0 * clamped(value).log2() } else { clamped(value) };
    let even: Course = course.iter().map(|&[seconds, value]| [seconds, evened(value)]).collect();
    if even.iter().all(|point| (point[1] - even[0][1]).abs() < 1e-3) {
        return Curve::level(field.clamp(rounded(course[0][1], 5)));
    }
    // In semitones, dB or percent.
    let mut tolerance = if target == CurveTarget::Pitch { 0.05 } else { 0.4 };
    loop {
        let mut corners = vec![0];
        add_corners(&even, 0, even.len() - 1, tolerance, &mut corners);
        // One point is left for the caller.
        if corners.len() < limits::CURVE_POINTS {
            let point = |index: usize| [rounded(course[index][0], 5), field.clamp(rounded(course[index][1], 5))];
            return Curve::through(corners.into_iter().map(point));
        }
        tolerance *= 2.0;
    }
}

/// Splits at the point furthest from the straight line, until none is far.
fn add_corners(course: &[[f64; 2]], first: usize, last: usize, tolerance: f64, corners: &mut Vec<usize>) {
    let ([from_seconds, from], [to_seconds, to]) = (course[first], course[last]);
    let miss = |index: usize| {
        let [seconds, value] = course[index];
        (value - from - (to - from) * (seconds - from_seconds) / (to_seconds - from_seconds)).abs()
    };
    match (first + 1..last).max_by(|&a, &b| miss(a).total_cmp(&miss(b))).filter(|&worst| miss(worst) > tolerance) {
        Some(worst) => {
            add_corners(course, first, worst, tolerance, corners);
            add_corners(course, worst, last, tolerance, corners);
        }
        None => corners.push(last),
    }
}
