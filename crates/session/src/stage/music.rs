//! The Stage's songs, sections and layers.

use std::collections::HashMap;

use keyon_engine::authoring::controls::{FADE, TEMPO_SCALE, VOLUME};
use keyon_engine::{Boundary, Event, EventKind, MusicState};

use crate::Session;
use crate::link::call::GameCall;
use crate::link::client::EngineClient;
use crate::link::number::MessageNumber;

/// The Stage's controls for songs.
#[derive(Clone)]
pub struct StageMusic {
    /// The song that was last started.
    pub song: Option<String>,
    pub is_paused: bool,
    pub crossfades: bool,
    pub fade_seconds: f32,
    pub tempo_scale: f32,
    pub volume: f32,
    /// When a section or a stinger that is asked for begins.
    pub boundary: Boundary,
    /// The section that the song last entered.
    pub section: Option<String>,
    awaited_section: Option<AwaitedSection>,
    layer_volumes: HashMap<String, f32>,
}

/// A section that has been asked for, and has not begun.
#[derive(Clone)]
struct AwaitedSection {
    name: String,
    message: MessageNumber,
}

/// A state of the music, as a saved game would hold it, and the controls that go with it.
#[derive(Clone)]
pub struct SavedMusic {
    state: MusicState,
    controls: StageMusic,
    low_pass_hz: f32,
}

/// The song that plays on the Stage, and how far it is.
pub struct StagedSong {
    pub name: String,
    pub seconds: f64,
}

impl Default for StageMusic {
    fn default() -> Self {
        Self {
            song: None,
            is_paused: false,
            crossfades: false,
            fade_seconds: FADE.default,
            tempo_scale: TEMPO_SCALE.default,
            volume: VOLUME.default,
            boundary: Boundary::Bar,
            section: None,
            awaited_section: None,
            layer_volumes: HashMap::new(),
        }
    }
}

impl StageMusic {
    /// Whether a section has been asked for, and has not begun.
    pub fn awaits_section(&self, name: &str) -> bool {
        self.awaited_section.as_ref().is_some_and(|awaited| awaited.name == name)
    }

    pub fn layer_volume(&self, name: &str) -> f32 {
        self.layer_volumes.get(name).copied().unwrap_or(VOLUME.default)
    }

    pub(super) fn follow(&mut self, event: &Event) {
        if event.kind() == EventKind::Section {
            self.awaited_section.take_if(|awaited| awaited.name == event.name());
            self.section = Some(event.name().to_owned());
        }
    }

    /// The calls that set an engine as these controls stand.
    pub(super) fn controls(&self) -> Vec<GameCall> {
        let mut calls = vec![GameCall::SetMusicVolume(self.volume), GameCall::SetTempoScale(self.tempo_scale)];
        for (name, &volume) in &self.layer_volumes {
            calls.push(GameCall::SetLayer { name: name.clone(), volume, fade_seconds: 0.0 });
        }
        calls
    }

    pub(super) fn forget_awaited_section(&mut self) {
        self.awaited_section = None;
    }

    pub(super) fn forget_refused_section(&mut self, engine: &EngineClient) {
        self.awaited_section.take_if(|awaited| engine.is_refused(awaited.message));
    }
}

impl Session {
    /// The song that plays on the Stage, unless it is paused.
    pub fn staged_song(&self) -> Option<StagedSong> {
        let position = self.live.song_position().filter(|_| !self.stage.music.is_paused)?;
        Some(StagedSong { name: self.stage.music.song.clone()?, seconds: whole_hundredths(position.seconds) })
    }

    /// The state of the Stage's music, while a song plays or is paused.
    pub fn save_staged_music(&self) -> Option<SavedMusic> {
        self.live.song_position()?;
        let state = self.live.engine.music_state()?.clone();
        Some(SavedMusic { state, controls: self.stage.music.clone(), low_pass_hz: self.stage.mix.low_pass_hz })
    }

    /// Goes on from a saved state. The controls that are part of it follow.
    pub fn restore_staged_music(&mut self, saved: SavedMusic) {
        let SavedMusic { state, controls, low_pass_hz } = saved;
        let StageMusic { crossfades, fade_seconds, volume, boundary, .. } = self.stage.music;
        self.stage.music = StageMusic { crossfades, fade_seconds, volume, boundary, awaited_section: None, ..controls };
        self.stage.mix.low_pass_hz = low_pass_hz;

        let fade_seconds = if crossfades && self.live.song_position().is_some() { fade_seconds } else { 0.0 };
        self.call_as_game(GameCall::RestoreMusic { state, fade_seconds });
    }

    /// Plays a song once over the music, from the next boundary of the chosen kind.
    pub fn play_staged_stinger(&mut self, name: &str) {
        self.call_as_game(GameCall::PlayStinger { name: name.to_owned(), at: self.stage.music.boundary });
    }

    /// Starts a song, with a crossfade if that is switched on.
    pub fn stage_song(&mut self, name: &str) {
        let name = name.to_owned();
        let music = &mut self.stage.music;
        music.song = Some(name.clone());
        music.is_paused = false;
        music.section = None;
        music.awaited_section = None;

        let call = if music.crossfades {
            GameCall::CrossfadeTo { name, seconds: music.fade_seconds }
        } else {
            GameCall::PlaySong { name }
        };
        self.call_as_game(call);
    }

    pub fn pause_or_resume_staged_song(&mut self) {
        let was_paused = self.stage.music.is_paused;
        self.stage.music.is_paused = !was_paused;
        self.call_as_game(if was_paused { GameCall::ResumeSong } else { GameCall::PauseSong });
    }

    /// The length of the Stage's song, or a second if it has none.
    pub fn staged_song_seconds(&self) -> f64 {
        let song = self.stage.music.song.as_ref();
        song.and_then(|song| self.stage.bank.song_seconds(song)).unwrap_or(1.0)
    }

    /// Seeks to a share of the song's length, from 0 to 1.
    pub fn seek_staged_song(&mut self, share: f64) {
        let seconds = whole_hundredths(share * self.staged_song_seconds()).max(0.0);
        self.call_as_game(GameCall::SeekSong { seconds });
    }

    /// Asks for a section at the next boundary of the chosen kind.
    pub fn enter_staged_section(&mut self, name: &str) {
        let at = self.stage.music.boundary;
        let message = self.call_as_game(GameCall::EnterSection { name: name.to_owned(), at });
        self.stage.music.awaited_section = message.map(|message| AwaitedSection { name: name.to_owned(), message });
    }

    pub fn set_staged_layer(&mut self, name: &str, volume: f32) {
        self.stage.music.layer_volumes.insert(name.to_owned(), volume);
        let fade_seconds = self.stage.music.fade_seconds;
        self.call_as_game(GameCall::SetLayer { name: name.to_owned(), volume, fade_seconds });
    }
}

/// Rounds a time down, so that it reads well in the log.
fn whole_hundredths(seconds: f64) -> f64 {
    (100.0 * seconds).floor() / 100.0
}
