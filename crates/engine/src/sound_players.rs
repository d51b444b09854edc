//! The sound effects that are playing: each has a driver and a channel on one shared bus.

use std::sync::Arc;

use crate::bank::limits::CHANNELS;
use crate::bank::record::Action;
use crate::driver::Driver;
use crate::dsp::SampleRate;
use crate::handle::PlayId;
use crate::mixer::Route;
use crate::mixer::bus::Bus;
use crate::wave::loaded::LoadedSong;

struct Player {
    driver: Driver,
    id: PlayId,
}

pub struct SoundPlayers {
    pub bus: Bus,
    /// Indexed by channel.
    players: Vec<Player>,
}

impl SoundPlayers {
    pub fn new(rate: SampleRate, silence: &Arc<LoadedSong>) -> Self {
        let player = |channel| Player { driver: Driver::for_sounds(rate, Arc::clone(silence), channel), id: PlayId(0) };
        Self { bus: Bus::new(rate, false), players: (0..CHANNELS as u8).map(player).collect() }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent() && !self.players.iter().any(|player| player.driver.is_playing())
    }

    /// With every player busy, the oldest sound gives way.
    pub fn play(&mut self, sound: Arc<LoadedSong>, id: PlayId, route: Route) {
        let module = &mut self.bus.module;
        let claim = |(channel, player): &(u8, &mut Player)| {
            (player.driver.is_playing() || module.is_sounding(*channel), player.id.0)
        };
        if let Some((channel, player)) = (0..).zip(&mut self.players).min_by_key(claim) {
            player.id = id;
            player.driver.play(sound, 0, module);
            module.set_route(channel, route);
            player.driver.run_due(module);
        }
    }

    pub fn release(&mut self, id: PlayId) {
        if let Some(player) = self.players.iter_mut().find(|player| player.id == id) {
            player.driver.release(&mut self.bus.module);
        }
    }

    pub fn stop(&mut self, id: PlayId) {
        if let Some((channel, player)) = (0..).zip(&mut self.players).find(|(_, player)| player.id == id) {
            player.driver.stop();
            self.bus.module.apply(channel, Action::Cut, &[]);
        }
    }

    /// Cuts the sounds and their tails.
    pub fn silence(&mut self) {
        self.players.iter_mut().for_each(|player| player.driver.stop());
        self.bus.silence();
    }

    /// Runs the records of the next frame, and returns how many frames may pass before there are more.
    pub fn run_due(&mut self) -> u64 {
        let frames_free = |player: &mut Player| {
            player.driver.run_due(&mut self.bus.module);
            player.driver.frames_free()
        };
        self.players.iter_mut().filter(|player| player.driver.is_playing()).map(frames_free).min().unwrap_or(u64::MAX)
    }

    pub fn advance(&mut self, frames: u64) {
        self.players.iter_mut().for_each(|player| player.driver.advance(frames));
    }
}
