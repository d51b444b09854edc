use std::fmt;
use std::str::FromStr;

use keyon_bank::limits::KEYS;

const NAMES: [&str; 12] = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];

/// A pitch from C-0 to B-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    pub fn from_midi(number: i32) -> Option<Self> {
        u8::try_from(number).ok().filter(|number| KEYS.contains(number)).map(Self)
    }

    pub fn midi(self) -> u8 {
        self.0
    }

    pub fn transposed(self, semitones: i32) -> Option<Self> {
        Self::from_midi(i32::from(self.0) + semitones)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", NAMES[usize::from(self.0 % 12)], self.0 / 12 - 1)
    }
}

/// Takes `C-5` and `C#5`, and as people type them: `c5`, `Eb5`, `F#-3`.
impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let not_a_note = || format!("`{text}` is not a note; write it like C-5 or D#5");
        let mut characters = text.chars();
        let letter = characters.next().map(|letter| letter.to_ascii_uppercase()).ok_or_else(not_a_note)?;
        let natural = NAMES.iter().position(|name| name.starts_with(letter)).ok_or_else(not_a_note)?;
        let rest = characters.as_str();
        let (accidental, rest) = match (rest.strip_prefix(['#', '♯']), rest.strip_prefix(['b', 'B', '♭'])) {
            (Some(rest), _) => (1, rest),
            (_, Some(rest)) => (-1, rest),
            _ => (0, rest),
        };
        let octave: u8 = rest.strip_prefix('-').unwrap_or(rest).parse().map_err(|_| not_a_note())?;
        Self::from_midi(12 * (i32::from(octave) + 1) + natural as i32 + accidental)
            .ok_or_else(|| format!("`{text}` is out of range; notes go from C-0 to B-8"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    On(Key),
    Off,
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "off" => Ok(Self::Off),
            "cut" => Ok(Self::Cut),
            _ => text.parse().map(Self::On),
        }
    }
}
