//! Pitches, and what a cell's note field can hold.

use std::fmt;
use std::str::FromStr;

use keyon_bank::limits::KEYS;

pub const SEMITONES_PER_OCTAVE: u8 = 12;
pub const PITCH_NAMES: [&str; SEMITONES_PER_OCTAVE as usize] =
    ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];

/// A pitch from C-0 to B-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

/// Why a text is not a pitch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("`{0}` is not a note; write it like C-5 or D#5")]
    Malformed(String),
    #[error("`{0}` is out of range; notes go from C-0 to B-8")]
    OutOfRange(String),
}

impl Key {
    pub const LOWEST: Self = Self(*KEYS.start());
    pub const HIGHEST: Self = Self(*KEYS.end());
    pub const MIDDLE_C: Self = Self(60);

    /// The key of a MIDI number, where 60 is C-4, if it is in range.
    pub fn from_midi(number: i32) -> Option<Self> {
        let number = u8::try_from(number).ok()?;
        KEYS.contains(&number).then_some(Self(number))
    }

    /// Reads `C-5` and `C#5`, and also what people type: `c5`, `Eb5`, `F#-3`.
    pub fn parse(text: &str) -> Result<Self, KeyError> {
        let number = midi_number(text).ok_or_else(|| KeyError::Malformed(text.to_owned()))?;
        Self::from_midi(number).ok_or_else(|| KeyError::OutOfRange(text.to_owned()))
    }

    pub const fn midi(self) -> u8 {
        self.0
    }

    /// Whether a piano has a black key for it.
    pub fn is_black(self) -> bool {
        PITCH_NAMES[usize::from(self.0 % SEMITONES_PER_OCTAVE)].ends_with('#')
    }

    /// The key that many semitones higher, if it is in range.
    pub fn transposed(self, semitones: i32) -> Option<Self> {
        Self::from_midi(i32::from(self.0) + semitones)
    }
}

/// The MIDI number of a written pitch, which may be out of range.
fn midi_number(text: &str) -> Option<i32> {
    let mut characters = text.chars();
    let letter = characters.next()?.to_ascii_uppercase();
    let natural = PITCH_NAMES.iter().position(|name| name.starts_with(letter))?;

    let (accidental, rest) = split_accidental(characters.as_str());
    let octave: u8 = rest.strip_prefix('-').unwrap_or(rest).parse().ok()?;

    // MIDI's numbers start an octave below C-0.
    let octave_start = i32::from(SEMITONES_PER_OCTAVE) * (i32::from(octave) + 1);
    Some(octave_start + natural as i32 + accidental)
}

/// The semitones of a sharp or flat at the start of `text`, and the text after it.
fn split_accidental(text: &str) -> (i32, &str) {
    if let Some(rest) = text.strip_prefix(['#', '♯']) {
        (1, rest)
    } else if let Some(rest) = text.strip_prefix(['b', 'B', '♭']) {
        (-1, rest)
    } else {
        (0, text)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = PITCH_NAMES[usize::from(self.0 % SEMITONES_PER_OCTAVE)];
        let octave = self.0 / SEMITONES_PER_OCTAVE - 1;
        write!(f, "{name}{octave}")
    }
}

impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

/// What a cell's note field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    /// Starts a note.
    On(Key),
    /// Releases its column's note.
    Off,
    /// Silences its column's note at once.
    Cut,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::On(key) => key.fmt(f),
            Self::Off => f.write_str("off"),
            Self::Cut => f.write_str("cut"),
        }
    }
}

impl FromStr for Note {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        if text.eq_ignore_ascii_case("off") {
            Ok(Self::Off)
        } else if text.eq_ignore_ascii_case("cut") {
            Ok(Self::Cut)
        } else {
            Key::parse(text).map(Self::On)
        }
    }
}
