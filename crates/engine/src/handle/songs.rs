//! A game's calls about songs.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Handle, VOLUME};
use crate::command::{Command, Excerpt, LayerLevels, SongCommand};
use crate::dsp::SLOW_RAMP_SECONDS;
use crate::{Boundary, Error};
use keyon_bank::Pass;
use keyon_bank::{Field, Shown};
use keyon_bank::{TICKS_PER_BEAT, Tick};

pub const FADE: Field = Field::new("fade", "s", 1.0, 0.0, 600.0);
pub const TEMPO_SCALE: Field = Field::new("tempo scale", "x", 1.0, 0.25, 4.0);

/// Where a song is, as of the last render call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SongPosition {
    /// From its start at its own tempo. It goes back when the song loops.
    pub seconds: f64,
    /// Counted down the order from 0.
    pub beat: f64,
}

impl Handle {
    /// Plays a song from its start, in place of any other.
    pub fn play_song(&mut self, name: &str) -> Result<(), Error> {
        self.crossfade_to(name, 0.0)
    }

    /// Fades a song in from its start, and any other out, at equal power.
    pub fn crossfade_to(&mut self, name: &str, seconds: f32) -> Result<(), Error> {
        FADE.check(seconds)?;
        self.play_from(self.bank.song_index(name)?, 0, seconds, None)
    }

    /// Cuts the song's notes; echo and reverb die away.
    pub fn stop_song(&mut self) -> Result<(), Error> {
        self.stop_with(Command::Song(SongCommand::Stop))
    }

    /// Fades the song out and then stops it.
    pub fn fade_out_song(&mut self, seconds: f32) -> Result<(), Error> {
        FADE.check(seconds)?;
        self.send(Command::Song(SongCommand::FadeOut { seconds }))
    }

    /// Holds the song where it is, with its notes and tails. Sounds go on.
    pub fn pause_song(&mut self) -> Result<(), Error> {
        self.playing_song()?;
        self.send(Command::Song(SongCommand::SetPaused(true)))
    }

    /// Goes on after a pause.
    pub fn resume_song(&mut self) -> Result<(), Error> {
        self.playing_song()?;
        self.send(Command::Song(SongCommand::SetPaused(false)))
    }

    /// Goes to where the song would be after this long, following its loop. Notes that would be held start again.
    pub fn seek_song(&mut self, seconds: f64) -> Result<(), Error> {
        let index = self.playing_song()?;
        let (loaded, levels) = (Arc::clone(&self.songs[index]), self.layer_levels(index));
        let song = &loaded.score.song;
        let tick = (0.0..=1e9).contains(&seconds).then(|| Pass::new(song).tick_after(song, seconds)).flatten();
        let tick = tick.ok_or_else(|| {
            Error::OutOfRange(format!("song `{}` has no second {}", song.name, Shown(seconds as f32)))
        })?;
        self.send(Command::Song(SongCommand::Seek { song: loaded, tick, levels }))
    }

    /// Plays all songs 0.25 to 4 times as fast, at the same pitch.
    pub fn set_tempo_scale(&mut self, scale: f32) -> Result<(), Error> {
        TEMPO_SCALE.check(scale)?;
        self.send(Command::Song(SongCommand::SetTempoScale(scale)))
    }

    /// Sends the playing song to a section, on the very frame of the boundary. A later call replaces one that waits.
    ///
    /// Straight after [`Self::play_song`], [`Boundary::Beat`] starts the song at the section.
    pub fn enter_section(&mut self, name: &str, at: Boundary) -> Result<(), Error> {
        let section =
            self.songs[self.playing_song()?].score.song.sections.iter().position(|section| section.name == name);
        let section = section.ok_or_else(|| Error::NoSuchSection(name.to_owned()))?;
        self.send(Command::Song(SongCommand::EnterSection { section, at }))
    }

    /// Fades a layer of channels to a volume from 0 to 4. Later songs start with it at that volume.
    pub fn set_layer(&mut self, name: &str, volume: f32, fade_seconds: f32) -> Result<(), Error> {
        VOLUME.check(volume).and(FADE.check(fade_seconds))?;
        if !self.songs.iter().any(|loaded| loaded.score.song.layers.iter().any(|layer| layer == name)) {
            return Err(Error::NoSuchLayer(name.to_owned()));
        }
        if self.commands.is_full() {
            return Err(Error::QueueFull);
        }
        self.layers.retain(|(other, _)| other != name);
        self.layers.push((name.to_owned(), volume));
        let Some(levels) = self.current_song.map(|index| self.layer_levels(index)) else { return Ok(()) };
        self.send(Command::Song(SongCommand::SetLayers { levels, seconds: fade_seconds.max(SLOW_RAMP_SECONDS) }))
    }

    /// True from [`Self::play_song`] until the song ends or is stopped, also while it is paused. Its tails may sound longer.
    pub fn is_song_playing(&self) -> bool {
        self.current_song.is_some() && self.shared.status.ended_serial.load(Ordering::Acquire) < self.play_serial
    }

    /// None while no song is playing.
    pub fn song_position(&self) -> Option<SongPosition> {
        let (score, tick) = (&self.songs[self.playing_song().ok()?].score, self.tick().unwrap_or(0).max(0));
        Some(SongPosition { seconds: score.place_at(tick).seconds, beat: tick as f64 / f64::from(TICKS_PER_BEAT) })
    }

    /// The last tick that was rendered, once the renderer has started the song.
    pub(crate) fn tick(&self) -> Option<Tick> {
        let status = &self.shared.status;
        let has_started = status.started_serial.load(Ordering::Acquire) == self.play_serial;
        (has_started && self.is_song_playing()).then(|| status.tick.load(Ordering::Relaxed))
    }

    fn playing_song(&self) -> Result<usize, Error> {
        self.current_song.filter(|_| self.is_song_playing()).ok_or(Error::NoSongPlaying)
    }

    pub(super) fn layer_levels(&self, song: usize) -> LayerLevels {
        let song = &self.songs[song].score.song;
        std::array::from_fn(|channel| {
            let name = song.channels.get(channel).and_then(|channel| song.layers.get(usize::from(channel.layer?)));
            self.layers.iter().find(|(other, _)| Some(other) == name).map_or(1.0, |&(_, volume)| volume)
        })
    }

    pub(crate) fn play_from(
        &mut self,
        index: usize,
        tick: Tick,
        fade_seconds: f32,
        excerpt: Option<Excerpt>,
    ) -> Result<(), Error> {
        let song = Arc::clone(self.songs.get(index).ok_or_else(|| Error::NoSuchSong(index.to_string()))?);
        let (serial, levels) = (self.play_serial + 1, self.layer_levels(index));
        self.shared.store().free_unused();
        self.send(Command::Song(SongCommand::Play { song, tick, serial, levels, fade_seconds, excerpt }))?;
        (self.current_song, self.play_serial) = (Some(index), serial);
        Ok(())
    }

    pub(crate) fn stop_with(&mut self, command: Command) -> Result<(), Error> {
        self.send(command)?;
        self.current_song = None;
        Ok(())
    }

    pub(crate) fn forget_layers(&mut self) {
        self.layers.clear();
    }
}
