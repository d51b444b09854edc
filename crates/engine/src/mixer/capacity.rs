//! How much memory a bus needs for what it plays.

use keyon_bank::limits::{CHANNELS, LAYERS};
use keyon_bank::{Instrument, Song};

/// A song's bus has voices for this many channels at least, which those that it has can share for their tails.
const LEAST_SONG_CHANNELS: usize = 32;

/// What a bus has room for. The default is room for nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct BusCapacity {
    /// The number of layers of the richest instrument.
    layers: usize,
    /// The number of channels of the widest song.
    song_channels: usize,
    pub has_echo: bool,
}

impl BusCapacity {
    /// Room for anything.
    pub const FULL: Self = Self { layers: LAYERS, song_channels: CHANNELS, has_echo: true };

    pub fn make_room_for_instrument(&mut self, instrument: &Instrument) {
        self.layers = self.layers.max(instrument.layers.len());
        self.has_echo |= instrument.layers.iter().any(|layer| layer.placement.echo_send > 0.0);
    }

    /// `sets_echo_send` is whether any of the song's records does.
    pub fn make_room_for_song(&mut self, song: &Song, sets_echo_send: bool) {
        self.song_channels = self.song_channels.max(song.channels.len());
        self.has_echo |= sets_echo_send || song.channels.iter().any(|channel| channel.strip.echo_send > 0.0);
    }

    /// The voices for every layer of a note, and of the notes before it that are still fading out.
    pub fn voices_per_channel(self) -> usize {
        (4 * self.layers).min(2 * LAYERS)
    }

    /// The number of channels that a song's bus needs voices for.
    pub fn song_channels(self) -> usize {
        self.song_channels.max(LEAST_SONG_CHANNELS)
    }

    pub fn holds(self, needed: Self) -> bool {
        self.song_channels() >= needed.song_channels()
            && self.voices_per_channel() >= needed.voices_per_channel()
            && (self.has_echo || !needed.has_echo)
    }
}
