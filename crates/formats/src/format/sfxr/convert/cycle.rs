//! Draws the waves of jfxr and Bfxr that Keyon does not have built in.

use std::f64::consts::TAU;
use std::sync::Arc;

use keyon_bank::limits::WAVE_STEPS;

/// One cycle as a drawn wave.
pub struct DrawnCycle {
    pub steps: Arc<[i8]>,
    /// The level that the highest step stands for.
    pub amplitude: f64,
}

impl DrawnCycle {
    /// Draws the level at each phase from 0 to 1, without its offset.
    pub fn of(level_at: impl Fn(f64) -> f64) -> Self {
        let count = *WAVE_STEPS.end();
        let levels: Vec<f64> = (0..count).map(|step| level_at((step as f64 + 0.5) / count as f64)).collect();
        let offset = levels.iter().sum::<f64>() / count as f64;
        let amplitude = levels.iter().map(|level| (level - offset).abs()).fold(f64::MIN_POSITIVE, f64::max);
        let step_of = |level: &f64| (f64::from(i8::MAX) * (level - offset) / amplitude).round() as i8;
        Self { steps: levels.iter().map(step_of).collect(), amplitude }
    }
}

/// Copies of a wave at two, three and more times its pitch, each weaker than the one before.
#[derive(Clone, Copy)]
pub struct Overtones {
    pub count: u8,
    /// The level of each against the one before.
    pub ratio: f64,
}

impl Overtones {
    pub fn are_heard(self) -> bool {
        self.count > 0 && self.ratio > 0.0
    }

    /// The level of a wave with its copies, at a phase.
    pub fn sum(self, level_at: impl Fn(f64) -> f64, phase: f64) -> f64 {
        let copy_at = |copy: u8| self.ratio.powi(copy.into()) * level_at((phase * f64::from(copy + 1)).fract());
        (0..=self.count).map(copy_at).sum()
    }
}

pub fn sine(phase: f64) -> f64 {
    (TAU * phase).sin()
}

pub fn square(phase: f64, duty_percent: f32) -> f64 {
    if 100.0 * phase < f64::from(duty_percent) { 1.0 } else { -1.0 }
}

/// A sine with its twentieth harmonic.
pub fn whistle(phase: f64) -> f64 {
    0.75 * sine(phase) + 0.25 * sine(20.0 * phase)
}

/// Two arcs of a parabola, from 0 to 1.
pub fn breaker(phase: f64) -> f64 {
    (1.0 - 2.0 * phase * phase).abs()
}

/// What both programs call compression: a level's size is raised to a power.
pub fn compressed(level: f64, power: f64) -> f64 {
    level.abs().powf(power).copysign(level)
}
