//! Ways to fill the steps of a drawn wave.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

pub const USUAL_STEPS: usize = 32;
pub const STEP_COUNTS: RangeInclusive<usize> = 4..=256;

/// Each gives the level, from -1 to 1, at a phase from 0 to 1.
type Shape = fn(f32) -> f32;

pub const SHAPES: [(&str, Shape); 9] = [
    ("sine", |phase| (TAU * phase).sin()),
    ("triangle", triangle),
    ("saw", |phase| 2.0 * (phase + 0.5).fract() - 1.0),
    ("square", |phase| pulse(phase, 0.5)),
    ("25% pulse", |phase| pulse(phase, 0.25)),
    ("12.5% pulse", |phase| pulse(phase, 0.125)),
    ("4-bit triangle", |phase| ((triangle(phase + 1.0 / 64.0) + 1.0) * 8.0).floor().min(15.0) / 7.5 - 1.0),
    ("half sine", |phase| 2.0 * (TAU * phase).sin().max(0.0) - 1.0),
    ("organ", |phase| [1.0, 2.0, 4.0].iter().map(|number| (TAU * phase * number).sin()).sum::<f32>() / 2.25),
];

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs()
}

fn pulse(phase: f32, duty: f32) -> f32 {
    if phase < duty { 1.0 } else { -1.0 }
}

fn sampled(count: usize, level: impl Fn(f32) -> f32) -> Vec<i8> {
    (0..count).map(|step| (127.0 * level(step as f32 / count as f32)).round() as i8).collect()
}

/// The shape of this name, or a sine.
pub fn like(name: &str, count: usize) -> Vec<i8> {
    sampled(count, SHAPES.iter().find(|(other, _)| *other == name).unwrap_or(&SHAPES[0]).1)
}

pub fn resized(steps: &[i8], count: usize) -> Vec<i8> {
    (0..count).map(|step| steps[step * steps.len() / count]).collect()
}

/// The sine and cosine parts of a harmonic, from 1, where full scale is 1.
fn harmonic(steps: &[i8], number: usize) -> (f32, f32) {
    let parts = steps.iter().enumerate().map(|(step, &level)| {
        let (sine, cosine) = (TAU * (number * step) as f32 / steps.len() as f32).sin_cos();
        let level = 2.0 * f32::from(level) / (127.0 * steps.len() as f32);
        (level * sine, level * cosine)
    });
    parts.fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1))
}

/// The strengths of the first harmonics: at most `most`, and only those that the steps can hold.
pub fn harmonics(steps: &[i8], most: usize) -> Vec<f32> {
    let numbers = 1..=most.min((steps.len() - 1) / 2);
    numbers.map(|number| harmonic(steps, number)).map(|(sine, cosine)| sine.hypot(cosine)).collect()
}

/// Sets the strengths of the first harmonics and keeps their phases. It is scaled down only if it would clip.
pub fn with_harmonics(steps: &[i8], strengths: &[f32]) -> Vec<i8> {
    let changes: Vec<_> = (1..)
        .zip(strengths)
        .map(|(number, &wanted)| {
            let (sine, cosine) = harmonic(steps, number);
            // What is left of a silent harmonic is rounding, with no phase worth keeping.
            let (along, across) = if sine.hypot(cosine) < 0.02 { (1.0, 0.0) } else { (sine, cosine) };
            let scale = wanted / along.hypot(across);
            (number as f32, along * scale - sine, across * scale - cosine)
        })
        .collect();
    let levels: Vec<f32> = steps
        .iter()
        .enumerate()
        .map(|(step, &level)| {
            let angle = TAU * step as f32 / steps.len() as f32;
            let added = changes
                .iter()
                .map(|(number, sine, cosine)| sine * (number * angle).sin() + cosine * (number * angle).cos());
            f32::from(level) + 127.0 * added.sum::<f32>()
        })
        .collect();
    let peak = levels.iter().fold(127.0_f32, |peak, level| peak.max(level.abs()));
    levels.iter().map(|level| (level * 127.0 / peak).round() as i8).collect()
}

/// Numbers with spaces or commas between them.
pub fn parse(text: &str) -> Result<Vec<i8>, String> {
    let words = text.split(|character: char| character.is_whitespace() || ",[]".contains(character));
    let step = |word: &str| word.parse().map_err(|_| format!("`{word}` is not a whole number from -128 to 127"));
    let steps: Vec<i8> = words.filter(|word| !word.is_empty()).map(step).collect::<Result<_, _>>()?;
    let (fewest, most) = STEP_COUNTS.into_inner();
    STEP_COUNTS.contains(&steps.len()).then_some(steps).ok_or(format!("type {fewest} to {most} steps"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_harmonic_changes_only_that_one() {
        let quiet_sine: Vec<_> = like("sine", 64).iter().map(|step| step / 2).collect();
        let strengths = harmonics(&with_harmonics(&quiet_sine, &[0.5, 0.0, 0.25]), 4);
        for (measured, wanted) in strengths.iter().zip([0.5, 0.0, 0.25, 0.0]) {
            assert!((measured - wanted).abs() < 0.01, "{strengths:?}");
        }
    }

    #[test]
    fn the_4_bit_triangle_has_16_levels() {
        assert_eq!(like("4-bit triangle", 32).iter().collect::<std::collections::HashSet<_>>().len(), 16);
    }

    #[test]
    fn typed_steps_may_be_pasted_from_a_project() {
        assert_eq!(parse("[0, 90, 127,\t-128]"), Ok(vec![0, 90, 127, -128]));
        assert!(parse("0 1 2 200").unwrap_err().contains("`200`"));
    }
}
