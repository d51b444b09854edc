//! Compiles the current song after each edit, sends it to the engine, and plays it.

use std::borrow::Cow;
use std::time::Duration;

use keyon_bank::Tick;
use keyon_engine::SongPosition;
use keyon_engine::authoring::Remap;
use keyon_project::CellAddress;
use keyon_project::Project;

use super::Live;
use crate::audio::playable::{Extent, Playable};
use crate::audio::remap;
use crate::edit::Editor;
use crate::link::call::GameCall;
use crate::link::message::EngineMessage;
use crate::link::number::MessageNumber;

/// How far the current song has come on its way to the engine, and how much of it is played.
#[derive(Default)]
pub(super) struct LiveSong {
    /// What was last compiled, with or without success.
    compiled: Option<SongVersion>,
    /// How the places of the version before carry over to the playable one.
    remap: Remap,
    /// The message that took the playable version to the engine.
    bank_message: Option<MessageNumber>,
    extent: Extent,
}

/// One song in one version of the project.
#[derive(Clone, Copy, PartialEq)]
struct SongVersion {
    editor_version: u64,
    song_index: usize,
}

impl LiveSong {
    /// Notes that the engine has no version of the song.
    pub fn mark_unsent(&mut self) {
        self.remap = Remap::default();
        self.bank_message = None;
    }

    pub fn mark_uncompiled(&mut self) {
        self.compiled = None;
    }
}

impl Live {
    /// What is playing, if anything.
    pub fn extent(&self) -> Option<&Extent> {
        self.engine.is_song_playing().then_some(&self.song.extent)
    }

    /// The position that a game would be told, while a song plays or is paused.
    pub fn song_position(&self) -> Option<SongPosition> {
        self.engine.song_position()
    }

    /// The tick that is being heard, which the rendered one leads by `latency`.
    pub(crate) fn heard_tick(&self, latency: Duration) -> Option<Tick> {
        if self.is_staged {
            return None;
        }
        let tick = self.engine.tick()?;
        let playable = self.playable.as_ref()?;
        Some(playable.heard_tick(tick, latency))
    }

    pub(crate) fn play(&mut self, from: CellAddress, extent: Extent) {
        let Some(playable) = &self.playable else { return };
        let tick = playable.timeline.row_ticks(from).start;
        let excerpt = playable.excerpt(&extent);
        self.engine.send(EngineMessage::PlayFrom { tick, excerpt });
        self.song.extent = extent;
    }

    pub(crate) fn stop(&mut self) {
        self.engine.send(EngineMessage::Call(GameCall::StopSong));
    }

    pub(super) fn sync_song(&mut self, editor: &Editor) {
        let version = SongVersion { editor_version: editor.version(), song_index: editor.cursor.song };
        if self.song.compiled != Some(version) {
            self.song.compiled = Some(version);
            self.revoice_held_keys(editor.project());
            self.leave_other_song(version.song_index);
            self.recompile(editor.project(), version.song_index);
        }

        let is_sent = self.song.bank_message.is_some_and(|message| !self.engine.is_refused(message));
        if !is_sent && !self.is_staged {
            self.send_bank();
        }
    }

    /// Drops and stops the playable song, if it is not the one at `song_index`.
    fn leave_other_song(&mut self, song_index: usize) {
        let is_other = self.playable.as_ref().is_some_and(|playable| playable.song_index != song_index);
        if is_other {
            self.playable = None;
            if !self.is_staged {
                self.stop();
            }
        }
    }

    /// Replaces the playable version, unless the song has errors.
    fn recompile(&mut self, project: &Project, song_index: usize) {
        let playable = match Playable::new(project, song_index, self.playable.as_ref()) {
            Ok(playable) => playable,
            Err(errors) => {
                self.errors = errors;
                return;
            }
        };
        self.errors.clear();

        self.song.mark_unsent();
        if let Some(old) = &self.playable {
            self.song.remap = remap::between(old.timeline.song(), playable.timeline.song());
            if let Extent::Loop(positions) = &mut self.song.extent {
                *positions = remap::looped_positions(old.timeline.song(), playable.timeline.song(), positions);
            }
        }
        self.playable = Some(playable);
    }

    fn send_bank(&mut self) {
        let Some(playable) = &self.playable else { return };
        let remap = Remap { excerpt: playable.excerpt(&self.song.extent), ..self.song.remap.clone() };
        let bank = Cow::Borrowed(&playable.bank);
        self.song.bank_message = self.engine.send(EngineMessage::SwapBank { bank, remap });
    }
}
