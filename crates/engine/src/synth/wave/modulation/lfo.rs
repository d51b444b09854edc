//! Low-frequency oscillators: those of a channel's vibrato and tremolo, and a layer's own.

use std::f32::consts::TAU;

use keyon_bank::Lfo;

use super::{NoteTime, progress};

/// The phase of an effect's LFO, whose speed may change without a jump.
#[derive(Clone, Copy, Debug, Default)]
pub struct EffectLfo {
    /// The phase, from 0 to 1.
    turns: f32,
    hz: f32,
}

impl EffectLfo {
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

/// Where a layer's LFO stands. Each is to be multiplied by a depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct LfoValue {
    /// The wave, from -1 to 1.
    pub swing: f32,
    /// How far the wave is under its top, from 0 to 1.
    pub dip: f32,
}

/// The state of a layer's own LFO.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerLfo {
    /// The beats since the note's start.
    beats: f64,
}

impl LayerLfo {
    pub fn advance(&mut self, lfo: &Lfo, elapsed_seconds: f64, time: NoteTime) -> LfoValue {
        if !lfo.moves_anything() {
            return LfoValue::default();
        }
        self.beats += elapsed_seconds * time.song.beats_per_second();

        let cycles = if lfo.beats > 0.0 {
            let beats = if lfo.is_free { time.song.beats(time.now) } else { self.beats };
            beats / f64::from(lfo.beats)
        } else {
            let seconds = if lfo.is_free { time.song.seconds(time.now) } else { time.age };
            seconds * f64::from(lfo.rate_hz)
        };
        let wave = lfo.shape.value(cycles);
        let grown = progress(time.age as f32, lfo.fade_in_seconds);
        LfoValue { swing: grown * wave, dip: grown * (1.0 - wave) / 2.0 }
    }
}
