//! The song that a game's calls go to, and those that are still fading out.

use std::sync::Arc;

use crate::command::SongCommand;
use crate::dsp::SampleRate;
use crate::mixer::bus::BusMemory;
use crate::mixer::capacity::BusCapacity;
use crate::players::song::{Music, SongPlayer};
use crate::sequencer::Watcher;
use crate::synth::wave::loaded::LoadedSong;

/// So that a crossfade can be interrupted by another, and no song is cut that is loud.
pub const PLAYERS: usize = 3;

pub struct SongPlayers {
    players: [SongPlayer; PLAYERS],
    current: usize,
    /// Of the latest play request.
    pub serial: u64,
}

impl SongPlayers {
    pub fn new(rate: SampleRate, silence: &Arc<LoadedSong>, capacity: BusCapacity, with_scopes: bool) -> Self {
        let players = [(); PLAYERS].map(|()| SongPlayer::new(rate, Arc::clone(silence), capacity, with_scopes));
        Self { players, current: 0, serial: 0 }
    }

    pub fn grow(&mut self, larger: &mut [BusMemory; PLAYERS]) {
        self.players.iter_mut().zip(larger).for_each(|(player, memory)| player.bus.grow(memory));
    }

    pub fn current(&self) -> &SongPlayer {
        &self.players[self.current]
    }

    pub fn is_silent(&self) -> bool {
        self.players.iter().all(SongPlayer::is_silent)
    }

    pub fn silence(&mut self) {
        self.players.iter_mut().for_each(|player| player.fade_out(0.0));
        self.players[self.current].driver.stop();
    }

    pub fn obey(&mut self, command: SongCommand) {
        let current = &mut self.players[self.current];
        match command {
            SongCommand::Play { song, tick, serial, levels, fade_seconds, excerpt } => {
                current.fade_out(fade_seconds);
                let others = (0..PLAYERS).filter(|&index| index != self.current);
                self.current = others
                    .min_by(|&a, &b| self.players[a].presence().total_cmp(&self.players[b].presence()))
                    .unwrap_or(0);
                let player = &mut self.players[self.current];
                player.clear();
                player.driver.set_excerpt(excerpt);
                player.play(song, tick, levels);
                player.fade_in(fade_seconds);
                self.serial = serial;
            }
            SongCommand::Seek { song, tick, levels } => current.play(song, tick, levels),
            SongCommand::Stop => current.stop(),
            SongCommand::FadeOut { seconds } => current.fade_out(seconds),
            SongCommand::SetPaused(is_paused) => current.set_paused(is_paused),
            SongCommand::Swap { song, remap } => current.swap(song, &remap),
            SongCommand::EnterSection { section, at } => current.driver.head_for_section(section, at),
            SongCommand::SetLayers { levels, seconds } => current.set_layers(levels, seconds),
            SongCommand::SetTempoScale(scale) => {
                self.players.iter_mut().for_each(|it| it.driver.set_tempo_scale(scale))
            }
            SongCommand::SetMuted(mask) => self.players.iter_mut().for_each(|player| player.set_muted(mask)),
        }
    }

    /// Runs the records of the next frame, and returns the frames that may pass until the next call.
    ///
    /// Only the current song is watched.
    pub fn run_due(&mut self, watcher: &mut impl Watcher) -> u64 {
        let frames = self.players.iter_mut().enumerate().map(|(index, player)| {
            player.run_due(&mut |landmark, score: &_, tick| {
                if index == self.current {
                    watcher(landmark, score, tick);
                }
            })
        });
        frames.min().unwrap_or(u64::MAX)
    }

    pub fn render(&mut self, music: &mut Music, frames: usize, watcher: &mut impl Watcher) {
        // The current song goes first, so that the order of the sum does not depend on which player has it.
        self.players[self.current].render(music, frames, watcher);
        for (_, player) in
            self.players.iter_mut().enumerate().filter(|(index, it)| *index != self.current && !it.is_frozen())
        {
            player.render(music, frames, &mut |_, _: &_, _| {});
        }
    }
}
