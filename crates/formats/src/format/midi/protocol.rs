//! The numbers and conventions of MIDI that import and export go by.

pub const HEADER_TAG: &[u8] = b"MThd";
pub const TRACK_TAG: &[u8] = b"MTrk";

/// General MIDI's channel 10, counted from 0.
pub const DRUM_CHANNEL: u8 = 9;
/// The highest velocity, and the highest value of a controller.
pub const FULL_SCALE: f32 = 127.0;
/// The value of a channel's volume before any is sent.
pub const DEFAULT_VOLUME: u8 = 100;
pub const CENTRE_PAN: u8 = 64;
/// The steps of pan to the right of the centre. There is one more to the left.
const PAN_STEPS: f32 = 63.0;
/// A tempo is stated as the microseconds of one beat.
pub const MICROSECONDS_PER_MINUTE: f64 = 6e7;

/// The texts of the markers around a loop.
pub const LOOP_START_MARKER: &str = "loopStart";
pub const LOOP_END_MARKER: &str = "loopEnd";

/// The gain of a volume or an expression, which General MIDI takes by its square.
pub fn gain_of(value: u8) -> f32 {
    (f32::from(value) / FULL_SCALE).powi(2)
}

/// The volume or expression that is nearest to a gain.
pub fn value_of_gain(gain: f32) -> u8 {
    (FULL_SCALE * gain.sqrt()).round().min(FULL_SCALE) as u8
}

/// A pan from -1 to 1.
pub fn pan_of(value: u8) -> f32 {
    ((f32::from(value) - f32::from(CENTRE_PAN)) / PAN_STEPS).max(-1.0)
}

pub fn value_of_pan(pan: f32) -> u8 {
    if pan <= -1.0 { 0 } else { (f32::from(CENTRE_PAN) + pan.min(1.0) * PAN_STEPS).round() as u8 }
}

/// The numbers of controllers.
pub mod controller {
    pub const BANK: u8 = 0;
    pub const DATA: u8 = 6;
    pub const VOLUME: u8 = 7;
    pub const PAN: u8 = 10;
    pub const EXPRESSION: u8 = 11;
    pub const FINE_DATA: u8 = 38;
    pub const SUSTAIN_PEDAL: u8 = 64;
    pub const FINE_UNREGISTERED_PARAMETER: u8 = 98;
    pub const UNREGISTERED_PARAMETER: u8 = 99;
    pub const FINE_REGISTERED_PARAMETER: u8 = 100;
    pub const REGISTERED_PARAMETER: u8 = 101;
    /// Starts a loop that [`LOOP_START`] then ends.
    pub const PAIRED_LOOP_START: u8 = 110;
    /// RPG Maker marks the start of a loop with this.
    pub const LOOP_START: u8 = 111;
    /// EMIDI and XMIDI start a track's loop with this. Its value is the number of passes.
    pub const TRACK_LOOP_START: u8 = 116;
    pub const TRACK_LOOP_END: u8 = 117;
    /// EMIDI's loop of all tracks.
    pub const SONG_LOOP_START: u8 = 118;
    pub const SONG_LOOP_END: u8 = 119;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const RESET_CONTROLLERS: u8 = 121;
    /// This and the changes of mode above it all release every key.
    pub const ALL_NOTES_OFF: u8 = 123;
}
