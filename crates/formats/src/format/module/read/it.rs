//! Reads an IT.

use keyon_bank::LfoShape;
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::RawModule;

use super::{
    CUT_SHORT_SAMPLE, check_cells, check_frames, it_instrument, loop_within, mono_frames, orders_with_markers, pan_of,
    patterns_of, unreadable,
};
use crate::format::module::model::{
    AutoVibrato, ChannelSetup, FULL_VOLUME, Kind, Module, ModuleInstrument, ModuleSample, PC_RATE_HZ,
};
use crate::format::remark::RemarkCounts;
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;

const HIGHLIGHTS_OFFSET: usize = 30;
const CHANNELS_OFFSET: usize = 64;
const CHANNELS: usize = 64;
const FULL_SONG_VOLUME: u8 = 128;
const RIGHT: u8 = 64;
const SURROUND: u8 = 100;
/// Instruments have had their present form since this version.
const NEW_INSTRUMENTS_VERSION: u16 = 0x0200;

// The flags of the header.
const STEREO: u16 = 0x01;
const USES_INSTRUMENTS: u16 = 0x04;
const LINEAR_SLIDES: u16 = 0x08;
const OLD_EFFECTS: u16 = 0x10;
const SEPARATE_GLIDE_MEMORY: u16 = 0x20;

// The flags of a sample.
const HAS_FRAMES: u8 = 0x01;
const IS_16_BIT: u8 = 0x02;
const IS_COMPRESSED: u8 = 0x08;
const LOOPS: u8 = 0x10;
const SUSTAIN_LOOPS: u8 = 0x20;
const BACK_AND_FORTH: u8 = 0x40;
const SUSTAIN_BACK_AND_FORTH: u8 = 0x80;

/// A sample without its name and its frames.
struct SampleHeader {
    sample: ModuleSample,
    stated_frames: usize,
    loop_frames: [u32; 2],
    has_sustain_loop: bool,
    is_cut_short: bool,
}

pub fn read(bytes: &[u8], remarks: &mut RemarkCounts) -> Result<Module, TrackerError> {
    let mut module = Module::empty(Kind::It);
    let mut header = Fields::at(bytes, HIGHLIGHTS_OFFSET, "header");
    module.highlights = header.array()?.map(usize::from);
    let order_count = header.u16_in(0..=4096, "the length of its order")?;
    let instrument_count = header.u16_in(0..=255, "its number of instruments")?;
    let sample_count = header.u16_in(0..=4000, "its number of samples")?;
    let pattern_count = header.u16_in(0..=4000, "its number of patterns")?;
    header = header.after(size_of::<u16>());
    let has_old_instruments = header.u16()? < NEW_INSTRUMENTS_VERSION;
    let flags = header.u16()?;
    module.dialect.has_linear_slides = flags & LINEAR_SLIDES != 0;
    module.dialect.has_old_effects = flags & OLD_EFFECTS != 0;
    module.dialect.shares_glide_memory = flags & SEPARATE_GLIDE_MEMORY == 0;
    let [song_volume, _, speed, tempo] = header.after(size_of::<u16>()).array()?;
    module.song_volume = f64::from(song_volume.min(FULL_SONG_VOLUME)) / f64::from(FULL_SONG_VOLUME);
    module.speed = speed;
    module.tempo = tempo;

    let mut tables = Fields::at(bytes, CHANNELS_OFFSET, "order");
    let pans_and_volumes = tables.array::<CHANNELS>()?.into_iter().zip(tables.array::<CHANNELS>()?);
    module.channels = pans_and_volumes.map(|(pan, volume)| channel(pan, volume, flags & STEREO != 0)).collect();
    module.orders = orders_with_markers(tables.bytes(order_count)?);

    let mut offsets =
        |count: usize| (0..count).map(|_| Ok(tables.u32()? as usize)).collect::<Result<Vec<_>, TrackerError>>();
    let instrument_offsets = offsets(instrument_count)?;
    let sample_offsets = offsets(sample_count)?;
    let pattern_offsets = offsets(pattern_count)?;
    let headers = sample_offsets.iter().map(|&offset| sample_header(bytes, offset)).collect::<Result<Vec<_>, _>>()?;
    check_frames(headers.iter().map(|header| header.stated_frames))?;
    check_patterns(bytes, &pattern_offsets)?;

    let raw = ItModule::load(bytes).map_err(unreadable("instruments, patterns or samples"))?;
    module.title = raw.raw_title().trim().to_owned();
    module.patterns = patterns_of(&raw);
    for (index, channel) in module.channels.iter_mut().enumerate() {
        channel.name = raw.raw_channel_name(index).unwrap_or_default().to_owned();
    }
    module.samples =
        headers.into_iter().enumerate().map(|(index, header)| sample(&raw, index, header, remarks)).collect();

    if flags & USES_INSTRUMENTS == 0 {
        let samples = module.samples.iter().enumerate();
        module.instruments = samples.map(|(index, sample)| ModuleInstrument::of_sample(&sample.name, index)).collect();
        return Ok(module);
    }
    for (index, offset) in instrument_offsets.into_iter().enumerate() {
        let fields = Fields::at(bytes, offset, "instrument");
        let instrument =
            if has_old_instruments { it_instrument::read_old(fields) } else { it_instrument::read(fields) }?;
        let name = raw.raw_instrument_name(index).unwrap_or_default().to_owned();
        module.instruments.push(ModuleInstrument { name, ..instrument });
    }
    Ok(module)
}

fn channel(pan_entry: u8, volume: u8, is_stereo: bool) -> ChannelSetup {
    let pan = pan_entry & 0x7F;
    ChannelSetup {
        volume: f64::from(volume).min(FULL_VOLUME),
        is_muted: pan_entry & 0x80 != 0,
        ..ChannelSetup::panned(if is_stereo && pan != SURROUND { pan_of(pan, RIGHT) } else { 0.0 })
    }
}

/// Refuses patterns that would unpack into too much.
fn check_patterns(bytes: &[u8], offsets: &[usize]) -> Result<(), TrackerError> {
    let mut rows = 0;
    for &offset in offsets.iter().filter(|&&offset| offset != 0) {
        let mut fields = Fields::at(bytes, offset, "pattern");
        let packed_bytes = fields.u16()?;
        rows += fields.u16_in(0..=1024, "a pattern's number of rows")?;
        fields.after(size_of::<u32>()).bytes(packed_bytes.into())?;
    }
    check_cells(rows * CHANNELS)
}

fn sample_header(bytes: &[u8], offset: usize) -> Result<SampleHeader, TrackerError> {
    let start = Fields::at(bytes, offset, "sample header");
    let [gain, flags, volume] = start.after(17).array()?;
    let mut fields = start.after(47);
    let pan = fields.byte()?;
    let stated_frames = if flags & HAS_FRAMES == 0 { 0 } else { fields.clone().u32()? as usize };
    fields = fields.after(size_of::<u32>());
    let own_loop = [fields.u32()?, fields.u32()?];
    let rate_hz = fields.u32()?;
    let sustain_loop = [fields.u32()?, fields.u32()?];
    let frames_offset = fields.u32()? as usize;

    let has_sustain_loop = flags & SUSTAIN_LOOPS != 0;
    let (loop_frames, direction_flag) = match (has_sustain_loop, flags & LOOPS != 0) {
        (true, _) => (sustain_loop, SUSTAIN_BACK_AND_FORTH),
        (false, true) => (own_loop, BACK_AND_FORTH),
        (false, false) => ([0, 0], 0),
    };
    let least_bytes = match (flags & IS_COMPRESSED != 0, flags & IS_16_BIT != 0) {
        (true, _) => stated_frames / 8,
        (false, true) => stated_frames.saturating_mul(2),
        (false, false) => stated_frames,
    };

    let sample = ModuleSample {
        is_back_and_forth: flags & direction_flag != 0,
        rate_hz: if rate_hz == 0 { PC_RATE_HZ } else { rate_hz.into() },
        volume: f64::from(volume).min(FULL_VOLUME),
        gain: f64::from(gain).min(FULL_VOLUME) / FULL_VOLUME,
        pan: (pan & 0x80 != 0).then(|| pan_of(pan & 0x7F, RIGHT)),
        vibrato: auto_vibrato(fields.array()?),
        ..ModuleSample::default()
    };
    let is_cut_short = least_bytes > bytes.len().saturating_sub(frames_offset);
    Ok(SampleHeader { sample, stated_frames, loop_frames, has_sustain_loop, is_cut_short })
}

fn auto_vibrato([speed, depth, rise, shape]: [u8; 4]) -> AutoVibrato {
    // The depth grows by `rise` 256ths in each tick, so without that it stays at nothing.
    if rise == 0 {
        return AutoVibrato::default();
    }
    AutoVibrato {
        shape: [LfoShape::Sine, LfoShape::Saw, LfoShape::Square, LfoShape::Random][usize::from(shape % 4)],
        cycles_per_tick: f64::from(speed) / 256.0,
        semitones: f64::from(depth) / 64.0,
        fade_in_ticks: 256.0 * f64::from(depth) / f64::from(rise),
    }
}

fn sample(raw: &ItModule, index: usize, header: SampleHeader, remarks: &mut RemarkCounts) -> ModuleSample {
    let Some(source) = raw.raw_sample(index) else { return header.sample };
    if header.is_cut_short {
        remarks.count(CUT_SHORT_SAMPLE);
    }
    if header.has_sustain_loop {
        remarks.count("samples stay in their sustain loops after a key-off");
    }
    let frames = mono_frames(source.pcm, remarks);
    let [start, end] = header.loop_frames;
    ModuleSample {
        name: source.name.to_owned(),
        loop_frames: loop_within(start, end, &frames),
        frames,
        ..header.sample
    }
}
