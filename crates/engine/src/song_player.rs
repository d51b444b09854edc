//! One song at a time: its driver, and the sound module and effects that it plays through.

use std::sync::Arc;

use crate::bank::record::Tick;
use crate::command::Remap;
use crate::driver::{Beat, Driver};
use crate::dsp::SampleRate;
use crate::mixer::Buffer;
use crate::mixer::bus::{Bus, BusEffects};
use crate::vgs::output::VgsOutput;
use crate::wave::loaded::LoadedSong;

pub struct SongPlayer {
    pub driver: Driver,
    pub bus: Bus,
    /// While it runs, it drives the driver, at the console's rate and a little ahead.
    vgs: VgsOutput,
    /// Met while reading ahead.
    beat: Option<Beat>,
    muted: u32,
}

impl SongPlayer {
    pub fn new(rate: SampleRate, silence: Arc<LoadedSong>, with_scopes: bool) -> Self {
        let (bus, vgs) = (Bus::new(rate, with_scopes), VgsOutput::new(rate, with_scopes));
        Self { driver: Driver::for_songs(rate, silence), bus, vgs, beat: None, muted: 0 }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent() && self.driver.vgs.is_silent() && self.vgs.is_drained()
    }

    pub fn play(&mut self, song: Arc<LoadedSong>, tick: Tick) {
        self.bus.silence();
        self.vgs.restart(song.vgs.clone());
        self.driver.play(song, tick, &mut self.bus.module);
    }

    /// Echo and reverb die away.
    pub fn stop(&mut self) {
        self.driver.stop();
        self.bus.module.reset();
        self.vgs.restart(None);
    }

    pub fn swap(&mut self, song: Arc<LoadedSong>, remap: &Remap) {
        if self.driver.is_playing() && song.score.song.module != self.driver.song().module {
            self.play(song, remap.tick(self.driver.played_tick()).max(0));
        } else {
            self.driver.swap(song, remap, &mut self.bus.module);
        }
        self.driver.set_excerpt(remap.excerpt.clone());
    }

    /// One bit for each channel.
    pub fn set_muted(&mut self, mask: u32) {
        self.muted = mask;
        self.bus.module.set_muted(mask);
    }

    /// Runs the records of the next frame. Returns a beat that begins, and the frames that may pass until the next call.
    pub fn run_due(&mut self) -> (Option<Beat>, u64) {
        if self.vgs.is_running() && !self.driver.is_playing() && self.vgs.is_drained() {
            self.vgs.restart(None);
        }
        if self.vgs.is_running() {
            return (self.beat.take(), u64::MAX);
        }
        (self.driver.run_due(&mut self.bus.module), self.driver.frames_free())
    }

    /// Adds the next frames of a `wave` song, and the tails of an earlier one.
    pub fn render_wave(&mut self, master: &mut [Buffer; 2], frames: usize) {
        let (song, seconds_per_beat) = (self.driver.song(), self.driver.seconds_per_beat());
        self.bus.set_effects(BusEffects { echo: song.echo, reverb: song.reverb, seconds_per_beat });
        self.bus.render(master, frames);
        if !self.vgs.is_running() {
            self.driver.advance(frames as u64);
        }
    }

    /// Adds the same frames of a `vgs` song.
    pub fn render_vgs(&mut self, master: &mut [Buffer; 2], frames: usize) {
        let Self { driver, bus, vgs, beat, muted } = self;
        vgs.render(master, frames, Some(&mut bus.block), |tables, samples, parts| {
            let mut done = 0;
            while done < samples.len() {
                *beat = driver.run_due(&mut bus.module).or(*beat);
                let due = done..done + ((samples.len() - done) as u64).min(driver.frames_free()) as usize;
                driver.vgs.render(
                    tables,
                    *muted,
                    &mut samples[due.clone()],
                    parts.get_mut(due.clone()).unwrap_or_default(),
                );
                driver.advance(due.len() as u64);
                done = due.end;
            }
        });
    }
}
