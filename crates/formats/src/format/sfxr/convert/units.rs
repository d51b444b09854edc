//! The rates that the programs run at, and conversions that all parts of a sound need.

use keyon_bank::Field;
use keyon_project::rounded;

/// The programs move their envelope, pitch and sweeps at this rate. One such move is called a step here.
pub const CONTROL_HZ: f64 = 44_100.0;
pub const OVERSAMPLING: f64 = 8.0;
/// The programs run their oscillator and filters at this rate.
pub const OSCILLATOR_HZ: f64 = OVERSAMPLING * CONTROL_HZ;

/// Rounds a value so that it reads well in a project, and brings it into a field's range.
pub fn fitted(field: Field, value: f64) -> f32 {
    field.clamp(rounded(value, 4))
}

/// Converts a ratio of amplitudes to dB. Silence becomes -120 dB.
pub fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.max(1e-6).log10()
}
