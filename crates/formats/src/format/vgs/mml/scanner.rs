//! Reads the letters, signs and numbers of an expanded line.

use std::ops::RangeInclusive;

use super::error::MmlCommandError;
use super::macros::MmlChar;

/// The console's compilers keep numbers in signed 32 bits.
pub const LARGEST_NUMBER: u32 = i32::MAX as u32;
pub const ANY_NUMBER: RangeInclusive<u32> = 0..=LARGEST_NUMBER;
pub const POSITIVE: RangeInclusive<u32> = 1..=LARGEST_NUMBER;

/// A note value, such as the `8.` of a dotted eighth.
#[derive(Clone, Copy)]
pub struct NoteValue {
    /// How many of these make a whole note, without the dot.
    pub division: u32,
    pub is_dotted: bool,
}

/// The part of a line that is still to be read.
pub struct MmlScanner<'a> {
    pub rest: &'a [MmlChar],
}

impl<'a> MmlScanner<'a> {
    pub fn take_any(&mut self) -> Option<&'a MmlChar> {
        self.rest.split_off_first()
    }

    /// Takes the next character if it is this one, and returns whether it was.
    pub fn take(&mut self, character: char) -> bool {
        let is_next = self.peek() == Some(character);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    /// Takes a run of `+` and `-`, and returns their sum. Gives `None` if there are none.
    pub fn take_signs(&mut self) -> Option<i64> {
        let mut sum = None;
        loop {
            let step = if self.take('+') {
                1
            } else if self.take('-') {
                -1
            } else {
                return sum;
            };
            sum = Some(sum.unwrap_or(0) + step);
        }
    }

    /// Takes a number within `range`. `what` names it in an error, as in "a tempo".
    pub fn take_number(&mut self, what: &'static str, range: RangeInclusive<u32>) -> Result<u32, MmlCommandError> {
        let digits: String = self.rest.iter().map(|next| next.character).take_while(char::is_ascii_digit).collect();
        self.rest = &self.rest[digits.len()..];
        match digits.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(MmlCommandError::InvalidNumber { what, range }),
        }
    }

    pub fn take_note_value(&mut self) -> Result<NoteValue, MmlCommandError> {
        let division = self.take_number("a length", POSITIVE)?;
        let is_dotted = self.take('.');
        Ok(NoteValue { division, is_dotted })
    }

    pub fn is_at_number(&self) -> bool {
        self.peek().is_some_and(|character| character.is_ascii_digit())
    }

    fn peek(&self) -> Option<char> {
        self.rest.first().map(|next| next.character)
    }
}
