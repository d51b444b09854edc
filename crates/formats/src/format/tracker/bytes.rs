//! Reads little-endian fields, and says where a file is cut short or out of range.

use std::ops::RangeInclusive;

use super::error::TrackerError;

/// A place in a file, from which fields are read in turn.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    /// The file from its start, up to the end of the part.
    file: &'a [u8],
    offset: usize,
    /// What is being read, such as "sample header".
    part: &'static str,
}

impl<'a> Fields<'a> {
    pub fn at(file: &'a [u8], offset: usize, part: &'static str) -> Self {
        Self { file, offset, part }
    }

    /// A reader that starts `count` bytes further on.
    pub fn after(self, count: usize) -> Self {
        Self { offset: self.offset.saturating_add(count), ..self }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.file.get(self.offset..).unwrap_or_default()
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], TrackerError> {
        let bytes = self.rest().get(..count).ok_or(TrackerError::CutShort { part: self.part, offset: self.offset })?;
        self.offset += count;
        Ok(bytes)
    }

    /// Takes the next `count` bytes as a part of their own.
    pub fn part(&mut self, count: usize, part: &'static str) -> Result<Self, TrackerError> {
        let start = Self { part, ..*self };
        *self = Self { part: self.part, ..start.skipped(count)? };
        Ok(Self { file: &self.file[..self.offset.min(self.file.len())], ..start })
    }

    fn skipped(mut self, count: usize) -> Result<Self, TrackerError> {
        self.bytes(count)?;
        Ok(self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], TrackerError> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    pub fn byte(&mut self) -> Result<u8, TrackerError> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, TrackerError> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, TrackerError> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, TrackerError> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn byte_in(&mut self, range: RangeInclusive<usize>, what: &'static str) -> Result<usize, TrackerError> {
        let offset = self.offset;
        within(self.byte()?.into(), range, what, offset)
    }

    pub fn u16_in(&mut self, range: RangeInclusive<usize>, what: &'static str) -> Result<usize, TrackerError> {
        let offset = self.offset;
        within(self.u16()?.into(), range, what, offset)
    }

    pub fn i32_in(&mut self, range: RangeInclusive<usize>, what: &'static str) -> Result<usize, TrackerError> {
        let offset = self.offset;
        within(self.i32()?.into(), range, what, offset)
    }

    /// Reads a text of a fixed size, which a zero may end early.
    pub fn text(&mut self, size: usize) -> Result<String, TrackerError> {
        let before_zero = self.bytes(size)?.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(String::from_utf8_lossy(before_zero).trim().to_owned())
    }

    /// Reads a text that a zero ends.
    pub fn terminated_text(&mut self) -> Result<String, TrackerError> {
        let length = self.rest().iter().take_while(|&&byte| byte != 0).count();
        self.text(length + 1)
    }
}

fn within(value: i64, range: RangeInclusive<usize>, what: &'static str, offset: usize) -> Result<usize, TrackerError> {
    let least = *range.start() as i64;
    let most = *range.end() as i64;
    if (least..=most).contains(&value) {
        Ok(value as usize)
    } else {
        Err(TrackerError::OutOfRange { what, value, least, most, offset })
    }
}
