//! The most that a bank may hold.

use std::ops::RangeInclusive;

use crate::Error;

pub const FILE_BYTES: usize = 64 << 20;
pub const CHANNELS: usize = 32;
pub const INSTRUMENTS: usize = 256;
pub const LAYERS: usize = 8;
pub const WAVES: usize = 1024;
pub const WAVES_IN_A_LAYER: usize = 256;
pub const WAVE_STEPS: RangeInclusive<usize> = 2..=256;
pub const MACRO_STEPS: usize = 256;
pub const CURVE_POINTS: usize = 64;
pub const JUMPS: usize = 8;
pub const SONGS: usize = 256;
/// In one song.
pub const SECTIONS: usize = 256;
pub const CUE_NAMES: usize = 4096;
pub const SOUNDS: usize = 1024;
pub const RECORDS: usize = 4_000_000;
/// Labels and jumps in one song: each costs a seek point.
pub const BRANCHES: usize = 16_384;
pub const BRANCHES_IN_A_BANK: usize = 65_536;
pub const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=192_000;
/// The rates at which a stored sample may have been recorded.
pub const RECORDING_RATES: RangeInclusive<u32> = 1_000..=384_000;
pub const MILLI_BPM: RangeInclusive<u32> = 1_000..=999_000;
/// C-0 to B-8, as MIDI numbers.
pub const KEYS: RangeInclusive<u8> = 12..=119;

pub(crate) fn check(what: &str, count: usize, most: usize) -> Result<(), Error> {
    if count > most {
        return Err(Error::BadBank(format!("it has {count} {what}; the limit is {most}")));
    }
    Ok(())
}
