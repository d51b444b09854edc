//! Reads an XM.

use keyon_bank::LfoShape;
use xmrs::prelude::{self as xm, InstrumentType, LoopType, Waveform};
use xmrs::tracker::import::xm::xmheader::XmHeader;
use xmrs::tracker::import::xm::xminstrument::XmInstrument;
use xmrs::tracker::import::xm::xmpattern::XmPattern;

use super::{CUT_SHORT_SAMPLE, check_cells, loop_within, mono_frames, unreadable};
use crate::format::module::model::{
    AutoVibrato, ChannelSetup, Envelope, FULL_VOLUME, KeyAssignment, Kind, Module, ModuleInstrument, ModuleSample,
    Order, PC_RATE_HZ, Pattern,
};
use crate::format::remark::RemarkCounts;
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;
use crate::format::tracker::pitch::ratio_of;

const TITLE_OFFSET: usize = 17;
const NAME_BYTES: usize = 20;
const SAMPLE_HEADER_BYTES: usize = 40;
/// Earlier versions store their parts in another order.
const VERSION: u16 = 0x0104;
/// The values that stand for 1 in `xmrs`'s two kinds of fixed-point number.
const Q15_ONE: f64 = 32_768.0;
const Q8_ONE: f64 = 256.0;
const LONGEST_SWEEP_TICKS: f64 = 255.0;

pub fn read(bytes: &[u8], remarks: &mut RemarkCounts) -> Result<Module, TrackerError> {
    let mut module = Module::empty(Kind::Xm);
    let mut header = Fields::at(bytes, TITLE_OFFSET, "header");
    module.title = header.text(NAME_BYTES)?;
    header = header.after(1);
    let tracker = header.text(NAME_BYTES)?;
    module.dialect.has_fast_tracker_arpeggios =
        tracker.starts_with("FastTracker v2.00") || tracker.starts_with("MilkyTracker");
    if header.u16()? < VERSION {
        return Err(TrackerError::Unsupported {
            kind: "an XM from before version 1.04",
            advice: "save it anew in OpenMPT",
        });
    }

    header = header.after(size_of::<u32>());
    header.u16_in(0..=256, "the length of its order")?;
    module.restart = header.u16()?.into();
    let channel_count = header.u16_in(1..=64, "its number of channels")?;
    let pattern_count = header.u16_in(0..=256, "its number of patterns")?;
    let instrument_count = header.u16_in(0..=255, "its number of instruments")?;
    module.dialect.has_linear_slides = header.u16()? & 1 != 0;
    module.speed = header.u16()?.min(u8::MAX.into()) as u8;
    module.tempo = header.u16()?.min(u8::MAX.into()) as u8;
    module.channels = vec![ChannelSetup::panned(0.0); channel_count];

    let (mut rest, _, orders) = XmHeader::load(bytes).map_err(unreadable("header"))?;
    module.orders = orders.into_iter().map(|number| Order::Pattern(number.into())).collect();

    let mut cell_count = 0;
    for _ in 0..pattern_count {
        let (after, pattern) = XmPattern::load(rest, channel_count as u16).map_err(unreadable("patterns"))?;
        cell_count += pattern.pattern.len() * channel_count;
        check_cells(cell_count)?;
        module.patterns.push(Pattern { rows: pattern.pattern });
        rest = after;
    }

    for _ in 0..instrument_count {
        let start = Fields::at(bytes, bytes.len() - rest.len(), "instrument");
        let (after, instrument) = XmInstrument::load(rest).map_err(unreadable("instruments"))?;
        if !stated_bytes(start, instrument.header.num_samples).is_ok_and(|stated| stated <= rest.len()) {
            remarks.count(CUT_SHORT_SAMPLE);
        }
        add_instrument(&mut module, &instrument.to_instrument(), remarks);
        rest = after;
    }
    Ok(module)
}

/// The bytes that an instrument and its samples take, by their headers.
fn stated_bytes(start: Fields, sample_count: u16) -> Result<usize, TrackerError> {
    let header_bytes = start.clone().u32()? as usize;
    let mut total = header_bytes;
    for index in 0..usize::from(sample_count) {
        let sample_bytes = start.after(header_bytes).after(index * SAMPLE_HEADER_BYTES).u32()?;
        total = total.saturating_add(SAMPLE_HEADER_BYTES).saturating_add(sample_bytes as usize);
    }
    Ok(total)
}

fn add_instrument(module: &mut Module, source: &xm::Instrument, remarks: &mut RemarkCounts) {
    let mut instrument = ModuleInstrument { name: source.name.clone(), gain: 1.0, ..ModuleInstrument::default() };
    if let InstrumentType::Default(sampled) = &source.instr_type {
        let first_sample = module.samples.len();
        let assign =
            |(note, sample): (u8, &Option<usize>)| Some(KeyAssignment { sample: first_sample + (*sample)?, note });
        instrument.keys = (0..).zip(&sampled.keyboard.sample_for_pitch).map(assign).collect();
        instrument.volume_envelope = envelope(&sampled.voice.volume_envelope);
        instrument.fade_per_tick = f64::from(sampled.voice.volume_fadeout.as_q15_i16()) / Q15_ONE;
        if sampled.voice.pan_envelope.enabled {
            instrument.losses.push(ModuleInstrument::LOST_PAN_ENVELOPE);
        }

        let vibrato = auto_vibrato(sampled.voice.vibrato);
        for source in sampled.sample.iter().flatten() {
            module.samples.push(ModuleSample { vibrato, ..sample(source, remarks) });
        }
    }
    module.instruments.push(instrument);
}

fn sample(source: &xm::Sample, remarks: &mut RemarkCounts) -> ModuleSample {
    let frames = source.data.as_ref().map(|data| mono_frames(data.into(), remarks)).unwrap_or_default();
    let semitones = f64::from(source.relative_pitch) + f64::from(source.finetune.as_q15_i16()) / Q15_ONE;
    let loop_frames = loop_within(source.loop_start, source.loop_start + source.loop_length, &frames);
    ModuleSample {
        name: source.name.clone(),
        loop_frames: loop_frames.filter(|_| source.loop_flag != LoopType::No),
        frames,
        is_back_and_forth: source.loop_flag == LoopType::PingPong,
        rate_hz: PC_RATE_HZ * ratio_of(semitones),
        volume: source.volume.to_byte_64().into(),
        gain: 1.0,
        pan: Some((f64::from(source.panning.to_byte_255()) - 128.0) / 128.0),
        vibrato: AutoVibrato::default(),
    }
}

fn envelope(source: &xm::Envelope) -> Option<Envelope> {
    if !source.enabled {
        return None;
    }
    let points: Vec<_> =
        source.point.iter().map(|point| (point.frame, f64::from(point.value.to_byte_64()) / FULL_VOLUME)).collect();
    let tick_of = |point: usize| Some(points.get(point)?.0);
    let loop_ticks =
        Some(tick_of(source.loop_start_point)?..tick_of(source.loop_end_point)?).filter(|ticks| !ticks.is_empty());

    // `xmrs` gives an envelope that has no sustain one on its last point.
    let sustain_tick = tick_of(source.sustain_start_point).filter(|_| source.sustain_start_point + 1 < points.len());
    let (sustain_ticks, loop_ticks) = match (sustain_tick, loop_ticks) {
        (Some(tick), Some(looped)) if tick == looped.end => (Some(looped), None),
        (Some(tick), Some(looped)) if tick > looped.end => (None, Some(looped)),
        (tick, looped) => (tick.map(|tick| tick..tick + 1), looped),
    };
    Some(Envelope { points, sustain_ticks, loop_ticks })
}

fn auto_vibrato(source: xm::Vibrato) -> AutoVibrato {
    AutoVibrato {
        shape: match source.waveform {
            Waveform::AutoVibSquare => LfoShape::Square,
            Waveform::BipolarRampDown | Waveform::BipolarRampUp => LfoShape::Saw,
            _ => LfoShape::Sine,
        },
        cycles_per_tick: f64::from(source.speed.raw()) / Q8_ONE,
        semitones: f64::from(source.depth.as_q8_8_i16()) / Q8_ONE,
        fade_in_ticks: LONGEST_SWEEP_TICKS * f64::from(source.sweep.raw()) / Q8_ONE,
    }
}
