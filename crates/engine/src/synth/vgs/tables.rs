//! The console's 4 x 85 wave tables, rebuilt by its own arithmetic down to the rounding.

use super::{KEYS, TONES};

/// Two of the console's frequencies are mistyped, and its tables follow them.
const MISTYPED_HZ: [(usize, f64); 2] = [(14, 123.4798), (74, 3951.3101)];

/// Each table goes on into its next cycles for so many samples, so that a run never has to wrap.
pub const RUN_SAMPLES: usize = 64;

#[derive(Debug)]
pub struct VgsTables {
    /// By tone, then key.
    tables: Vec<Box<[i8]>>,
}

/// In entries. Playing takes two a sample, so what is heard is an octave below the nominal frequency.
fn period(key: usize) -> f64 {
    let typed_hz = libm::round(55.0 * libm::exp2(key as f64 / 12.0) * 1e4) / 1e4;
    88_200.0 / MISTYPED_HZ.iter().find(|mistyped| mistyped.0 == key).map_or(typed_hz, |mistyped| mistyped.1)
}

/// Continues from `level`, which is single precision as the console's is.
fn ramp(entries: &mut Vec<i8>, count: usize, level: &mut f32, step: f32) {
    for _ in 0..count {
        entries.push(*level as i8);
        *level += step;
    }
}

fn table(tone: u8, period: f64, noise_state: &mut u32) -> Box<[i8]> {
    let length = period as usize;
    let (half, quarter, mut entries) = (length / 2, length / 4, Vec::with_capacity(length));
    let sign = |index: usize| if index < half { 1 } else { -1 };
    match tone {
        0 => {
            let (step, mut level) = ((256.0 / period) as f32, 0.0);
            for (count, step) in [(quarter, step), (half, -step), (quarter, step)] {
                ramp(&mut entries, count, &mut level, step);
            }
            entries.resize(length, 0);
        }
        1 => {
            for (count, mut level) in [(half, 0.0), (length - half, -64.0)] {
                ramp(&mut entries, count, &mut level, (128.0 / period) as f32);
            }
        }
        2 => entries.extend((0..length).map(|index| 48 * sign(index))),
        _ => entries.extend((0..length).map(|index| {
            *noise_state = noise_state.wrapping_mul(214_013).wrapping_add(2_531_011);
            sign(index) * (*noise_state >> 16 & 63) as i8
        })),
    }
    entries.iter().copied().cycle().take(length + 2 * RUN_SAMPLES).collect()
}

impl Default for VgsTables {
    fn default() -> Self {
        let mut noise_state = 1;
        let pairs = (0..TONES).flat_map(|tone| (0..KEYS).map(move |key| (tone, key)));
        Self { tables: pairs.map(|(tone, key)| table(tone, period(key.into()), &mut noise_state)).collect() }
    }
}

impl VgsTables {
    /// Every tone past the last is noise, and keys wrap around.
    fn table(&self, tone: u8, key: u8) -> &[i8] {
        &self.tables[usize::from(tone.min(TONES - 1)) * usize::from(KEYS) + usize::from(key % KEYS)]
    }

    /// Of one cycle.
    pub fn length(&self, tone: u8, key: u8) -> u32 {
        (self.table(tone, key).len() - 2 * RUN_SAMPLES) as u32
    }

    /// The first entry of each pair is played.
    #[inline(always)]
    pub fn run(&self, tone: u8, key: u8, phase: u32) -> &[[i8; 2]] {
        self.table(tone, key)[(phase % self.length(tone, key)) as usize..][..2 * RUN_SAMPLES].as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tone_has_the_checksum_of_the_consoles_tables() {
        let tables = VgsTables::default();
        let checksums = [0, 1, 2, 3].map(|tone| {
            let bytes: Vec<_> = (0..KEYS)
                .flat_map(|key| &tables.table(tone, key)[..tables.length(tone, key) as usize])
                .map(|&entry| entry as u8)
                .collect();
            crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes)
        });
        assert_eq!(checksums, [0x6F17_8EFD, 0xAB3A_1079, 0x4C60_176F, 0x2400_B8F0]);
    }
}
