//! The low-frequency oscillator behind a channel's vibrato and tremolo.

use std::f32::consts::TAU;

/// The phase of an LFO, whose speed may change without a jump.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lfo {
    /// The phase, from 0 to 1.
    turns: f32,
    hz: f32,
}

impl Lfo {
    /// Runs for `seconds` at the old speed, takes the new one, and returns the phase in radians.
    ///
    /// A speed of 0 turns the LFO off: it gives no phase, and will start again from 0.
    pub fn advance(&mut self, seconds: f32, new_hz: f32) -> Option<f32> {
        if new_hz == 0.0 {
            *self = Self::default();
            return None;
        }
        self.turns = (self.turns + self.hz * seconds).fract();
        self.hz = new_hz;
        Some(TAU * self.turns)
    }
}
