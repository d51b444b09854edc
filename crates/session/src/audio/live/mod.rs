//! Keeps the engine playing the project as it is edited.
//!
//! The engine refuses messages while its queue is full. That means that the device has stalled, and nobody hears what
//! is lost, so only lasting state is sent again: the bank and the metronome.

mod keys;
mod monitoring;
mod song;
mod sounds;

use keyon_engine::authoring::Studio;

use super::key_slots::KeySlots;
use super::playable::{PlayError, Playable};
use super::scope::Scope;
use crate::edit::Editor;
use crate::link::EngineLink;
use crate::link::client::EngineClient;
use crate::link::local::LocalLink;
use crate::link::message::EngineMessage;
use keys::HeldKeys;
pub(crate) use keys::Keystroke;
use monitoring::Monitoring;
use song::LiveSong;

/// The engine as the editor plays it.
#[derive(Default)]
pub struct Live {
    /// The last version of the current song that compiled.
    pub playable: Option<Playable>,
    /// Why the current version does not compile.
    pub errors: Vec<PlayError>,
    pub scope: Scope,
    pub(crate) engine: EngineClient,
    song: LiveSong,
    keys: HeldKeys,
    monitoring: Monitoring,
    /// Whether the engine has the Stage's bank in place of the current song's.
    is_staged: bool,
}

impl Live {
    /// Plays on a new engine from now on, or on none.
    pub fn set_link(&mut self, link: Option<Box<dyn EngineLink>>) {
        self.engine = EngineClient::new(link);
        self.song.mark_unsent();
        self.keys = HeldKeys::default();
        self.monitoring = Monitoring::default();
        self.scope = Scope { frames_taken: self.scope.frames_taken, ..Scope::default() };
    }

    /// Does the same as [`Self::set_link`], for an engine in this process.
    pub fn connect(&mut self, studio: Option<Studio>) {
        match studio {
            Some(studio) => self.set_link(Some(Box::new(LocalLink::new(studio)))),
            None => self.set_link(None),
        }
    }

    pub fn is_sounding(&self) -> bool {
        let has_held_keys = self.engine.is_connected() && !self.keys.slots.held.is_empty();
        self.engine.is_sounding() || has_held_keys
    }

    /// Collects what the engine has played, and brings it up to date with the editor.
    pub(crate) fn sync(&mut self, editor: &Editor, wants_metronome: bool) {
        self.engine.poll();
        self.sync_song(editor);

        let muted_mask = if self.is_staged { 0 } else { editor.silenced_mask() };
        self.monitoring.set_muted(&mut self.engine, muted_mask);
        self.monitoring.set_metronome(&mut self.engine, wants_metronome);

        if self.engine.is_connected() {
            self.scope.push(&self.engine.take_scope_frames(), editor.song().channels.len());
        }
        if !self.is_staged {
            // Only the Stage shows events.
            self.engine.take_events();
        }
    }

    /// Lends the engine to the Stage, or takes it back. Either way all stops, and nothing that the Stage set stays.
    pub(crate) fn set_staged(&mut self, is_staged: bool) {
        if self.is_staged == is_staged {
            return;
        }
        self.is_staged = is_staged;
        self.silence();
        self.engine.send(EngineMessage::ResetControls);
        self.song.mark_unsent();
    }

    /// Stops the song, the sounds, the keys and every tail.
    pub(crate) fn silence(&mut self) {
        self.keys.slots = KeySlots::default();
        self.engine.send(EngineMessage::Silence);
    }

    /// Stops and drops the song, when another project is opened.
    pub fn forget(&mut self) {
        self.silence();
        self.playable = None;
        self.song.mark_uncompiled();
    }
}
