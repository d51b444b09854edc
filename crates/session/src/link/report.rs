//! What the engine tells the editor.

use keyon_bank::Tick;
use keyon_engine::authoring::ScopeFrame;
use keyon_engine::{Error, Event, MusicState, SongPosition};
use serde::{Deserialize, Serialize};

use super::number::{MessageNumber, PlayNumber};

/// The engine's state, and what has happened since its last report. Each list has its oldest entry first.
#[derive(Default, Serialize, Deserialize)]
pub struct EngineReport {
    pub status: EngineStatus,
    pub events: Vec<Event>,
    pub refusals: Vec<RefusedMessage>,
    pub scope_frames: Vec<ScopeFrame>,
}

/// What the engine is doing.
#[derive(Default, Serialize, Deserialize)]
pub struct EngineStatus {
    /// The newest message that has been carried out or refused.
    pub last_message: MessageNumber,
    /// The song's last rendered tick, once the renderer has started it.
    pub tick: Option<Tick>,
    /// The song's position, while one plays or is paused.
    pub song_position: Option<SongPosition>,
    /// The music's state, for as long as there is a position.
    pub music: Option<MusicState>,
    /// Whether anything plays, or a tail still rings.
    pub is_sounding: bool,
    /// The plays of sounds that have not ended.
    pub plays: Vec<PlayNumber>,
}

/// A message that the engine did not carry out, and why.
#[derive(Serialize, Deserialize)]
pub struct RefusedMessage {
    pub number: MessageNumber,
    pub error: Error,
}

impl EngineReport {
    /// Joins a later report to this one.
    pub fn append(&mut self, later: Self) {
        self.status = later.status;
        self.events.extend(later.events);
        self.refusals.extend(later.refusals);

        // The benchmark of a frame would feel a copy of the scopes' frames.
        if self.scope_frames.is_empty() {
            self.scope_frames = later.scope_frames;
        } else {
            self.scope_frames.extend(later.scope_frames);
        }
    }
}
