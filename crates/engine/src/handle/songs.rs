//! A game's calls about songs.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use keyon_bank::limits::CHANNELS;
use keyon_bank::{ChannelSetup, Pass, Shown, Song, Tick};

use super::Handle;
use crate::bank::Bank;
use crate::dsp::SLOW_RAMP_SECONDS;
use crate::error::Error;
use crate::players::songs::{SongControl, SongMessage, SongStart};
use crate::ranges::{FADE, TEMPO_SCALE, VOLUME};
use crate::renderer::requests::{Control, Message};
use crate::renderer::store::Store;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::remap::{Excerpt, Remap};
use crate::sequencer::sections::Boundary;
use crate::synth::rack::LayerLevels;

const SEEK_SECONDS: RangeInclusive<f64> = 0.0..=1e9;

/// Where a song is, as of the last render call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SongPosition {
    /// The time from the song's start at its own tempo. It goes back when the song loops.
    pub seconds: f64,
    /// The beat, counted down the order from 0.
    pub beat: f64,
}

/// What the handle knows of the renderer's songs.
#[derive(Default)]
pub(super) struct SongLedger {
    /// The bank's songs, in its order.
    loaded: Vec<Arc<LoadedSong>>,
    /// The index of the song that was last started, unless it has been stopped.
    pub current: Option<usize>,
    /// The number of songs that have been started.
    serial: u64,
    /// The layers that the game has set. The others are at 1.
    pub layer_volumes: Vec<LayerVolume>,
}

pub(super) struct LayerVolume {
    name: String,
    volume: f32,
}

impl SongLedger {
    pub fn load(&mut self, bank: &Bank, store: &mut Store) {
        self.loaded = store.load_songs(bank);
    }

    pub fn current_song(&self) -> Option<&Song> {
        self.current.map(|index| &self.loaded[index].score.song)
    }

    fn has_layer(&self, name: &str) -> bool {
        self.loaded.iter().any(|loaded| loaded.score.song.layers.iter().any(|layer| layer == name))
    }

    fn remember_layer(&mut self, name: &str, volume: f32) {
        match self.layer_volumes.iter_mut().find(|layer| layer.name == name) {
            Some(layer) => layer.volume = volume,
            None => self.layer_volumes.push(LayerVolume { name: name.to_owned(), volume }),
        }
    }

    fn layer_levels(&self, song: &Song) -> LayerLevels {
        let mut levels = [1.0; CHANNELS];
        for (level, channel) in levels.iter_mut().zip(&song.channels) {
            let Some(name) = layer_name(song, channel) else { continue };
            if let Some(layer) = self.layer_volumes.iter().find(|layer| layer.name == name) {
                *level = layer.volume;
            }
        }
        levels
    }
}

/// Which of a song's channels are in the layer of this name.
fn layer_channels(song: &Song, name: &str) -> [bool; CHANNELS] {
    let mut is_in_layer = [false; CHANNELS];
    for (is_in_layer, channel) in is_in_layer.iter_mut().zip(&song.channels) {
        *is_in_layer = layer_name(song, channel) == Some(name);
    }
    is_in_layer
}

fn layer_name<'a>(song: &'a Song, channel: &ChannelSetup) -> Option<&'a str> {
    channel.layer.map(|index| song.layers[usize::from(index)].as_str())
}

impl Handle {
    /// Plays a song from its start, in place of any other.
    pub fn play_song(&mut self, name: &str) -> Result<(), Error> {
        self.crossfade_to(name, 0.0)
    }

    /// Fades a song in from its start, and any other out, at equal power.
    pub fn crossfade_to(&mut self, name: &str, seconds: f32) -> Result<(), Error> {
        FADE.check(seconds)?;
        let index = self.bank.song_index(name).ok_or_else(|| Error::NoSuchSong(name.to_owned()))?;
        self.start_song(index, Tick::ZERO, seconds, None)
    }

    /// Cuts the song's notes; echo and reverb die away.
    pub fn stop_song(&mut self) -> Result<(), Error> {
        self.send(Message::Song(SongMessage::Stop))?;
        self.songs.current = None;
        Ok(())
    }

    /// Fades the song out and then stops it. A fade that is under way is never made longer.
    pub fn fade_out_song(&mut self, seconds: f32) -> Result<(), Error> {
        FADE.check(seconds)?;
        self.send(Message::Song(SongMessage::FadeOut { seconds }))
    }

    /// Holds the song where it is, with its notes, tails and fades. Sounds go on.
    pub fn pause_song(&mut self) -> Result<(), Error> {
        self.playing_song()?;
        self.send(Message::Song(SongMessage::SetPaused(true)))
    }

    /// Goes on after a pause.
    pub fn resume_song(&mut self) -> Result<(), Error> {
        self.playing_song()?;
        self.send(Message::Song(SongMessage::SetPaused(false)))
    }

    /// Goes to where the song would be after this long, following its loop. Notes that would be held start again.
    pub fn seek_song(&mut self, seconds: f64) -> Result<(), Error> {
        let loaded = Arc::clone(self.playing_song()?);
        let song = &loaded.score.song;
        let tick = if SEEK_SECONDS.contains(&seconds) { Pass::new(song).tick_after(song, seconds) } else { None };
        let Some(tick) = tick else {
            return Err(Error::OutOfRange(format!("song `{}` has no second {}", song.name, Shown(seconds as f32))));
        };
        let levels = self.songs.layer_levels(song);
        self.send(Message::Song(SongMessage::Seek { song: loaded, tick, levels }))
    }

    /// Plays all songs 0.25 to 4 times as fast, at the same pitch.
    pub fn set_tempo_scale(&mut self, scale: f32) -> Result<(), Error> {
        TEMPO_SCALE.check(scale)?;
        self.set(Control::Song(SongControl::TempoScale(scale)));
        Ok(())
    }

    /// Sends the playing song to a section, on the very frame of the boundary. A later call replaces one that waits.
    ///
    /// Asking for the section that is playing stays in it, or with [`Boundary::SectionEnd`] plays it once more.
    /// Straight after [`Self::play_song`], [`Boundary::Beat`] starts the song at the section.
    pub fn enter_section(&mut self, name: &str, at: Boundary) -> Result<(), Error> {
        let sections = &self.playing_song()?.score.song.sections;
        let Some(section) = sections.iter().position(|section| section.name == name) else {
            return Err(Error::NoSuchSection(name.to_owned()));
        };
        self.send(Message::Song(SongMessage::EnterSection { section, at }))
    }

    /// Fades a layer of channels to a volume from 0 to 4. Later songs start with it at that volume.
    pub fn set_layer(&mut self, name: &str, volume: f32, fade_seconds: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        FADE.check(fade_seconds)?;
        if !self.songs.has_layer(name) {
            return Err(Error::NoSuchLayer(name.to_owned()));
        }
        self.songs.remember_layer(name, volume);

        if let Some(song) = self.songs.current_song() {
            let control = SongControl::Layer {
                channels: layer_channels(song, name),
                level: volume,
                fade_seconds,
                messages_before: self.outbox.get_mut().messages_sent(),
            };
            self.set(Control::Song(control));
        }
        Ok(())
    }

    /// Whether a song has been started and has not ended or been stopped. A paused one counts, and mere tails do not.
    pub fn is_song_playing(&self) -> bool {
        self.songs.current.is_some() && self.shared.status.ended_song_serial.load(Ordering::Acquire) < self.songs.serial
    }

    /// Where the song is, or none while no song is playing.
    pub fn song_position(&self) -> Option<SongPosition> {
        let score = &self.playing_song().ok()?.score;
        let tick = self.played_tick().unwrap_or(Tick::ZERO).max(Tick::ZERO);
        Some(SongPosition { seconds: score.seconds_at(tick), beat: tick.beats() })
    }

    /// The last tick that was rendered, once the renderer has started the song.
    pub(super) fn played_tick(&self) -> Option<Tick> {
        let status = &self.shared.status;
        let has_started = status.started_song_serial.load(Ordering::Acquire) == self.songs.serial;
        if has_started && self.is_song_playing() { Some(Tick(status.tick.load(Ordering::Relaxed))) } else { None }
    }

    fn playing_song(&self) -> Result<&Arc<LoadedSong>, Error> {
        match self.songs.current {
            Some(index) if self.is_song_playing() => Ok(&self.songs.loaded[index]),
            _ => Err(Error::NoSongPlaying),
        }
    }

    /// Starts the bank's song that has this index, which must exist.
    pub(super) fn start_song(
        &mut self,
        index: usize,
        tick: Tick,
        fade_seconds: f32,
        excerpt: Option<Excerpt>,
    ) -> Result<(), Error> {
        let song = Arc::clone(&self.songs.loaded[index]);
        let levels = self.songs.layer_levels(&song.score.song);
        let serial = self.songs.serial + 1;
        self.shared.store().free_unused();

        self.send(Message::Song(SongMessage::Play(SongStart { song, tick, serial, levels, fade_seconds, excerpt })))?;
        self.songs.current = Some(index);
        self.songs.serial = serial;
        Ok(())
    }

    /// Lets the current song go on as the one that has this index in a new bank, or stops it if there is none.
    pub(super) fn swap_song(&mut self, index: Option<usize>, remap: Remap) -> Result<(), Error> {
        if self.songs.current.is_none() {
            return Ok(());
        }
        let Some(song) = index.and_then(|index| self.songs.loaded.get(index)).cloned() else {
            return self.stop_song();
        };
        self.songs.current = index;

        let levels = self.songs.layer_levels(&song.score.song);
        let remap = Arc::new(remap);
        self.shared.store().keep_remap(&remap);
        self.send(Message::Song(SongMessage::Swap { song, remap }))?;
        self.send(Message::Song(SongMessage::SetLayers { levels, seconds: SLOW_RAMP_SECONDS }))
    }
}
