//! The audio thread's side of the engine.

pub mod capacity;
mod events;
mod feedback;
pub mod master;
#[cfg(feature = "authoring")]
pub mod monitor;
pub mod requests;
pub mod shared;
pub mod store;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::boundary::Reached;
use crate::dsp::SampleRate;
use crate::mailbox::Inbox;
use crate::players::song::MusicBuffers;
use crate::players::songs::SongPlayers;
use crate::players::sounds::SoundPlayers;
use crate::synth::block::{BLOCK_FRAMES, SILENCE, Stereo};
#[cfg(feature = "spatial")]
use crate::{players::space::SpacePlayer, spatial::stream::Feed};
use capacity::{Capacity, FullMemory};
use feedback::Feedback;
use master::{Master, MasterSettings};
use requests::{Control, Message};
use shared::Shared;

/// The 16-bit sample that stands for 1.
const I16_FULL_SCALE: f32 = 32_768.0;
/// A direct module reaches its boundaries while it renders. What waits for them starts at multiples of this.
const DIRECT_STEP_FRAMES: u64 = 64;

/// A renderer's connections to its handle.
pub(crate) struct HandleLink {
    pub inbox: Inbox<Message, Control>,

    pub shared: Arc<Shared>,
}

/// Makes the sound. It belongs to the audio thread.
pub struct Renderer {
    inbox: Inbox<Message, Control>,
    feedback: Feedback,
    songs: Box<SongPlayers>,
    sounds: Box<SoundPlayers>,
    /// The 3D sound, once a game has made a 3D call.
    #[cfg(feature = "spatial")]
    space: Option<Box<SpacePlayer>>,
    master: Master,
    /// The memory that the buses have outgrown, which this thread must not free.
    outgrown: Option<Box<FullMemory>>,
}

impl Renderer {
    pub(crate) fn new(rate: SampleRate, link: HandleLink, master: MasterSettings, capacity: Capacity) -> Self {
        let silence = link.shared.store().load_silence();
        Self {
            inbox: link.inbox,
            feedback: Feedback::new(link.shared),
            songs: Box::new(SongPlayers::new(rate, &silence, capacity.songs, capacity.has_scopes)),
            sounds: Box::new(SoundPlayers::new(rate, &silence, capacity.sounds)),
            #[cfg(feature = "spatial")]
            space: None,
            master: Master::new(rate, master),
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

    /// Does the same as [`Self::render`] in 16 bits, rounded and with no dither.
    pub fn render_i16(&mut self, interleaved_stereo: &mut [i16]) {
        let to_i16 = |sample| libm::roundf(sample * I16_FULL_SCALE) as i16;
        self.render_as(interleaved_stereo, to_i16, Self::render_sounds);
    }

    /// Does the same as [`Self::render`], with the game's own audio for its open streams. The others are silent.
    #[cfg(feature = "spatial")]
    pub fn render_with<'a>(
        &mut self,
        interleaved_stereo: &mut [f32],
        feeds: impl IntoIterator<Item = Feed<'a>> + Clone,
    ) {
        let render_sounds = |renderer: &mut Self, output: &mut Stereo, frames| match &mut renderer.space {
            Some(space) => space.render(&mut renderer.sounds, &mut feeds.clone().into_iter(), frames, output),
            None => renderer.render_sounds(output, frames),
        };
        self.render_as(interleaved_stereo, |sample| sample, render_sounds);
    }

    /// Fills a buffer block by block. `render_sounds` adds the sounds of the given frames of the buffer to a block.
    fn render_as<S>(
        &mut self,
        interleaved_stereo: &mut [S],
        convert: impl Fn(f32) -> S,
        render_sounds: impl Fn(&mut Self, &mut Stereo, Range<usize>),
    ) {
        self.take_requests();
        let (frames, odd_sample) = interleaved_stereo.as_chunks_mut::<2>();
        odd_sample.fill_with(|| convert(0.0));

        let mut done = 0;
        while done < frames.len() {
            let count = self.run_due(frames.len() - done);
            let mut sounds = SILENCE;
            render_sounds(self, &mut sounds, done..done + count);
            let mut output = SILENCE;
            self.finish_block(&sounds, &mut output, count);

            let [left, right] = &output;
            for (frame, (left, right)) in frames[done..done + count].iter_mut().zip(left.iter().zip(right)) {
                *frame = [convert(*left), convert(*right)];
            }
            done += count;
        }
        self.publish_status();
    }

    /// Runs what is due, and returns how many frames to make: up to a block, and only until more is due.
    fn run_due(&mut self, frames_wanted: usize) -> usize {
        let mut frames = frames_wanted.min(BLOCK_FRAMES) as u64;
        frames = frames.min(self.songs.run_due(&mut self.feedback));
        frames = frames.min(self.run_stingers());
        frames = frames.min(self.sounds.run_due(self.feedback.frames_rendered));
        self.master.duck_for_sounds(self.sounds.duck_db);
        #[cfg(feature = "spatial")]
        if let Some(space) = &mut self.space {
            frames = frames.min(space.run_due(&self.sounds));
        }
        frames as usize
    }

    fn awaits_song(&self) -> bool {
        self.sounds.awaits_song() || self.songs.has_waiting_stinger()
    }

    /// Starts what has waited for the song to get here. Returns the frames that may pass until the next call.
    fn run_stingers(&mut self) -> u64 {
        let song = self.songs.current();
        let frames_into_step = self.feedback.frames_rendered % DIRECT_STEP_FRAMES;
        let goes_in_steps = song.bus.rack.is_direct() && self.awaits_song();

        let reached = if !song.sequencer.is_playing() {
            Reached::ALL
        } else if goes_in_steps && frames_into_step > 0 {
            Reached::default()
        } else {
            let reached = std::mem::take(&mut self.feedback.reached);
            // The section that a song starts in ends none.
            Reached { section_end: reached.section_end && song.has_begun(), ..reached }
        };
        self.sounds.reach(reached);
        let frames = self.songs.run_stinger(reached);
        if goes_in_steps { frames.min(DIRECT_STEP_FRAMES - frames_into_step) } else { frames }
    }

    fn render_sounds(&mut self, output: &mut Stereo, frames: Range<usize>) {
        #[cfg(feature = "spatial")]
        if let Some(space) = &mut self.space {
            space.render(&mut self.sounds, &mut std::iter::empty(), frames, output);
            return;
        }
        self.sounds.bus.render(output, frames.len());
    }

    /// Renders the songs and the keys, and mixes them with `sounds` into `output`.
    fn finish_block(&mut self, sounds: &Stereo, output: &mut Stereo, frames: usize) {
        let mut music = MusicBuffers::SILENCE;
        self.songs.render(&mut music, frames, &mut self.feedback);
        self.sounds.advance(frames as u64);
        self.feedback.frames_rendered += frames as u64;

        self.master.shape_music(&mut music, frames);
        self.master.add_music(&music.mixed, output, frames);
        self.master.add_sounds(sounds, output, frames);
        #[cfg(feature = "authoring")]
        if let Some(monitor) = &mut self.feedback.monitor {
            monitor.keys.render_mixed(output, frames);
        }

        self.master.equalize(output, frames);

        self.master.add_music(&music.direct, output, frames);
        #[cfg(feature = "authoring")]
        if let Some(monitor) = &mut self.feedback.monitor {
            monitor.keys.render_direct(output, frames);
        }

        self.master.finish(output, frames);
        #[cfg(feature = "authoring")]
        if let Some(monitor) = &mut self.feedback.monitor {
            monitor.show(output, &self.songs.current().bus.block, frames);
        }
    }

    fn is_silent(&self) -> bool {
        #[cfg(feature = "authoring")]
        if self.feedback.monitor.as_ref().is_some_and(|monitor| !monitor.keys.is_silent()) {
            return false;
        }
        #[cfg(feature = "spatial")]
        if self.space.as_ref().is_some_and(|space| !space.is_silent()) {
            return false;
        }
        self.songs.is_silent() && self.sounds.is_silent() && self.master.is_silent()
    }

    fn publish_status(&mut self) {
        let status = &self.feedback.shared.status;
        let sequencer = &self.songs.current().sequencer;
        self.sounds.publish(&status.play_ids);
        status.is_sounding.store(!self.is_silent(), Ordering::Relaxed);
        status.tick.store(sequencer.played_tick().0, Ordering::Relaxed);
        status.next_tick.store(self.songs.current().next_tick().0, Ordering::Relaxed);
        status.frames.store(self.feedback.frames_rendered, Ordering::Relaxed);

        // These come last, so that a handle that sees them also sees the values above.
        status.awaits_section.store(sequencer.awaits_section(), Ordering::Release);
        status.started_play_id.store(self.sounds.started_id, Ordering::Release);
        status.started_song_serial.store(self.songs.started_serial, Ordering::Release);
        if !sequencer.is_playing() {
            status.ended_song_serial.store(self.songs.started_serial, Ordering::Release);
        }
        status.messages_taken.store(self.inbox.messages_taken(), Ordering::Release);
    }
}
