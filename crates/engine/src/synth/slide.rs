//! A value that moves to a target at a fixed speed.

use std::ops::RangeInclusive;

/// A moving value, as a function of time so that a seek can skip ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    from: f32,
    target: f32,
    per_second: f32,
    since_seconds: f64,
}

impl Slide {
    pub fn resting(value: f32) -> Self {
        Self { from: value, target: value, per_second: 0.0, since_seconds: 0.0 }
    }

    /// The value at a time.
    pub fn at(&self, now_seconds: f64) -> f32 {
        let reach = self.per_second * (now_seconds - self.since_seconds).max(0.0) as f32;
        self.target.clamp(self.from - reach, self.from + reach)
    }

    pub fn target(&self) -> f32 {
        self.target
    }

    pub fn has_arrived(&self, now_seconds: f64) -> bool {
        self.per_second == 0.0 || self.at(now_seconds) == self.target
    }

    pub fn head_for(&mut self, target: f32, per_second: f32, now_seconds: f64) {
        *self = Self { from: self.at(now_seconds), target, per_second, since_seconds: now_seconds };
    }

    /// Arrives after `seconds`, or sooner if it already would.
    pub fn fade_to(&mut self, target: f32, seconds: f32, now_seconds: f64) {
        let per_second = (target - self.at(now_seconds)).abs() / seconds;
        if target != self.target || per_second > self.per_second {
            self.head_for(target, per_second, now_seconds);
        }
    }

    /// Arrives after just `seconds`.
    pub fn arrive_in(&mut self, target: f32, seconds: f32, now_seconds: f64) {
        let distance = (target - self.at(now_seconds)).abs();
        if seconds > 0.0 && distance > 0.0 {
            self.head_for(target, distance / seconds, now_seconds);
        } else {
            *self = Self::resting(target);
        }
    }

    /// Heads for one end of the range, by the sign of the speed, or stops where it is.
    pub fn drift(&mut self, per_second: f32, range: RangeInclusive<f32>, now_seconds: f64) {
        if per_second == 0.0 {
            *self = Self::resting(self.at(now_seconds));
        } else {
            let end = if per_second < 0.0 { *range.start() } else { *range.end() };
            self.head_for(end, per_second.abs(), now_seconds);
        }
    }

    /// Moves the slide to a clock that reads `seconds` more.
    pub fn shift(&mut self, seconds: f64) {
        self.since_seconds += seconds;
    }
}
