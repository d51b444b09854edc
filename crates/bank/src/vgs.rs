//! What the records of a song for the VGS console can say.

/// The console's sample rate.
pub const RATE_HZ: u32 = 22_050;
pub const CHANNELS: u8 = 6;
/// The number of the console's waves: triangle, saw, square and noise.
pub const TONES: u8 = 4;
/// The number of the console's keys.
pub const KEYS: u8 = 85;
/// The console's key 0, A-0, as a MIDI number.
pub const LOWEST_MIDI_KEY: u8 = 21;

/// What a record tells one of the console's channels. Times count samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Operation {
    /// Starts a note. The value comes from [`key_on_value`].
    KeyOn,
    KeyOff,
    Attack,
    Release,
    Volume,
    /// Makes notes fall in pitch. The value is the time for each semitone, or 0 for no fall.
    PitchDown,
    /// Sets the volume of the whole song, whichever channel has the record.
    Master,
}

impl Operation {
    /// Every operation, in the order of their numbers in a bank.
    pub const ALL: [Self; 7] =
        [Self::KeyOn, Self::KeyOff, Self::Attack, Self::Release, Self::Volume, Self::PitchDown, Self::Master];
}

/// The value of an [`Operation::KeyOn`]: the tone times 256, plus the key.
#[inline]
pub fn key_on_value(tone: u8, key: u8) -> u32 {
    u16::from_be_bytes([tone, key]).into()
}

/// The tone in the value of an [`Operation::KeyOn`].
#[inline]
pub fn tone_of(value: u32) -> u8 {
    (value >> 8) as u8
}

/// The key in the value of an [`Operation::KeyOn`].
#[inline]
pub fn key_of(value: u32) -> u8 {
    value as u8
}
