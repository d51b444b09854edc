//! How much memory a renderer is given. A game has only what its bank can use, until it loads one that needs more.

use keyon_bank::limits::CHANNELS;

use crate::bank::Bank;
use crate::dsp::SampleRate;
use crate::mixer::bus::BusMemory;
use crate::mixer::capacity::BusCapacity;
use crate::players::songs::SONG_PLAYERS;
use crate::players::sounds::SOUND_CHANNELS;

/// What the buses of a renderer have room for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capacity {
    pub songs: BusCapacity,
    pub sounds: BusCapacity,
    /// Whether each of a song's channels is also kept by itself, for the editor. It is fixed from the start.
    pub has_scopes: bool,
}

impl Capacity {
    /// Room for any bank.
    pub const FULL: Self = Self { songs: BusCapacity::FULL, sounds: BusCapacity::FULL, has_scopes: false };

    pub fn for_bank(bank: &Bank) -> Self {
        let mut capacity = Self::default();
        for instrument in &bank.instruments {
            capacity.songs.make_room_for_instrument(instrument);
        }
        for score in &bank.scores {
            capacity.songs.make_room_for_song(&score.song, score.outline.sets_echo_send(&score.song));
        }
        for scored in &bank.sounds {
            capacity.sounds.make_room_for_instrument(&scored.sound.instrument);
        }
        capacity
    }

    pub fn holds(self, needed: Self) -> bool {
        self.songs.holds(needed.songs) && self.sounds.holds(needed.sounds)
    }
}

/// The memory of [`Capacity::FULL`], made on the game's thread.
pub struct FullMemory {
    pub songs: [BusMemory; SONG_PLAYERS],
    pub sounds: BusMemory,
}

impl FullMemory {
    pub fn new(rate: SampleRate) -> Self {
        Self {
            songs: std::array::from_fn(|_| BusMemory::new(rate, CHANNELS, BusCapacity::FULL)),
            sounds: BusMemory::new(rate, SOUND_CHANNELS, BusCapacity::FULL),
        }
    }
}
