//! The player's calls about songs.

use godot::prelude::*;
use keyon_engine::{Handle, SongPosition};

use super::{KeyonPlayer, boundary_of};

#[godot_api(secondary)]
impl KeyonPlayer {
    /// Plays a song from its start, in place of any other.
    #[func]
    fn play_song(&mut self, name: String) -> bool {
        self.request(|handle| handle.play_song(&name))
    }

    /// Fades a song in from its start, and any other out. It may be asked for in every frame.
    #[func]
    fn crossfade_to(&mut self, name: String, seconds: f32) -> bool {
        self.request(|handle| handle.crossfade_to(&name, seconds))
    }

    /// Cuts the song's notes. Echo and reverb die away.
    #[func]
    fn stop_song(&mut self) -> bool {
        self.request(Handle::stop_song)
    }

    /// Fades the song out, and then stops it.
    #[func]
    fn fade_out_song(&mut self, seconds: f32) -> bool {
        self.request(|handle| handle.fade_out_song(seconds))
    }

    /// Holds the song where it is. Sounds go on.
    #[func]
    fn pause_song(&mut self) -> bool {
        self.request(Handle::pause_song)
    }

    /// Goes on after a pause.
    #[func]
    fn resume_song(&mut self) -> bool {
        self.request(Handle::resume_song)
    }

    /// Goes to where the song would be after this long.
    #[func]
    fn seek_song(&mut self, seconds: f64) -> bool {
        self.request(|handle| handle.seek_song(seconds))
    }

    /// Goes to a section on the very frame of the next `BEAT`, `BAR` or `SECTION_END`.
    #[func]
    fn enter_section(&mut self, name: String, #[opt(default = KeyonPlayer::BAR)] at: i32) -> bool {
        self.request(|handle| handle.enter_section(&name, boundary_of(at)?))
    }

    /// Fades a layer of channels to a volume from 0 to 4.
    #[func]
    fn set_layer(&mut self, name: String, volume: f32, #[opt(default = 0.0)] fade_seconds: f32) -> bool {
        self.request(|handle| handle.set_layer(&name, volume, fade_seconds))
    }

    /// Plays a short song once over the music, from the next `BEAT`, `BAR` or `SECTION_END`.
    #[func]
    fn play_stinger(&mut self, name: String, #[opt(default = KeyonPlayer::BAR)] at: i32) -> bool {
        self.request(|handle| handle.play_stinger(&name, boundary_of(at)?))
    }

    /// Plays 0.25 to 4 times as fast, at the same pitch.
    #[func]
    fn set_tempo_scale(&mut self, scale: f32) -> bool {
        self.request(|handle| handle.set_tempo_scale(scale))
    }

    /// Scales all songs, by 0 to 4.
    #[func]
    fn set_music_volume(&mut self, volume: f32) -> bool {
        self.request(|handle| handle.set_music_volume(volume))
    }

    /// Turns the music down by 0 to 60 dB, as for speech. With 0 it comes back.
    #[func]
    fn duck_music(&mut self, decibels: f32, #[opt(default = 0.0)] fade_seconds: f32) -> bool {
        self.request(|handle| handle.duck_music(decibels, fade_seconds))
    }

    /// Muffles the music above a cutoff from 20 to 20,000 Hz. At 20,000 the filter is off.
    #[func]
    fn set_music_low_pass(&mut self, hz: f32, #[opt(default = 0.0)] fade_seconds: f32) -> bool {
        self.request(|handle| handle.set_music_low_pass(hz, fade_seconds))
    }

    /// Text for a saved game: the song, its place and pause, the layers, the tempo scale and the low-pass.
    #[func]
    fn save_music(&mut self) -> String {
        self.call(|handle| Ok(handle.save_music().to_string())).unwrap_or_default()
    }

    /// Crossfades to a state from `save_music`.
    #[func]
    fn restore_music(&mut self, state: String, #[opt(default = 0.0)] fade_seconds: f32) -> bool {
        self.request(|handle| handle.restore_music(&state.parse()?, fade_seconds))
    }

    /// The song that is playing or paused, or an empty string.
    #[func]
    fn get_playing_song(&self) -> GString {
        self.handle.as_ref().and_then(Handle::song_name).unwrap_or_default().into()
    }

    /// The section that the song is in, or an empty string.
    #[func]
    fn get_playing_section(&self) -> GString {
        self.handle.as_ref().and_then(Handle::section_name).unwrap_or_default().into()
    }

    /// The time from the song's start. It goes back when the song loops.
    #[func]
    fn get_song_seconds(&self) -> f64 {
        self.position().map_or(0.0, |position| position.seconds)
    }

    /// The beat, counted down the order from 0.
    #[func]
    fn get_beat(&self) -> f64 {
        self.position().map_or(0.0, |position| position.beat)
    }

    /// The bar, counted from 0.
    #[func]
    fn get_bar(&self) -> u32 {
        self.position().map_or(0, |position| position.bar)
    }

    /// The beats since the start of the bar.
    #[func]
    fn get_beat_in_bar(&self) -> f64 {
        self.position().map_or(0.0, |position| position.beat_in_bar)
    }

    /// The tempo that is heard, or 0 with no song.
    #[func]
    fn get_bpm(&self) -> f64 {
        self.position().map_or(0.0, |position| position.bpm)
    }
}

impl KeyonPlayer {
    fn position(&self) -> Option<SongPosition> {
        self.handle.as_ref()?.song_position()
    }
}
