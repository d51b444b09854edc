//! The music's whole state, for a saved game.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::Ordering;

use keyon_bank::Tick;

use super::Handle;
use super::songs::LayerVolume;
use crate::boundary::Boundary;
use crate::error::Error;
use crate::ranges::{FADE, LOW_PASS, TEMPO_SCALE, VOLUME};

const HEADING: &str = "keyon-music 1";
const BOUNDARIES: [(Boundary, &str); 3] =
    [(Boundary::Beat, "at-beat"), (Boundary::Bar, "at-bar"), (Boundary::SectionEnd, "at-section-end")];

/// The song, its place, its pause and the section that it waits to enter; the layers, the tempo scale and the low-pass.
///
/// A fade counts as finished. The volumes of the music and the sounds are the player's settings, and no part of it.
/// To store it, use the one line of text that [`ToString`] gives and [`str::parse`] reads. Later versions read it too.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MusicState {
    song: Option<String>,
    tick: Tick,
    is_paused: bool,
    awaited: Option<(String, Boundary)>,
    layers: Vec<LayerVolume>,
    tempo_scale: f32,
    low_pass_hz: f32,
}

impl Handle {
    /// The state of the music, as of the last render call and the requests since.
    pub fn save_music(&self) -> MusicState {
        let songs = &self.songs;
        // This is read before the tick, so that a change of section in between is not lost.
        let still_awaits =
            !self.has_taken(songs.section_message) || self.link.shared.status.awaits_section.load(Ordering::Acquire);
        let song = self.song_name().filter(|_| !songs.is_fading_out);

        MusicState {
            song: song.map(str::to_owned),
            tick: if song.is_some() { self.next_tick() } else { Tick::ZERO },
            is_paused: song.is_some() && songs.is_paused,
            awaited: songs.asked_section.clone().filter(|_| song.is_some() && still_awaits),
            layers: songs.layer_volumes.clone(),
            tempo_scale: songs.tempo_scale,
            low_pass_hz: songs.low_pass_hz,
        }
    }

    /// Crossfades to a saved state, also on another handle or at another rate. Notes that were held start again.
    ///
    /// If the song has been edited since, it goes on from the same beat, or from its start if it is now shorter.
    pub fn restore_music(&mut self, state: &MusicState, fade_seconds: f32) -> Result<(), Error> {
        /// It may start the song, ask for a section and pause.
        const MESSAGES: usize = 3;

        FADE.check(fade_seconds)?;
        TEMPO_SCALE.check(state.tempo_scale)?;
        LOW_PASS.check(state.low_pass_hz)?;
        for layer in &state.layers {
            VOLUME.check(layer.volume)?;
        }
        let index = state.song.as_ref().map(|name| self.songs.index_of(name)).transpose()?;
        self.check_room(MESSAGES)?;

        self.songs.layer_volumes.clone_from(&state.layers);
        self.set_tempo_scale(state.tempo_scale)?;
        self.set_music_low_pass(state.low_pass_hz, fade_seconds)?;
        let Some(index) = index else { return self.fade_out_song(fade_seconds) };

        let fits = (Tick::ZERO..self.songs.loaded[index].score.end_tick()).contains(&state.tick);
        self.start_song(index, if fits { state.tick } else { Tick::ZERO }, fade_seconds, None)?;
        let score = &self.songs.loaded[index].score;
        self.songs.has_left_first_pass = score.moment_at(self.songs.start_tick).seconds >= score.seconds;
        self.expect_repeated_crossfade(fade_seconds);
        if let Some((section, at)) = &state.awaited {
            // The section may be gone, which is no reason to go without the music.
            _ = self.enter_section(section, *at);
        }
        if state.is_paused { self.pause_song() } else { Ok(()) }
    }
}

/// Parts between semicolons, each a key and its values. A factor is written as its bits, so it comes back exactly.
impl fmt::Display for MusicState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{HEADING};tempo {};low-pass {}", self.tempo_scale.to_bits(), self.low_pass_hz.to_bits())?;
        for layer in &self.layers {
            write!(f, ";layer {} {}", layer.volume.to_bits(), layer.name)?;
        }
        if let Some(song) = &self.song {
            write!(f, ";song {} {song}", self.tick)?;
        }
        for (boundary, key) in BOUNDARIES {
            if let Some((section, _)) = self.awaited.as_ref().filter(|(_, at)| *at == boundary) {
                write!(f, ";{key} {section}")?;
            }
        }
        if self.is_paused { f.write_str(";paused") } else { Ok(()) }
    }
}

impl FromStr for MusicState {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parts = text.trim_start_matches('\u{feff}').trim_ascii().split(';');
        if parts.next() != Some(HEADING) {
            return Err(Error::BadMusicState);
        }
        let mut state = Self {
            song: None,
            tick: Tick::ZERO,
            is_paused: false,
            awaited: None,
            layers: Vec::new(),
            tempo_scale: TEMPO_SCALE.default,
            low_pass_hz: LOW_PASS.default,
        };
        for part in parts {
            state.read_part(part).ok_or(Error::BadMusicState)?;
        }
        Ok(state)
    }
}

impl MusicState {
    fn read_part(&mut self, part: &str) -> Option<()> {
        let factor = |bits: &str| bits.parse().ok().map(f32::from_bits);
        let (key, values) = part.split_once(' ').unwrap_or((part, ""));
        match key {
            "tempo" => self.tempo_scale = factor(values)?,
            "low-pass" => self.low_pass_hz = factor(values)?,
            "paused" => self.is_paused = true,
            "layer" => {
                let (volume, name) = values.split_once(' ')?;
                self.layers.push(LayerVolume { name: name.to_owned(), volume: factor(volume)? });
            }
            "song" => {
                let (tick, name) = values.split_once(' ')?;
                self.tick = Tick(tick.parse().ok()?);
                self.song = Some(name.to_owned());
            }
            _ => {
                let (boundary, _) = BOUNDARIES.into_iter().find(|(_, known)| *known == key)?;
                self.awaited = Some((values.to_owned(), boundary));
            }
        }
        Some(())
    }
}
