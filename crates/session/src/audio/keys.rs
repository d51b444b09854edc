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
}

#[derive(Clone, Copy, Debug)]
pub struct HeldKey {
    pub finger: KeySource,
    pub slot: u8,
    /// The index of the project's instrument that it plays, unless it plays a preset.
    pub instrument: Option<usize>,
}

#[derive(Default)]
pub struct Keys {
    pub held: Vec<HeldKey>,
    next_slot: u8,
}

impl Keys {
    /// Slots are used in turn, so that a release rings out. With all held, the oldest key gives way.
    pub fn press(&mut self, finger: KeySource, instrument: Option<usize>) -> u8 {
        let mut in_turn = (0..Studio::KEY_SLOTS).map(|step| (self.next_slot + step) % Studio::KEY_SLOTS);
        let free = in_turn.find(|&slot| self.held.iter().all(|key| key.slot != slot));
        let slot = free.unwrap_or_else(|| self.held.remove(0).slot);
        self.next_slot = slot + 1;
        self.held.push(HeldKey { finger, slot, instrument });
        slot
    }

    pub fn release(&mut self, finger: KeySource) -> Option<u8> {
        let index = self.held.iter().position(|key| key.finger == finger)?;
        Some(self.held.remove(index).slot)
    }
}
