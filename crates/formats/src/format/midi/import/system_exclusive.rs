//! The system-exclusive messages that say which channels play drums.

use crate::format::midi::protocol::DRUM_CHANNEL;

const UNIVERSAL: u8 = 0x7E;
const ROLAND: u8 = 0x41;
const YAMAHA: u8 = 0x43;
const GS_MODEL: u8 = 0x42;
const XG_MODEL: u8 = 0x4C;
const GS_WRITE: u8 = 0x12;

/// The dialect that a file asks its synthesizer to speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standard {
    #[default]
    GeneralMidi,
    Gs,
    Xg,
}

/// A message that an import follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemMessage {
    /// Puts every channel back as it was at the start.
    Reset(Standard),
    PartMode {
        channel: u8,
        plays_drums: bool,
    },
}

impl SystemMessage {
    /// Reads the bytes after the status byte. The second of them is the device, which may be any.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        match *bytes {
            [UNIVERSAL, _, 0x09, 1 | 3, ..] => Some(Self::Reset(Standard::GeneralMidi)),
            [ROLAND, _, GS_MODEL, GS_WRITE, 0x40 | 0x00, 0x00, 0x7F, ..] => Some(Self::Reset(Standard::Gs)),
            [YAMAHA, _, XG_MODEL, 0x00, 0x00, 0x7E | 0x7F, ..] => Some(Self::Reset(Standard::Xg)),
            [ROLAND, _, GS_MODEL, GS_WRITE, 0x40, part @ 0x10..=0x1F, 0x15, mode, ..] => {
                Some(Self::PartMode { channel: channel_of_gs_part(part & 0x0F), plays_drums: mode > 0 })
            }
            [YAMAHA, _, XG_MODEL, 0x08, channel @ ..=0x0F, 0x07, mode, ..] => {
                Some(Self::PartMode { channel, plays_drums: mode > 0 })
            }
            _ => None,
        }
    }
}

/// GS numbers the drums' part first, and the others after it.
fn channel_of_gs_part(part: u8) -> u8 {
    match part {
        0 => DRUM_CHANNEL,
        1..=DRUM_CHANNEL => part - 1,
        _ => part,
    }
}
