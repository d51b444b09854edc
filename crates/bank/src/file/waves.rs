//! The WAVE chunk, and the numbers by which a voice refers to its generators.

use std::sync::Arc;

use super::bytes::{ByteReader, ByteWriter};
use crate::data::BankData;
use crate::error::{DecodeError, Malformation};
use crate::generator::{Generator, Table};
use crate::sample::{LoopStyle, Sample};

/// The generators that need no chunk, in the order of their numbers.
const BUILT_IN_WAVES: [Generator; 9] = [
    Generator::Table(Table::Triangle),
    Generator::Table(Table::Saw),
    Generator::Table(Table::Square),
    Generator::Table(Table::Sine),
    Generator::Noise,
    Generator::Table(Table::Metallic),
    Generator::Fm,
    Generator::ChipNoise,
    Generator::Table(Table::GameBoyMetallic),
];
/// The number of the wave in the first WAVE chunk. It leaves numbers free for more built-in waves.
const FIRST_STORED_WAVE: usize = 32;

// The first byte of a WAVE chunk.
const DRAWN: u8 = 0;
const SAMPLE: u8 = 1;
const CROSSFADED_SAMPLE: u8 = 2;
const BACK_AND_FORTH_SAMPLE: u8 = 3;

/// The drawn waves and samples that a bank uses, each once.
pub fn stored_waves(bank: &BankData) -> Vec<&Generator> {
    let instruments_of_sounds = bank.sounds.iter().map(|sound| &sound.instrument);
    let instruments = bank.instruments.iter().chain(instruments_of_sounds);

    let mut stored = Vec::new();
    for layer in instruments.flat_map(|instrument| &instrument.layers) {
        for wave in &layer.generators {
            if !BUILT_IN_WAVES.contains(wave) && !stored.contains(&wave) {
                stored.push(wave);
            }
        }
    }
    stored
}

/// Writes the number of a wave that is built in or is among `stored_waves`.
pub fn write_reference(out: &mut ByteWriter, wave: &Generator, stored_waves: &[&Generator]) {
    if let Some(number) = BUILT_IN_WAVES.iter().position(|built_in| built_in == wave) {
        out.count(number);
    } else {
        let index = stored_waves.iter().position(|&stored| stored == wave).expect("every wave in use is stored");
        out.count(FIRST_STORED_WAVE + index);
    }
}

pub fn read_reference(input: &mut ByteReader, stored_waves: &[Generator]) -> Result<Generator, DecodeError> {
    let number: usize = input.number()?;
    match number.checked_sub(FIRST_STORED_WAVE) {
        Some(index) => stored_waves.get(index).cloned().ok_or(Malformation::MissingWave.into()),
        None => BUILT_IN_WAVES.get(number).cloned().ok_or(DecodeError::unknown("built-in wave", number)),
    }
}

/// Writes the content of a WAVE chunk, for one of the [`stored_waves`].
pub fn write_wave(out: &mut ByteWriter, wave: &Generator) {
    match wave {
        Generator::Table(Table::Drawn(steps)) => {
            out.byte(DRAWN);
            for &step in steps.iter() {
                out.byte(step as u8);
            }
        }
        Generator::Sample(sample) => {
            match sample.loop_style {
                LoopStyle::Jump => out.byte(SAMPLE),
                LoopStyle::BackAndForth => out.byte(BACK_AND_FORTH_SAMPLE),
                LoopStyle::Crossfade { frames } => {
                    out.byte(CROSSFADED_SAMPLE);
                    out.number(frames);
                }
            }
            write_sample(out, sample);
        }
        _ => unreachable!("a built-in wave is not stored"),
    }
}

pub fn read_wave(input: &mut ByteReader) -> Result<Generator, DecodeError> {
    let loop_style = match input.byte()? {
        DRAWN => {
            let steps = input.rest().iter().map(|&step| step as i8).collect();
            return Ok(Generator::Table(Table::Drawn(steps)));
        }
        SAMPLE => LoopStyle::Jump,
        CROSSFADED_SAMPLE => LoopStyle::Crossfade { frames: input.number()? },
        BACK_AND_FORTH_SAMPLE => LoopStyle::BackAndForth,
        kind => return Err(DecodeError::unknown("kind of wave", kind)),
    };
    Ok(Generator::Sample(Arc::new(read_sample(input, loop_style)?)))
}

fn write_sample(out: &mut ByteWriter, sample: &Sample) {
    out.number(sample.rate_hz);
    out.byte(sample.root_key);

    let loop_frames = sample.loop_frames.clone().unwrap_or(0..0);
    out.number(loop_frames.start);
    out.number(loop_frames.end);

    // Differences between neighbours are small, so they deflate better than the frames.
    let mut previous = 0;
    for &frame in sample.frames.iter() {
        out.raw(&frame.wrapping_sub(previous).to_le_bytes());
        previous = frame;
    }
}

fn read_sample(input: &mut ByteReader, loop_style: LoopStyle) -> Result<Sample, DecodeError> {
    let rate_hz = input.number()?;
    let root_key = input.byte()?;

    let loop_start = input.number()?;
    let loop_end = input.number()?;
    let loop_frames = (loop_end > 0).then_some(loop_start..loop_end);

    let (differences, _odd_byte) = input.rest().as_chunks();
    let mut frame = 0_i16;
    let frames = differences.iter().map(|&difference| {
        frame = frame.wrapping_add(i16::from_le_bytes(difference));
        frame
    });
    Ok(Sample { frames: frames.collect(), rate_hz, root_key, loop_frames, loop_style })
}
