//! Reads the events of one track, forgiving what players forgive.
//!
//! The library that writes MIDI is not used here, as it either refuses such a track or ends it without a word.

use crate::format::midi::error::EventFault;

const HIGHEST_DATA_BYTE: u8 = 0x7F;
const SYSTEM_EXCLUSIVE: u8 = 0xF0;
const ESCAPE: u8 = 0xF7;
const META: u8 = 0xFF;
const CENTRE_BEND: f32 = 8192.0;

/// An event, without its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind<'a> {
    Channel {
        channel: u8,
        message: ChannelMessage,
    },
    /// The bytes that follow the status byte.
    SystemExclusive(&'a [u8]),
    TrackName(&'a [u8]),
    Lyric,
    Marker(&'a [u8]),
    Port(u8),
    Tempo {
        microseconds_per_beat: u32,
    },
    TimeSignature {
        count: u8,
        unit_power: u8,
    },
    EndOfTrack,
    /// An event that says nothing about the music.
    Other,
}

/// A message for one channel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChannelMessage {
    NoteOn {
        key: u8,
        velocity: u8,
    },
    NoteOff {
        key: u8,
    },
    Aftertouch,
    Controller {
        number: u8,
        value: u8,
    },
    Program(u8),
    /// The wheel's place, from -1 to nearly 1.
    PitchBend(f32),
}

/// Goes through a track's bytes.
pub struct EventReader<'a> {
    rest: &'a [u8],
    /// The last channel status. Files rely on it across meta and system-exclusive events, though the standard ends it.
    running_status: Option<u8>,
}

impl<'a> EventReader<'a> {
    pub fn new(track: &'a [u8]) -> Self {
        Self { rest: track, running_status: None }
    }

    /// The bytes that have not been read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Reads a number of seven bits to a byte, such as the ticks since the last event.
    pub fn number(&mut self) -> Result<u32, EventFault> {
        let mut number = 0;
        for _ in 0..4 {
            let byte = self.byte()?;
            number = number << 7 | u32::from(byte & HIGHEST_DATA_BYTE);
            if byte <= HIGHEST_DATA_BYTE {
                return Ok(number);
            }
        }
        Err(EventFault::NumberTooLong)
    }

    pub fn event(&mut self) -> Result<EventKind<'a>, EventFault> {
        let status = match self.rest.first() {
            Some(..=HIGHEST_DATA_BYTE) => self.running_status.ok_or(EventFault::NoStatus)?,
            _ => self.byte()?,
        };
        match status {
            ..SYSTEM_EXCLUSIVE => self.channel_event(status),
            SYSTEM_EXCLUSIVE => Ok(EventKind::SystemExclusive(self.counted_bytes()?)),
            ESCAPE => self.counted_bytes().map(|_| EventKind::Other),
            META => Ok(meta_event(self.byte()?, self.counted_bytes()?)),
            // Messages that belong on a cable get into files that were recorded from one.
            0xF1 | 0xF3 => self.bytes(1).map(|_| EventKind::Other),
            0xF2 => self.bytes(2).map(|_| EventKind::Other),
            _ => Ok(EventKind::Other),
        }
    }

    fn channel_event(&mut self, status: u8) -> Result<EventKind<'a>, EventFault> {
        self.running_status = Some(status);
        let kind = status & 0xF0;
        let first = self.data_byte()?;
        let second = if matches!(kind, 0xC0 | 0xD0) { 0 } else { self.data_byte()? };

        let message = match kind {
            0x90 if second > 0 => ChannelMessage::NoteOn { key: first, velocity: second },
            0x80 | 0x90 => ChannelMessage::NoteOff { key: first },
            0xB0 => ChannelMessage::Controller { number: first, value: second },
            0xC0 => ChannelMessage::Program(first),
            0xE0 => ChannelMessage::PitchBend((128.0 * f32::from(second) + f32::from(first)) / CENTRE_BEND - 1.0),
            _ => ChannelMessage::Aftertouch,
        };
        Ok(EventKind::Channel { channel: status & 0x0F, message })
    }

    /// Programs that scale a volume to 128 write that, and mean the highest value.
    fn data_byte(&mut self) -> Result<u8, EventFault> {
        Ok(self.byte()?.min(HIGHEST_DATA_BYTE))
    }

    fn byte(&mut self) -> Result<u8, EventFault> {
        Ok(self.bytes(1)?[0])
    }

    fn counted_bytes(&mut self) -> Result<&'a [u8], EventFault> {
        let count = self.number()?;
        self.bytes(count as usize)
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], EventFault> {
        self.rest.split_off(..count).ok_or(EventFault::CutShort)
    }
}

fn meta_event(kind: u8, data: &[u8]) -> EventKind<'_> {
    match (kind, data) {
        (0x03, _) => EventKind::TrackName(data),
        (0x05, _) => EventKind::Lyric,
        (0x06 | 0x07, _) => EventKind::Marker(data),
        (0x21, &[port, ..]) => EventKind::Port(port),
        (0x2F, _) => EventKind::EndOfTrack,
        (0x51, &[high, middle, low, ..]) => {
            EventKind::Tempo { microseconds_per_beat: u32::from_be_bytes([0, high, middle, low]) }
        }
        (0x58, &[count, unit_power, ..]) => EventKind::TimeSignature { count, unit_power },
        _ => EventKind::Other,
    }
}
