//! Writes one position of the seeded song as an Impulse Tracker module. The offsets are those of `ITTECH.TXT`.

use crate::songs::{BPM, MIDDLE_C_RATE_HZ, ROWS, SeededNote, Timbre, note_at, recording, wave_steps};

/// The module has an instrument and a sample for each wave.
pub const WAVES: usize = 3;
pub const CHANNELS: usize = 32;

const ORDER_OFFSET: usize = 0xC0;
/// The order has the one pattern, and then its end.
const ORDER: [u8; 2] = [0, 255];
/// Where the header lists the offsets of the instruments, the samples and the pattern.
const PARTS_OFFSET: usize = ORDER_OFFSET + ORDER.len();
const HEADER_BYTES: usize = PARTS_OFFSET + size_of::<u32>() * (2 * WAVES + 1);
const INSTRUMENT_BYTES: usize = 554;
const SAMPLE_HEADER_BYTES: usize = 80;

/// Returns the file of the seeded song.
pub fn module(timbre: Timbre, is_filtered: bool) -> Vec<u8> {
    let frames_of = |wave| if timbre == Timbre::Recordings { recording(wave) } else { wave_steps(wave).to_vec() };
    module_of(frames_of, is_filtered, |channel, row| note_at(0, channel, row))
}

/// Returns a file whose samples are all as long, and that has a note wherever `note_in` a channel and a row gives one.
pub fn module_of(
    frames_of: impl Fn(usize) -> Vec<i8>,
    is_filtered: bool,
    note_in: impl Fn(usize, usize) -> Option<SeededNote>,
) -> Vec<u8> {
    let mut parts = Vec::new();
    parts.extend((0..WAVES).map(|wave| instrument(wave, is_filtered)));
    parts.extend((0..WAVES).map(|wave| sample(wave, frames_of(wave))));
    parts.push(pattern(note_in));

    let mut file = header();
    for (index, part) in parts.into_iter().enumerate() {
        let offset = file.len() as u32;
        put(&mut file, PARTS_OFFSET + size_of::<u32>() * index, &offset.to_le_bytes());
        file.extend(part);
    }
    file
}

fn put(bytes: &mut [u8], offset: usize, field: &[u8]) {
    bytes[offset..offset + field.len()].copy_from_slice(field);
}

fn header() -> Vec<u8> {
    const PATTERNS: u16 = 1;
    const VERSION: u16 = 0x214;
    const STEREO_WITH_INSTRUMENTS_AND_LINEAR_SLIDES: u16 = 0b1101;
    const GLOBAL_VOLUME: u8 = 128;
    const MIX_VOLUME: u8 = 48;
    const TICKS_A_ROW: u8 = 6;
    const STEREO_SEPARATION: u8 = 128;
    const CHANNEL_PANS: [u8; 64] = [32; 64];
    const CHANNEL_VOLUMES: [u8; 64] = [64; 64];

    let counts = [ORDER.len() as u16, WAVES as u16, WAVES as u16, PATTERNS];
    let versions_and_flags = [VERSION, VERSION, STEREO_WITH_INSTRUMENTS_AND_LINEAR_SLIDES];

    let mut bytes = vec![0; HEADER_BYTES];
    put(&mut bytes, 0, b"IMPM");
    put(&mut bytes, 0x20, counts.map(u16::to_le_bytes).as_flattened());
    put(&mut bytes, 0x28, versions_and_flags.map(u16::to_le_bytes).as_flattened());
    put(&mut bytes, 0x30, &[GLOBAL_VOLUME, MIX_VOLUME, TICKS_A_ROW, BPM, STEREO_SEPARATION]);
    put(&mut bytes, 0x40, &CHANNEL_PANS);
    put(&mut bytes, 0x80, &CHANNEL_VOLUMES);
    put(&mut bytes, ORDER_OFFSET, &ORDER);
    bytes
}

fn instrument(wave: usize, is_filtered: bool) -> Vec<u8> {
    const KEYS: u8 = 120;
    const PITCH_PAN_CENTRE: u8 = 60;
    const VOLUME: u8 = 128;
    const NO_OWN_PAN: u8 = 160;
    const IS_USED: u8 = 0x80;
    const CUTOFF: u8 = 90;
    const RESONANCE: u8 = 40;

    let sample_number = wave as u8 + 1;
    let keyboard: Vec<_> = (0..KEYS).flat_map(|key| [key, sample_number]).collect();

    let mut bytes = vec![0; INSTRUMENT_BYTES];
    put(&mut bytes, 0, b"IMPI");
    put(&mut bytes, 0x17, &[PITCH_PAN_CENTRE, VOLUME, NO_OWN_PAN]);
    if is_filtered {
        put(&mut bytes, 0x3A, &[IS_USED | CUTOFF, IS_USED | RESONANCE]);
    }
    put(&mut bytes, 0x40, &keyboard);
    bytes
}

fn sample(wave: usize, steps: Vec<i8>) -> Vec<u8> {
    const FULL_VOLUME: u8 = 64;
    const HAS_DATA_AND_LOOPS: u8 = 0x11;
    const IS_SIGNED: u8 = 1;

    let frames = steps.len() as u32;
    let sample_bytes = SAMPLE_HEADER_BYTES + steps.len();
    let data_offset = HEADER_BYTES + WAVES * INSTRUMENT_BYTES + wave * sample_bytes + SAMPLE_HEADER_BYTES;

    let mut bytes = vec![0; SAMPLE_HEADER_BYTES];
    put(&mut bytes, 0, b"IMPS");
    put(&mut bytes, 0x11, &[FULL_VOLUME, HAS_DATA_AND_LOOPS, FULL_VOLUME]);
    put(&mut bytes, 0x2E, &[IS_SIGNED]);
    // The loop ends where the sample does.
    put(&mut bytes, 0x30, &frames.to_le_bytes());
    put(&mut bytes, 0x38, &frames.to_le_bytes());
    put(&mut bytes, 0x3C, &MIDDLE_C_RATE_HZ.to_le_bytes());
    put(&mut bytes, 0x48, &(data_offset as u32).to_le_bytes());
    bytes.extend(steps.into_iter().map(i8::cast_unsigned));
    bytes
}

fn pattern(note_in: impl Fn(usize, usize) -> Option<SeededNote>) -> Vec<u8> {
    const PATTERN_HEADER_BYTES: usize = 8;
    const MASK_FOLLOWS: u8 = 0x80;
    const HAS_KEY_INSTRUMENT_VOLUME_AND_COMMAND: u8 = 0x0F;
    const PAN_COMMAND: u8 = 24;
    const END_OF_ROW: u8 = 0;

    let mut cells = Vec::new();
    for row in 0..ROWS {
        for channel in 0..CHANNELS {
            let Some(note) = note_in(channel, row) else { continue };
            let channel_number = channel as u8 + 1;
            let instrument_number = (channel % WAVES) as u8 + 1;
            cells.extend([MASK_FOLLOWS | channel_number, HAS_KEY_INSTRUMENT_VOLUME_AND_COMMAND]);
            cells.extend([note.key, instrument_number, note.volume, PAN_COMMAND, note.pan]);
        }
        cells.push(END_OF_ROW);
    }

    let mut bytes = vec![0; PATTERN_HEADER_BYTES];
    put(&mut bytes, 0, &(cells.len() as u16).to_le_bytes());
    put(&mut bytes, 2, &(ROWS as u16).to_le_bytes());
    bytes.extend(cells);
    bytes
}
