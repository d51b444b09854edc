//! Reads the blocks of a `.ftm`, `.0cc` or `.dnm`.

mod instruments;
mod tracks;

use super::chip::MOST_N163_CHANNELS;
use super::model::{Document, DpcmSample, Family};
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;

const SIGNATURES: [&[u8]; 2] = [b"FamiTracker Module", b"Dn-FamiTracker Module"];
const BLOCK_NAME_BYTES: usize = 16;
const INFO_TEXT_BYTES: usize = 32;
const N163_BIT: u8 = 0x10;
/// The most that any count or size in a file may be.
const MOST: usize = i32::MAX as usize;

const TOO_OLD: TrackerError =
    TrackerError::Unsupported { kind: "from a FamiTracker before 0.3", advice: "save it anew in a later one" };

/// The contents of a block, which are laid out by its own version.
struct Block<'a> {
    fields: Fields<'a>,
    version: usize,
}

pub fn has_signature(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

pub fn read(bytes: &[u8]) -> Result<Document, TrackerError> {
    let signature =
        SIGNATURES.iter().find(|signature| bytes.starts_with(signature)).map_or(0, |signature| signature.len());
    let mut file = Fields::at(bytes, signature + size_of::<u32>(), "list of blocks");
    let mut document = Document::default();
    let mut channel_count = 0;

    while !file.rest().starts_with(b"END") {
        let name = file.text(BLOCK_NAME_BYTES)?;
        let version = file.i32_in(0..=MOST, "a block's version")?;
        let size = file.i32_in(0..=MOST, "a block's size")?;
        let mut block = |part| Ok(Block { fields: file.part(size, part)?, version });

        match name.as_str() {
            "PARAMS" => channel_count = read_parameters(block("block of parameters")?, &mut document)?,
            "INFO" => read_info(block("title")?, &mut document)?,
            "HEADER" => tracks::read_header(block("list of tracks")?, channel_count, &mut document)?,
            "FRAMES" => tracks::read_frames(block("list of frames")?, &mut document)?,
            "PATTERNS" => tracks::read_patterns(block("block of patterns")?, &mut document)?,
            "GROOVES" => tracks::read_grooves(block("list of grooves")?, &mut document)?,
            "INSTRUMENTS" => instruments::read_instruments(block("list of instruments")?, &mut document)?,
            "SEQUENCES" if version < 3 => return Err(TOO_OLD),
            "SEQUENCES" => instruments::read_sequences(block("list of sequences")?, Family::Nes, &mut document)?,
            "SEQUENCES_VRC6" => instruments::read_sequences(block("list of sequences")?, Family::Vrc6, &mut document)?,
            "SEQUENCES_N163" | "SEQUENCES_N106" => {
                instruments::read_sequences(block("list of sequences")?, Family::N163, &mut document)?;
            }
            "DPCM SAMPLES" => read_samples(block("list of samples")?.fields, &mut document)?,
            "TUNING" => document.tuning_semitones = tuning(&mut block("tuning")?.fields)?,
            "PARAMS_EXTRA" => read_extra_parameters(block("block of parameters")?, &mut document)?,
            "TRACK" => {
                return Err(TrackerError::Unsupported {
                    kind: "from FamiTracker 0.5 beta 10",
                    advice: "export it as text",
                });
            }
            _ => _ = block("last block")?,
        }
    }
    Ok(document)
}

/// Returns the number of channels.
fn read_parameters(Block { mut fields, version }: Block, document: &mut Document) -> Result<usize, TrackerError> {
    if version < 2 {
        return Err(TOO_OLD);
    }
    let chips = fields.byte()?;
    let channel_count = fields.i32_in(1..=32, "its number of channels")?;
    document.is_pal = fields.i32()? != 0;

    let tick_hz = if version >= 7 {
        let is_custom = fields.i32()? == 1;
        let microseconds = f64::from(fields.i32()?);
        if is_custom { 1e6 / microseconds } else { 0.0 }
    } else {
        fields.i32()?.into()
    };
    document.custom_tick_hz = Some(tick_hz).filter(|&hz| hz > 0.0);

    // The style of the vibrato and the resetting of sweeps make no difference here.
    fields = fields.after(size_of::<i32>() * (usize::from(version >= 3) + usize::from(version >= 9)));
    if (4..=6).contains(&version) {
        document.highlights = [fields.u32()? as usize, fields.u32()? as usize];
    }
    if version >= 5 && chips & N163_BIT != 0 {
        document.n163_channels = fields.i32_in(1..=MOST_N163_CHANNELS, "its number of N163 channels")?;
    }
    if version >= 6 {
        document.lowest_tempo = fields.i32_in(0..=255, "its lowest tempo")? as u8;
    }
    Ok(channel_count)
}

fn read_info(Block { mut fields, .. }: Block, document: &mut Document) -> Result<(), TrackerError> {
    document.title = fields.text(INFO_TEXT_BYTES)?;
    document.author = fields.text(INFO_TEXT_BYTES)?;
    Ok(())
}

fn read_extra_parameters(Block { mut fields, version }: Block, document: &mut Document) -> Result<(), TrackerError> {
    document.has_linear_pitch = fields.i32()? != 0;
    if version >= 2 {
        document.tuning_semitones = tuning(&mut fields)?;
    }
    Ok(())
}

fn tuning(fields: &mut Fields) -> Result<f64, TrackerError> {
    let [semitones, cents] = fields.array()?.map(|byte| f64::from(byte as i8));
    Ok(semitones + cents / 100.0)
}

fn read_samples(mut fields: Fields, document: &mut Document) -> Result<(), TrackerError> {
    for _ in 0..fields.byte()? {
        let index = fields.byte()?;
        let name = counted_text(&mut fields)?;
        let size = fields.i32_in(0..=DpcmSample::MOST_BYTES, "a sample's size")?;
        document.samples.insert(index, DpcmSample { name, bytes: fields.bytes(size)?.to_vec() });
    }
    Ok(())
}

fn counted_text(fields: &mut Fields) -> Result<String, TrackerError> {
    let length = fields.i32_in(0..=MOST, "a name's length")?;
    fields.text(length)
}
