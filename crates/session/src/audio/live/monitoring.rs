//! What only the musician hears: muted channels and the metronome.

use keyon_bank::{Envelope, Generator, Instrument, Table, Voice};

use crate::link::client::EngineClient;
use crate::link::message::EngineMessage;
use crate::link::number::MessageNumber;

const CLICK_DECAY_SECONDS: f32 = 0.04;

/// The mutes and the metronome, as the engine was last sent them.
#[derive(Default)]
pub(super) struct Monitoring {
    muted_mask: u64,
    has_metronome: bool,
    metronome_message: Option<MessageNumber>,
}

impl Monitoring {
    /// Mutes the channels whose bits are set. This does not go through the engine's queue, so it is never refused.
    pub fn set_muted(&mut self, engine: &mut EngineClient, mask: u64) {
        if self.muted_mask != mask {
            self.muted_mask = mask;
            engine.send(EngineMessage::SetMuted { mask });
        }
    }

    pub fn set_metronome(&mut self, engine: &mut EngineClient, has_metronome: bool) {
        let was_refused = self.metronome_message.is_some_and(|message| engine.is_refused(message));
        if self.has_metronome != has_metronome || was_refused {
            self.has_metronome = has_metronome;
            self.metronome_message = engine.send(EngineMessage::SetMetronome { click: has_metronome.then(click) });
        }
    }
}

fn click() -> Instrument {
    let envelope = Envelope { decay_seconds: CLICK_DECAY_SECONDS, sustain: 0.0, ..Envelope::default() };
    Instrument::of_one(Voice { envelope, ..Voice::new(Generator::Table(Table::Triangle)) })
}
