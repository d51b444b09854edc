//! What the editor can ask of the engine.

use std::borrow::Cow;

use keyon_bank::{Instrument, Sound, SoundBus, Tick};
use keyon_engine::Bank;
use keyon_engine::authoring::{Excerpt, KeyPress, Remap, VgsNote};
use keyon_engine::prepared::{self, TableSource};
use serde::{Deserialize, Serialize};

use super::call::GameCall;

/// One request to the engine. A key is played in a *slot*, which holds one note.
#[derive(Serialize, Deserialize)]
pub enum EngineMessage<'a> {
    /// Switches to a new version of the edited song. The bank is borrowed, as the benchmark of one edit needs.
    SwapBank {
        bank: Cow<'a, Bank>,
        remap: Remap,
    },
    /// Plays the edited song from a tick.
    PlayFrom {
        tick: Tick,
        excerpt: Option<Excerpt>,
    },
    /// Mutes the channels whose bits are set.
    SetMuted {
        mask: u64,
    },
    SetMetronome {
        click: Option<Instrument>,
    },
    PressKey {
        slot: u8,
        instrument: Instrument,
        press: KeyPress,
    },
    PressVgsKey {
        slot: u8,
        note: VgsNote,
    },
    /// Lets a held key follow an edit of its instrument.
    RevoiceKey {
        slot: u8,
        instrument: Instrument,
    },
    ReleaseKey {
        slot: u8,
    },
    /// Starts a play of a sound that is in no bank.
    TrySound {
        sound: Sound,
        bus: SoundBus,
        cents: f32,
        gain_db: f32,
    },
    /// Stops the song, the sounds, the keys and every tail.
    Silence,
    /// Undoes all that a game can set.
    ResetControls,
    Call(GameCall),
}

impl EngineMessage<'_> {
    pub(super) fn starts_song(&self) -> bool {
        matches!(
            self,
            Self::PlayFrom { .. }
                | Self::Call(GameCall::PlaySong { .. } | GameCall::CrossfadeTo { .. } | GameCall::RestoreMusic { .. })
        )
    }

    /// The wavetables that carrying it out needs.
    pub(super) fn table_sources(&self) -> Vec<TableSource> {
        match self {
            Self::SwapBank { bank, .. } => prepared::table_sources(bank),
            Self::Call(GameCall::ReplaceBank(bank)) => prepared::table_sources(bank),
            Self::PressKey { instrument, .. }
            | Self::RevoiceKey { instrument, .. }
            | Self::SetMetronome { click: Some(instrument) }
            | Self::TrySound { sound: Sound { instrument, .. }, .. } => TableSource::all_of(&instrument.layers),
            _ => Vec::new(),
        }
    }

    pub(super) fn stops_song(&self) -> bool {
        matches!(self, Self::Silence | Self::Call(GameCall::StopSong))
    }
}
