//! Reads the blocks of instruments and of sequences.

use super::{Block, counted_text};
use crate::format::famitracker::model::{
    ChipInstrument, Document, DpcmKey, Family, NOTES, Sequence, SequenceId, SequenceKind,
};
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;

const SEQUENCE_INDICES: usize = 128;
const KINDS: usize = SequenceKind::ALL.len();
const FDS_WAVE_STEPS: usize = 64;
const FDS_MODULATION_STEPS: usize = 32;
const VRC7_BYTES: usize = 12;
const OLDEST_DPCM_KEYS: usize = 72;
const LOOPS: u8 = 0x80;

pub fn read_instruments(Block { mut fields, version }: Block, document: &mut Document) -> Result<(), TrackerError> {
    for _ in 0..fields.i32_in(0..=64, "its number of instruments")? {
        let number = fields.i32_in(0..=63, "an instrument's number")? as u8;
        let mut instrument = match fields.byte_in(1..=6, "an instrument's type")? {
            1 => {
                let instrument = with_sequences(&mut fields, Family::Nes)?;
                read_dpcm_keys(&mut fields, version, instrument)?
            }
            2 => with_sequences(&mut fields, Family::Vrc6)?,
            3 => {
                fields.bytes(VRC7_BYTES)?;
                ChipInstrument { family: Family::Other, ..ChipInstrument::default() }
            }
            4 => read_fds(&mut fields, version, number, document)?,
            5 => read_n163(&mut fields, version)?,
            _ => with_sequences(&mut fields, Family::Other)?,
        };
        instrument.name = counted_text(&mut fields)?;
        document.instruments.insert(number, instrument);
    }
    Ok(())
}

fn with_sequences(fields: &mut Fields, family: Family) -> Result<ChipInstrument, TrackerError> {
    fields.i32_in(0..=KINDS, "an instrument's number of sequences")?;
    let mut instrument = ChipInstrument { family, ..ChipInstrument::default() };
    for sequence in &mut instrument.sequences {
        let [is_on, index] = fields.array()?;
        *sequence = (is_on != 0).then_some(index);
    }
    Ok(instrument)
}

fn read_dpcm_keys(
    fields: &mut Fields,
    version: usize,
    mut instrument: ChipInstrument,
) -> Result<ChipInstrument, TrackerError> {
    let count = match version {
        0 | 1 => OLDEST_DPCM_KEYS,
        2..=6 => NOTES.into(),
        _ => fields.i32_in(0..=NOTES.into(), "an instrument's number of samples")?,
    };
    for index in 0..count {
        let note = if version >= 7 { fields.byte()? } else { index as u8 };
        let [sample, rate] = fields.array()?;
        let start_level = if version >= 6 { fields.byte()? } else { u8::MAX };
        if let Some(sample) = sample.checked_sub(1) {
            let start_level = (start_level <= DpcmKey::HIGHEST_LEVEL).then_some(start_level);
            instrument
                .dpcm_keys
                .insert(note, DpcmKey { sample, rate: rate & 0xF, loops: rate & LOOPS != 0, start_level });
        }
    }
    Ok(instrument)
}

fn read_fds(
    fields: &mut Fields,
    version: usize,
    number: u8,
    document: &mut Document,
) -> Result<ChipInstrument, TrackerError> {
    let mut instrument = ChipInstrument { family: Family::Fds, ..ChipInstrument::default() };
    instrument.waves.push(fields.bytes(FDS_WAVE_STEPS)?.to_vec());
    fields.bytes(FDS_MODULATION_STEPS)?;
    let [speed, depth, _delay] = [fields.i32()?, fields.i32()?, fields.i32()?];
    instrument.has_modulation = speed != 0 && depth != 0;

    for kind in 0..if version > 2 { 3 } else { 2 } {
        let length = fields.byte()?;
        let mut sequence =
            Sequence { loop_step: fields.i32()?, release_step: fields.i32()?, mode: fields.i32()?, steps: Vec::new() };
        sequence.steps = steps(fields, length)?;
        document.sequences.insert(SequenceId { family: Family::Fds, kind, index: number }, sequence);
        instrument.sequences[usize::from(kind)] = Some(number);
    }
    Ok(instrument)
}

fn read_n163(fields: &mut Fields, version: usize) -> Result<ChipInstrument, TrackerError> {
    let mut instrument = with_sequences(fields, Family::N163)?;
    let size = fields.i32_in(1..=256, "an N163 wave's size")?;
    // Where the wave lies in the chip's memory makes no difference here.
    fields.bytes(size_of::<i32>() * if version >= 8 { 2 } else { 1 })?;
    for _ in 0..fields.i32_in(0..=64, "an instrument's number of waves")? {
        instrument.waves.push(fields.bytes(size)?.to_vec());
    }
    Ok(instrument)
}

pub fn read_sequences(
    Block { mut fields, version }: Block,
    family: Family,
    document: &mut Document,
) -> Result<(), TrackerError> {
    let has_releases_inline = family == Family::N163 || version == 4;
    let mut ids = Vec::new();
    for _ in 0..fields.i32_in(0..=SEQUENCE_INDICES * KINDS, "its number of sequences")? {
        let index = fields.i32_in(0..=SEQUENCE_INDICES - 1, "a sequence's number")? as u8;
        let kind = fields.i32_in(0..=KINDS - 1, "a sequence's kind")? as u8;
        let length = fields.byte()?;
        let loop_step = fields.i32()?;
        let (release_step, mode) = if has_releases_inline { (fields.i32()?, fields.i32()?) } else { (-1, 0) };

        ids.push(SequenceId { family, kind, index });
        let sequence = Sequence { steps: steps(&mut fields, length)?, loop_step, release_step, mode };
        document.sequences.insert(ids[ids.len() - 1], sequence);
    }
    if has_releases_inline || version < 5 {
        return Ok(());
    }

    if version == 5 {
        let kinds_of = |index| (0..KINDS as u8).map(move |kind| SequenceId { family, kind, index });
        ids = (0..SEQUENCE_INDICES as u8).flat_map(kinds_of).collect();
    }
    for id in ids {
        let (release_step, mode) = (fields.i32()?, fields.i32()?);
        if let Some(sequence) = document.sequences.get_mut(&id) {
            sequence.release_step = release_step;
            sequence.mode = mode;
        }
    }
    Ok(())
}

fn steps(fields: &mut Fields, length: u8) -> Result<Vec<i8>, TrackerError> {
    Ok(fields.bytes(length.into())?.iter().map(|&byte| byte as i8).collect())
}
