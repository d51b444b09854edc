//! Reads OpenMPT's cells, such as `|C-501v32H44`. A field that was not selected is spaces.

use keyon_bank::{FULL_VOLUME, units};
use keyon_project::{Cell, EffectKind, Note};
use xmrs::tracker::import::raw::PatternSlot;

use super::{
    BlockReader, CopiedCell, EFFECTS, INSTRUMENT, LOST_EFFECT, MOST_CHANNELS, MOST_ROWS, NOTE, PatternTextError,
    ROW_TICKS, VOLUME, is_blank, part_of_row, take,
};
use crate::format::module::commands::{Command, CommandReader};
use crate::format::module::model::{self, Dialect, Kind};

pub const HEADING: &str = "ModPlug Tracker";

/// The effects that last for one row in a module, and in Keyon until they are ended.
const LASTING: [EffectKind; 4] = [EffectKind::Arpeggio, EffectKind::Glide, EffectKind::Vibrato, EffectKind::Tremolo];

pub fn read<'a>(
    kind: &str,
    lines: impl Iterator<Item = &'a str>,
    block: &mut BlockReader,
) -> Result<Vec<Vec<CopiedCell>>, PatternTextError> {
    let kind = match kind {
        "MOD" => Kind::Mod,
        "XM" => Kind::Xm,
        "S3M" => Kind::S3m,
        _ => Kind::It,
    };
    let first = ChannelReader {
        kind,
        commands: CommandReader::new(Dialect::of(kind)),
        volume: model::FULL_VOLUME,
        lasting: Vec::new(),
    };
    let mut channels = vec![first; MOST_CHANNELS];

    let mut rows = Vec::new();
    // A copy of several patterns has lines about them between the rows.
    for line in lines.filter_map(|line| line.trim_start().strip_prefix('|')).take(MOST_ROWS) {
        block.row = rows.len();
        let cells = line.split('|').zip(&mut channels).map(|(text, channel)| channel.read(text, block));
        rows.push(cells.collect::<Result<_, _>>()?);
    }
    Ok(rows)
}

#[derive(Clone)]
struct ChannelReader {
    kind: Kind,
    commands: CommandReader,
    /// The module's volume, as far as the copy tells.
    volume: f64,
    /// The lasting effects of the row before.
    lasting: Vec<EffectKind>,
}

impl ChannelReader {
    fn read(&mut self, mut text: &str, block: &mut BlockReader) -> Result<CopiedCell, PatternTextError> {
        let texts @ [note, instrument, volume, effect] = [3, 2, 3, 3].map(|width| take(&mut text, width));
        let mut cell = Cell::default();
        cell.note = match note {
            _ if is_blank(note) => None,
            "===" | "~~~" => Some(Note::Off),
            "^^^" => Some(Note::Cut),
            "PC " | "PCs" => {
                block.remarks.count(LOST_EFFECT);
                return Ok(CopiedCell { cell, fields: NOTE..Cell::FIELDS });
            }
            _ => block.key(note)?.map(Note::On),
        };

        if let Some(number) = instrument_number(instrument, block)? {
            cell.instrument = block.instrument(&format!("{number:02}"), number.saturating_sub(1));
            if self.volume != model::FULL_VOLUME {
                self.set_volume(&mut cell, model::FULL_VOLUME);
            }
        }
        let slot = self.slot(volume, effect, block)?;
        for command in self.commands.read(Some(&slot)).to_vec() {
            self.write(command, &mut cell, block);
        }
        self.end_lasting_effects(&mut cell, block);

        let is_selected = |&field: &usize| !texts[field].trim().is_empty();
        let mut selected = [NOTE, INSTRUMENT, VOLUME, EFFECTS].into_iter().filter(is_selected);
        // An effect may have become a volume.
        let first = selected.clone().next().unwrap_or(NOTE).min(if cell.volume.is_some() { VOLUME } else { EFFECTS });
        let end = match selected.next_back() {
            Some(last) if last < EFFECTS && cell.effects[0].is_none() => last + 1,
            Some(_) => Cell::FIELDS,
            None => first,
        };
        Ok(CopiedCell { cell, fields: first..end })
    }

    /// The bytes that the module's file would have for a volume column and an effect.
    fn slot(&self, volume: &str, effect: &str, block: &BlockReader) -> Result<PatternSlot, PatternTextError> {
        let is_numbered = matches!(self.kind, Kind::Mod | Kind::Xm);
        let mut slot = PatternSlot { volume: if is_numbered { 0 } else { u8::MAX }, ..PatternSlot::default() };

        let mut digits = volume;
        let letter = take(&mut digits, 1);
        if let Some(value) = block.number(digits, 10, "a volume")? {
            let byte = if is_numbered { xm_column(letter, value) } else { it_column(letter, value) };
            slot.volume = byte.ok_or_else(|| block.error(volume, "a volume"))?;
        }

        let mut digits = effect;
        let letter = take(&mut digits, 1);
        if !is_blank(letter) {
            // An effect that only OpenMPT has gets a number that means nothing.
            let number = u8::from_str_radix(letter, 36).unwrap_or(u8::MAX);
            slot.effect_type = if is_numbered { number } else { number.wrapping_sub(9) };
            slot.effect_parameter = block.number(digits, 16, "an effect's value")?.unwrap_or(0);
        }
        Ok(slot)
    }

    fn set_volume(&mut self, cell: &mut Cell, volume: f64) {
        self.volume = volume.clamp(0.0, model::FULL_VOLUME);
        cell.volume = Some(self.own_volume().round() as u8);
    }

    fn own_volume(&self) -> f64 {
        self.volume / model::FULL_VOLUME * f64::from(FULL_VOLUME)
    }

    /// Slides are taken to be linear, in sixteenths of a semitone.
    fn write(&mut self, command: Command, cell: &mut Cell, block: &mut BlockReader) {
        let digits = |x: u8, y: f64| f64::from(x << 4) + y.round().clamp(1.0, 15.0);
        let (kind, value) = match command {
            Command::Volume(volume) => return self.set_volume(cell, volume),
            Command::VolumeSlide(slide) => {
                self.volume = (self.volume + slide.total(ROW_TICKS)).clamp(0.0, model::FULL_VOLUME);
                (EffectKind::Fade, self.own_volume())
            }
            Command::PitchSlide(slide) if slide.total(ROW_TICKS) < 0.0 => {
                (EffectKind::RowSlideDown, -slide.total(ROW_TICKS))
            }
            Command::PitchSlide(slide) => (EffectKind::RowSlideUp, slide.total(ROW_TICKS)),
            Command::Glide { steps_per_tick } => {
                let semitones = f64::from(steps_per_tick) * (ROW_TICKS - 1.0) / 16.0;
                (EffectKind::Glide, (semitones / block.target.row_seconds).max(1.0))
            }
            Command::Vibrato { speed, steps } => (EffectKind::Vibrato, digits(speed, steps * 15.0 / 16.0)),
            Command::Tremolo { speed, volume } => {
                (EffectKind::Tremolo, digits(speed, volume * 30.0 / model::FULL_VOLUME))
            }
            Command::Arpeggio(semitones) => (EffectKind::Arpeggio, semitones.into()),
            Command::Pan(pan) => (EffectKind::Pan, units::bipolar_value(pan as f32).into()),
            Command::SampleOffset(offset) => (EffectKind::SampleOffset, offset.into()),
            Command::Retrigger { ticks: ticks @ 1.., .. } => {
                (EffectKind::Retrigger, (ROW_TICKS / f64::from(ticks)).ceil())
            }
            Command::Delay { ticks } => (EffectKind::Delay, part_of_row(ticks)),
            Command::Cut { ticks } => (EffectKind::CutAfter, part_of_row(ticks)),
            Command::Release { ticks } => (EffectKind::KeyOffAfter, part_of_row(ticks)),
            Command::SongVolume(share) => (EffectKind::SongVolume, share * f64::from(units::USUAL_SONG_VOLUME)),
            Command::Tempo(tempo) => (EffectKind::Tempo, tempo.into()),
            Command::Speed(speed @ 1..=15) => (EffectKind::RowLength, f64::from(speed << 4) + ROW_TICKS),
            Command::Break { row: 0 } => (EffectKind::Break, 0.0),
            Command::Lost(remark) => return block.remarks.count(remark),
            _ => return block.remarks.count(LOST_EFFECT),
        };
        block.add(cell, kind, value);
    }

    fn end_lasting_effects(&mut self, cell: &mut Cell, block: &mut BlockReader) {
        let still_on: Vec<EffectKind> = LASTING.into_iter().filter(|&kind| cell.effect(kind).is_some()).collect();
        for kind in std::mem::replace(&mut self.lasting, still_on) {
            if !self.lasting.contains(&kind) {
                block.add(cell, kind, 0.0);
            }
        }
    }
}

/// From 100 on, the tens are written with the characters that follow `9`.
fn instrument_number(text: &str, block: &BlockReader) -> Result<Option<usize>, PatternTextError> {
    match *text.as_bytes() {
        _ if is_blank(text) => Ok(None),
        [tens @ b'0'..=b'I', ones @ b'0'..=b'9'] => Ok(Some(10 * usize::from(tens - b'0') + usize::from(ones - b'0'))),
        _ => Err(block.error(text, "an instrument's number")),
    }
}

fn xm_column(letter: &str, value: u8) -> Option<u8> {
    match letter {
        "v" => Some(0x10 + value.min(64)),
        "p" => Some(0xC0 + (value / 4).min(15)),
        _ => Some(0x60 + 0x10 * "dcbauh.lrg".find(letter)? as u8 + value.min(15)),
    }
}

fn it_column(letter: &str, value: u8) -> Option<u8> {
    match letter {
        "v" => Some(value.min(64)),
        "p" => Some(128 + value.min(64)),
        "g" => Some(193 + value.min(9)),
        "h" => Some(203 + value.min(9)),
        // These two are OpenMPT's own, and mean nothing in a file.
        "o" | "u" => Some(u8::MAX),
        _ => Some(65 + 10 * "abcdef".find(letter)? as u8 + value.min(9)),
    }
}
