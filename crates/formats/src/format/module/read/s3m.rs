//! Reads an S3M.

use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::s3m::s3m_module::S3mModule;

use super::{
    CUT_SHORT_SAMPLE, USUAL_ROWS, check_frames, loop_within, mono_frames, orders_with_markers, pan_of, patterns_of,
    unreadable,
};
use crate::format::module::model::{
    ChannelSetup, FULL_VOLUME, Kind, Module, ModuleInstrument, ModuleSample, PC_RATE_HZ,
};
use crate::format::remark::RemarkCounts;
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;

const COUNTS_OFFSET: usize = 32;
const SIGNATURE_OFFSET: usize = 44;
const CHANNELS_OFFSET: usize = 64;
const CHANNELS: usize = 32;
/// The bytes that one unit of a pointer stands for.
const PARAGRAPH_BYTES: usize = 16;
const FAST_SLIDES_FLAG: u16 = 0x40;
const AMIGA_LIMITS_FLAG: u16 = 0x10;
/// Scream Tracker 3.00, whose volume slides are always fast.
const FIRST_VERSION: u16 = 0x1300;
const SIGNED_SAMPLES: u16 = 1;
const HAS_PAN_TABLE: u8 = 0xFC;
const USUAL_PAN: f64 = 0.6;

/// What `xmrs` does not tell of a sample.
#[derive(Default)]
struct SampleHeader {
    is_fm: bool,
    stated_frames: usize,
    volume: u8,
    is_looped: bool,
}

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(SIGNATURE_OFFSET..SIGNATURE_OFFSET + 4) == Some(b"SCRM") && bytes[..SIGNATURE_OFFSET].contains(&0)
}

pub fn read(bytes: &[u8], remarks: &mut RemarkCounts) -> Result<Module, TrackerError> {
    let mut module = Module::empty(Kind::S3m);
    let mut header = Fields::at(bytes, COUNTS_OFFSET, "header");
    let order_count = header.u16_in(0..=1024, "the length of its order")?;
    let sample_count = header.u16_in(0..=255, "its number of samples")?;
    let pattern_count = header.u16_in(0..=256, "its number of patterns")?;
    let flags = header.u16()?;
    module.dialect.has_fast_volume_slides = header.u16()? == FIRST_VERSION || flags & FAST_SLIDES_FLAG != 0;
    module.dialect.has_amiga_limits = flags & AMIGA_LIMITS_FLAG != 0;
    let has_signed_samples = header.u16()? == SIGNED_SAMPLES;
    let [song_volume, speed, tempo, master_volume, _, pan_mode] = header.after(4).array()?;
    module.song_volume = f64::from(song_volume).min(FULL_VOLUME) / FULL_VOLUME;
    module.speed = speed;
    module.tempo = tempo;

    let mut tables = Fields::at(bytes, CHANNELS_OFFSET, "order");
    let channel_kinds = tables.array::<CHANNELS>()?;
    module.orders = orders_with_markers(tables.bytes(order_count)?);
    let mut headers = Vec::new();
    for _ in 0..sample_count {
        headers.push(sample_header(bytes, tables.u16()?)?);
    }
    check_frames(headers.iter().map(|header| header.stated_frames.min(bytes.len())))?;

    let pans = if pan_mode == HAS_PAN_TABLE { tables.after(2 * pattern_count).array()? } else { [0; CHANNELS] };
    let is_stereo = master_volume & 0x80 != 0;
    module.channels = channel_kinds.into_iter().zip(pans).map(|(kind, pan)| channel(kind, pan, is_stereo)).collect();

    let raw = S3mModule::load(bytes).map_err(unreadable("patterns or samples"))?;
    module.title = raw.raw_title().trim().to_owned();
    module.patterns = patterns_of(&raw);
    for pattern in &mut module.patterns {
        pattern.rows.resize(USUAL_ROWS, Vec::new());
    }

    for (index, header) in headers.into_iter().enumerate() {
        let Some(sample) = raw.raw_sample(index) else { break };
        let mut frames = mono_frames(sample.pcm, remarks);
        if has_signed_samples {
            // `xmrs` takes every sample for unsigned.
            frames = frames.iter().map(|frame| frame ^ i16::MIN).collect();
        }
        if header.is_fm {
            remarks.count("AdLib instruments were left out");
        } else if frames.len() < header.stated_frames {
            remarks.count(CUT_SHORT_SAMPLE);
        }

        let loop_frames = loop_within(sample.loop_start, sample.loop_start.saturating_add(sample.loop_length), &frames);
        module.instruments.push(ModuleInstrument::of_sample(sample.name, index));
        module.samples.push(ModuleSample {
            name: sample.name.to_owned(),
            frames,
            loop_frames: loop_frames.filter(|_| header.is_looped),
            rate_hz: sample.sample_rate.filter(|&rate_hz| rate_hz > 0).map_or(PC_RATE_HZ, f64::from),
            volume: f64::from(header.volume).min(FULL_VOLUME),
            gain: 1.0,
            ..ModuleSample::default()
        });
    }
    Ok(module)
}

fn sample_header(bytes: &[u8], pointer: u16) -> Result<SampleHeader, TrackerError> {
    let mut fields = Fields::at(bytes, PARAGRAPH_BYTES * usize::from(pointer), "sample header");
    let kind = if pointer == 0 { 0 } else { fields.byte()? };
    if kind != 1 {
        return Ok(SampleHeader { is_fm: kind > 1, ..SampleHeader::default() });
    }
    // The file's name and the pointer to the frames come first, and the loop after the length.
    let mut fields = fields.after(15);
    let stated_frames = fields.u32()? as usize;
    let [volume, _, _, flags] = fields.after(8).array()?;
    Ok(SampleHeader { is_fm: false, stated_frames, volume, is_looped: flags & 1 != 0 })
}

fn channel(kind: u8, pan_entry: u8, is_stereo: bool) -> ChannelSetup {
    let has_own_pan = pan_entry & 0x20 != 0;
    let is_right = kind & 0x08 != 0;
    let pan = match (is_stereo, has_own_pan, is_right) {
        (false, ..) => 0.0,
        (true, true, _) => pan_of(pan_entry & 0xF, 0xF),
        (true, false, true) => USUAL_PAN,
        (true, false, false) => -USUAL_PAN,
    };
    ChannelSetup { is_muted: kind & 0x80 != 0, ..ChannelSetup::panned(pan) }
}
