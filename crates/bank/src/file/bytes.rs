//! The primitives of a bank file: variable-length numbers, short decimals, names and blocks.

use crate::error::{DecodeError, Malformation, UnknownPart};
use crate::field::Field;
use crate::limits;
use crate::parameters::Parameters;

/// The bits of a number that each of its bytes holds.
const BITS_PER_BYTE: usize = 7;
/// The top bit of a number's byte, which says that another byte follows.
const MORE_BYTES: u8 = 0x80;
const MOST_NUMBER_BYTES: usize = 9;

/// The low bits of a stored float, which count its decimal places.
const PLACES_BITS: u32 = 3;
const POWERS_OF_TEN: [f64; 7] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6];
/// The one count of decimal places that is left over, which announces a plain `f32`.
const PLAIN_FLOAT: usize = POWERS_OF_TEN.len();

fn decimal_value(digits: i32, places: usize) -> f32 {
    (f64::from(digits) / POWERS_OF_TEN[places]) as f32
}

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3, so that a small negative number is short too.
fn to_zigzag(number: i32) -> u32 {
    ((number << 1) ^ (number >> 31)) as u32
}

fn from_zigzag(zigzag: u32) -> i32 {
    (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)
}

/// Appends the primitives of a bank file to a list of bytes.
#[derive(Default)]
pub struct ByteWriter {
    pub bytes: Vec<u8>,
}

impl ByteWriter {
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Writes bytes as they are, without their length.
    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    /// Writes a number as LEB128: seven bits in each byte, the lowest first.
    pub fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= MORE_BYTES.into() {
            self.byte(rest as u8 | MORE_BYTES);
            rest >>= BITS_PER_BYTE;
        }
        self.byte(rest as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    /// Writes 0 for `None`, or else the number plus 1.
    pub fn optional(&mut self, number: Option<usize>) {
        self.count(number.map_or(0, |number| number + 1));
    }

    /// Writes a float as its decimal digits if it can. People type short decimals, which take one to three bytes.
    pub fn float(&mut self, value: f32) {
        for (places, power) in POWERS_OF_TEN.into_iter().enumerate() {
            let digits = libm::round(f64::from(value) * power) as i32;
            if decimal_value(digits, places) == value {
                self.number((u64::from(to_zigzag(digits)) << PLACES_BITS) | places as u64);
                return;
            }
        }

        self.count(PLAIN_FLOAT);
        self.raw(&value.to_le_bytes());
    }

    pub fn parameters<P: Parameters>(&mut self, group: P) {
        let values = group.values();
        self.masked_values(P::FIELDS.iter().copied().zip(values.as_ref().iter().copied()));
    }

    /// Writes a mask of the values that differ from their fields' defaults, and then those values.
    pub fn masked_values(&mut self, fields: impl Iterator<Item = (Field, f32)>) {
        let mut mask = 0_u64;
        let mut changed_values = Vec::new();
        for (bit, (field, value)) in fields.enumerate() {
            if value != field.default {
                mask |= 1 << bit;
                changed_values.push(value);
            }
        }

        self.number(mask);
        for value in changed_values {
            self.float(value);
        }
    }

    /// Writes bytes after their length.
    pub fn block(&mut self, content: &[u8]) {
        self.count(content.len());
        self.raw(content);
    }

    pub fn name(&mut self, name: &str) {
        self.block(name.as_bytes());
    }

    /// Writes a tag, and then as a block whatever `write_content` writes.
    pub fn chunk(&mut self, tag: [u8; 4], write_content: impl FnOnce(&mut Self)) {
        let mut content = Self::default();
        write_content(&mut content);
        self.raw(&tag);
        self.block(&content.bytes);
    }
}

/// Reads what a [`ByteWriter`] wrote, from bytes that may be damaged. Its methods mirror the writer's.
pub struct ByteReader<'a> {
    unread: &'a [u8],
}

impl<'a> ByteReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { unread: bytes }
    }

    pub fn is_empty(&self) -> bool {
        self.unread.is_empty()
    }

    /// Takes all the bytes that are left.
    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.unread)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let (array, rest) = self.unread.split_first_chunk().ok_or(Malformation::EndsTooSoon)?;
        self.unread = rest;
        Ok(*array)
    }

    pub fn byte(&mut self) -> Result<u8, DecodeError> {
        let [byte] = self.array()?;
        Ok(byte)
    }

    pub fn flag(&mut self) -> Result<bool, DecodeError> {
        Ok(self.byte()? != 0)
    }

    /// Reads a number, and refuses one that does not fit in `T`.
    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T, DecodeError> {
        let number = self.wide_number()?;
        T::try_from(number).map_err(|_| Malformation::NumberTooLarge.into())
    }

    fn wide_number(&mut self) -> Result<u64, DecodeError> {
        let mut number = 0;
        for index in 0..MOST_NUMBER_BYTES {
            let byte = self.byte()?;
            number |= u64::from(byte & !MORE_BYTES) << (index * BITS_PER_BYTE);
            if byte & MORE_BYTES == 0 {
                return Ok(number);
            }
        }
        Err(Malformation::NumberTooLong.into())
    }

    pub fn optional(&mut self) -> Result<Option<usize>, DecodeError> {
        let number: usize = self.number()?;
        Ok(number.checked_sub(1))
    }

    /// Reads a count, and then that many items. The count is checked before anything is allocated for it.
    pub fn list<T>(
        &mut self,
        what: &'static str,
        most: usize,
        mut read_item: impl FnMut(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<Vec<T>, DecodeError> {
        let count = self.count(what, most)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read_item(self)?);
        }
        Ok(items)
    }

    fn count(&mut self, what: &'static str, most: usize) -> Result<usize, DecodeError> {
        let count = self.number()?;
        limits::check(what, count, most)?;
        Ok(count)
    }

    pub fn float(&mut self) -> Result<f32, DecodeError> {
        let number = self.wide_number()?;
        let places = (number % (1 << PLACES_BITS)) as usize;
        if places == PLAIN_FLOAT {
            return self.array().map(f32::from_le_bytes);
        }

        let digits = from_zigzag((number >> PLACES_BITS) as u32);
        Ok(decimal_value(digits, places))
    }

    pub fn parameters<P: Parameters>(&mut self) -> Result<P, DecodeError> {
        let mut group = P::default();
        self.masked_values(P::FIELDS, group.values_mut().as_mut())?;
        Ok(group)
    }

    /// Reads a mask and the values that it names. The other values get their fields' defaults.
    pub fn masked_values(&mut self, fields: &[Field], values: &mut [&mut f32]) -> Result<(), DecodeError> {
        let mut mask = self.wide_number()?;
        for (field, value) in fields.iter().zip(values) {
            **value = if mask & 1 == 1 { self.float()? } else { field.default };
            mask >>= 1;
        }

        if mask != 0 {
            let last_known_key = fields.last().map_or("", |field| field.key);
            return Err(UnknownPart::ParameterAfter(last_known_key).into());
        }
        Ok(())
    }

    pub fn block(&mut self) -> Result<Self, DecodeError> {
        let length = self.number()?;
        let content = self.unread.split_off(..length).ok_or(Malformation::BlockCutShort)?;
        Ok(Self::new(content))
    }

    pub fn name(&mut self) -> Result<String, DecodeError> {
        let bytes = self.block()?.rest();
        let name = str::from_utf8(bytes).map_err(|_| Malformation::NameNotUtf8)?;
        Ok(name.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::hash;

    #[track_caller]
    fn assert_comes_back(value: f32, most_bytes: usize) {
        let mut out = ByteWriter::default();
        out.float(value);
        assert_eq!(ByteReader::new(&out.bytes).float(), Ok(value));
        assert!(out.bytes.len() <= most_bytes, "{value} takes {} bytes", out.bytes.len());
    }

    #[test]
    fn floats_that_people_type_are_short() {
        assert_comes_back(0.0, 1);
        assert_comes_back(-6.0, 1);
        assert_comes_back(0.002, 1);
        assert_comes_back(0.35, 2);
        assert_comes_back(880.0, 2);
        assert_comes_back(4100.0, 3);
    }

    #[test]
    fn every_float_comes_back() {
        for seed in 0..5_000 {
            let value = f32::from_bits(hash(seed));
            if !value.is_nan() {
                assert_comes_back(value, 5);
            }
        }
    }
}
