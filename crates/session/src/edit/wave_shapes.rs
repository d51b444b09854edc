//! Ways to fill the steps of a drawn wave: from a shape or from harmonics, and the tools that change them.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

/// How many steps a new drawn wave has.
pub const USUAL_STEPS: usize = 32;
/// How many steps the editor lets a drawn wave have.
pub const STEP_COUNTS: RangeInclusive<usize> = 4..=256;

/// The value of a step at level 1.
const FULL_SCALE: f32 = 127.0;
/// A harmonic weaker than this is only rounding, and has no phase worth keeping.
const SILENT_STRENGTH: f32 = 0.02;

/// A classic waveform that a drawn wave can start from.
#[derive(Clone, Copy, Debug)]
pub struct WaveShape {
    pub name: &'static str,
    /// Gives the level, from -1 to 1, at a phase from 0 to 1.
    level_at: fn(f32) -> f32,
}

impl WaveShape {
    const SINE: Self = Self { name: "sine", level_at: sine };

    pub const ALL: [Self; 9] = [
        Self::SINE,
        Self { name: "triangle", level_at: triangle },
        Self { name: "saw", level_at: saw },
        Self { name: "square", level_at: |phase| pulse(phase, 0.5) },
        Self { name: "25% pulse", level_at: |phase| pulse(phase, 0.25) },
        Self { name: "12.5% pulse", level_at: |phase| pulse(phase, 0.125) },
        Self { name: "4-bit triangle", level_at: four_bit_triangle },
        Self { name: "half sine", level_at: half_sine },
        Self { name: "organ", level_at: organ },
    ];

    /// Returns one cycle of the shape in `count` steps.
    pub fn steps(self, count: usize) -> Vec<i8> {
        let levels = (0..count).map(|step| (self.level_at)(step as f32 / count as f32));
        levels.map(|level| (FULL_SCALE * level).round() as i8).collect()
    }
}

fn sine(phase: f32) -> f32 {
    (TAU * phase).sin()
}

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs()
}

fn saw(phase: f32) -> f32 {
    2.0 * (phase + 0.5).fract() - 1.0
}

fn pulse(phase: f32, duty: f32) -> f32 {
    if phase < duty { 1.0 } else { -1.0 }
}

fn four_bit_triangle(phase: f32) -> f32 {
    // Each of the 32 stairs takes its level from its middle.
    let level = triangle(phase + 1.0 / 64.0);
    let stair = ((level + 1.0) * 8.0).floor().min(15.0);
    stair / 7.5 - 1.0
}

fn half_sine(phase: f32) -> f32 {
    2.0 * sine(phase).max(0.0) - 1.0
}

fn organ(phase: f32) -> f32 {
    const HARMONICS: [f32; 3] = [1.0, 2.0, 4.0];
    const PEAK: f32 = 2.25;
    let sum: f32 = HARMONICS.iter().map(|number| (TAU * phase * number).sin()).sum();
    sum / PEAK
}

/// Returns `count` steps of the shape called `name`, or of a sine if there is no such shape.
pub fn steps_resembling(name: &str, count: usize) -> Vec<i8> {
    let shape = WaveShape::ALL.into_iter().find(|shape| shape.name == name);
    shape.unwrap_or(WaveShape::SINE).steps(count)
}

/// Stretches or squeezes a wave to `count` steps, without smoothing it.
pub fn resized(steps: &[i8], count: usize) -> Vec<i8> {
    (0..count).map(|step| steps[step * steps.len() / count]).collect()
}

/// One harmonic of a wave, as the amplitudes of its sine and cosine parts. Full scale is 1.
#[derive(Clone, Copy)]
struct Harmonic {
    /// The multiple of the wave's own frequency, from 1.
    number: usize,
    sine: f32,
    cosine: f32,
}

impl Harmonic {
    fn measure(steps: &[i8], number: usize) -> Self {
        let count = steps.len() as f32;
        let mut harmonic = Self { number, sine: 0.0, cosine: 0.0 };
        for (index, &step) in steps.iter().enumerate() {
            let (sine, cosine) = (TAU * (number * index) as f32 / count).sin_cos();
            let weight = 2.0 * f32::from(step) / (FULL_SCALE * count);
            harmonic.sine += weight * sine;
            harmonic.cosine += weight * cosine;
        }
        harmonic
    }

    fn strength(self) -> f32 {
        self.sine.hypot(self.cosine)
    }

    /// Returns what must be added to this harmonic to give it `strength` at the same phase.
    fn correction_to(self, strength: f32) -> Self {
        let direction = if self.strength() < SILENT_STRENGTH { Self { sine: 1.0, cosine: 0.0, ..self } } else { self };
        let scale = strength / direction.strength();
        Self { sine: direction.sine * scale - self.sine, cosine: direction.cosine * scale - self.cosine, ..self }
    }

    /// Returns the level at `angle`, in radians of the whole wave's cycle.
    fn level_at(self, angle: f32) -> f32 {
        let own_angle = self.number as f32 * angle;
        self.sine * own_angle.sin() + self.cosine * own_angle.cos()
    }
}

/// Measures the strengths of the first harmonics: at most `most`, and only those that the steps can hold.
pub fn harmonics(steps: &[i8], most: usize) -> Vec<f32> {
    let count = most.min((steps.len() - 1) / 2);
    (1..=count).map(|number| Harmonic::measure(steps, number).strength()).collect()
}

/// Sets the strengths of the first harmonics and keeps their phases. The wave is scaled down only if it would clip.
pub fn with_harmonics(steps: &[i8], strengths: &[f32]) -> Vec<i8> {
    let mut corrections = Vec::new();
    for (index, &strength) in strengths.iter().enumerate() {
        corrections.push(Harmonic::measure(steps, index + 1).correction_to(strength));
    }

    let mut levels = Vec::new();
    for (index, &step) in steps.iter().enumerate() {
        let angle = TAU * index as f32 / steps.len() as f32;
        let added: f32 = corrections.iter().map(|correction| correction.level_at(angle)).sum();
        levels.push(f32::from(step) + FULL_SCALE * added);
    }

    let peak = levels.iter().map(|level| level.abs()).fold(FULL_SCALE, f32::max);
    levels.iter().map(|level| (level * FULL_SCALE / peak).round() as i8).collect()
}

/// Centres a wave, and makes it as loud as its steps allow.
pub fn normalised(steps: &[i8]) -> Vec<i8> {
    let lowest = steps.iter().copied().min().map_or(0.0, f32::from);
    let highest = steps.iter().copied().max().map_or(0.0, f32::from);
    if lowest == highest {
        return steps.to_vec();
    }
    let scale = f32::from(u8::MAX) / (highest - lowest);
    steps.iter().map(|&step| ((f32::from(step) - lowest) * scale + f32::from(i8::MIN)).round() as i8).collect()
}

/// Blends each step with its two neighbours.
pub fn smoothed(steps: &[i8]) -> Vec<i8> {
    let at = |index: usize| f32::from(steps[index % steps.len()]);
    let blend = |index: usize| (at(index + steps.len() - 1) + 2.0 * at(index) + at(index + 1)) / 4.0;
    (0..steps.len()).map(|index| blend(index).round() as i8).collect()
}

/// Turns a wave upside down.
pub fn inverted(steps: &[i8]) -> Vec<i8> {
    steps.iter().map(|step| -1 - step).collect()
}

/// Moves a wave later by so many steps, going round at its end.
pub fn shifted(steps: &[i8], offset: isize) -> Vec<i8> {
    let mut shifted = steps.to_vec();
    shifted.rotate_right(offset.rem_euclid(steps.len() as isize) as usize);
    shifted
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn setting_a_harmonic_changes_only_that_one() {
        let quiet_sine: Vec<_> = steps_resembling("sine", 64).iter().map(|step| step / 2).collect();
        let changed = with_harmonics(&quiet_sine, &[0.5, 0.0, 0.25]);

        let strengths = harmonics(&changed, 4);
        for (measured, wanted) in strengths.iter().zip([0.5, 0.0, 0.25, 0.0]) {
            assert!((measured - wanted).abs() < 0.01, "{strengths:?}");
        }
    }

    #[test]
    fn the_4_bit_triangle_has_16_levels() {
        let levels: HashSet<i8> = steps_resembling("4-bit triangle", 32).into_iter().collect();
        assert_eq!(levels.len(), 16);
    }

    #[test]
    fn each_tool_does_what_it_says() {
        assert_eq!(normalised(&[0, 5, 15, 10]), [-128, -43, 127, 42]);
        assert_eq!(normalised(&[3; 4]), [3; 4]);
        assert_eq!(smoothed(&[100, 0, 0, 0]), [50, 25, 0, 25]);
        assert_eq!(inverted(&[-128, 127, 0, 9]), [127, -128, -1, -10]);
        assert_eq!(shifted(&[1, 2, 3, 4], -1), [2, 3, 4, 1]);
    }
}
