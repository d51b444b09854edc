//! The keys of a chord that is being typed.

use keyon_bank::Tick;
use keyon_project::{CellAddress, Key};

/// A key as it was played.
#[derive(Clone, Copy)]
pub struct PlayedKey {
    pub key: Key,
    /// A MIDI key's velocity.
    pub volume: Option<u8>,
}

/// The keys that were written at one place. Another may join them while the project stays as it is.
pub struct TypedChord {
    /// The cell of the lowest key.
    pub address: CellAddress,
    /// The chord's start in the piano roll.
    pub tick: Tick,
    pub keys: Vec<PlayedKey>,
    /// The project's version after the last key.
    pub version: u64,
}
