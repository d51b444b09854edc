//! The sound effects that are playing: each has a driver and a channel on one shared bus.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::command::SoundCommand;
use crate::dsp::SampleRate;
use crate::handle::sounds::{PlayId, SoundMode};
use crate::mixer::Route;
use crate::mixer::bus::Bus;
use crate::mixer::capacity::BusCapacity;
use crate::sequencer::Driver;
use crate::synth::wave::loaded::LoadedSong;

pub const PLAYERS: usize = 256;
pub const USUAL_VOICE_LIMIT: usize = 64;
/// Longer than a note's cut, as nothing may come to hide it.
const DROP_SECONDS: f32 = 0.005;

#[derive(Clone, Copy)]
struct Play {
    id: PlayId,
    channel: u8,
    slot: usize,
    /// 1 unless it is placed.
    distance_gain: f32,
}

pub struct SoundPlayers {
    pub bus: Bus,
    /// Indexed by channel.
    drivers: Vec<Driver>,
    /// Oldest first.
    plays: Vec<Play>,
    mode: SoundMode,
    limit: usize,
    /// The id of the latest play request.
    pub started: u64,
    /// The published ids from here on are 0.
    published: usize,
}

impl SoundPlayers {
    pub fn new(rate: SampleRate, silence: &Arc<LoadedSong>, capacity: BusCapacity) -> Self {
        Self {
            bus: Bus::new(rate, PLAYERS, capacity, false),
            drivers: (0..PLAYERS).map(|channel| Driver::for_sounds(rate, Arc::clone(silence), channel as u8)).collect(),
            plays: Vec::with_capacity(PLAYERS),
            mode: SoundMode::Mix,
            limit: USUAL_VOICE_LIMIT,
            started: 0,
            published: 0,
        }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent() && self.plays.is_empty()
    }

    pub fn channel_of(&self, id: PlayId) -> Option<u8> {
        self.plays.iter().find(|play| play.id == id).map(|play| play.channel)
    }

    #[cfg(feature = "spatial")]
    pub fn set_distance_gain(&mut self, id: PlayId, gain: f32) {
        self.plays.iter_mut().filter(|play| play.id == id).for_each(|play| play.distance_gain = gain);
    }

    pub fn obey(&mut self, command: SoundCommand) {
        self.carry_out(command);
        self.keep_to_the_rules();
    }

    pub fn carry_out(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Play { sound, id, slot, restarts, route, effects } => {
                self.bus.set_effects(effects);
                self.drop_where(|play| restarts && play.slot == slot);
                self.play(sound, id, slot, route);
            }
            SoundCommand::Adjust { id, route } => {
                self.channel_of(id).map_or((), |channel| self.bus.module.set_route(channel, route))
            }
            SoundCommand::Release(id) => {
                if let Some(channel) = self.channel_of(id) {
                    self.drivers[usize::from(channel)].release(&mut self.bus.module);
                }
            }
            SoundCommand::Stop(id) => self.drop_where(|play| play.id == id),
            SoundCommand::StopAll => self.drop_where(|_| true),
            SoundCommand::SetMode(mode) => self.mode = mode,
            SoundCommand::SetLimit(limit) => self.limit = limit,
        }
    }

    fn play(&mut self, sound: Arc<LoadedSong>, id: PlayId, slot: usize, route: Route) {
        self.started = id.0;
        if self.plays.len() == PLAYERS {
            self.drop_least_audible();
        }
        let mut is_taken = [false; PLAYERS];
        self.plays.iter().for_each(|play| is_taken[usize::from(play.channel)] = true);
        let channel = is_taken.iter().position(|is_taken| !is_taken).unwrap_or(0);
        let (driver, module) = (&mut self.drivers[channel], &mut self.bus.module);
        driver.play(sound, 0, module);
        module.set_route(channel as u8, route);
        driver.run_due(module, &mut |_, _: &_, _| {});
        self.plays.push(Play { id, channel: channel as u8, slot, distance_gain: 1.0 });
    }

    /// A sound that is dropped before its first frame is never heard.
    pub fn keep_to_the_rules(&mut self) {
        if self.mode == SoundMode::Priority
            && let Some(winner) = self.plays.iter().rev().min_by_key(|play| play.slot).map(|play| play.id)
        {
            self.drop_where(|play| play.id != winner);
        }
        while self.plays.len() > self.limit {
            self.drop_least_audible();
        }
    }

    /// Of equals, the oldest.
    fn drop_least_audible(&mut self) {
        let loudnesses =
            self.plays.iter().map(|play| (self.bus.module.loudness(play.channel) * play.distance_gain, play.id));
        if let Some((_, id)) = loudnesses.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.drop_where(|play| play.id == id);
        }
    }

    fn drop_where(&mut self, is_dropped: impl Fn(&Play) -> bool) {
        for play in self.plays.extract_if(.., |play| is_dropped(play)) {
            self.drivers[usize::from(play.channel)].stop();
            self.bus.module.fade_out(play.channel, DROP_SECONDS);
        }
    }

    /// Cuts the sounds and their tails.
    pub fn silence(&mut self) {
        self.drop_where(|_| true);
        self.bus.silence();
    }

    /// Runs the records of the next frame, and returns how many frames may pass before there are more.
    pub fn run_due(&mut self) -> u64 {
        let frames_free = self.plays.iter().map(|play| {
            let driver = &mut self.drivers[usize::from(play.channel)];
            driver.run_due(&mut self.bus.module, &mut |_, _: &_, _| {});
            driver.frames_free()
        });
        frames_free.min().unwrap_or(u64::MAX)
    }

    pub fn advance(&mut self, frames: u64) {
        self.plays.iter().for_each(|play| self.drivers[usize::from(play.channel)].advance(frames));
    }

    /// Forgets the plays that are over, and lets the handle see the others, each in the cell of its channel.
    pub fn publish(&mut self, ids: &[AtomicU64; PLAYERS]) {
        let is_over = |play: &Play| {
            !self.drivers[usize::from(play.channel)].is_playing() && !self.bus.module.is_sounding(play.channel)
        };
        self.plays.retain(|play| !is_over(play));
        let mut current = [0; PLAYERS];
        self.plays.iter().for_each(|play| current[usize::from(play.channel)] = play.id.0);
        let in_use = self.plays.iter().map(|play| usize::from(play.channel) + 1).max().unwrap_or(0);
        let cells = ids.iter().zip(current).take(in_use.max(std::mem::replace(&mut self.published, in_use)));
        cells.for_each(|(cell, id)| cell.store(id, Ordering::Relaxed));
    }
}
