use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rtrb::{Consumer, Producer};

use crate::command::{Command, Growth};
use crate::dsp::equalizer::MasterEqualizer;
use crate::dsp::ramp::Ramp;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate, saturate};
use crate::event::Event;
use crate::handle::store::Shared;
use crate::mixer::capacity::Capacity;
use crate::mixer::{BLOCK_FRAMES, SILENCE, Stereo, add_scaled};
use crate::monitor::ScopeFrame;
use crate::players::keys::Keys;
use crate::players::song::Music;
use crate::players::songs::SongPlayers;
use crate::players::sounds::SoundPlayers;
use crate::sequencer::{Landmark, Watcher};
#[cfg(feature = "spatial")]
use crate::spatial::{space::Space, stream::Feed};
use crate::synth::wave::loaded::LoadedSong;
use keyon_bank::Equalizer;

/// The renderer's ends of the queues.
pub(crate) struct Queues {
    pub commands: Consumer<Command>,
    pub events: Producer<Event>,
    /// Only the editor watches.
    pub scope: Option<Producer<ScopeFrame>>,
}

/// Makes the sound. It belongs to the audio thread.
pub struct Renderer {
    rate: SampleRate,
    queues: Queues,
    shared: Arc<Shared>,
    frames_rendered: u64,
    songs: Box<SongPlayers>,
    sounds: Box<SoundPlayers>,
    /// Only the editor has them.
    keys: Option<Box<Keys>>,
    /// Only after a 3D call.
    #[cfg(feature = "spatial")]
    space: Option<Box<Space>>,
    music_volume: Ramp,
    sound_volume: Ramp,
    equalizer: MasterEqualizer,
    /// It is kept, as this thread must not free it.
    outgrown: Option<Box<Growth>>,
}

/// A game that does not take its events misses the later ones; the sound does not wait.
fn watcher<'a>(events: &'a mut Producer<Event>, keys: &'a mut Option<Box<Keys>>, frame: u64) -> impl Watcher + 'a {
    move |landmark, score: &Arc<_>, tick| match (landmark, &mut *keys) {
        (Landmark::Beat { starts_bar }, Some(keys)) => keys.click(starts_bar),
        _ => _ = Event::new(landmark, score, tick, frame).map(|event| events.push(event)),
    }
}

impl Renderer {
    pub(crate) fn new(
        rate: SampleRate,
        queues: Queues,
        shared: Arc<Shared>,
        silence: &Arc<LoadedSong>,
        equalizer: Equalizer,
        capacity: Capacity,
    ) -> Self {
        Self {
            rate,
            shared,
            frames_rendered: 0,
            songs: SongPlayers::new(rate, silence, capacity.songs, queues.scope.is_some()).into(),
            sounds: SoundPlayers::new(rate, silence, capacity.sounds).into(),
            keys: queues.scope.is_some().then(|| Keys::new(rate).into()),
            queues,
            #[cfg(feature = "spatial")]
            space: None,
            music_volume: Ramp::at(1.0),
            sound_volume: Ramp::at(1.0),
            equalizer: MasterEqualizer::new(equalizer, rate),
            outgrown: None,
        }
    }

    /// Overwrites the buffer with the next frames, left then right, each from -1 to 1.
    ///
    /// Requests made since the last call take effect on the first frame. The samples do not depend on
    /// the size of the buffer. This never allocates, frees, locks or waits.
    pub fn render(&mut self, interleaved_stereo: &mut [f32]) {
        self.render_as(interleaved_stereo, |sample| sample, Self::render_sounds);
    }

    /// The same in 16 bits, rounded and with no dither.
    pub fn render_i16(&mut self, interleaved_stereo: &mut [i16]) {
        self.render_as(interleaved_stereo, |sample| libm::roundf(sample * 32_768.0) as i16, Self::render_sounds);
    }

    /// The same as [`Self::render`], with the game's own audio for its open streams. The others are silent.
    #[cfg(feature = "spatial")]
    pub fn render_with<'a>(
        &mut self,
        interleaved_stereo: &mut [f32],
        feeds: impl IntoIterator<Item = Feed<'a>> + Clone,
    ) {
        self.render_as(
            interleaved_stereo,
            |sample| sample,
            |renderer, sum, frames| match &mut renderer.space {
                Some(space) => space.render(&mut renderer.sounds, &mut feeds.clone().into_iter(), frames, sum),
                None => renderer.render_sounds(sum, frames),
            },
        );
    }

    fn render_sounds(&mut self, sum: &mut Stereo, frames: Range<usize>) {
        #[cfg(feature = "spatial")]
        if let Some(space) = &mut self.space {
            return space.render(&mut self.sounds, &mut std::iter::empty(), frames, sum);
        }
        self.sounds.bus.render(sum, frames.len());
    }

    fn render_as<S>(
        &mut self,
        interleaved_stereo: &mut [S],
        convert: impl Fn(f32) -> S,
        render_sounds: impl Fn(&mut Self, &mut Stereo, Range<usize>),
    ) {
        for _ in 0..self.queues.commands.slots() {
            if let Ok(command) = self.queues.commands.pop() {
                self.obey(command);
            }
        }
        let (frames, odd_sample) = interleaved_stereo.as_chunks_mut::<2>();
        odd_sample.fill_with(|| convert(0.0));
        let mut done = 0;
        while done < frames.len() {
            let (count, mut sounds, mut master) = (self.run_due(frames.len() - done), SILENCE, SILENCE);
            render_sounds(self, &mut sounds, done..done + count);
            self.mix(&sounds, &mut master, count);
            for (frame, (left, right)) in frames[done..done + count].iter_mut().zip(master[0].iter().zip(&master[1])) {
                *frame = [convert(*left), convert(*right)];
            }
            done += count;
        }
        self.report();
    }

    /// Returns how many frames to make: up to a block, and only until something is due.
    fn run_due(&mut self, most_frames: usize) -> usize {
        let mut watcher = watcher(&mut self.queues.events, &mut self.keys, self.frames_rendered);
        let frames = self.songs.run_due(&mut watcher).min(self.sounds.run_due());
        #[cfg(feature = "spatial")]
        let frames = self.space.as_mut().map_or(frames, |space| frames.min(space.run_due(&self.sounds)));
        frames.min(most_frames.min(BLOCK_FRAMES) as u64) as usize
    }

    fn mix(&mut self, sounds: &Stereo, master: &mut Stereo, count: usize) {
        let mut music = Music { wave: SILENCE, vgs: SILENCE };
        self.songs.render(
            &mut music,
            count,
            &mut watcher(&mut self.queues.events, &mut self.keys, self.frames_rendered),
        );
        self.sounds.advance(count as u64);
        self.frames_rendered += count as u64;

        add_scaled(&music.wave, self.music_volume, master, count);
        add_scaled(sounds, self.sound_volume, master, count);
        self.keys.iter_mut().for_each(|keys| keys.bus.render(master, count));
        self.equalizer.process(master.each_mut().map(|side| &mut side[..count]));
        add_scaled(&music.vgs, self.music_volume, master, count);
        self.keys.iter_mut().for_each(|keys| keys.render_vgs(master, count));
        [&mut self.music_volume, &mut self.sound_volume].into_iter().for_each(|volume| volume.skip(count));
        master.iter_mut().flat_map(|side| &mut side[..count]).for_each(|sample| *sample = saturate(*sample));

        if let (Some(scope), Some(channels)) = (&mut self.queues.scope, &self.songs.current().bus.block.scopes) {
            for index in 0..count {
                let (master, channels) =
                    (master.each_ref().map(|it| it[index]), channels.each_ref().map(|it| it[index]));
                // A watcher that falls behind misses frames.
                let _ = scope.push(ScopeFrame { master, channels });
            }
        }
    }

    fn report(&mut self) {
        let (status, driver) = (&self.shared.status, &self.songs.current().driver);
        self.sounds.publish(&status.play_ids);
        let is_silent = self.songs.is_silent()
            && self.sounds.is_silent()
            && self.keys.iter().all(|keys| keys.is_silent())
            && self.equalizer.is_silent();
        #[cfg(feature = "spatial")]
        let is_silent = is_silent && self.space.iter().all(|space| space.is_silent());
        status.is_sounding.store(!is_silent, Ordering::Relaxed);
        status.tick.store(driver.played_tick(), Ordering::Relaxed);
        status.started_sound.store(self.sounds.started, Ordering::Release);
        status.started_serial.store(self.songs.serial, Ordering::Release);
        if !driver.is_playing() {
            status.ended_serial.store(self.songs.serial, Ordering::Release);
        }
    }

    fn obey(&mut self, command: Command) {
        // A volume that is set before the first frame has nothing to glide from.
        let ramp_frames = if self.frames_rendered == 0 { 0 } else { self.rate.frames(SLOW_RAMP_SECONDS) };
        match command {
            Command::Song(command) => self.songs.obey(command),
            Command::Sound(command) => self.sounds.obey(command),
            Command::Keys(command) => self.keys.as_mut().map_or((), |keys| keys.obey(command)),
            Command::SetEqualizer(settings) => self.equalizer.set(settings),
            Command::SetMusicVolume(volume) => self.music_volume.head_for(volume, ramp_frames),
            Command::SetSoundVolume(volume) => self.sound_volume.head_for(volume, ramp_frames),
            #[cfg(feature = "spatial")]
            Command::OpenSpace(space) => self.space = Some(space),
            #[cfg(feature = "spatial")]
            Command::Space(command) => self.space.as_mut().map_or((), |space| space.obey(command, &mut self.sounds)),
            Command::Grow(growth) => {
                let growth = self.outgrown.insert(growth);
                self.songs.grow(&mut growth.songs);
                self.sounds.bus.grow(&mut growth.sounds);
            }
            Command::Silence => {
                self.songs.silence();
                self.sounds.silence();
                self.keys.iter_mut().for_each(|keys| keys.silence());
            }
        }
    }
}
