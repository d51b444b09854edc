use std::sync::Arc;
use std::sync::atomic::Ordering;

use rtrb::{Consumer, Producer};

use crate::bank::mix::Equalizer;
use crate::command::Command;
use crate::dsp::equalizer::MasterEqualizer;
use crate::dsp::{SampleRate, saturate};
use crate::handle::Shared;
use crate::keys::Keys;
use crate::mixer::{BLOCK_FRAMES, Buffer};
use crate::monitor::ScopeFrame;
use crate::song_player::SongPlayer;
use crate::sound_players::SoundPlayers;
use crate::wave::loaded::LoadedSong;

/// Makes the sound. It belongs to the audio thread.
pub struct Renderer {
    commands: Consumer<Command>,
    shared: Arc<Shared>,
    scope: Option<Producer<ScopeFrame>>,
    song: SongPlayer,
    play_serial: u64,
    sounds: SoundPlayers,
    started_sound: u64,
    /// Only the editor has them.
    keys: Option<Keys>,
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
            song: SongPlayer::new(rate, silence, scope.is_some()),
            play_serial: 0,
            keys: scope.is_some().then(|| Keys::new(rate)),
            scope,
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
            let (beat, song_frames) = self.song.run_due();
            if let (Some(beat), Some(keys)) = (beat, &mut self.keys) {
                keys.click(beat);
            }
            let count = (frames.len().min(BLOCK_FRAMES) as u64).min(song_frames).min(self.sounds.run_due());
            let (block, rest) = frames.split_at_mut(count as usize);
            self.mix(block);
            self.sounds.advance(count);
            frames = rest;
        }
        self.report();
    }

    fn mix(&mut self, frames: &mut [[f32; 2]]) {
        let count = frames.len();
        let mut master: [Buffer; 2] = [[0.0; BLOCK_FRAMES]; 2];
        self.song.render_wave(&mut master, count);
        self.sounds.bus.render(&mut master, count);
        if let Some(keys) = &mut self.keys {
            keys.bus.render(&mut master, count);
        }
        self.equalizer.process(master.each_mut().map(|side| &mut side[..count]));
        // After the equalizer, which the console does not have.
        self.song.render_vgs(&mut master, count);
        if let Some(keys) = &mut self.keys {
            keys.render_vgs(&mut master, count);
        }
        for (index, frame) in frames.iter_mut().enumerate() {
            *frame = [saturate(master[0][index]), saturate(master[1][index])];
        }

        if let (Some(scope), Some(channels)) = (&mut self.scope, &self.song.bus.block.scopes) {
            for (index, &master) in frames.iter().enumerate() {
                // A watcher that falls behind misses frames; the sound does not wait.
                let _ = scope.push(ScopeFrame { master, channels: channels.each_ref().map(|channel| channel[index]) });
            }
        }
    }

    fn report(&self) {
        let status = &self.shared.status;
        let is_silent = self.song.is_silent()
            && self.sounds.is_silent()
            && self.keys.iter().all(Keys::is_silent)
            && self.equalizer.is_silent();
        status.is_sounding.store(!is_silent, Ordering::Relaxed);
        status.tick.store(self.song.driver.played_tick(), Ordering::Relaxed);
        status.started_sound.store(self.started_sound, Ordering::Release);
        status.started_serial.store(self.play_serial, Ordering::Release);
        if !self.song.driver.is_playing() {
            status.ended_serial.store(self.play_serial, Ordering::Release);
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Play { song, tick, serial } => {
                self.song.play(song, tick);
                self.play_serial = serial;
            }
            Command::Stop => self.song.stop(),
            Command::Swap { song, remap } => self.song.swap(song, &remap),
            Command::PlaySound { sound, id, route, effects } => {
                self.sounds.bus.set_effects(effects);
                self.sounds.play(sound, id, route);
                self.started_sound = id.0;
            }
            Command::ReleaseSound(id) => self.sounds.release(id),
            Command::StopSound(id) => self.sounds.stop(id),
            Command::SetEqualizer(settings) => self.equalizer.set(settings),
            Command::SetExcerpt(excerpt) => self.song.driver.set_excerpt(excerpt),
            Command::SetMuted(mask) => self.song.set_muted(mask),
            Command::Keys(command) => self.keys.as_mut().map_or((), |keys| keys.obey(command)),
            Command::Silence => {
                self.song.stop();
                self.song.bus.silence();
                self.sounds.silence();
                self.keys.iter_mut().for_each(Keys::silence);
            }
        }
    }
}
