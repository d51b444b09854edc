//! Keyon's sound as an audio stream, which Godot mixes through its own buses.

use std::slice;
use std::sync::Mutex;

use godot::classes::native::AudioFrame;
use godot::classes::{AudioServer, AudioStream, AudioStreamPlayback, IAudioStream, IAudioStreamPlayback};
use godot::meta::conv::RawPtr;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use keyon_engine::{Error, Handle, Renderer};

use crate::bank::KeyonBank;
use crate::hints::offer_names;

pub fn mix_rate_hz() -> u32 {
    AudioServer::singleton().get_mix_rate() as u32
}

/// One song of a bank, for any audio player. It loops as it was written, and takes no notice of `pitch_scale`.
///
/// To steer the music, use a `KeyonPlayer`.
#[derive(GodotClass)]
#[class(tool, init, base = AudioStream)]
pub struct KeyonStream {
    #[export]
    #[var(set = set_bank)]
    bank: Option<Gd<KeyonBank>>,
    #[export]
    song: GString,

    /// The renderer of a player, which the first playback takes.
    given: Mutex<Option<Renderer>>,
    base: Base<AudioStream>,
}

#[godot_api]
impl KeyonStream {
    #[func]
    fn set_bank(&mut self, bank: Option<Gd<KeyonBank>>) {
        self.bank = bank;
        self.base_mut().notify_property_list_changed();
    }
}

impl KeyonStream {
    /// A stream of all that a player's engine makes.
    pub fn of_renderer(renderer: Renderer) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { bank: None, song: GString::new(), given: Mutex::new(Some(renderer)), base })
    }

    fn open_song(&self) -> Result<KeyonPlayback, Error> {
        let song = self.song.to_string();
        let resource = self.bank.as_ref().ok_or_else(|| Error::NoSuchSong(song.clone()))?;
        let (mut handle, renderer) = keyon_engine::open(&resource.bind().bank, mix_rate_hz())?;
        handle.play_song(&song)?;
        Ok(KeyonPlayback { renderer, own_handle: Some(handle), is_playing: false })
    }
}

#[godot_api]
impl IAudioStream for KeyonStream {
    fn instantiate_playback(&self) -> Option<Gd<AudioStreamPlayback>> {
        let playback = match self.given.lock().ok()?.take() {
            Some(renderer) => KeyonPlayback { renderer, own_handle: None, is_playing: false },
            None => self.open_song().inspect_err(|error| godot_error!("KeyonStream: {error}")).ok()?,
        };
        Some(Gd::from_object(playback).upcast())
    }

    fn get_length(&self) -> f64 {
        let seconds = self.bank.as_ref().and_then(|resource| resource.bind().bank.song_seconds(&self.song.to_string()));
        seconds.unwrap_or(0.0)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer_names(property, self.bank.as_ref(), "");
    }
}

#[derive(GodotClass)]
#[class(tool, no_init, base = AudioStreamPlayback)]
struct KeyonPlayback {
    renderer: Renderer,
    /// The handle of a stream that plays one song by itself. A player keeps its own.
    own_handle: Option<Handle>,
    is_playing: bool,
}

#[godot_api]
impl IAudioStreamPlayback for KeyonPlayback {
    fn start(&mut self, from_seconds: f64) {
        self.is_playing = true;
        if from_seconds > 0.0 {
            self.seek(from_seconds);
        }
    }

    fn stop(&mut self) {
        self.is_playing = false;
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn get_playback_position(&self) -> f64 {
        self.own_handle.as_ref().and_then(Handle::song_position).map_or(0.0, |position| position.seconds)
    }

    fn seek(&mut self, seconds: f64) {
        if let Some(Err(error)) = self.own_handle.as_mut().map(|handle| handle.seek_song(seconds)) {
            godot_error!("KeyonStream: {error}");
        }
    }

    /// Runs on the audio thread. Fewer frames than were asked for tell Godot that the stream has ended.
    unsafe fn mix_rawptr(&mut self, buffer: RawPtr<*mut AudioFrame>, _rate_scale: f32, frames: i32) -> i32 {
        // SAFETY: Godot gives room for this many frames, each of two floats.
        let samples = unsafe { slice::from_raw_parts_mut(buffer.ptr().cast::<f32>(), 2 * frames as usize) };
        if self.own_handle.as_ref().is_some_and(Handle::is_silent) {
            self.is_playing = false;
            samples.fill(0.0);
            return 0;
        }
        self.renderer.render(samples);
        frames
    }
}
