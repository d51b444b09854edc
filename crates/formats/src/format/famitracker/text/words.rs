//! Takes the numbers, quoted texts and cells of a line of the text export.

use crate::format::famitracker::model::{ChipCell, ChipNote, FULL_VOLUME, NOTES};

const NOTE_NAMES: [&str; 12] = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];

/// What is wrong with a line.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LineError {
    #[error("the line ends where {0} should be")]
    Missing(&'static str),
    #[error("`{word}` is not {what}")]
    Malformed { word: String, what: &'static str },
    #[error("this line comes before any `{0}`")]
    Early(&'static str),
    #[error("it has more than the limit of {most} {what}")]
    TooMany { what: &'static str, most: usize },
}

/// What is left of a line.
pub struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    /// The next word. The `:` that stands before a list is passed over.
    pub fn next_word(&mut self) -> Option<&'a str> {
        let is_gap = |character: char| character.is_whitespace() || character == ':';
        let rest = self.0.trim_start_matches(is_gap);
        let (word, rest) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }

    pub fn decimal<T: TryFrom<i64>>(&mut self, what: &'static str) -> Result<T, LineError> {
        number(self.next_word().ok_or(LineError::Missing(what))?, 10, what)
    }

    pub fn hex<T: TryFrom<i64>>(&mut self, what: &'static str) -> Result<T, LineError> {
        number(self.next_word().ok_or(LineError::Missing(what))?, 16, what)
    }

    /// All the numbers that are left.
    pub fn list<T: TryFrom<i64>>(&mut self, radix: u32, what: &'static str) -> Result<Vec<T>, LineError> {
        std::iter::from_fn(|| self.next_word()).map(|word| number(word, radix, what)).collect()
    }

    /// The rest of the line, without the quotes around it.
    pub fn quoted(&self) -> String {
        let rest = self.0.trim();
        let inside = rest.strip_prefix('"').map_or(rest, |rest| rest.strip_suffix('"').unwrap_or(rest));
        inside.replace("\"\"", "\"").trim().to_owned()
    }
}

fn number<T: TryFrom<i64>>(word: &str, radix: u32, what: &'static str) -> Result<T, LineError> {
    let value = i64::from_str_radix(word, radix).ok().and_then(|value| value.try_into().ok());
    value.ok_or_else(|| malformed(word, what))
}

fn malformed(word: &str, what: &'static str) -> LineError {
    LineError::Malformed { word: word.to_owned(), what }
}

/// Reads a cell such as `C#4 01 F 4A3`.
pub fn cell(text: &str) -> Result<ChipCell, LineError> {
    // An editor may have turned three dots into one character.
    let is_empty = |word: &str| word.chars().all(|character| matches!(character, '.' | '…'));
    let mut cell = ChipCell::default();
    for (field, word) in text.split_whitespace().enumerate().filter(|(_, word)| !is_empty(word)) {
        match field {
            0 => cell.note = Some(note(word).ok_or_else(|| malformed(word, "a note"))?),
            1 if word == "&&" => cell.holds_instrument = true,
            1 => cell.instrument = Some(number(word, 16, "an instrument's number")?),
            2 => cell.volume = Some(number::<u8>(word, 16, "a volume")?.min(FULL_VOLUME)),
            _ => cell.effects.push(effect(word).ok_or_else(|| malformed(word, "an effect"))?),
        }
    }
    Ok(cell)
}

fn note(word: &str) -> Option<ChipNote> {
    let word = word.to_ascii_uppercase();
    let (name, last) = word.split_at_checked(2)?;
    match (name, last) {
        ("--", "-") => Some(ChipNote::Cut),
        ("==", "=") => Some(ChipNote::Release),
        ("^-", back) => back.parse().ok().map(ChipNote::Echo),
        (noise, "#") => u8::from_str_radix(noise.strip_suffix('-')?, 16).ok().map(ChipNote::On),
        (_, octave) => {
            let semitone = NOTE_NAMES.iter().position(|&known| known == name)? as u8;
            let number = octave.parse::<u8>().ok()?.checked_mul(12)?.checked_add(semitone)?;
            (number < NOTES).then_some(ChipNote::On(number))
        }
    }
}

fn effect(word: &str) -> Option<(char, u8)> {
    let mut characters = word.chars();
    let letter = characters.next()?.to_ascii_uppercase();
    let digits = characters.as_str();
    Some((letter, u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2)?))
}
