//! Packs bytes by predicting each bit from those before it: context mixing, with an arithmetic coder.
//!
//! Music repeats with changes, which deflate has to spell out and this only has to be less sure of.
//! Every number here is part of the bank format.

/// Each context is this many bytes back.
const ORDERS: [usize; 8] = [1, 2, 3, 4, 6, 10, 18, 40];
const CONFIDENCES: usize = 4;
const MOST_COUNT: u8 = 60;
const LEARNING_RATE: f32 = 0.012;
const FIRST_WEIGHT: f32 = 0.3;
const LOGIT_STEPS: usize = 4096;

/// What has followed one context.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// Of a 1, out of 65,536.
    chance: u16,
    count: u8,
    /// Tells most contexts that share a slot apart.
    check: u8,
}

/// For each order, by how often its context has been seen.
type Weights = [[f32; CONFIDENCES]; ORDERS.len()];

struct Model {
    slots: Vec<Slot>,
    logits: Vec<f32>,
    /// By how many of the contexts have been seen.
    weights: [Weights; ORDERS.len() + 1],
}

impl Model {
    fn new(length: usize) -> Self {
        let logit = |step: usize| libm::logf((step as f32 + 0.5) / ((LOGIT_STEPS - step) as f32 - 0.5));
        Self {
            slots: vec![Slot::default(); (16 * length).next_power_of_two().clamp(1 << 12, 1 << 20)],
            logits: (0..LOGIT_STEPS).map(logit).collect(),
            weights: [[[FIRST_WEIGHT; CONFIDENCES]; ORDERS.len()]; ORDERS.len() + 1],
        }
    }

    /// `code` gets the chance of a 1 out of 65,536 and the bit's place in the byte, and gives the bit.
    fn next_byte(&mut self, before: &[u8], mut code: impl FnMut(u32, u32) -> bool) -> u8 {
        let (mut back, mut hash, mut reach) = (before.iter().rev(), 0_u32, 0);
        let contexts = ORDERS.map(|order| {
            for _ in std::mem::replace(&mut reach, order)..order {
                hash = (hash ^ (u32::from(*back.next().unwrap_or(&0)) + 1)).wrapping_mul(0x2F0B_4C87).rotate_left(13);
            }
            hash
        });
        let mut bits = 1_u32;
        for place in (0..8).rev() {
            let bit = self.next_bit(contexts.map(|context| (context ^ bits).wrapping_mul(0x9E37_79B1)), |chance| {
                code(chance, place)
            });
            bits = bits << 1 | u32::from(bit);
        }
        bits as u8
    }

    fn next_bit(&mut self, hashes: [u32; ORDERS.len()], code: impl FnOnce(u32) -> bool) -> bool {
        let shift = 32 - self.slots.len().ilog2();
        let seen = hashes.map(|hash| {
            let (slot, check) = (self.slots[(hash >> shift) as usize], (hash >> 3) as u8);
            if slot.count > 0 && slot.check == check { slot } else { Slot { chance: 1 << 15, count: 0, check } }
        });
        let logits = seen.map(|slot| if slot.count == 0 { 0.0 } else { self.logits[usize::from(slot.chance >> 4)] });
        let confidences = seen.map(|slot| (slot.count.max(1).ilog2() as usize).min(CONFIDENCES - 1));
        let weights = &mut self.weights[seen.iter().filter(|slot| slot.count > 0).count()];
        let sum: f32 = (0..ORDERS.len()).map(|order| weights[order][confidences[order]] * logits[order]).sum();
        let chance = 1.0 / (1.0 + libm::expf(-sum));

        let bit = code(((chance * 65_536.0) as u32).clamp(1, 65_535));
        let surprise = LEARNING_RATE * (f32::from(u8::from(bit)) - chance);
        for order in 0..ORDERS.len() {
            weights[order][confidences[order]] += surprise * logits[order];
            let Slot { chance, count, check } = seen[order];
            let step = (if bit { 65_535 } else { 0 } - i32::from(chance)) * 4 / (4 * i32::from(count) + 5);
            let chance = (i32::from(chance) + step) as u16;
            self.slots[(hashes[order] >> shift) as usize] = Slot { chance, count: (count + 1).min(MOST_COUNT), check };
        }
        bit
    }
}

/// The numbers that the bits so far leave possible.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The highest number that means a 1.
    fn split(&self, chance: u32) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// Gives `settled` each top byte that the two ends come to share.
    fn narrow(&mut self, split: u32, bit: bool, mut settled: impl FnMut(u8)) {
        if bit {
            self.high = split
        } else {
            self.low = split + 1
        }
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.high >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xFF);
        }
    }
}

pub fn pack(bytes: &[u8]) -> Vec<u8> {
    let (mut model, mut interval, mut packed) = (Model::new(bytes.len()), Interval::WHOLE, Vec::new());
    for (index, byte) in bytes.iter().enumerate() {
        model.next_byte(&bytes[..index], |chance, place| {
            let bit = byte >> place & 1 == 1;
            interval.narrow(interval.split(chance), bit, |settled| packed.push(settled));
            bit
        });
    }
    // With the zeros that a reader puts after it, this lies inside the interval.
    packed.push((interval.high >> 24) as u8);
    packed
}

pub fn unpack(packed: &[u8], length: usize) -> Vec<u8> {
    let (mut model, mut interval, mut bytes) = (Model::new(length), Interval::WHOLE, Vec::with_capacity(length));
    let mut rest = packed.iter().copied();
    let mut number = u32::from_be_bytes([(); 4].map(|()| rest.next().unwrap_or(0)));
    for _ in 0..length {
        let byte = model.next_byte(&bytes, |chance, _| {
            let (split, bit) = (interval.split(chance), number <= interval.split(chance));
            interval.narrow(split, bit, |_| number = number << 8 | u32::from(rest.next().unwrap_or(0)));
            bit
        });
        bytes.push(byte);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::hash;

    #[test]
    fn any_bytes_come_back_and_repeats_cost_little() {
        for length in [0, 1, 2, 3, 50, 3_000] {
            for (period, mask) in [(u32::MAX, 0xFF), (u32::MAX, 0x01), (37, 0xFF), (1, 0)] {
                let bytes: Vec<_> = (0..length).map(|index| hash(index % period + length) as u8 & mask).collect();
                let packed = pack(&bytes);
                assert_eq!(unpack(&packed, bytes.len()), bytes);
                assert!(period > 37 || packed.len() < 70, "{} bytes", packed.len());
            }
        }
    }
}
