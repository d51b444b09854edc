//! A note whose instrument has a gate.

use keyon_bank::{Action, Tick};

use crate::compile::event::{SongEvent, SongEventKind};

/// A note that is released after a share of its length.
#[derive(Clone, Copy, PartialEq)]
pub struct GatedNote {
    pub key_on: SongEvent,
    pub gate_percent: f32,
}

impl GatedNote {
    /// How long the note is held if it has this length. `None` if that leaves it no key-off of its own.
    pub fn held_ticks(&self, length: Tick) -> Option<Tick> {
        let held = Tick((length.0 as f64 * f64::from(self.gate_percent) / 100.0).round() as i64);
        (Tick::ZERO < held && held < length).then_some(held)
    }

    pub fn key_off_at(&self, tick: Tick) -> SongEvent {
        SongEvent::new(tick, SongEventKind::Channel(Action::KeyOff), self.key_on.channel, self.key_on.address())
    }

    /// The key-off, if no jump comes between the note's start and `end`.
    pub fn key_off_if_it_ends_at(&self, end: Tick) -> Option<SongEvent> {
        let held = self.held_ticks(end - self.key_on.tick)?;
        Some(self.key_off_at(self.key_on.tick + held))
    }
}
