//! How the editor says which part of a song to play, and where an edit has moved its places.

use std::ops::Range;

use keyon_bank::Tick;

/// A part of a song that the editor plays alone. It lasts longer than a frame.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Excerpt {
    pub ticks: Range<Tick>,
    pub repeats: bool,
}

/// How the places of a song carry over to its next version.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Remap {
    /// The stretches that have moved, in rising order of `old_start`. With none, every tick stays where it is.
    pub stretches: Vec<Stretch>,
    /// The new number of each old channel. With none, every channel stays.
    pub channels: Option<Vec<Option<u8>>>,
    /// The part to play from now on, in the new version's ticks.
    pub excerpt: Option<Excerpt>,
}

/// The ticks from `old_start` to the next stretch move to `new`; those beyond its end stop there.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stretch {
    pub old_start: Tick,
    pub new: Range<Tick>,
}

impl Remap {
    /// Where a tick of the old version is in the new one.
    pub fn tick(&self, old: Tick) -> Tick {
        let started = self.stretches.partition_point(|stretch| stretch.old_start <= old);
        match self.stretches[..started].last() {
            Some(stretch) => (stretch.new.start + old - stretch.old_start).min(stretch.new.end - Tick::ONE),
            None => old,
        }
    }

    /// The new number of a channel, unless it is gone.
    pub fn channel(&self, old: u8) -> Option<u8> {
        match &self.channels {
            Some(channels) => *channels.get(usize::from(old))?,
            None => Some(old),
        }
    }
}
