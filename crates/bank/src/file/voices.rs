//! A voice in a bank file: its generators, and then a tagged property for all that is not at its default.

use super::bytes::{ByteReader, ByteWriter};
use super::{fm, waves};
use crate::curve::{Curve, CurveTarget, Point};
use crate::error::DecodeError;
use crate::filter::{Filter, FilterMode, Slope};
use crate::fm::Fm;
use crate::generator::Generator;
use crate::lfo::{Lfo, LfoShape};
use crate::limits;
use crate::macros::{Macro, MacroTarget};
use crate::timing::Jump;
use crate::voice::{Voice, VoiceGroup};

// The tags of the properties that are more than a group of numbers. All other tags are those of `VoiceGroup`.
const END_OF_VOICE: u8 = 0;
const FILTER: u8 = 3;
const MACRO: u8 = 6;
const CURVE: u8 = 8;
const JUMP: u8 = 9;
const FM: u8 = 18;
const LFO: u8 = 19;
const KEEPS_PHASE: u8 = 20;

/// What a filter with four poles adds to the number of its mode.
const FOUR_POLE_MODES: u8 = FilterMode::ALL.len() as u8;

pub fn write_voice(out: &mut ByteWriter, voice: &Voice, stored_waves: &[&Generator]) {
    out.count(voice.generators.len());
    for generator in &voice.generators {
        waves::write_reference(out, generator, stored_waves);
    }

    // Properties are written in the order of their tags.
    let last_tag = VoiceGroup::ALL.iter().map(|group| group.tag()).fold(KEEPS_PHASE, u8::max);
    for tag in 1..=last_tag {
        match tag {
            FILTER => write_filter(out, voice),
            MACRO => write_macros(out, voice),
            CURVE => write_curves(out, voice),
            JUMP => write_jumps(out, voice),
            FM => write_fm(out, voice),
            LFO => write_lfo(out, voice),
            KEEPS_PHASE if voice.keeps_phase => out.byte(KEEPS_PHASE),
            _ => {
                if let Some(group) = VoiceGroup::from_tag(tag) {
                    write_group(out, voice, group);
                }
            }
        }
    }
    out.byte(END_OF_VOICE);
}

pub fn read_voice(input: &mut ByteReader, stored_waves: &[Generator]) -> Result<Voice, DecodeError> {
    let mut voice = Voice::new(Generator::Noise);
    voice.generators =
        input.list("waves in a layer", limits::WAVES_IN_A_LAYER, |input| waves::read_reference(input, stored_waves))?;

    loop {
        match input.byte()? {
            END_OF_VOICE => return Ok(voice),
            FILTER => read_filter(input, &mut voice)?,
            MACRO => read_macro(input, &mut voice)?,
            CURVE => read_curve(input, &mut voice)?,
            JUMP => read_jump(input, &mut voice)?,
            FM => voice.fm = fm::read_patch(input)?,
            LFO => read_lfo(input, &mut voice)?,
            KEEPS_PHASE => voice.keeps_phase = true,
            tag => {
                let group = VoiceGroup::from_tag(tag).ok_or(DecodeError::unknown("instrument property", tag))?;
                voice.edit_values(group, |values| input.masked_values(group.fields(), values))?;
            }
        }
    }
}

fn write_group(out: &mut ByteWriter, voice: &Voice, group: VoiceGroup) {
    let is_changed = voice.fields(group).any(|(field, value)| value != field.default);
    if is_changed {
        out.byte(group.tag());
        out.masked_values(voice.fields(group));
    }
}

fn write_filter(out: &mut ByteWriter, voice: &Voice) {
    if let Some(filter) = voice.filter {
        out.byte(FILTER);
        let first_mode = if filter.slope == Slope::FourPoles { FOUR_POLE_MODES } else { 0 };
        out.byte(first_mode + filter.mode as u8);
        out.byte((filter.slope == Slope::OnePole).into());
        out.parameters(filter);
    }
}

fn read_filter(input: &mut ByteReader, voice: &mut Voice) -> Result<(), DecodeError> {
    let number = input.byte()?;
    let has_one_pole = input.flag()?;
    let (mode_number, slope) = match number.checked_sub(FOUR_POLE_MODES) {
        Some(mode_number) => (mode_number, Slope::FourPoles),
        None if has_one_pole => (number, Slope::OnePole),
        None => (number, Slope::TwoPoles),
    };
    let &mode = FilterMode::ALL.get(usize::from(mode_number)).ok_or(DecodeError::unknown("filter mode", number))?;

    voice.filter = Some(Filter { mode, slope, ..input.parameters()? });
    Ok(())
}

fn write_fm(out: &mut ByteWriter, voice: &Voice) {
    if voice.fm != Fm::default() {
        out.byte(FM);
        fm::write_patch(out, &voice.fm);
    }
}

fn write_lfo(out: &mut ByteWriter, voice: &Voice) {
    if voice.lfo != Lfo::default() {
        out.byte(LFO);
        out.byte(voice.lfo.shape as u8);
        out.byte(voice.lfo.is_free.into());
        out.parameters(voice.lfo);
    }
}

fn read_lfo(input: &mut ByteReader, voice: &mut Voice) -> Result<(), DecodeError> {
    let number = input.byte()?;
    let &shape = LfoShape::ALL.get(usize::from(number)).ok_or(DecodeError::unknown("LFO shape", number))?;
    let is_free = input.flag()?;
    voice.lfo = Lfo { shape, is_free, ..input.parameters()? };
    Ok(())
}

fn write_macros(out: &mut ByteWriter, voice: &Voice) {
    for target in MacroTarget::ALL {
        let Some(sequence) = voice.macro_for(target) else {
            continue;
        };
        out.byte(MACRO);
        out.byte(target as u8);
        out.byte(sequence.fixed.into());
        out.optional(sequence.loop_start);
        out.optional(sequence.release_start);
        out.float(sequence.rate_hz);
        out.count(sequence.steps.len());
        for &step in &sequence.steps {
            out.float(step);
        }
    }
}

fn read_macro(input: &mut ByteReader, voice: &mut Voice) -> Result<(), DecodeError> {
    let target = input.byte()?;
    let slot = voice.macros.get_mut(usize::from(target)).ok_or(DecodeError::unknown("macro", target))?;

    let fixed = input.flag()?;
    let loop_start = input.optional()?;
    let release_start = input.optional()?;
    let rate_hz = input.float()?;
    let steps = input.list("macro steps", limits::MACRO_STEPS, ByteReader::float)?;
    *slot = Some(Macro { steps, loop_start, release_start, rate_hz, fixed });
    Ok(())
}

fn write_curves(out: &mut ByteWriter, voice: &Voice) {
    for target in CurveTarget::ALL {
        let Some(curve) = voice.curve_for(target) else {
            continue;
        };
        out.byte(CURVE);
        out.byte(target as u8);
        out.count(curve.points.len());
        for point in &curve.points {
            out.float(point.seconds);
            out.float(point.value);
        }
    }
}

fn read_curve(input: &mut ByteReader, voice: &mut Voice) -> Result<(), DecodeError> {
    let target = input.byte()?;
    let slot = voice.curves.get_mut(usize::from(target)).ok_or(DecodeError::unknown("curve", target))?;

    let points = input.list("curve points", limits::CURVE_POINTS, read_point)?;
    *slot = Some(Curve { points });
    Ok(())
}

fn read_point(input: &mut ByteReader) -> Result<Point, DecodeError> {
    let seconds = input.float()?;
    let value = input.float()?;
    Ok(Point { seconds, value })
}

fn write_jumps(out: &mut ByteWriter, voice: &Voice) {
    for &jump in &voice.jumps {
        out.byte(JUMP);
        out.byte(jump.once.into());
        out.parameters(jump);
    }
}

fn read_jump(input: &mut ByteReader, voice: &mut Voice) -> Result<(), DecodeError> {
    let once = input.flag()?;
    voice.jumps.push(Jump { once, ..input.parameters()? });
    limits::check("jumps in a layer", voice.jumps.len(), limits::JUMPS)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_group_has_the_tag_of_another_property() {
        for tag in [END_OF_VOICE, FILTER, MACRO, CURVE, JUMP, FM, LFO] {
            assert_eq!(VoiceGroup::from_tag(tag), None);
        }
    }

    #[test]
    fn every_number_of_every_group_comes_back() {
        for &group in VoiceGroup::ALL {
            for (index, field) in group.fields().iter().enumerate() {
                let mut voice = Voice::new(Generator::Noise);
                voice.edit_values(group, |values| *values[index] = field.default + 0.25);

                let mut out = ByteWriter::default();
                write_voice(&mut out, &voice, &[]);
                assert_eq!(read_voice(&mut ByteReader::new(&out.bytes), &[]), Ok(voice));
            }
        }
    }
}
