//! Predicts the next bit by mixing what has followed the same few bytes before.

/// The length in bytes of each context, which is called its order.
const ORDERS: [usize; 8] = [1, 2, 3, 4, 6, 10, 18, 40];
/// The number of grades of how often a context has been seen: once, 2 or 3 times, 4 to 7, and more.
const CONFIDENCES: usize = 4;
/// The count at which a slot stops growing surer, so that it can still follow a change.
const MOST_COUNT: u8 = 60;
const LEARNING_RATE: f32 = 0.012;
const FIRST_WEIGHT: f32 = 0.3;

const SLOTS_PER_BYTE: usize = 16;
const FEWEST_SLOTS: usize = 1 << 12;
const MOST_SLOTS: usize = 1 << 20;

/// The size of the table of logits, which is indexed by the top 12 bits of a chance.
const LOGIT_STEPS: usize = 4096;
const CHANCE_TO_LOGIT_SHIFT: u32 = 4;
const EVEN_CHANCE: u16 = 1 << 15;

// The odd constants that scatter the hashes of contexts.
const BYTE_MULTIPLIER: u32 = 0x2F0B_4C87;
const BYTE_ROTATION: u32 = 13;
const BIT_MULTIPLIER: u32 = 0x9E37_79B1;

/// One value for each of the [`ORDERS`].
type PerOrder<T> = [T; ORDERS.len()];

/// What has followed one context.
#[derive(Clone, Copy, Default)]
struct ContextSlot {
    /// The chance that the next bit is 1, out of 65,536.
    chance: u16,
    /// How often the context has been seen.
    count: u8,
    /// More bits of the context's hash, which tell apart most contexts that share a slot.
    check: u8,
}

impl ContextSlot {
    fn is_seen(self) -> bool {
        self.count > 0
    }

    fn confidence(self) -> usize {
        (self.count.max(1).ilog2() as usize).min(CONFIDENCES - 1)
    }

    /// The slot after one more bit. Its chance moves 1 / (count + 1.25) of the way to that bit.
    fn updated(self, bit: bool) -> Self {
        let goal = if bit { i32::from(u16::MAX) } else { 0 };
        let chance = i32::from(self.chance);
        let step = (goal - chance) * 4 / (4 * i32::from(self.count) + 5);
        Self { chance: (chance + step) as u16, count: (self.count + 1).min(MOST_COUNT), check: self.check }
    }
}

/// The predictor, which learns from each bit. Packing and unpacking each run one, and the two stay alike.
pub struct BitModel {
    /// A hash table of contexts, whose length is a power of two.
    slots: Vec<ContextSlot>,
    logits: Vec<f32>,
    /// The mixer's weights: by the number of contexts that have been seen, then by order, then by confidence.
    weights: [PerOrder<[f32; CONFIDENCES]>; ORDERS.len() + 1],
}

impl BitModel {
    /// Makes a model for `length` bytes.
    pub fn new(length: usize) -> Self {
        let slot_count = (SLOTS_PER_BYTE * length).next_power_of_two().clamp(FEWEST_SLOTS, MOST_SLOTS);
        let logit = |step: usize| libm::logf((step as f32 + 0.5) / ((LOGIT_STEPS - step) as f32 - 0.5));
        Self {
            slots: vec![ContextSlot::default(); slot_count],
            logits: (0..LOGIT_STEPS).map(logit).collect(),
            weights: [[[FIRST_WEIGHT; CONFIDENCES]; ORDERS.len()]; ORDERS.len() + 1],
        }
    }

    /// Goes through the bits of the byte that follows `history`, from the top down, and gives that byte.
    ///
    /// `code` gets the chance of a 1, out of 65,536, and the bit's place in the byte. It gives the bit.
    pub fn code_byte(&mut self, history: &[u8], mut code: impl FnMut(u32, u32) -> bool) -> u8 {
        let contexts = context_hashes(history);

        // The leading 1 tells how many bits there are so far. It is shifted out of the byte by the last.
        let mut bits = 1_u32;
        for place in (0..u8::BITS).rev() {
            let hashes = contexts.map(|context| (context ^ bits).wrapping_mul(BIT_MULTIPLIER));
            let bit = self.code_bit(hashes, |chance| code(chance, place));
            bits = (bits << 1) | u32::from(bit);
        }
        bits as u8
    }

    /// Predicts a bit, has `code` give the real one, and learns from it.
    fn code_bit(&mut self, hashes: PerOrder<u32>, code: impl FnOnce(u32) -> bool) -> bool {
        let index_shift = u32::BITS - self.slots.len().ilog2();
        let slot_index = |hash: u32| (hash >> index_shift) as usize;

        let slots = hashes.map(|hash| self.slot_at(slot_index(hash), hash));
        let logits = slots.map(|slot| self.logit_of(slot));
        let confidences = slots.map(ContextSlot::confidence);

        let seen_count = slots.iter().filter(|slot| slot.is_seen()).count();
        let weights = &mut self.weights[seen_count];
        let mixed_logit: f32 = (0..ORDERS.len()).map(|order| weights[order][confidences[order]] * logits[order]).sum();
        let probability = 1.0 / (1.0 + libm::expf(-mixed_logit));

        // Neither bit may be impossible, or it could not be coded.
        let chance = ((probability * 65_536.0) as u32).clamp(1, 65_535);
        let bit = code(chance);

        let correction = LEARNING_RATE * (f32::from(u8::from(bit)) - probability);
        for order in 0..ORDERS.len() {
            weights[order][confidences[order]] += correction * logits[order];
            self.slots[slot_index(hashes[order])] = slots[order].updated(bit);
        }
        bit
    }

    /// The slot at `index` if it belongs to the context with this hash, or else a fresh one.
    #[inline]
    fn slot_at(&self, index: usize, hash: u32) -> ContextSlot {
        let slot = self.slots[index];
        let check = (hash >> 3) as u8;
        if slot.is_seen() && slot.check == check { slot } else { ContextSlot { chance: EVEN_CHANCE, count: 0, check } }
    }

    #[inline]
    fn logit_of(&self, slot: ContextSlot) -> f32 {
        if slot.is_seen() { self.logits[usize::from(slot.chance >> CHANCE_TO_LOGIT_SHIFT)] } else { 0.0 }
    }
}

/// Hashes the last bytes of `history`, as many as each order says. Bytes before its start count as 0.
fn context_hashes(history: &[u8]) -> PerOrder<u32> {
    let mut backwards = history.iter().rev().copied();
    let mut hashes = [0; ORDERS.len()];
    let mut hash = 0_u32;
    let mut hashed_bytes = 0;

    for (index, &order) in ORDERS.iter().enumerate() {
        for _ in hashed_bytes..order {
            let byte = u32::from(backwards.next().unwrap_or(0));
            hash = (hash ^ (byte + 1)).wrapping_mul(BYTE_MULTIPLIER).rotate_left(BYTE_ROTATION);
        }
        hashed_bytes = order;
        hashes[index] = hash;
    }
    hashes
}
