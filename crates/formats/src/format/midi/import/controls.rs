//! A MIDI channel's level, pan and pitch, and how they went over time.

use crate::format::midi::protocol::{CENTRE_PAN, DEFAULT_VOLUME, FULL_SCALE, controller, gain_of, pan_of};
use crate::format::score::layout::SNAP_SECONDS;

/// The value that tunes nothing.
const CENTRE: u8 = 64;

// The registered parameters, by their two bytes.
const BEND_RANGE: [u8; 2] = [0, 0];
const FINE_TUNING: [u8; 2] = [0, 1];
const COARSE_TUNING: [u8; 2] = [0, 2];
const NO_PARAMETER: [u8; 2] = [127, 127];

/// What a channel does to all of its notes, from a time on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlPoint {
    pub seconds: f64,
    /// The gain of the volume and the expression together, from 0 to 1.
    pub gain: f32,
    /// The pan, from -1 to 1.
    pub pan: f32,
    /// The pitch wheel and the fine tuning together.
    pub bend_semitones: f32,
    pub transpose_semitones: i32,
}

/// The points of one channel in order of time. The first is at 0.
#[derive(Default)]
pub struct ControlHistory(Vec<ControlPoint>);

impl ControlHistory {
    /// Adds a point. It takes the place of one that came at nearly the same time.
    pub fn push(&mut self, mut point: ControlPoint) {
        if let Some(replaced) = self.0.pop_if(|last| point.seconds - last.seconds <= SNAP_SECONDS) {
            point.seconds = replaced.seconds;
        }
        if self.0.last().is_none_or(|last| ControlPoint { seconds: point.seconds, ..*last } != point) {
            self.0.push(point);
        }
    }

    /// The point that holds at a note's start. Files put a note's controllers on its own tick, on either side of it.
    pub fn at(&self, seconds: f64) -> ControlPoint {
        self.0[self.count_until(seconds) - 1]
    }

    /// The points that come while a note is held.
    pub fn between(&self, start_seconds: f64, end_seconds: f64) -> &[ControlPoint] {
        let later = &self.0[self.count_until(start_seconds)..];
        &later[..later.partition_point(|point| point.seconds < end_seconds - SNAP_SECONDS)]
    }

    fn count_until(&self, seconds: f64) -> usize {
        self.0.partition_point(|point| point.seconds <= seconds + SNAP_SECONDS)
    }
}

/// The values that a channel was last sent.
pub struct Controls {
    volume: u8,
    expression: u8,
    pan: u8,
    /// The pitch wheel, from -1 to 1.
    pub wheel: f32,
    /// The wheel's reach, in semitones and cents.
    bend_range: [u8; 2],
    /// The two bytes of the fine tuning, which reaches a semitone each way.
    fine_tuning: [u8; 2],
    coarse_tuning: u8,
    /// The registered parameter that data goes to.
    parameter: [u8; 2],
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            volume: DEFAULT_VOLUME,
            expression: FULL_SCALE as u8,
            pan: CENTRE_PAN,
            wheel: 0.0,
            bend_range: [2, 0],
            fine_tuning: [CENTRE, 0],
            coarse_tuning: CENTRE,
            parameter: NO_PARAMETER,
        }
    }
}

impl Controls {
    /// Takes a controller's value. Returns false for a controller that is none of these.
    pub fn set(&mut self, number: u8, value: u8) -> bool {
        match (number, self.parameter) {
            (controller::VOLUME, _) => self.volume = value,
            (controller::EXPRESSION, _) => self.expression = value,
            (controller::PAN, _) => self.pan = value,
            (controller::REGISTERED_PARAMETER, _) => self.parameter[0] = value,
            (controller::FINE_REGISTERED_PARAMETER, _) => self.parameter[1] = value,
            (controller::UNREGISTERED_PARAMETER | controller::FINE_UNREGISTERED_PARAMETER, _) => {
                self.parameter = NO_PARAMETER;
            }
            (controller::DATA, BEND_RANGE) => self.bend_range = [value, 0],
            (controller::FINE_DATA, BEND_RANGE) => self.bend_range[1] = value,
            (controller::DATA, FINE_TUNING) => self.fine_tuning = [value, 0],
            (controller::FINE_DATA, FINE_TUNING) => self.fine_tuning[1] = value,
            (controller::DATA, COARSE_TUNING) => self.coarse_tuning = value,
            _ => return false,
        }
        true
    }

    /// Does what "reset all controllers" asks, which leaves the volume, the pan and the tuning alone.
    pub fn reset(&mut self) {
        self.expression = FULL_SCALE as u8;
        self.wheel = 0.0;
        self.parameter = NO_PARAMETER;
    }

    pub fn point(&self, seconds: f64) -> ControlPoint {
        let [semitones, cents] = self.bend_range.map(f32::from);
        let [fine_high, fine_low] = self.fine_tuning.map(f32::from);
        let fine_semitones = (fine_high + fine_low / 128.0) / f32::from(CENTRE) - 1.0;
        ControlPoint {
            seconds,
            gain: gain_of(self.volume) * gain_of(self.expression),
            pan: pan_of(self.pan),
            bend_semitones: self.wheel * (semitones + cents / 100.0) + fine_semitones,
            transpose_semitones: i32::from(self.coarse_tuning) - i32::from(CENTRE),
        }
    }
}
