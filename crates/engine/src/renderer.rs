use std::slice;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rtrb::{Consumer, Producer};

use crate::bank::limits::CHANNELS;
use crate::bank::mix::Equalizer;
use crate::bank::record::{Action, Setting};
use crate::bank::song::ChannelSetup;
use crate::command::Command;
use crate::driver::{Beat, Driver};
use crate::dsp::equalizer::MasterEqualizer;
use crate::dsp::{SampleRate, saturate};
use crate::handle::Shared;
use crate::mixer::bus::{Bus, BusEffects};
use crate::mixer::{BLOCK_FRAMES, Buffer, Route};
use crate::monitor::ScopeFrame;
use crate::sound_players::SoundPlayers;
use crate::wave::loaded::{LoadedInstrument, LoadedSong};

/// The last channel of the keys' bus; the others are for keys.
pub const METRONOME_SLOT: u8 = CHANNELS as u8 - 1;
const METRONOME_BEAT_KEY: u8 = 84;
const METRONOME_BAR_KEY: u8 = 91;

/// Makes the sound. It belongs to the audio thread.
pub struct Renderer {
    commands: Consumer<Command>,
    shared: Arc<Shared>,
    scope: Option<Producer<ScopeFrame>>,
    driver: Driver,
    play_serial: u64,
    song_bus: Bus,
    sounds: SoundPlayers,
    started_sound: u64,
    /// Keys played by hand have their own voices, so they never take one from the song.
    keys_bus: Option<Bus>,
    metronome: Option<Arc<LoadedInstrument>>,
    equalizer: MasterEqualizer,
}

impl Renderer {
    pub(crate) fn new(
        rate: SampleRate,
        commands: Consumer<Command>,
        shared: Arc<Shared>,
        silence: Arc<LoadedSong>,
        equalizer: Equalizer,
        scope: Option<Producer<ScopeFrame>>,
    ) -> Self {
        Self {
            commands,
            shared,
            sounds: SoundPlayers::new(rate, &silence),
            started_sound: 0,
            driver: Driver::for_songs(rate, silence),
            play_serial: 0,
            song_bus: Bus::new(rate, scope.is_some()),
            keys_bus: scope.is_some().then(|| Bus::new(rate, false)),
            scope,
            metronome: None,
            equalizer: MasterEqualizer::new(equalizer, rate),
        }
    }

    /// Overwrites the buffer with the next frames, left then right, each from -1 to 1.
    ///
    /// Requests made since the last call take effect on the first frame. The samples do not depend on
    /// the size of the buffer. This never allocates, frees, locks or waits.
    pub fn render(&mut self, interleaved_stereo: &mut [f32]) {
        for _ in 0..self.commands.slots() {
            if let Ok(command) = self.commands.pop() {
                self.obey(command);
            }
        }
        let (mut frames, odd_sample) = interleaved_stereo.as_chunks_mut::<2>();
        odd_sample.fill(0.0);
        while !frames.is_empty() {
            if let Some(beat) = self.driver.run_due(&mut self.song_bus.module) {
                self.click(beat);
            }
            let count =
                (frames.len().min(BLOCK_FRAMES) as u64).min(self.driver.frames_free()).min(self.sounds.run_due());
            let (block, rest) = frames.split_at_mut(count as usize);
            self.mix(block);
            self.driver.advance(count);
            self.sounds.advance(count);
            frames = rest;
        }
        self.report();
    }

    fn mix(&mut self, frames: &mut [[f32; 2]]) {
        let count = frames.len();
        let song = self.driver.song();
        let effects =
            BusEffects { echo: song.echo, reverb: song.reverb, seconds_per_beat: self.driver.seconds_per_beat() };
        self.song_bus.set_effects(effects);

        let mut master: [Buffer; 2] = [[0.0; BLOCK_FRAMES]; 2];
        self.song_bus.render(&mut master, count);
        self.sounds.bus.render(&mut master, count);
        if let Some(keys) = &mut self.keys_bus {
            keys.render(&mut master, count);
        }
        self.equalizer.process(master.each_mut().map(|side| &mut side[..count]));
        for (index, frame) in frames.iter_mut().enumerate() {
            *frame = [saturate(master[0][index]), saturate(master[1][index])];
        }

        if let (Some(scope), Some(channels)) = (&mut self.scope, &self.song_bus.block.scopes) {
            for (index, &master) in frames.iter().enumerate() {
                // A watcher that falls behind misses frames; the sound does not wait.
                let _ = scope.push(ScopeFrame { master, channels: channels.each_ref().map(|channel| channel[index]) });
            }
        }
    }

    fn report(&self) {
        let status = &self.shared.status;
        let is_silent = self.song_bus.is_silent()
            && self.sounds.is_silent()
            && self.keys_bus.iter().all(Bus::is_silent)
            && self.equalizer.is_silent();
        status.is_sounding.store(!is_silent, Ordering::Relaxed);
        status.tick.store(self.driver.played_tick(), Ordering::Relaxed);
        status.started_sound.store(self.started_sound, Ordering::Release);
        status.started_serial.store(self.play_serial, Ordering::Release);
        if !self.driver.is_playing() {
            status.ended_serial.store(self.play_serial, Ordering::Release);
        }
    }

    fn obey(&mut self, command: Command) {
        let song_module = &mut self.song_bus.module;
        match (command, &mut self.keys_bus) {
            (Command::Play { song, tick, serial }, _) => {
                song_module.reset();
                self.driver.play(song, tick, song_module);
                self.song_bus.clear_tails();
                self.play_serial = serial;
            }
            (Command::Stop, _) => {
                self.driver.stop();
                song_module.reset();
            }
            (Command::Swap { song, remap }, _) => {
                self.driver.swap(song, &remap, song_module);
                self.driver.set_excerpt(remap.excerpt.clone());
            }
            (Command::PlaySound { sound, id, route, effects }, _) => {
                self.sounds.bus.set_effects(effects);
                self.sounds.play(sound, id, route);
                self.started_sound = id.0;
            }
            (Command::ReleaseSound(id), _) => self.sounds.release(id),
            (Command::StopSound(id), _) => self.sounds.stop(id),
            (Command::SetEqualizer(settings), _) => self.equalizer.set(settings),
            (Command::SetExcerpt(excerpt), _) => self.driver.set_excerpt(excerpt),
            (Command::SetMuted(mask), _) => song_module.set_muted(mask),
            (Command::SetMetronome(instrument), _) => self.metronome = instrument,
            (Command::PressKey { slot, key, volume, instrument, route, effects }, Some(keys)) => {
                keys.set_effects(effects);
                keys.module.set_route(slot, route);
                keys.module.apply(slot, Action::Set { setting: Setting::Volume, value: volume.into() }, &[]);
                keys.module.apply(slot, Action::KeyOn { key }, slice::from_ref(&instrument));
            }
            (Command::RevoiceKey { slot, instrument }, Some(keys)) => keys.module.revoice(slot, &instrument),
            (Command::ReleaseKey { slot }, Some(keys)) => keys.module.apply(slot, Action::KeyOff, &[]),
            (Command::Silence, keys) => {
                self.driver.stop();
                self.sounds.silence();
                keys.iter_mut().chain([&mut self.song_bus]).for_each(Bus::silence);
            }
            (Command::PressKey { .. } | Command::RevoiceKey { .. } | Command::ReleaseKey { .. }, None) => {}
        }
    }

    fn click(&mut self, beat: Beat) {
        if let (Some(instrument), Some(keys)) = (&self.metronome, &mut self.keys_bus) {
            let key = if beat.starts_bar { METRONOME_BAR_KEY } else { METRONOME_BEAT_KEY };
            keys.module.set_route(METRONOME_SLOT, Route::new(&ChannelSetup::default(), 0.0));
            keys.module.apply(METRONOME_SLOT, Action::KeyOn { key }, slice::from_ref(instrument));
        }
    }
}
