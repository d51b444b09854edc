//! The console's wave tables, one for each tone and key, rebuilt by its own arithmetic down to the rounding.

use keyon_bank::vgs::{KEYS, TONES};

/// The most samples that are made at once.
pub const RUN_SAMPLES: usize = 64;
/// The console plays every other entry of a table.
pub const ENTRIES_PER_SAMPLE: usize = 2;
/// Each table goes on into its next cycles for so many entries, so that a run never has to wrap.
const RUN_ENTRIES: usize = ENTRIES_PER_SAMPLE * RUN_SAMPLES;

/// The rate that the tables are laid out for. Half as many entries are played, so all sounds an octave lower.
const NOMINAL_ENTRIES_PER_SECOND: f64 = 88_200.0;
const LOWEST_NOMINAL_HZ: f64 = 55.0;

const TRIANGLE: u8 = 0;
const SAW: u8 = 1;
const SQUARE: u8 = 2;
/// The triangle and the saw go this far each way.
const RAMP_PEAK: f32 = 64.0;
const SQUARE_PEAK: i8 = 48;

/// All of the console's tables.
#[derive(Debug)]
pub struct VgsTables {
    /// The tables by tone, then by key.
    tables: Vec<Box<[i8]>>,
}

impl Default for VgsTables {
    fn default() -> Self {
        let mut random = ConsoleRandom::new();
        let mut tables = Vec::with_capacity(usize::from(TONES) * usize::from(KEYS));
        for tone in 0..TONES {
            for key in 0..KEYS {
                let period = NOMINAL_ENTRIES_PER_SECOND / nominal_hz(key);
                let cycle = match tone {
                    TRIANGLE => triangle(period),
                    SAW => saw(period),
                    SQUARE => square(period, || SQUARE_PEAK),
                    _ => square(period, || random.next_level()),
                };
                tables.push(cycle.iter().copied().cycle().take(cycle.len() + RUN_ENTRIES).collect());
            }
        }
        Self { tables }
    }
}

impl VgsTables {
    /// Every tone past the last is noise, and keys wrap around.
    fn table(&self, tone: u8, key: u8) -> &[i8] {
        let tone = usize::from(tone.min(TONES - 1));
        let key = usize::from(key % KEYS);
        &self.tables[tone * usize::from(KEYS) + key]
    }

    /// The length of a table's cycle.
    pub fn cycle_entries(&self, tone: u8, key: u8) -> u32 {
        (self.table(tone, key).len() - RUN_ENTRIES) as u32
    }

    /// The entries for a whole run from `phase` on. The first of each pair is played.
    #[inline(always)]
    pub fn run(&self, tone: u8, key: u8, phase: u32) -> &[[i8; ENTRIES_PER_SAMPLE]] {
        let start = (phase % self.cycle_entries(tone, key)) as usize;
        let (pairs, _) = self.table(tone, key)[start..][..RUN_ENTRIES].as_chunks();
        pairs
    }
}

/// A key's frequency as the console lists it: to four decimals, and in two places mistyped.
fn nominal_hz(key: u8) -> f64 {
    match key {
        14 => 123.4798,
        74 => 3951.3101,
        _ => libm::round(LOWEST_NOMINAL_HZ * libm::exp2(f64::from(key) / 12.0) * 1e4) / 1e4,
    }
}

/// Appends `count` entries of a straight line from `level`, and returns the level after them.
///
/// The level is added up in single precision, as the console's is.
fn push_ramp(entries: &mut Vec<i8>, count: usize, mut level: f32, step: f32) -> f32 {
    for _ in 0..count {
        entries.push(level as i8);
        level += step;
    }
    level
}

/// One cycle of a triangle, whose `period` counts entries.
fn triangle(period: f64) -> Vec<i8> {
    let length = period as usize;
    let step = (4.0 * f64::from(RAMP_PEAK) / period) as f32;

    let mut entries = Vec::with_capacity(length);
    let top = push_ramp(&mut entries, length / 4, 0.0, step);
    let bottom = push_ramp(&mut entries, length / 2, top, -step);
    push_ramp(&mut entries, length / 4, bottom, step);
    entries.resize(length, 0);
    entries
}

/// One cycle of a saw, which falls in its middle.
fn saw(period: f64) -> Vec<i8> {
    let length = period as usize;
    let step = (2.0 * f64::from(RAMP_PEAK) / period) as f32;

    let mut entries = Vec::with_capacity(length);
    push_ramp(&mut entries, length / 2, 0.0, step);
    push_ramp(&mut entries, length - length / 2, -RAMP_PEAK, step);
    entries
}

/// One cycle that is positive and then negative. The console's noise is this with a random level for each entry.
fn square(period: f64, mut level: impl FnMut() -> i8) -> Vec<i8> {
    let length = period as usize;
    let sign = |index: usize| if index < length / 2 { 1 } else { -1 };
    (0..length).map(|index| sign(index) * level()).collect()
}

/// The linear congruential generator behind the console's noise. It has the constants of Microsoft's `rand`.
struct ConsoleRandom {
    state: u32,
}

impl ConsoleRandom {
    fn new() -> Self {
        Self { state: 1 }
    }

    /// A level from 0 to 63.
    fn next_level(&mut self) -> i8 {
        self.state = self.state.wrapping_mul(214_013).wrapping_add(2_531_011);
        ((self.state >> 16) % 64) as i8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checksum(tables: &VgsTables, tone: u8) -> u32 {
        let mut bytes = Vec::new();
        for key in 0..KEYS {
            let cycle = &tables.table(tone, key)[..tables.cycle_entries(tone, key) as usize];
            bytes.extend(cycle.iter().map(|entry| entry.cast_unsigned()));
        }
        crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes)
    }

    #[test]
    fn each_tone_has_the_checksum_of_the_consoles_tables() {
        let tables = VgsTables::default();
        let checksums = [0, 1, 2, 3].map(|tone| checksum(&tables, tone));
        assert_eq!(checksums, [0x6F17_8EFD, 0xAB3A_1079, 0x4C60_176F, 0x2400_B8F0]);
    }
}
