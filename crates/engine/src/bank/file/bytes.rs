//! Variable-length numbers and length-prefixed blocks.

use crate::Error;
use crate::bank::parameters::Parameters;

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// LEB128.
    pub fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.byte(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.byte(rest as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub fn optional(&mut self, index: Option<usize>) {
        self.count(index.map_or(0, |index| index + 1));
    }

    pub fn float(&mut self, value: f32) {
        self.bytes.extend(value.to_le_bytes());
    }

    /// A mask of the fields that differ from their defaults, then those fields.
    pub fn parameters(&mut self, mut group: impl Parameters) {
        let changed = group.fields().enumerate().filter(|(_, (field, value))| **value != field.default);
        let changed: Vec<_> = changed.map(|(bit, (_, value))| (1_u64 << bit, *value)).collect();
        self.number(changed.iter().map(|&(bit, _)| bit).sum::<u64>());
        changed.iter().for_each(|&(_, value)| self.float(value));
    }

    pub fn block(&mut self, content: &[u8]) {
        self.count(content.len());
        self.bytes.extend(content);
    }

    pub fn chunk(&mut self, tag: &[u8], write: impl FnOnce(&mut Self)) {
        let mut content = Self::default();
        write(&mut content);
        self.bytes.extend(tag);
        self.block(&content.bytes);
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
}

pub fn malformed(cause: &str) -> Error {
    Error::BadBank(format!("the bank is malformed: {cause}"))
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (array, rest) = self.bytes.split_first_chunk().ok_or_else(|| malformed("it ends too soon"))?;
        self.bytes = rest;
        Ok(*array)
    }

    pub fn byte(&mut self) -> Result<u8, Error> {
        self.array().map(|[byte]| byte)
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T, Error> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| malformed("a number is too large"));
            }
        }
        Err(malformed("a number is too long"))
    }

    /// A count that is checked before anything is allocated for it.
    pub fn count(&mut self, what: &str, most: usize) -> Result<usize, Error> {
        let count = self.number()?;
        crate::bank::limits::check(what, count, most).map(|()| count)
    }

    pub fn optional(&mut self) -> Result<Option<usize>, Error> {
        Ok(self.number::<usize>()?.checked_sub(1))
    }

    pub fn float(&mut self) -> Result<f32, Error> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn parameters<P: Parameters>(&mut self) -> Result<P, Error> {
        let mut group = P::default();
        let mut mask: u64 = self.number()?;
        for (_, value) in group.fields() {
            if mask & 1 == 1 {
                *value = self.float()?;
            }
            mask >>= 1;
        }
        if mask != 0 {
            return Err(super::unknown("parameter", format_args!("after `{}`", last_key(group))));
        }
        Ok(group)
    }

    pub fn block(&mut self) -> Result<Self, Error> {
        let length = self.number()?;
        self.bytes.split_off(..length).map(Self::new).ok_or_else(|| malformed("a block is cut short"))
    }
}

fn last_key(mut group: impl Parameters) -> &'static str {
    group.fields().last().map_or("", |(field, _)| field.key)
}
