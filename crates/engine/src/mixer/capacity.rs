//! How much memory the buses are given. A game has only what its bank can use, until it loads one that needs more.

use crate::Bank;
use keyon_bank::Instrument;
use keyon_bank::Song;
use keyon_bank::limits::LAYERS;
use keyon_bank::{Action, Record, Setting};

#[derive(Clone, Copy, Debug, Default)]
pub struct BusCapacity {
    /// Of the richest instrument.
    layers: usize,
    pub has_echo: bool,
}

impl BusCapacity {
    pub const FULL: Self = Self { layers: LAYERS, has_echo: true };

    fn for_instruments<'a>(instruments: impl IntoIterator<Item = &'a Instrument>) -> Self {
        instruments.into_iter().fold(Self::default(), |so_far, it| Self {
            layers: so_far.layers.max(it.layers.len()),
            has_echo: so_far.has_echo || it.layers.iter().any(|layer| layer.placement.echo_send > 0.0),
        })
    }

    /// Every layer, and those of the notes before it that are still fading out.
    pub fn voices_a_channel(self) -> usize {
        (4 * self.layers).min(2 * LAYERS)
    }

    fn holds(self, needed: Self) -> bool {
        self.voices_a_channel() >= needed.voices_a_channel() && (self.has_echo || !needed.has_echo)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub songs: BusCapacity,
    pub sounds: BusCapacity,
}

fn sends_to_echo(song: &Song) -> bool {
    song.channels.iter().any(|channel| channel.strip.echo_send > 0.0)
        || song.records.iter().any(|record| {
            matches!(record, Record::Channel { action: Action::Set { setting: Setting::EchoSend, .. }, .. })
        })
}

impl Capacity {
    pub const FULL: Self = Self { songs: BusCapacity::FULL, sounds: BusCapacity::FULL };

    pub fn for_bank(bank: &Bank) -> Self {
        let mut songs = BusCapacity::for_instruments(&bank.instruments);
        songs.has_echo = songs.has_echo || bank.scores.iter().any(|score| sends_to_echo(&score.song));
        Self { songs, sounds: BusCapacity::for_instruments(bank.sounds.iter().map(|it| &it.sound.instrument)) }
    }

    pub fn holds(self, needed: Self) -> bool {
        self.songs.holds(needed.songs) && self.sounds.holds(needed.sounds)
    }
}
