//! Shares the engine's key slots among the keys that are down.

use keyon_engine::authoring::Studio;
use keyon_project::Key;

/// What holds a key down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySource {
    /// A key of the computer's piano, by its place there.
    Keyboard(usize),
    Midi(Key),
    Pointer,
    /// A note that is heard as it is drawn, by its place in its chord.
    Preview(usize),
}

/// A key that is down, and the slot that plays it.
#[derive(Clone, Copy, Debug)]
pub struct HeldKey {
    pub source: KeySource,
    pub slot: u8,
    /// The index of the project's instrument that it plays, unless it plays a preset.
    pub instrument: Option<usize>,
}

/// The slots that are in use.
#[derive(Default)]
pub struct KeySlots {
    /// The keys that are down, oldest first.
    pub held: Vec<HeldKey>,
    next_slot: u8,
}

impl KeySlots {
    /// Finds a key a slot. Slots are used in turn, so that a release rings out. With all held, the oldest key gives way.
    pub fn press(&mut self, source: KeySource, instrument: Option<usize>) -> u8 {
        let slot = match self.next_free_slot() {
            Some(slot) => slot,
            None => self.held.remove(0).slot,
        };
        self.next_slot = slot + 1;
        self.held.push(HeldKey { source, slot, instrument });
        slot
    }

    /// Frees and gives the slot of a key, if it is down.
    pub fn release(&mut self, source: KeySource) -> Option<u8> {
        let index = self.held.iter().position(|key| key.source == source)?;
        Some(self.held.remove(index).slot)
    }

    fn next_free_slot(&self) -> Option<u8> {
        let mut in_turn = (0..Studio::KEY_SLOTS).map(|step| (self.next_slot + step) % Studio::KEY_SLOTS);
        in_turn.find(|&slot| self.held.iter().all(|key| key.slot != slot))
    }
}
