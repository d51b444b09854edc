//! Variable-length numbers and length-prefixed blocks.

use crate::Error;
use crate::parameters::{Field, Parameters};

const DECIMALS_BITS: u32 = 3;
/// The one count of decimals that is left over announces a plain `f32`.
const POWERS_OF_TEN: [f64; 7] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6];

fn decimal(digits: i32, decimals: usize) -> f32 {
    (f64::from(digits) / POWERS_OF_TEN[decimals]) as f32
}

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

    /// People type short decimals, which take one to three bytes this way.
    pub fn float(&mut self, value: f32) {
        let digits = |decimals| libm::round(f64::from(value) * POWERS_OF_TEN[decimals]) as i32;
        match (0..POWERS_OF_TEN.len()).find(|&decimals| decimal(digits(decimals), decimals) == value) {
            Some(decimals) => {
                let zigzag = (digits(decimals) << 1 ^ digits(decimals) >> 31) as u32;
                self.number(u64::from(zigzag) << DECIMALS_BITS | decimals as u64);
            }
            None => {
                self.count(POWERS_OF_TEN.len());
                self.bytes.extend(value.to_le_bytes());
            }
        }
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
        crate::limits::check(what, count, most).map(|()| count)
    }

    pub fn optional(&mut self) -> Result<Option<usize>, Error> {
        Ok(self.number::<usize>()?.checked_sub(1))
    }

    pub fn float(&mut self) -> Result<f32, Error> {
        let number: u64 = self.number()?;
        let (zigzag, decimals) = ((number >> DECIMALS_BITS) as u32, (number % (1 << DECIMALS_BITS)) as usize);
        if decimals == POWERS_OF_TEN.len() {
            return self.array().map(f32::from_le_bytes);
        }
        Ok(decimal((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32), decimals))
    }

    pub fn name(&mut self) -> Result<String, Error> {
        str::from_utf8(self.block()?.rest()).map(str::to_owned).map_err(|_| malformed("a name is not UTF-8"))
    }

    pub fn parameters<P: Parameters>(&mut self) -> Result<P, Error> {
        let mut group = P::default();
        self.masked_values(P::FIELDS, group.values().as_mut())?;
        Ok(group)
    }

    fn masked_values(&mut self, fields: &[Field], values: &mut [&mut f32]) -> Result<(), Error> {
        let mut mask: u64 = self.number()?;
        for value in values {
            if mask & 1 == 1 {
                **value = self.float()?;
            }
            mask >>= 1;
        }
        if mask != 0 {
            return Err(super::unknown(
                "parameter",
                format_args!("after `{}`", fields.last().map_or("", |last| last.key)),
            ));
        }
        Ok(())
    }

    pub fn block(&mut self) -> Result<Self, Error> {
        let length = self.number()?;
        self.bytes.split_off(..length).map(Self::new).ok_or_else(|| malformed("a block is cut short"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::hash;

    #[test]
    fn every_float_comes_back_and_typed_ones_are_short() {
        let typed = [(0.0, 1), (-6.0, 1), (0.002, 1), (0.35, 2), (880.0, 2), (4100.0, 3)];
        let any = (0..5_000).map(|seed| (f32::from_bits(hash(seed)), 5)).filter(|(value, _)| !value.is_nan());
        for (value, most_bytes) in typed.into_iter().chain(any) {
            let mut out = Writer::default();
            out.float(value);
            assert_eq!(Reader::new(&out.bytes).float(), Ok(value));
            assert!(out.bytes.len() <= most_bytes, "{value} takes {} bytes", out.bytes.len());
        }
    }
}
