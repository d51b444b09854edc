//! What the records of a song for the VGS console can say.

pub const RATE_HZ: u32 = 22_050;
pub const CHANNELS: u8 = 6;
/// Triangle, saw, square and noise.
pub const TONES: u8 = 4;
pub const KEYS: u8 = 85;
/// A-0, as a MIDI number.
pub const LOWEST_MIDI_KEY: u8 = 21;

/// What a record tells a channel. Times count samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Operation {
    /// The value is the tone times 256, plus the key.
    KeyOn,
    KeyOff,
    Attack,
    Release,
    Volume,
    /// The time for each semitone, or 0 for none.
    PitchDown,
    /// For the whole song, whichever channel has it.
    Master,
}

impl Operation {
    /// In the order of their numbers in a bank.
    pub const ALL: [Self; 7] =
        [Self::KeyOn, Self::KeyOff, Self::Attack, Self::Release, Self::Volume, Self::PitchDown, Self::Master];
}

#[inline]
pub fn key_on_value(tone: u8, key: u8) -> u32 {
    u16::from_be_bytes([tone, key]).into()
}

#[inline]
pub fn tone_and_key(value: u32) -> [u8; 2] {
    (value as u16).to_be_bytes()
}
