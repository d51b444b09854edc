//! One channel's commands, as its own list of records.

use std::ops::RangeInclusive;
use std::rc::Rc;

use keyon_bank::Record;
use keyon_bank::vgs::{self, Operation};

use super::Written;
use super::error::{MmlCommandError, MmlError};
use super::macros::Sign;

const SAMPLES_A_MINUTE: u32 = 60 * vgs::RATE_HZ;
const ANY: RangeInclusive<u32> = 0..=i32::MAX as u32;
const POSITIVE: RangeInclusive<u32> = 1..=i32::MAX as u32;

/// Shared by all channels, in the order of the text.
pub struct Tempo {
    bpm: u32,
}

impl Default for Tempo {
    fn default() -> Self {
        Self { bpm: 120 }
    }
}

#[derive(Clone, Copy)]
struct Length {
    /// Of a whole note.
    division: u32,
    is_dotted: bool,
}

impl Length {
    /// In samples, each division rounded down as the console's compiler does, and in exact seconds.
    fn duration(self, tempo: &Tempo) -> (u64, f64) {
        let (whole, division) = (4 * u64::from(SAMPLES_A_MINUTE / tempo.bpm), u64::from(self.division));
        let seconds = 240.0 / f64::from(tempo.bpm) / f64::from(self.division);
        if self.is_dotted {
            (whole / division + whole / (2 * division), 1.5 * seconds)
        } else {
            (whole / division, seconds)
        }
    }
}

struct Reader<'a> {
    rest: &'a [Sign],
}

impl Reader<'_> {
    fn take(&mut self, character: char) -> bool {
        self.rest.first().is_some_and(|sign| sign.character == character) && self.rest.split_off_first().is_some()
    }

    /// None if there is no `+` or `-`.
    fn signs(&mut self) -> Option<i64> {
        let mut sum = None;
        while let Some(step) = [('+', 1), ('-', -1)].into_iter().find(|&(sign, _)| self.take(sign)) {
            *sum.get_or_insert(0) += step.1;
        }
        sum
    }

    fn has_number(&self) -> bool {
        self.rest.first().is_some_and(|sign| sign.character.is_ascii_digit())
    }

    fn number(&mut self, what: &'static str, range: RangeInclusive<u32>) -> Result<u32, MmlCommandError> {
        let digits: String = self.rest.iter().map(|sign| sign.character).take_while(char::is_ascii_digit).collect();
        self.rest = &self.rest[digits.len()..];
        digits
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or(MmlCommandError::InvalidNumber { what, range })
    }

    fn length(&mut self, what: &'static str) -> Result<Length, MmlCommandError> {
        Ok(Length { division: self.number(what, POSITIVE)?, is_dotted: self.take('.') })
    }
}

pub struct Channel {
    number: u8,
    /// What is written for a WAIT is its end.
    pub list: Vec<(Record, Written)>,
    now: Written,
    octave: i64,
    default_length: Length,
    tone: u8,
    transposition: i64,
    volume: u32,
}

impl Channel {
    pub fn new(number: u8) -> Self {
        let now = Written { gate: 80, ..Written::default() };
        let list = super::opening(number).map(|record| (record, now.clone())).collect();
        let default_length = Length { division: 4, is_dotted: false };
        Self { number, list, now, octave: 4, default_length, tone: 0, transposition: 0, volume: 0 }
    }

    pub fn read(&mut self, signs: &[Sign], line: usize, tempo: &mut Tempo) -> Result<(), MmlError> {
        let mut reader = Reader { rest: signs };
        while let Some(sign) = reader.rest.split_off_first() {
            let start = signs.len() - reader.rest.len() - 1;
            if self.now.bpm != tempo.bpm {
                (self.now.bpm, self.now.tempo_since_seconds) = (tempo.bpm, self.now.seconds);
            }
            self.now.line = line;
            self.command(sign, &mut reader, tempo).map_err(|cause| {
                let near: String = signs[start..].iter().take(12).map(|sign| sign.character).collect();
                let excerpt = near.replace(char::is_control, "?");
                match &sign.from {
                    Some(name) => MmlError::CommandInMacro { excerpt, name: name.to_string(), cause },
                    None => MmlError::Command { excerpt, cause },
                }
            })?;
            if self.list.len() > keyon_bank::limits::RECORDS {
                break;
            }
        }
        Ok(())
    }

    fn append(&mut self, operation: Operation, value: u32) {
        self.list.push((Record::Vgs { channel: self.number, operation, value }, self.now.clone()));
    }

    fn wait(&mut self, ticks: u32, seconds: f64) {
        if self.now.seconds == 0.0 {
            self.now.opening_seconds = seconds;
        }
        self.now.seconds += seconds;
        self.list.push((Record::Wait { ticks }, self.now.clone()));
    }

    fn duration(&self, reader: &mut Reader, tempo: &Tempo) -> Result<(u64, f64), MmlCommandError> {
        Ok(if reader.has_number() { reader.length("a length")? } else { self.default_length }.duration(tempo))
    }

    fn command(&mut self, sign: &Sign, reader: &mut Reader, tempo: &mut Tempo) -> Result<(), MmlCommandError> {
        if matches!(sign.character, '@' | '\\') {
            self.now.voice = sign.from.as_ref().map(Rc::clone);
        }
        match sign.character {
            letter @ 'A'..='G' => {
                self.note([0, 2, -9, -7, -5, -4, -2][letter as usize - 'A' as usize], reader, tempo)?
            }
            'R' => self.duration(reader, tempo).map(|(samples, seconds)| self.wait(samples as u32, seconds))?,
            'T' => tempo.bpm = reader.number("a tempo", POSITIVE)?,
            'L' => self.default_length = reader.length("a length")?,
            'O' => self.octave = reader.number("an octave", ANY)?.into(),
            '>' => self.octave += 1,
            '<' => self.octave -= 1,
            'K' => self.transposition += reader.signs().ok_or(MmlCommandError::TransposeWithoutSign)?,
            '%' => self.now.gate = reader.number("a gate", 1..=100)?,
            '@' => self.tone = reader.number("a tone", ANY)? as u8,
            'V' => {
                self.volume = match reader.signs() {
                    Some(steps) => self.volume.wrapping_add(steps as u32),
                    None => reader.number("a volume", ANY)?,
                };
                self.append(Operation::Volume, self.volume);
            }
            'M' => self.append(Operation::Master, reader.number("a master volume", ANY)?),
            '\\' if reader.take('S') => self.append(Operation::Attack, reader.number("an attack", POSITIVE)?),
            '\\' if reader.take('E') => self.append(Operation::Release, reader.number("a release", POSITIVE)?),
            'P' if reader.take('-') => self.append(Operation::PitchDown, reader.number("a pitch-down", ANY)?),
            '|' => self.list.push((Record::Label, self.now.clone())),
            '.' => return Err(MmlCommandError::StrayDot),
            '^' => return Err(MmlCommandError::StrayTie),
            other if !other.is_ascii() => return Err(MmlCommandError::NotAscii),
            _ => return Err(MmlCommandError::Unknown),
        }
        Ok(())
    }

    fn note(&mut self, offset: i64, reader: &mut Reader, tempo: &Tempo) -> Result<(), MmlCommandError> {
        let key = 12 * self.octave + offset + reader.signs().unwrap_or(0) + self.transposition;
        let (mut samples, mut seconds) = self.duration(reader, tempo)?;
        while reader.take('^') {
            let tied = self.duration(reader, tempo)?;
            (samples, seconds) = (samples + tied.0, seconds + tied.1);
        }
        if samples > (*ANY.end()).into() {
            return Err(MmlCommandError::NoteTooLong);
        }
        let off = (samples - samples * u64::from(self.now.gate) / 100).max(1) as u32;
        let held_seconds = seconds * f64::from(self.now.gate) / 100.0;
        self.append(Operation::KeyOn, vgs::key_on_value(self.tone, key.clamp(0, (vgs::KEYS - 1).into()) as u8));
        self.wait((samples as u32).wrapping_sub(off), held_seconds);
        self.append(Operation::KeyOff, 0);
        self.wait(off, seconds - held_seconds);
        Ok(())
    }
}
