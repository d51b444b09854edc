//! The console's Music Macro Language, compiled to the very records that its own compilers give.

mod commands;
mod error;
mod macros;

use std::rc::Rc;

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Record, limits};

use super::error::VgsError;
use commands::{Channel, Tempo};
pub use error::{MmlCommandError, MmlError};
use macros::Macros;

/// What the text says of a record, before the compiler's rounding.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub seconds: f64,
    /// Of its channel, there.
    pub bpm: u32,
    pub tempo_since_seconds: f64,
    /// The length of its channel's first note or rest.
    pub opening_seconds: f64,
    /// For a note: the gate in percent, and the macro that last set its voice.
    pub gate: u32,
    pub voice: Option<Rc<str>>,
    line: usize,
}

/// Old Macs end a line with CR alone. Anywhere else a CR starts a comment.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.split('\0').next().unwrap_or_default();
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    lines.map(|line| line.split(['#', '\r']).next().unwrap_or_default().trim_matches([' ', '\t']))
}

/// The channel's digit, and its commands.
fn channel_line(line: &str) -> Option<(u32, &str)> {
    let rest = line.split_at_checked(2).filter(|(start, _)| start.eq_ignore_ascii_case("ch"))?.1;
    Some((rest.chars().next()?.to_digit(10)?, &rest[1..]))
}

/// Goes by the first line that is no comment.
pub fn is_mml(text: &str) -> bool {
    lines(text).find(|line| !line.is_empty()).is_some_and(|line| line.starts_with('$') || channel_line(line).is_some())
}

/// Returns the records, and what was written for each.
pub fn compile(text: &str) -> Result<(Vec<Record>, Vec<Written>), VgsError> {
    let (mut macros, mut tempo) = (Macros::default(), Tempo::default());
    let mut channels: Vec<_> = (0..vgs::CHANNELS).map(Channel::new).collect();
    for (line, text) in (1..).zip(lines(text)).filter(|(_, text)| !text.is_empty()) {
        let outcome = match (text.strip_prefix('$'), channel_line(text)) {
            (Some(definition), _) => macros.define(definition),
            (_, Some((number, commands))) if number < u32::from(vgs::CHANNELS) => {
                macros.expand(commands).and_then(|signs| channels[number as usize].read(&signs, line, &mut tempo))
            }
            (_, Some((number, _))) => Err(MmlError::NoSuchChannel(number)),
            _ => Err(MmlError::UnknownLine),
        };
        outcome.map_err(|cause| VgsError::Mml { line, cause })?;
        if channels.iter().map(|channel| channel.list.len()).sum::<usize>() > limits::RECORDS / 2 {
            return Err(VgsError::Mml { line, cause: MmlError::TooManyRecords });
        }
    }
    merged(channels)
}

/// A WAIT comes between any two times at which some channel's WAIT starts or ends.
fn merged(channels: Vec<Channel>) -> Result<(Vec<Record>, Vec<Written>), VgsError> {
    let (mut timed, mut end) = (Vec::new(), Written::default());
    for channel in channels {
        let mut time = 0;
        for (record, written) in channel.list.into_iter().take_while(|(record, _)| *record != Record::Wait { ticks: 0 })
        {
            if let Record::Wait { ticks } = record {
                time += u64::from(ticks);
                end = if written.seconds > end.seconds { written.clone() } else { end };
            }
            timed.push((time, record, written));
        }
    }
    timed.sort_by_key(|entry| entry.0);
    let (mut records, mut all_written, mut now, mut label) = (Vec::new(), Vec::new(), 0, None);
    for (time, record, written) in timed {
        if time > now {
            records.push(Record::Wait { ticks: (time - std::mem::replace(&mut now, time)) as u32 });
            all_written.push(written.clone());
        }
        label = label.or((record == Record::Label).then_some((records.len(), time)));
        if !matches!(record, Record::Wait { .. }) {
            records.push(record);
            all_written.push(written);
        }
    }
    if let Some((index, _)) = label.filter(|&(_, time)| time == now) {
        let cause = MmlError::EmptyLoop;
        return Err(VgsError::Mml { line: all_written[index].line, cause });
    }
    records.push(label.map_or(Record::End, |(index, _)| Record::Jump { target: index as u32 }));
    all_written.push(end);
    Ok((records, all_written))
}

/// Every channel's list starts with these, and all of them are for channel 0.
fn opening(list: u8) -> impl Iterator<Item = Record> {
    let values =
        [(Operation::Master, 10), (Operation::Attack, 1000), (Operation::Release, 10_000), (Operation::Volume, 10)];
    values.into_iter().skip((list > 0).into()).map(|(operation, value)| Record::Vgs { channel: 0, operation, value })
}
