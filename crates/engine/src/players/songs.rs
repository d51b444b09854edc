//! The song that a game's calls go to, and those that are still fading out.

use std::mem::discriminant;
use std::sync::Arc;

use keyon_bank::Tick;
use keyon_bank::limits::CHANNELS;

use super::song::{MusicBuffers, SongPlayer};
use super::stinger::{StingerPlayer, StingerStart};
use crate::boundary::{Boundary, Reached};
use crate::dsp::SampleRate;
use crate::dsp::fade::Fade;
use crate::mailbox::Replaceable;
use crate::mixer::bus::BusMemory;
use crate::mixer::capacity::BusCapacity;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::remap::{Excerpt, Remap};
use crate::sequencer::watcher::{Unwatched, Watcher};
use crate::synth::rack::LayerLevels;

/// With three players, a crossfade can be interrupted by another, and no song is cut that is loud.
pub const SONG_PLAYERS: usize = 3;

/// What a handle asks of the songs, in order.
pub enum SongMessage {
    /// Crossfades from the current song to a new one.
    Play(SongStart),
    /// Starts the current song again at a tick.
    Seek { song: Arc<LoadedSong>, tick: Tick, serial: u64, levels: LayerLevels },
    /// Cuts the notes of every song.
    Stop,
    /// Fades every song out, and then stops it.
    FadeOut { seconds: f32 },
    /// Pauses every song, or resumes it.
    SetPaused(bool),
    /// Goes on in a new version of the current song.
    Swap { song: Arc<LoadedSong>, remap: Arc<Remap> },
    /// Sends the current song to the section that has this index.
    EnterSection { section: usize, at: Boundary },
    /// Fades all channels of the current song.
    SetLayers { levels: LayerLevels, seconds: f32 },
    /// Brings the player of stingers. It is sent once at most.
    OpenStingers(Box<StingerPlayer>),
    /// Lets a stinger wait for its boundary, in place of any that is waiting.
    Stinger(StingerStart),
}

/// How a song is to be started.
pub struct SongStart {
    pub song: Arc<LoadedSong>,
    pub tick: Tick,
    /// The number of this request, by which the handle learns that the song has started or ended.
    pub serial: u64,
    pub levels: LayerLevels,
    pub fade_seconds: f32,
    pub excerpt: Option<Excerpt>,
}

/// The songs' values, of which only the newest matters.
#[derive(Clone, Copy)]
pub enum SongControl {
    /// The level of one of the current song's layers.
    Layer {
        /// Whether each channel is in the layer.
        channels: [bool; CHANNELS],
        fade: Fade,
        /// How many messages were sent before it. After another, the current song may be a different one.
        messages_before: u64,
    },
    TempoScale(f32),
    /// The muted channels, with one bit for each.
    #[cfg(feature = "authoring")]
    Muted(u64),
}

impl Replaceable for SongControl {
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (
                Self::Layer { channels, fade, messages_before },
                Self::Layer { channels: older_channels, fade: older_fade, messages_before: older_messages_before },
            ) => messages_before == older_messages_before && channels == older_channels && fade.replaces(*older_fade),
            _ => discriminant(self) == discriminant(older),
        }
    }
}

/// All the players of songs, of which one is current.
pub struct SongPlayers {
    players: [SongPlayer; SONG_PLAYERS],
    current: usize,
    stinger: Option<Box<StingerPlayer>>,
    /// The serial number of the last song that was started.
    pub started_serial: u64,
}

impl SongPlayers {
    pub fn new(rate: SampleRate, silence: &Arc<LoadedSong>, capacity: BusCapacity, has_scopes: bool) -> Self {
        let players = std::array::from_fn(|_| SongPlayer::new(rate, Arc::clone(silence), capacity, has_scopes));
        Self { players, current: 0, stinger: None, started_serial: 0 }
    }

    pub fn apply(&mut self, message: SongMessage) {
        let current = &mut self.players[self.current];
        match message {
            SongMessage::Play(start) => self.crossfade(start),
            SongMessage::Seek { song, tick, serial, levels } => {
                current.play(song, tick, levels);
                self.started_serial = serial;
            }
            SongMessage::Stop => {
                self.set_waiting_stinger(None);
                self.for_all(SongPlayer::stop);
            }
            SongMessage::FadeOut { seconds } => {
                self.set_waiting_stinger(None);
                self.for_all(|player| player.fade_out(seconds));
            }
            SongMessage::SetPaused(is_paused) => self.for_all(|player| player.set_paused(is_paused)),
            SongMessage::Swap { song, remap } => current.swap(song, &remap),
            SongMessage::EnterSection { section, at } => current.sequencer.head_for_section(section, at),
            SongMessage::SetLayers { levels, seconds } => current.set_layers(levels, seconds),
            SongMessage::OpenStingers(stinger) => self.stinger = Some(stinger),
            SongMessage::Stinger(start) => self.set_waiting_stinger(Some(start)),
        }
    }

    pub fn set(&mut self, control: SongControl) {
        match control {
            SongControl::Layer { channels, fade, .. } => self.players[self.current].set_layer(&channels, fade),
            SongControl::TempoScale(scale) => self.for_all(|player| player.sequencer.set_tempo_scale(scale)),
            #[cfg(feature = "authoring")]
            SongControl::Muted(mask) => self.for_all(|player| player.set_muted(mask)),
        }
    }

    /// Acts on every song, and on the stinger.
    fn for_all(&mut self, act: impl Fn(&mut SongPlayer)) {
        for player in &mut self.players {
            act(player);
        }
        if let Some(stinger) = &mut self.stinger {
            act(&mut stinger.player);
        }
    }

    fn set_waiting_stinger(&mut self, start: Option<StingerStart>) {
        if let Some(stinger) = &mut self.stinger {
            stinger.waiting = start;
        }
    }

    pub fn has_waiting_stinger(&self) -> bool {
        self.stinger.as_ref().is_some_and(|stinger| stinger.waiting.is_some())
    }

    /// Does for the stinger what [`Self::run_due`] does for the songs, once that has told what they have reached.
    pub fn run_stinger(&mut self, reached: Reached) -> u64 {
        let Some(stinger) = &mut self.stinger else { return u64::MAX };
        stinger.reach(reached, self.players[self.current].sequencer.tempo_scale());
        stinger.player.run_due(&mut Unwatched)
    }

    fn crossfade(&mut self, start: SongStart) {
        for player in &mut self.players {
            player.fade_out(start.fade_seconds);
        }
        // A stinger plays on over the change of song, unless it was paused with the old one.
        if let Some(stinger) = self.stinger.as_mut().filter(|stinger| stinger.player.is_paused()) {
            stinger.player.fade_out(0.0);
        }
        self.current = self.least_audible_other();

        let player = &mut self.players[self.current];
        player.clear();
        player.sequencer.set_excerpt(start.excerpt);
        player.play(start.song, start.tick, start.levels);
        player.fade_in(start.fade_seconds);
        self.started_serial = start.serial;
    }

    fn least_audible_other(&self) -> usize {
        let others = (0..SONG_PLAYERS).filter(|&index| index != self.current);
        let audibility = |index: usize| self.players[index].audibility();
        others.min_by(|&a, &b| audibility(a).total_cmp(&audibility(b))).unwrap_or(0)
    }

    /// Goes on in the `larger` memory, which is left with what is no longer needed.
    pub fn grow(&mut self, larger: &mut [BusMemory; SONG_PLAYERS]) {
        for (player, memory) in self.players.iter_mut().zip(larger) {
            player.bus.grow(memory);
        }
    }

    pub fn current(&self) -> &SongPlayer {
        &self.players[self.current]
    }

    pub fn is_silent(&self) -> bool {
        let is_stinger_over = |stinger: &StingerPlayer| {
            let player = &stinger.player;
            stinger.waiting.is_none() && (player.is_frozen() || player.is_silent() && !player.sequencer.is_playing())
        };
        self.players.iter().all(SongPlayer::is_silent) && self.stinger.as_deref().is_none_or(is_stinger_over)
    }

    /// Fades every song and its tails out, as quickly as can be done without a click.
    #[cfg(feature = "authoring")]
    pub fn silence(&mut self) {
        self.apply(SongMessage::FadeOut { seconds: 0.0 });
        self.players[self.current].stop_records();
    }

    /// Runs the records of the next frame, and returns the frames that may pass until the next call.
    ///
    /// Only the current song is watched.
    pub fn run_due(&mut self, watcher: &mut dyn Watcher) -> u64 {
        let mut frames = u64::MAX;
        for (index, player) in self.players.iter_mut().enumerate() {
            let watcher: &mut dyn Watcher = if index == self.current { watcher } else { &mut Unwatched };
            frames = frames.min(player.run_due(watcher));
        }
        frames
    }

    /// Adds the next frames of all songs to `music`.
    pub fn render(&mut self, music: &mut MusicBuffers, frames: usize, watcher: &mut dyn Watcher) {
        // The current song goes first, so that the order of the sum does not depend on which player has it.
        self.players[self.current].render(music, frames, watcher);
        for (index, player) in self.players.iter_mut().enumerate() {
            if index != self.current && !player.is_frozen() {
                player.render(music, frames, &mut Unwatched);
            }
        }
        if let Some(stinger) = &mut self.stinger {
            stinger.player.render(music, frames, &mut Unwatched);
        }
    }
}
