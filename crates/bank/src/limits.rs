//! The most that a bank may hold.

use std::ops::RangeInclusive;

/// The most bytes of a bank file, both packed and unpacked.
pub const FILE_BYTES: usize = 64 << 20;
/// The most instruments in a bank.
pub const INSTRUMENTS: usize = 256;
/// The most drawn waves and samples in a bank.
pub const WAVES: usize = 1024;
/// The most songs in a bank.
pub const SONGS: usize = 256;
/// The most sounds in a bank.
pub const SOUNDS: usize = 1024;
/// The most groups of sounds in all the banks that a game has open.
pub const GROUPS: usize = 256;
/// The most records in all the songs of a bank.
pub const RECORDS: usize = 4_000_000;
/// The most labels and jumps in all the songs of a bank.
pub const BRANCHES_IN_A_BANK: usize = 65_536;

/// The most channels in a song. Each plays one note at a time, so a chord takes several.
pub const CHANNELS: usize = 128;
/// The most strips in a song's mixer. The channels of a chord share one.
pub const STRIPS: usize = 64;
/// The most sections in a song.
pub const SECTIONS: usize = 256;
/// The most names of cues in a song.
pub const CUE_NAMES: usize = 4096;
/// The most labels and jumps in a song. Each costs a seek point.
pub const BRANCHES: usize = 16_384;

/// The most layers in an instrument.
pub const LAYERS: usize = 8;
/// The most generators that a layer can pick from.
pub const WAVES_IN_A_LAYER: usize = 256;
/// The most jumps in pitch in a layer.
pub const JUMPS: usize = 8;
pub const MACRO_STEPS: usize = 256;
pub const CURVE_POINTS: usize = 64;
/// The lengths that a drawn wave may have.
pub const WAVE_STEPS: RangeInclusive<usize> = 2..=256;

/// The rates, in Hz, at which the engine can render.
pub const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=192_000;
/// The rates, in Hz, at which a stored sample may have been recorded.
pub const RECORDING_RATES: RangeInclusive<u32> = 1_000..=384_000;
/// The tempos that a song may have, in thousandths of a beat a minute.
pub const MILLI_BPM: RangeInclusive<u32> = 1_000..=999_000;
/// The keys that can be played, as MIDI numbers: C-0 to B-8.
pub const KEYS: RangeInclusive<u8> = 12..=119;

/// A count that is over its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has {count} {what}; the limit is {most}")]
pub struct TooMany {
    /// The things that were counted, in the plural.
    pub what: &'static str,
    pub count: usize,
    pub most: usize,
}

pub(crate) fn check(what: &'static str, count: usize, most: usize) -> Result<(), TooMany> {
    if count > most {
        return Err(TooMany { what, count, most });
    }
    Ok(())
}
