//! Reads Furnace's cells, such as `C-4017F0447|`. The line after the heading says at which field the first starts.

use keyon_bank::FULL_VOLUME;
use keyon_bank::units::{bipolar_value, digits};
use keyon_project::{Cell, EffectKind, Note};

use super::{
    BlockReader, CopiedCell, EFFECTS, INSTRUMENT, LOST_EFFECT, MOST_CHANNELS, MOST_ROWS, NOTE, PatternTextError,
    ROW_TICKS, VOLUME, is_blank, part_of_row, take,
};

pub const HEADING: &str = "org.tildearrow.furnace - Pattern Data";

/// What one unit of a slide moves in a tick, with Furnace's linear pitch.
const SLIDE_SEMITONES: f64 = 1.0 / 32.0;
/// The full volume of the smallest chips. Others have one more bit or several.
const SMALLEST_FULL_VOLUME: u8 = 0x0F;

pub fn read<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    block: &mut BlockReader,
) -> Result<Vec<Vec<CopiedCell>>, PatternTextError> {
    let first_field = block.number(lines.next().unwrap_or_default().trim(), 10, "the number of a column")?;
    let first_field = usize::from(first_field.unwrap_or(0)).min(EFFECTS);

    let mut rows: Vec<Vec<CopiedCell>> = Vec::new();
    for line in lines.take(MOST_ROWS) {
        block.row = rows.len();
        let texts = line.trim().split_terminator('|').take(MOST_CHANNELS).enumerate();
        let cells = texts.map(|(channel, text)| read_cell(text, if channel == 0 { first_field } else { NOTE }, block));
        rows.push(cells.collect::<Result<_, _>>()?);
    }
    for channel in 0..MOST_CHANNELS {
        scale_volumes(rows.iter_mut().filter_map(|row| row.get_mut(channel)?.cell.volume.as_mut()).collect());
    }
    Ok(rows)
}

/// The copy does not say which chip it is for, so its full volume is taken to be the least that holds them all.
fn scale_volumes(volumes: Vec<&mut u8>) {
    let highest = volumes.iter().map(|volume| **volume).fold(SMALLEST_FULL_VOLUME, u8::max);
    let full = u8::MAX >> highest.leading_zeros();
    for volume in volumes {
        *volume = (f64::from(*volume) * f64::from(FULL_VOLUME) / f64::from(full)).round() as u8;
    }
}

fn read_cell(mut text: &str, first_field: usize, block: &mut BlockReader) -> Result<CopiedCell, PatternTextError> {
    let mut cell = Cell::default();
    let mut field = first_field;
    while !text.is_empty() {
        let word = take(&mut text, if field == NOTE { 3 } else { 2 });
        match field {
            NOTE if is_blank(word) => {}
            NOTE if matches!(word, "OFF") => cell.note = Some(Note::Cut),
            NOTE if matches!(word, "===" | "REL") => cell.note = Some(Note::Off),
            NOTE => cell.note = block.key(word)?.map(Note::On),
            INSTRUMENT => {
                let number = block.number(word, 16, "an instrument's number")?;
                cell.instrument = number.and_then(|number| block.instrument(word, number.into()));
            }
            VOLUME => cell.volume = block.number(word, 16, "a volume")?,
            _ => {
                let value = block.number(take(&mut text, 2), 16, "an effect's value")?;
                if let Some(number) = block.number(word, 16, "an effect")? {
                    add_effect(&mut cell, number, value.unwrap_or(0), block);
                }
            }
        }
        field += 1;
    }
    Ok(CopiedCell { cell, fields: first_field..if field > EFFECTS { Cell::FIELDS } else { field } })
}

/// Furnace's effects stay on as Keyon's do, so only their units differ.
fn add_effect(cell: &mut Cell, number: u8, value: u8, block: &mut BlockReader) {
    let (x, y) = digits(value);
    let whole = f64::from(value);
    let semitones_per_second = (whole * SLIDE_SEMITONES * block.tick_hz()).ceil();
    let with_digits = |x: f64, y: f64| 16.0 * x.round().min(15.0) + y.round().min(15.0);
    let lfo_speed = f64::from(x) * block.tick_hz() / 64.0 / 0.7;
    let bend_speed = (4.0 * f64::from(x) * SLIDE_SEMITONES * block.tick_hz() / 8.0).ceil();

    let (kind, value) = match number {
        0x00 => (EffectKind::Arpeggio, whole),
        0x01 => (EffectKind::SlideUp, semitones_per_second),
        0x02 => (EffectKind::SlideDown, semitones_per_second),
        0x03 => (EffectKind::Glide, semitones_per_second),
        0x04 => (EffectKind::Vibrato, with_digits(lfo_speed, y.into())),
        0x07 => (EffectKind::Tremolo, with_digits(lfo_speed, y.into())),
        0x08 => {
            let pan = (f32::from(y) - f32::from(x)) / f32::from(x.max(y).max(1));
            (EffectKind::Pan, bipolar_value(pan).into())
        }
        0x80 => (EffectKind::Pan, whole),
        0x0A => (EffectKind::VolumeSlide, whole),
        0x0C if value > 0 => (EffectKind::Retrigger, (ROW_TICKS / whole).ceil()),
        0x0D if value == 0 => (EffectKind::Break, 0.0),
        0x09 | 0x0F if (1..=15).contains(&value) => (EffectKind::RowLength, with_digits(whole, ROW_TICKS)),
        0xE1 => (EffectKind::BendUp, with_digits(bend_speed, y.into())),
        0xE2 => (EffectKind::BendDown, with_digits(bend_speed, y.into())),
        0xE5 => (EffectKind::FinePitch, whole),
        0xEC => (EffectKind::CutAfter, part_of_row(value)),
        0xED => (EffectKind::Delay, part_of_row(value)),
        0xF0 if value > 0 => (EffectKind::Tempo, whole),
        0xFC => (EffectKind::KeyOffAfter, part_of_row(value)),
        _ => return block.remarks.count(LOST_EFFECT),
    };
    block.add(cell, kind, value);
}
