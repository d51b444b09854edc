//! The Stage's groups of sounds, and what a game does to the music as a whole.

use std::collections::HashMap;

use keyon_engine::Bank;
use keyon_engine::authoring::controls::{LOW_PASS, VOLUME};

use crate::Session;
use crate::link::call::GameCall;

/// The Stage's controls for the mix.
pub struct StageMix {
    pub low_pass_hz: f32,
    pub duck_db: f32,
    pub has_beat_events: bool,
    groups: HashMap<String, StageGroup>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct StageGroup {
    pub volume: f32,
    pub is_paused: bool,
}

impl Default for StageMix {
    fn default() -> Self {
        Self { low_pass_hz: LOW_PASS.default, duck_db: 0.0, has_beat_events: false, groups: HashMap::new() }
    }
}

impl StageMix {
    pub fn group(&self, name: &str) -> StageGroup {
        self.groups.get(name).copied().unwrap_or(StageGroup { volume: VOLUME.default, is_paused: false })
    }

    /// Forgets the groups that a new bank lacks, as the engine does.
    pub(super) fn keep_groups_of(&mut self, bank: &Bank) {
        let names: Vec<_> = bank.group_names().collect();
        self.groups.retain(|name, _| names.contains(&name.as_str()));
    }

    /// The calls that set an engine as these controls stand.
    pub(super) fn controls(&self) -> Vec<GameCall> {
        let mut calls = vec![
            GameCall::SetMusicLowPass { hz: self.low_pass_hz, fade_seconds: 0.0 },
            GameCall::DuckMusic { decibels: self.duck_db, fade_seconds: 0.0 },
            GameCall::SetBeatEvents(self.has_beat_events),
        ];
        for (name, group) in &self.groups {
            calls.push(GameCall::SetGroupVolume { name: name.clone(), volume: group.volume, fade_seconds: 0.0 });
            if group.is_paused {
                calls.push(GameCall::PauseGroup { name: name.clone() });
            }
        }
        calls
    }
}

impl Session {
    /// Takes new values for a group, and makes a call for each change.
    pub fn set_staged_group(&mut self, name: &str, group: StageGroup) {
        let before = self.stage.mix.group(name);
        self.stage.mix.groups.insert(name.to_owned(), group);

        let name = name.to_owned();
        if group.volume != before.volume {
            let fade_seconds = self.stage.music.fade_seconds;
            self.call_as_game(GameCall::SetGroupVolume { name: name.clone(), volume: group.volume, fade_seconds });
        }
        if group.is_paused != before.is_paused {
            self.call_as_game(if group.is_paused {
                GameCall::PauseGroup { name }
            } else {
                GameCall::ResumeGroup { name }
            });
        }
    }
}
