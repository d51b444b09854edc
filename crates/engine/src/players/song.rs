//! One song: its driver, the sound module and effects that it plays through, and its fades.

use std::sync::Arc;

use crate::command::{LayerLevels, Remap};
use crate::dsp::ramp::Ramp;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};
use crate::mixer::bus::{Bus, BusEffects};
use crate::mixer::capacity::BusCapacity;
use crate::mixer::{SILENCE, Stereo};
use crate::sequencer::{Driver, Watcher};
use crate::synth::vgs;
use crate::synth::vgs::output::VgsOutput;
use crate::synth::wave::loaded::LoadedSong;
use keyon_bank::Tick;
use keyon_bank::limits::CHANNELS;

const PAUSE_SECONDS: f32 = 0.005;

/// What has been made of each module. They are kept apart, as the console passes the equalizer by.
pub struct Music {
    pub wave: Stereo,
    pub vgs: Stereo,
}

pub struct SongPlayer {
    pub driver: Driver,
    pub bus: Bus,
    rate: SampleRate,
    /// While it runs, it drives the driver, at the console's rate and a little ahead.
    vgs: VgsOutput,
    vgs_levels: vgs::Levels,
    layer_levels: LayerLevels,
    muted: u32,
    /// Whether any of the song has been rendered.
    has_begun: bool,
    /// Of the power, so that two songs in a crossfade keep their loudness. The song stops when it falls to 0.
    fade: Ramp,
    /// Everything stands still while it is 0, tails too.
    pause: Ramp,
}

impl SongPlayer {
    pub fn new(rate: SampleRate, silence: Arc<LoadedSong>, capacity: BusCapacity, with_scopes: bool) -> Self {
        Self {
            driver: Driver::for_songs(rate, silence),
            bus: Bus::new(rate, CHANNELS, capacity, with_scopes),
            rate,
            vgs: VgsOutput::new(rate, with_scopes),
            vgs_levels: vgs::Levels::default(),
            layer_levels: [1.0; CHANNELS],
            muted: 0,
            has_begun: false,
            fade: Ramp::at(0.0),
            pause: Ramp::at(1.0),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.is_frozen() || self.bus.is_silent() && self.driver.vgs.is_silent() && self.vgs.is_drained()
    }

    pub fn is_frozen(&self) -> bool {
        [self.pause, self.fade].iter().any(|ramp| ramp.frames_left() == 0 && ramp.target() == 0.0)
    }

    /// How much would be lost by taking this player for another song.
    pub fn presence(&self) -> f32 {
        if self.is_silent() && !self.driver.is_playing() { 0.0 } else { self.fade.value() * self.pause.value() }
    }

    /// What was playing is cut. A fade or a pause stays as it is.
    pub fn play(&mut self, song: Arc<LoadedSong>, tick: Tick, levels: LayerLevels) {
        self.bus.silence();
        self.vgs.restart(song.vgs.clone());
        self.driver.play(song, tick, &mut self.bus.module);
        self.set_layers(levels, 0.0);
        self.has_begun = false;
    }

    /// From silence, and no longer paused.
    pub fn fade_in(&mut self, seconds: f32) {
        (self.fade, self.pause) = (Ramp::at(0.0), Ramp::at(1.0));
        self.fade.head_for(1.0, if seconds > 0.0 { self.rate.frames(seconds) } else { 0 });
    }

    pub fn fade_out(&mut self, seconds: f32) {
        self.fade.head_for(0.0, if self.is_frozen() { 0 } else { self.rate.frames(seconds.max(PAUSE_SECONDS)) });
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.pause.head_for(if is_paused { 0.0 } else { 1.0 }, self.rate.frames(PAUSE_SECONDS));
    }

    /// Echo and reverb die away.
    pub fn stop(&mut self) {
        self.driver.stop();
        self.bus.module.reset();
        self.vgs.restart(None);
    }

    /// Leaves nothing of the song, not even the fade of its notes.
    pub fn clear(&mut self) {
        self.stop();
        self.vgs.clear();
        self.bus.clear();
    }

    pub fn swap(&mut self, song: Arc<LoadedSong>, remap: &Remap) {
        if self.driver.is_playing() && song.score.song.module != self.driver.song().module {
            let tick = remap.tick(self.driver.played_tick()).min(song.score.end_tick() - 1).max(0);
            self.play(song, tick, self.layer_levels);
        } else {
            self.driver.swap(song, remap, &mut self.bus.module);
        }
        self.driver.set_excerpt(remap.excerpt.clone());
    }

    /// One bit for each channel.
    pub fn set_muted(&mut self, mask: u32) {
        self.muted = mask;
        self.bus.module.set_muted(mask);
        self.set_vgs_levels(if self.has_begun { SLOW_RAMP_SECONDS } else { 0.0 });
    }

    /// A channel that is already heading for its level goes on as it was.
    pub fn set_layers(&mut self, levels: LayerLevels, seconds: f32) {
        self.layer_levels = levels;
        (0..).zip(levels).for_each(|(channel, level)| self.bus.module.fade(channel, level, seconds));
        self.set_vgs_levels(seconds);
    }

    fn set_vgs_levels(&mut self, seconds: f32) {
        for (channel, ramp) in self.vgs_levels.iter_mut().enumerate() {
            let level = if self.muted >> channel & 1 == 1 { 0.0 } else { self.layer_levels[channel] };
            if seconds == 0.0 || level != ramp.target() {
                ramp.head_for(level, (seconds * vgs::RATE_HZ as f32) as u32);
            }
        }
    }

    /// Runs the records of the next frame, and returns the frames that may pass until the next call.
    pub fn run_due(&mut self, watcher: &mut impl Watcher) -> u64 {
        if self.is_frozen() {
            if self.fade.target() == 0.0 && self.driver.is_playing() {
                self.clear();
            }
            return u64::MAX;
        }
        if self.vgs.is_running() && !self.driver.is_playing() && self.vgs.is_drained() {
            self.vgs.restart(None);
        }
        let fading = [self.pause, self.fade].into_iter().filter(|ramp| ramp.frames_left() > 0);
        let until_faded = fading.map(|ramp| ramp.frames_left().into()).min().unwrap_or(u64::MAX);
        if self.vgs.is_running() {
            return until_faded;
        }
        self.driver.run_due(&mut self.bus.module, watcher);
        self.driver.frames_free().min(until_faded)
    }

    /// Adds its next frames.
    pub fn render(&mut self, music: &mut Music, frames: usize, watcher: &mut impl Watcher) {
        if self.is_frozen() {
            return self.bus.block.clear(frames);
        }
        if self.fade.frames_left() == 0 && self.pause.frames_left() == 0 {
            return self.render_unfaded(music, frames, watcher);
        }
        let mut own = Music { wave: SILENCE, vgs: SILENCE };
        self.render_unfaded(&mut own, frames, watcher);
        for frame in 0..frames {
            let gain = libm::sqrtf(self.fade.advance().max(0.0)) * self.pause.advance();
            for side in 0..2 {
                music.wave[side][frame] += gain * own.wave[side][frame];
                music.vgs[side][frame] += gain * own.vgs[side][frame];
            }
        }
    }

    fn render_unfaded(&mut self, music: &mut Music, frames: usize, watcher: &mut impl Watcher) {
        self.has_begun = true;
        let Self { driver, bus, vgs, vgs_levels, .. } = self;
        let (song, seconds_per_beat) = (driver.song(), driver.seconds_per_beat());
        bus.set_effects(BusEffects { echo: song.echo, reverb: song.reverb, seconds_per_beat });
        bus.render(&mut music.wave, frames);
        if !vgs.is_running() {
            driver.advance(frames as u64);
        }
        vgs.render(&mut music.vgs, frames, Some(&mut bus.block), |tables, samples, parts| {
            let mut done = 0;
            while done < samples.len() {
                driver.run_due(&mut bus.module, watcher);
                let due = done..done + ((samples.len() - done) as u64).min(driver.frames_free()) as usize;
                driver.vgs.render(
                    tables,
                    vgs_levels,
                    &mut samples[due.clone()],
                    parts.get_mut(due.clone()).unwrap_or_default(),
                );
                driver.advance(due.len() as u64);
                done = due.end;
            }
        });
    }
}
