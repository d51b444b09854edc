//! The numbers and conventions of MIDI that import and export go by.

pub const HEADER_TAG: &[u8] = b"MThd";
pub const TRACK_TAG: &[u8] = b"MTrk";

/// General MIDI's channel 10, counted from 0.
pub const DRUM_CHANNEL: u8 = 9;
/// The highest velocity, and the highest value of a controller.
pub const FULL_SCALE: f32 = 127.0;
/// The value of a channel's volume before any is sent.
pub const DEFAULT_VOLUME: u8 = 100;
/// A tempo is stated as the microseconds of one beat.
pub const MICROSECONDS_PER_MINUTE: f64 = 6e7;

/// The texts of the markers around a loop.
pub const LOOP_START_MARKER: &str = "loopStart";
pub const LOOP_END_MARKER: &str = "loopEnd";

/// The numbers of controllers.
pub mod controller {
    pub const VOLUME: u8 = 7;
    pub const PAN: u8 = 10;
    pub const EXPRESSION: u8 = 11;
    pub const SUSTAIN_PEDAL: u8 = 64;
    /// RPG Maker marks the start of a loop with this.
    pub const LOOP_START: u8 = 111;
}
