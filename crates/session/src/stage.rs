//! The Stage: a rehearsal of the game, which makes the very calls that a game would.

use std::collections::{HashMap, VecDeque};

use keyon_engine::authoring::IntoBank;
use keyon_engine::authoring::controls::{FADE, TEMPO_SCALE, VOLUME};
use keyon_engine::{Bank, Boundary, Error, Event, EventKind, Handle};
use keyon_project::Project;
use keyon_project::compile::compile_all;

use crate::Session;

const LOG_LINES: usize = 200;

/// A line of the Stage's log.
pub enum LogLine {
    Call(String),
    Event(String),
    Error(String),
}

/// The game's bank, and what has been asked of it.
#[derive(Default)]
pub struct Stage {
    pub bank: Bank,
    pub log: VecDeque<LogLine>,
    pub music: StageMusic,
    /// Counts the resets, so that a view can reset its own controls.
    pub resets: u64,
    /// The editor's version that the bank was made from.
    version: Option<u64>,
}

/// The Stage's controls for songs.
pub struct StageMusic {
    pub song: String,
    pub is_paused: bool,
    pub crossfades: bool,
    pub fade_seconds: f32,
    pub tempo_scale: f32,
    pub volume: f32,
    pub boundary: Boundary,
    pub section: Option<String>,
    pub awaited_section: Option<String>,
    pub layers: HashMap<String, f32>,
}

impl Default for StageMusic {
    fn default() -> Self {
        Self {
            song: String::new(),
            is_paused: false,
            crossfades: false,
            fade_seconds: FADE.default,
            tempo_scale: TEMPO_SCALE.default,
            volume: VOLUME.default,
            boundary: Boundary::Bar,
            section: None,
            awaited_section: None,
            layers: HashMap::new(),
        }
    }
}

/// The song that plays on the Stage, and how far it is.
pub struct StagedSong {
    pub name: String,
    pub seconds: f64,
}

impl Stage {
    pub(crate) fn reset(&mut self) {
        *self = Self { resets: self.resets + 1, ..Self::default() };
    }

    fn write_line(&mut self, line: LogLine) {
        let verb = |text: &str| text.split('(').next().map(str::to_owned);
        // A knob that is being turned keeps one line.
        if let (Some(LogLine::Call(last)), LogLine::Call(call)) = (self.log.back(), &line)
            && ["set_", "adjust_", "seek_", "place_"].iter().any(|start| call.starts_with(start))
            && verb(last) == verb(call)
        {
            self.log.pop_back();
        }
        self.log.push_back(line);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    fn take_event(&mut self, event: &Event) {
        if event.kind() == EventKind::Section {
            self.music.awaited_section.take_if(|name| name == event.name());
            self.music.section = Some(event.name().to_owned());
        }
        self.write_line(LogLine::Event(format!("{:?} \"{}\" at beat {:.2}", event.kind(), event.name(), event.beat())));
    }
}

fn whole_bank(project: &Project) -> Result<Bank, String> {
    let compiled = compile_all(project)
        .map_err(|faults| format!("song {}: {}", project.songs.keys()[faults[0].song], faults[0]))?;
    compiled.bank.into_bank().map_err(|error| error.to_string())
}

impl Session {
    /// Makes a game's call. `text` is the call as a game would write it.
    pub fn call<T>(&mut self, text: String, call: impl FnOnce(&mut Handle) -> Result<T, Error>) -> Option<T> {
        if !self.can_play() {
            return None;
        }
        self.stage.write_line(LogLine::Call(text));
        call(self.live.handle()?).map_err(|error| self.stage.write_line(LogLine::Error(error.to_string()))).ok()
    }

    /// Reloads the bank after an edit, and takes the events.
    pub(crate) fn sync_stage(&mut self) {
        if self.stage.version.replace(self.editor.version()) != Some(self.editor.version()) {
            self.reload_stage();
        }
        while let Some(event) = self.live.handle().and_then(Handle::next_event) {
            self.stage.take_event(&event);
        }
    }

    pub fn reload_stage(&mut self) {
        match whole_bank(&self.editor.stored_project()) {
            Ok(bank) => {
                self.call("replace_bank(&bank)".into(), |handle| handle.replace_bank(&bank));
                self.stage.bank = bank;
            }
            Err(cause) => self.stage.write_line(LogLine::Error(format!("No new bank: {cause}"))),
        }
    }

    pub fn staged_song(&mut self) -> Option<StagedSong> {
        let StageMusic { song, is_paused, .. } = &self.stage.music;
        let position = self.live.handle()?.song_position().filter(|_| !song.is_empty() && !is_paused)?;
        Some(StagedSong { name: song.clone(), seconds: (100.0 * position.seconds).floor() / 100.0 })
    }

    pub fn seek_stage(&mut self, seconds: f64) {
        self.call(format!("seek_song({seconds:?})"), |handle| handle.seek_song(seconds));
    }

    pub fn stage_song(&mut self, name: &str) {
        let music = &mut self.stage.music;
        music.song = name.to_owned();
        music.is_paused = false;
        music.section = None;
        music.awaited_section = None;
        if music.crossfades {
            let seconds = music.fade_seconds;
            self.call(format!("crossfade_to({name:?}, {seconds:?})"), |handle| handle.crossfade_to(name, seconds));
        } else {
            self.call(format!("play_song({name:?})"), |handle| handle.play_song(name));
        }
    }
}
