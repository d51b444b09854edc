//! The WAVE and INST chunks.

use std::sync::Arc;

use super::bytes::{Reader, Writer, malformed};
use super::unknown;
use crate::Error;
use crate::curve::{Curve, CurveTarget};
use crate::instrument::{Filter, FilterMode, Generator, Instrument, Sample, Table, Voice};
use crate::limits;
use crate::macros::{Macro, MacroTarget};
use crate::parameters::Parameters;
use crate::shaping::Jump;

const BUILT_IN_WAVES: [Generator; 6] = [
    Generator::Table(Table::Triangle),
    Generator::Table(Table::Saw),
    Generator::Table(Table::Square),
    Generator::Table(Table::Sine),
    Generator::Noise,
    Generator::Table(Table::Metallic),
];
/// Leaves numbers free for more built-in waves.
const FIRST_STORED_WAVE: usize = 32;

const DRAWN: u8 = 0;
const SAMPLE: u8 = 1;

const END_OF_LAYER: u8 = 0;
const TONE: u8 = 1;
const ENVELOPE: u8 = 2;
const FILTER: u8 = 3;
const FILTER_ENVELOPE: u8 = 4;
const VIBRATO: u8 = 5;
const MACRO: u8 = 6;
const TIMING: u8 = 7;
const CURVE: u8 = 8;
const JUMP: u8 = 9;
const PUNCH: u8 = 10;
const FLANGER: u8 = 11;
const CRUSH: u8 = 12;
const LOW_CUT: u8 = 13;
const PLACEMENT: u8 = 14;

/// The drawn waves and samples in use, each once.
pub fn stored_waves<'a>(instruments: impl Iterator<Item = &'a Instrument>) -> Vec<&'a Generator> {
    let mut stored = Vec::new();
    for wave in instruments.flat_map(|instrument| &instrument.layers).flat_map(|layer| &layer.generators) {
        if !BUILT_IN_WAVES.contains(wave) && !stored.contains(&wave) {
            stored.push(wave);
        }
    }
    stored
}

pub fn write_wave(out: &mut Writer, wave: &Generator) {
    if let Generator::Table(Table::Drawn(steps)) = wave {
        out.byte(DRAWN);
        out.bytes.extend(steps.iter().map(|&step| step as u8));
    } else if let Generator::Sample(sample) = wave {
        out.byte(SAMPLE);
        out.number(sample.rate_hz);
        out.byte(sample.root_key);
        let loop_frames = sample.loop_frames.clone().unwrap_or(0..0);
        out.number(loop_frames.start);
        out.number(loop_frames.end);
        // Differences between neighbours are small, so they deflate better than the frames.
        let mut previous = 0;
        for &frame in sample.frames.iter() {
            out.bytes.extend(frame.wrapping_sub(previous).to_le_bytes());
            previous = frame;
        }
    }
}

pub fn read_wave(chunk: &mut Reader) -> Result<Generator, Error> {
    match chunk.byte()? {
        DRAWN => Ok(Generator::Table(Table::Drawn(chunk.rest().iter().map(|&step| step as i8).collect()))),
        SAMPLE => {
            let (rate_hz, root_key) = (chunk.number()?, chunk.byte()?);
            let loop_frames = Some(chunk.number()?..chunk.number()?).filter(|frames| frames.end > 0);
            let mut frame = 0_i16;
            let frames = chunk.rest().as_chunks().0.iter().map(|&difference| {
                frame = frame.wrapping_add(i16::from_le_bytes(difference));
                frame
            });
            Ok(Generator::Sample(Arc::new(Sample { frames: frames.collect(), rate_hz, root_key, loop_frames })))
        }
        kind => Err(unknown("kind of wave", kind)),
    }
}

pub fn write_instrument(out: &mut Writer, instrument: &Instrument, stored: &[&Generator]) {
    out.parameters(instrument.playback);
    out.count(instrument.layers.len());
    for layer in &instrument.layers {
        out.count(layer.generators.len());
        for wave in &layer.generators {
            let built_in = BUILT_IN_WAVES.iter().position(|other| other == wave);
            let after_others = || FIRST_STORED_WAVE + stored.iter().take_while(|&&other| other != wave).count();
            out.count(built_in.unwrap_or_else(after_others));
        }
        write_group(out, TONE, layer.tone);
        write_group(out, ENVELOPE, layer.envelope);
        if let Some(filter) = layer.filter {
            out.bytes.extend([FILTER, filter.mode as u8, filter.one_pole.into()]);
            out.parameters(filter);
        }
        write_group(out, FILTER_ENVELOPE, layer.filter_envelope);
        write_group(out, VIBRATO, layer.vibrato);
        for target in MacroTarget::ALL {
            if let Some(steps) = layer.macro_for(target) {
                out.bytes.extend([MACRO, target as u8]);
                write_macro(out, steps);
            }
        }
        write_shaping(out, layer);
        out.byte(END_OF_LAYER);
    }
}

fn write_shaping(out: &mut Writer, layer: &Voice) {
    write_group(out, TIMING, layer.timing);
    for target in CurveTarget::ALL {
        if let Some(curve) = layer.curve_for(target) {
            out.bytes.extend([CURVE, target as u8]);
            out.count(curve.points.len());
            curve.points.iter().flat_map(|point| [point.seconds, point.value]).for_each(|number| out.float(number));
        }
    }
    for &jump in &layer.jumps {
        out.bytes.extend([JUMP, jump.once.into()]);
        out.parameters(jump);
    }
    write_group(out, PUNCH, layer.punch);
    write_group(out, FLANGER, layer.flanger);
    write_group(out, CRUSH, layer.crush);
    write_group(out, LOW_CUT, layer.low_cut);
    write_group(out, PLACEMENT, layer.placement);
}

fn write_group<P: Parameters>(out: &mut Writer, tag: u8, group: P) {
    if group != P::default() {
        out.byte(tag);
        out.parameters(group);
    }
}

fn write_macro(out: &mut Writer, sequence: &Macro) {
    out.byte(sequence.fixed.into());
    out.optional(sequence.loop_start);
    out.optional(sequence.release_start);
    out.float(sequence.rate_hz);
    out.count(sequence.steps.len());
    sequence.steps.iter().for_each(|&step| out.float(step));
}

pub fn read_instrument(chunk: &mut Reader, stored: &[Generator]) -> Result<Instrument, Error> {
    let playback = chunk.parameters()?;
    let layers = (0..chunk.count("layers", limits::LAYERS)?).map(|_| read_layer(chunk, stored));
    Ok(Instrument { layers: layers.collect::<Result<_, _>>()?, playback })
}

fn read_layer(chunk: &mut Reader, stored: &[Generator]) -> Result<Voice, Error> {
    let waves = (0..chunk.count("waves in a layer", limits::WAVES_IN_A_LAYER)?).map(|_| {
        let number: usize = chunk.number()?;
        match number.checked_sub(FIRST_STORED_WAVE) {
            Some(index) => stored.get(index).cloned().ok_or_else(|| malformed("a layer's wave is missing")),
            None => BUILT_IN_WAVES.get(number).cloned().ok_or_else(|| unknown("built-in wave", number)),
        }
    });
    let mut layer = Voice { generators: waves.collect::<Result<_, _>>()?, ..Voice::new(Generator::Table(Table::Sine)) };
    loop {
        match chunk.byte()? {
            END_OF_LAYER => return Ok(layer),
            TONE => layer.tone = chunk.parameters()?,
            ENVELOPE => layer.envelope = chunk.parameters()?,
            FILTER => {
                let [mode, one_pole] = chunk.array()?;
                let mode = *FilterMode::ALL.get(usize::from(mode)).ok_or_else(|| unknown("filter mode", mode))?;
                layer.filter = Some(Filter { mode, one_pole: one_pole != 0, ..chunk.parameters()? });
            }
            FILTER_ENVELOPE => layer.filter_envelope = chunk.parameters()?,
            VIBRATO => layer.vibrato = chunk.parameters()?,
            MACRO => {
                let target = chunk.byte()?;
                let slot = layer.macros.get_mut(usize::from(target)).ok_or_else(|| unknown("macro", target))?;
                *slot = Some(read_macro(chunk)?);
            }
            TIMING => layer.timing = chunk.parameters()?,
            CURVE => {
                let target = chunk.byte()?;
                let slot = layer.curves.get_mut(usize::from(target)).ok_or_else(|| unknown("curve", target))?;
                *slot = Some(read_curve(chunk)?);
            }
            JUMP => {
                layer.jumps.push(Jump { once: chunk.byte()? != 0, ..chunk.parameters()? });
                limits::check("jumps in a layer", layer.jumps.len(), limits::JUMPS)?;
            }
            PUNCH => layer.punch = chunk.parameters()?,
            FLANGER => layer.flanger = chunk.parameters()?,
            CRUSH => layer.crush = chunk.parameters()?,
            LOW_CUT => layer.low_cut = chunk.parameters()?,
            PLACEMENT => layer.placement = chunk.parameters()?,
            tag => return Err(unknown("instrument property", tag)),
        }
    }
}

fn read_macro(chunk: &mut Reader) -> Result<Macro, Error> {
    Ok(Macro {
        fixed: chunk.byte()? != 0,
        loop_start: chunk.optional()?,
        release_start: chunk.optional()?,
        rate_hz: chunk.float()?,
        steps: (0..chunk.count("macro steps", limits::MACRO_STEPS)?)
            .map(|_| chunk.float())
            .collect::<Result<_, _>>()?,
    })
}

fn read_curve(chunk: &mut Reader) -> Result<Curve, Error> {
    let points = (0..chunk.count("curve points", limits::CURVE_POINTS)?).map(|_| Ok([chunk.float()?, chunk.float()?]));
    points.collect::<Result<Vec<_>, _>>().map(Curve::through)
}
