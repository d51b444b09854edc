//! Finds the slips of typing that TOML's own errors point past, or do not name.

use std::ops::Range;

use super::error::ReadError;

/// A slip in a text, with the bytes at fault.
pub struct Slip {
    pub span: Range<usize>,
    pub cause: ReadError,
}

/// The slip that has made TOML stop at the byte `offset`, if it is a known one.
pub fn slip_at(text: &str, offset: usize) -> Option<Slip> {
    odd_space(text, offset).or_else(|| decimal_comma(text, offset))
}

/// A space that looks like a plain one, as word processors and web pages have them.
fn odd_space(text: &str, offset: usize) -> Option<Slip> {
    let space = text.get(offset..)?.chars().next().filter(|space| space.is_whitespace() && !space.is_ascii())?;
    Some(Slip { span: offset..offset + space.len_utf8(), cause: ReadError::OddSpace(space.into()) })
}

/// A value such as `0,2`. In an inline table, TOML takes the `2` for the next key and stops only after it.
fn decimal_comma(text: &str, offset: usize) -> Option<Slip> {
    let line_start = text.get(..offset)?.rfind('\n').map_or(0, |line_break| line_break + 1);
    let equals_signs = text[line_start..offset].match_indices('=');
    let comma = equals_signs.filter_map(|(index, _)| comma_in_number(text, line_start + index + 1)).next()?;
    Some(Slip { span: comma..comma + 1, cause: ReadError::DecimalComma })
}

/// The offset of a comma between two digits, in the value that comes after `start`.
fn comma_in_number(text: &str, start: usize) -> Option<usize> {
    let digits = text[start..].trim_start_matches([' ', '\t', '-', '+']);
    let rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    let has_fraction = rest.strip_prefix(',')?.starts_with(|character: char| character.is_ascii_digit());
    (has_fraction && rest.len() < digits.len()).then_some(text.len() - rest.len())
}
