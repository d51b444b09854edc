//! A binary arithmetic coder. A `chance` is that of the bit being 1, out of 65,536.

/// The shift that brings down the top byte of a `u32`.
const TOP_BYTE_SHIFT: u32 = 24;

/// The numbers that the bits so far leave possible, with both ends included.
struct CoderRange {
    low: u32,
    high: u32,
}

impl CoderRange {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The highest number that means a 1.
    fn split(&self, chance: u32) -> u32 {
        let width = u64::from(self.high - self.low);
        self.low + ((width * u64::from(chance)) >> 16) as u32
    }

    /// Keeps the side of `split` that means `bit`.
    fn narrow(&mut self, split: u32, bit: bool) {
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
    }

    /// Shifts out the top byte if the two ends have come to share it.
    fn take_settled_byte(&mut self) -> Option<u8> {
        let top_byte = self.high >> TOP_BYTE_SHIFT;
        if self.low >> TOP_BYTE_SHIFT != top_byte {
            return None;
        }

        self.low <<= 8;
        self.high = (self.high << 8) | 0xFF;
        Some(top_byte as u8)
    }
}

/// Turns bits and their chances into bytes.
pub struct BitEncoder {
    range: CoderRange,
    packed: Vec<u8>,
}

impl BitEncoder {
    pub fn new() -> Self {
        Self { range: CoderRange::WHOLE, packed: Vec::new() }
    }

    #[inline]
    pub fn encode(&mut self, chance: u32, bit: bool) {
        let split = self.range.split(chance);
        self.range.narrow(split, bit);
        while let Some(byte) = self.range.take_settled_byte() {
            self.packed.push(byte);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        // With the zeros that a decoder puts after it, this byte lies inside the range.
        self.packed.push((self.range.high >> TOP_BYTE_SHIFT) as u8);
        self.packed
    }
}

/// Gets the bits back from a [`BitEncoder`]'s bytes, given the same chances.
pub struct BitDecoder<'a> {
    range: CoderRange,
    /// The four packed bytes that line up with the range.
    window: u32,
    unread: &'a [u8],
}

impl<'a> BitDecoder<'a> {
    pub fn new(packed: &'a [u8]) -> Self {
        let mut decoder = Self { range: CoderRange::WHOLE, window: 0, unread: packed };
        for _ in 0..size_of::<u32>() {
            decoder.shift_in_byte();
        }
        decoder
    }

    #[inline]
    pub fn decode(&mut self, chance: u32) -> bool {
        let split = self.range.split(chance);
        let bit = self.window <= split;
        self.range.narrow(split, bit);
        while self.range.take_settled_byte().is_some() {
            self.shift_in_byte();
        }
        bit
    }

    fn shift_in_byte(&mut self) {
        let byte = self.unread.split_off_first().copied().unwrap_or(0);
        self.window = (self.window << 8) | u32::from(byte);
    }
}
