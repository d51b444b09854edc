//! The Stage's sound effects, and their plays.

use std::collections::BTreeSet;

use keyon_engine::SoundMode;
use keyon_engine::authoring::controls::{VOICE_LIMIT, VOLUME};
use keyon_project::Name;

use crate::Session;
use crate::link::arguments::PlaySettings;
use crate::link::call::GameCall;
use crate::link::number::PlayNumber;

/// The Stage's controls for sounds, and the plays that they have started.
pub struct StageSounds {
    /// What each new play gets. [`Session::set_stage_play_settings`] also passes a change on to the held plays.
    pub settings: PlaySettings,
    /// Whether a sound is played again each time that it ends.
    pub repeats: bool,
    /// Whether a new play waits for the boundary that the music's controls have chosen.
    pub is_in_time: bool,
    /// The volume of all sounds together.
    pub volume: f32,
    pub mode: SoundMode,
    pub voice_limit: usize,
    plays: Vec<StagePlay>,
}

struct StagePlay {
    number: PlayNumber,
    sound_name: String,
    /// Whether it loops or repeats, and has not been released.
    is_held: bool,
    /// The index of its source in 3D. A play without one is *flat*.
    source: Option<usize>,
}

impl Default for StageSounds {
    fn default() -> Self {
        Self {
            settings: PlaySettings::default(),
            repeats: false,
            is_in_time: false,
            volume: VOLUME.default,
            mode: SoundMode::default(),
            voice_limit: VOICE_LIMIT.default as usize,
            plays: Vec::new(),
        }
    }
}

impl StageSounds {
    pub fn play_count(&self) -> usize {
        self.plays.len()
    }

    pub fn is_playing(&self, sound_name: &str) -> bool {
        self.plays.iter().any(|play| play.sound_name == sound_name)
    }

    /// The sounds that play at a source, in alphabetical order.
    pub fn names_at(&self, source: usize) -> Vec<&str> {
        let names: BTreeSet<_> = self.plays_at(source).map(|play| play.sound_name.as_str()).collect();
        names.into_iter().collect()
    }

    /// The calls that set an engine as these controls stand.
    pub(super) fn controls(&self) -> Vec<GameCall> {
        vec![
            GameCall::SetSoundVolume(self.volume),
            GameCall::SetSoundMode(self.mode),
            GameCall::SetVoiceLimit(self.voice_limit as u32),
        ]
    }

    pub(super) fn numbers_at(&self, source: usize) -> Vec<PlayNumber> {
        self.plays_at(source).map(|play| play.number).collect()
    }

    pub(super) fn move_flat_plays_to(&mut self, source: usize) {
        for play in &mut self.plays {
            play.source.get_or_insert(source);
        }
    }

    fn plays_at(&self, source: usize) -> impl Iterator<Item = &StagePlay> {
        self.plays.iter().filter(move |play| play.source == Some(source))
    }
}

impl Session {
    /// Plays a sound, or releases it if it is held.
    pub fn press_stage_sound(&mut self, name: &str) {
        let held = self.stage.sounds.plays.iter_mut().find(|play| play.is_held && play.sound_name == name);
        if let Some(play) = held {
            play.is_held = false;
            let number = play.number;
            self.call_as_game(GameCall::ReleaseSound(number));
        } else {
            self.start_stage_play(name, self.stage.space.source_for_new_plays());
        }
    }

    /// Sets how sounds are played. The plays that are held follow.
    pub fn set_stage_play_settings(&mut self, settings: PlaySettings) {
        let sounds = &mut self.stage.sounds;
        let has_changed = sounds.settings != settings;
        sounds.settings = settings;
        if !has_changed {
            return;
        }

        let held: Vec<_> = sounds.plays.iter().filter(|play| play.is_held).map(|play| play.number).collect();
        for play in held {
            self.call_as_game(GameCall::AdjustSound { play, settings });
        }
    }

    pub fn stop_stage_sounds(&mut self) {
        self.stage.sounds.plays.clear();
        self.call_as_game(GameCall::StopAllSounds);
    }

    /// Forgets the plays that are over, and starts those again that repeat.
    pub(super) fn retire_ended_plays(&mut self) {
        let has_ended = |play: &mut StagePlay| !self.live.engine.is_sound_playing(play.number);
        let ended: Vec<_> = self.stage.sounds.plays.extract_if(.., has_ended).collect();
        for play in ended {
            let has_played = !self.live.engine.is_refused(play.number.0);
            if has_played && play.is_held && self.stage.sounds.repeats {
                self.start_stage_play(&play.sound_name, play.source);
            }
        }
    }

    /// Starts the held plays on a new engine, and forgets the others.
    pub(super) fn restart_held_plays(&mut self) {
        for play in std::mem::take(&mut self.stage.sounds.plays) {
            if play.is_held {
                self.start_stage_play(&play.sound_name, play.source);
            }
        }
    }

    fn start_stage_play(&mut self, sound_name: &str, source: Option<usize>) {
        let name = sound_name.to_owned();
        let boundary = self.stage.sounds.is_in_time.then_some(self.stage.music.boundary);
        let settings = PlaySettings { boundary, ..self.stage.sounds.settings };
        let call = match source {
            Some(index) => GameCall::PlaySoundAt { name, source: self.stage.space.sources[index].settings, settings },
            None if settings == PlaySettings::default() => GameCall::PlaySound { name },
            None => GameCall::PlaySoundWith { name, settings },
        };
        let Some(message) = self.call_as_game(call) else { return };

        let sound = self.editor.project().sounds.get(&Name::from_any(sound_name));
        let loops = sound.is_some_and(|sound| sound.playback.loops());
        let is_held = loops || self.stage.sounds.repeats;
        let play = StagePlay { number: PlayNumber(message), sound_name: sound_name.to_owned(), is_held, source };
        self.stage.sounds.plays.push(play);
        if let Some(source) = source.filter(|&source| self.stage.space.sources[source].metres_per_second != 0.0) {
            self.tell_velocity(source);
        }
    }
}
