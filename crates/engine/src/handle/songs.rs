//! A game's calls about songs.

use std::ops::RangeInclusive;
use std::sync::Arc;

use keyon_bank::limits::CHANNELS;
use keyon_bank::{Pass, Shown, Song, Tick};

use super::Handle;
use crate::bank::Bank;
use crate::boundary::Boundary;
use crate::dsp::SLOW_RAMP_SECONDS;
use crate::dsp::fade::Fade;
use crate::error::Error;
use crate::names::{find_name, is_same_name};
use crate::players::songs::{SongControl, SongMessage, SongStart};
use crate::players::stinger::{StingerPlayer, StingerStart};
use crate::ranges::{FADE, LOW_PASS, TEMPO_SCALE, VOLUME};
use crate::renderer::requests::{Control, Message};
use crate::renderer::store::Store;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::remap::{Excerpt, Remap};
use crate::synth::rack::LayerLevels;

const SEEK_SECONDS: RangeInclusive<f64> = 0.0..=1e9;

/// A game that asks for a crossfade in every frame asks again within this time.
const LONGEST_GAME_FRAME_SECONDS: f32 = 0.25;

/// What the handle knows of the renderer's songs.
pub(super) struct SongLedger {
    /// The songs of all banks, in their order.
    pub loaded: Vec<Arc<LoadedSong>>,
    /// The index of the song that was last started, unless it has been stopped.
    pub current: Option<usize>,
    /// The number of starts and seeks, and the tick of the last.
    pub serial: u64,
    pub start_tick: Tick,
    pub is_paused: bool,
    pub is_fading_out: bool,
    /// Whether the game has sent the current song to a section.
    pub has_left_first_pass: bool,
    /// The section that was last asked for, and the number of that message.
    pub asked_section: Option<(String, Boundary)>,
    pub section_message: u64,
    /// The number of the last message that asked for a stinger, or 0 if the renderer has no player for them.
    pub stinger_message: u64,
    /// Before this frame, a crossfade to the current song repeats the request that started it.
    crossfade_repeats_until: u64,
    /// The layers that the game has set, the newest last. The others are at 1.
    pub layer_volumes: Vec<LayerVolume>,
    pub tempo_scale: f32,
    pub low_pass_hz: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct LayerVolume {
    pub name: String,
    pub volume: f32,
}

impl Default for SongLedger {
    fn default() -> Self {
        Self {
            loaded: Vec::new(),
            current: None,
            serial: 0,
            start_tick: Tick::ZERO,
            is_paused: false,
            is_fading_out: false,
            has_left_first_pass: false,
            asked_section: None,
            section_message: 0,
            stinger_message: 0,
            crossfade_repeats_until: 0,
            layer_volumes: Vec::new(),
            tempo_scale: TEMPO_SCALE.default,
            low_pass_hz: LOW_PASS.default,
        }
    }
}

impl SongLedger {
    pub fn load(&mut self, banks: &[&Bank], store: &mut Store) {
        self.loaded.clear();
        for bank in banks {
            self.loaded.extend(store.load_songs(bank));
        }
    }

    /// Forgets what only held for a renderer that is gone.
    pub fn forget_renderer(&mut self) {
        self.current = None;
        self.section_message = 0;
        self.stinger_message = 0;
    }

    pub fn current(&self) -> Option<&Arc<LoadedSong>> {
        self.current.map(|index| &self.loaded[index])
    }

    pub fn index_of(&self, name: &str) -> Result<usize, Error> {
        let index = self.loaded.iter().rposition(|loaded| is_same_name(&loaded.score.song.name, name));
        index.ok_or_else(|| Error::NoSuchSong(name.to_owned()))
    }

    fn has_layer(&self, name: &str) -> bool {
        self.loaded.iter().flat_map(|loaded| &loaded.score.song.layers).any(|layer| is_same_name(layer, name))
    }

    fn remember_layer(&mut self, name: &str, volume: f32) {
        self.layer_volumes.retain(|layer| layer.name != name);
        self.layer_volumes.push(LayerVolume { name: name.to_owned(), volume });
    }

    fn layer_levels(&self, song: &Song) -> LayerLevels {
        let mut levels = [1.0; CHANNELS];
        for layer in &self.layer_volumes {
            for (level, is_in_layer) in levels.iter_mut().zip(layer_channels(song, &layer.name)) {
                if is_in_layer {
                    *level = layer.volume;
                }
            }
        }
        levels
    }
}

fn layer_channels(song: &Song, name: &str) -> [bool; CHANNELS] {
    let mut is_in_layer = [false; CHANNELS];
    let Some(layer) = find_name(&song.layers, String::as_str, name) else { return is_in_layer };
    for (is_in_layer, channel) in is_in_layer.iter_mut().zip(&song.channels) {
        *is_in_layer = channel.layer.map(usize::from) == Some(layer);
    }
    is_in_layer
}

impl Handle {
    /// Plays a song from its start, in place of any other.
    pub fn play_song(&mut self, name: &str) -> Result<(), Error> {
        self.start_song(self.songs.index_of(name)?, Tick::ZERO, 0.0, None)
    }

    /// Fades a song in from its start, and any other out, at equal power.
    ///
    /// A game may ask in every frame: if it asks again during the fade, that and all later requests change nothing for as
    /// long as the song plays.
    pub fn crossfade_to(&mut self, name: &str, seconds: f32) -> Result<(), Error> {
        FADE.check(seconds)?;
        let index = self.songs.index_of(name)?;
        let frame = self.frames_rendered();
        let songs = &self.songs;
        let is_under_way = songs.current == Some(index) && self.is_song_playing() && !songs.is_fading_out;
        let is_repeated = is_under_way && frame < songs.crossfade_repeats_until;

        if !is_repeated {
            self.start_song(index, Tick::ZERO, seconds, None)?;
            self.expect_repeated_crossfade(seconds);
            return Ok(());
        }
        if self.songs.is_paused {
            self.resume_song()?;
        }
        // The game is one that keeps asking, so not even a long stall of it starts the song again.
        self.songs.crossfade_repeats_until = u64::MAX;
        Ok(())
    }

    pub(super) fn expect_repeated_crossfade(&mut self, fade_seconds: f32) {
        let frames = self.link.rate.frames(fade_seconds.max(LONGEST_GAME_FRAME_SECONDS));
        self.songs.crossfade_repeats_until = self.frames_rendered() + u64::from(frames);
    }

    /// Plays a short song once over the music, from the very frame of the next boundary, or at once with no song.
    ///
    /// It ends where it would jump. It has the music's volume, and is paused, faded out and stopped with its song. A later
    /// stinger takes its place. For a sound, see [`PlayOptions::on_next`](crate::PlayOptions::on_next).
    pub fn play_stinger(&mut self, name: &str, at: Boundary) -> Result<(), Error> {
        let song = Arc::clone(&self.songs.loaded[self.songs.index_of(name)?]);
        if self.songs.stinger_message == 0 {
            self.check_room(2)?;
            let player = StingerPlayer::new(self.link.rate, Arc::clone(&song));
            self.send(Message::Song(SongMessage::OpenStingers(Box::new(player))))?;
        }
        let end_tick = song.score.first_break_tick();
        self.send(Message::Song(SongMessage::Stinger(StingerStart { song, end_tick, at })))?;
        self.songs.stinger_message = self.messages_sent();
        Ok(())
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
        self.send(Message::Song(SongMessage::FadeOut { seconds }))?;
        self.songs.is_fading_out = true;
        Ok(())
    }

    /// Holds the song where it is, with its notes, tails and fades. Sounds go on.
    pub fn pause_song(&mut self) -> Result<(), Error> {
        self.set_paused(true)
    }

    /// Goes on after a pause.
    pub fn resume_song(&mut self) -> Result<(), Error> {
        self.set_paused(false)
    }

    fn set_paused(&mut self, is_paused: bool) -> Result<(), Error> {
        self.playing_song()?;
        self.send(Message::Song(SongMessage::SetPaused(is_paused)))?;
        self.songs.is_paused = is_paused;
        Ok(())
    }

    /// Goes to where the song would be after this long, following its loop. Notes that would be held start again.
    ///
    /// Once the game has entered a section, the seconds after the first pass are those of [`Self::song_position`]: they
    /// lead into the sections that only the game enters. For a saved game, see [`Self::save_music`].
    pub fn seek_song(&mut self, seconds: f64) -> Result<(), Error> {
        let loaded = Arc::clone(self.playing_song()?);
        let score = &loaded.score;
        let song = &score.song;

        let mut tick = None;
        if SEEK_SECONDS.contains(&seconds) {
            if self.songs.has_left_first_pass && seconds >= score.seconds {
                tick = score.tick_at(seconds);
            }
            tick = tick.or_else(|| Pass::new(song).tick_after(song, seconds));
        }
        let Some(tick) = tick else {
            return Err(Error::OutOfRange(format!("song `{}` has no second {}", song.name, Shown(seconds as f32))));
        };

        let levels = self.songs.layer_levels(song);
        let serial = self.songs.serial + 1;
        self.send(Message::Song(SongMessage::Seek { song: loaded, tick, serial, levels }))?;
        self.songs.serial = serial;
        self.songs.start_tick = tick;
        self.songs.asked_section = None;
        Ok(())
    }

    /// Plays all songs 0.25 to 4 times as fast, at the same pitch.
    pub fn set_tempo_scale(&mut self, scale: f32) -> Result<(), Error> {
        TEMPO_SCALE.check(scale)?;
        self.songs.tempo_scale = scale;
        self.set(Control::Song(SongControl::TempoScale(scale)));
        Ok(())
    }

    /// Sends the playing song to a section, on the very frame of the boundary. A later call replaces one that waits.
    ///
    /// Asking for the section that is playing stays in it, or with [`Boundary::SectionEnd`] plays it once more.
    /// Straight after [`Self::play_song`], [`Boundary::Beat`] starts the song at the section.
    pub fn enter_section(&mut self, name: &str, at: Boundary) -> Result<(), Error> {
        let sections = &self.playing_song()?.score.song.sections;
        let section = find_name(sections, |section| &section.name, name);
        let section = section.ok_or_else(|| Error::NoSuchSection(name.to_owned()))?;
        self.send(Message::Song(SongMessage::EnterSection { section, at }))?;

        self.songs.has_left_first_pass = true;
        self.songs.asked_section = Some((name.to_owned(), at));
        self.songs.section_message = self.messages_sent();
        Ok(())
    }

    /// Fades a layer of channels to a volume from 0 to 4. Later songs start with it at that volume.
    pub fn set_layer(&mut self, name: &str, volume: f32, fade_seconds: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        FADE.check(fade_seconds)?;
        if !self.songs.has_layer(name) {
            return Err(Error::NoSuchLayer(name.to_owned()));
        }
        self.songs.remember_layer(name, volume);

        if let Some(loaded) = self.songs.current() {
            let control = SongControl::Layer {
                channels: layer_channels(&loaded.score.song, name),
                fade: Fade { target: volume, seconds: fade_seconds },
                messages_before: self.messages_sent(),
            };
            self.set(Control::Song(control));
        }
        Ok(())
    }

    pub(super) fn playing_song(&self) -> Result<&Arc<LoadedSong>, Error> {
        match self.songs.current {
            Some(index) if self.is_song_playing() => Ok(&self.songs.loaded[index]),
            _ => Err(Error::NoSongPlaying),
        }
    }

    /// Starts the song that has this index, which must exist.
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
        self.link.shared.store().free_unused();

        self.send(Message::Song(SongMessage::Play(SongStart { song, tick, serial, levels, fade_seconds, excerpt })))?;
        let songs = &mut self.songs;
        songs.current = Some(index);
        songs.serial = serial;
        songs.start_tick = tick;
        songs.is_paused = false;
        songs.is_fading_out = false;
        songs.has_left_first_pass = false;
        songs.asked_section = None;
        songs.crossfade_repeats_until = 0;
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
        self.link.shared.store().keep_remap(&remap);
        self.send(Message::Song(SongMessage::Swap { song, remap }))?;
        self.send(Message::Song(SongMessage::SetLayers { levels, seconds: SLOW_RAMP_SECONDS }))
    }
}
