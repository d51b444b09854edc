//! The engine's calls for C and WebAssembly. `include/keyon.h` documents them, with what the caller must keep to.

#![expect(clippy::missing_safety_doc, reason = "the header has it")]

#[macro_use]
mod boundary;
#[cfg(feature = "spatial")]
mod spatial;
#[cfg(target_arch = "wasm32")]
mod web;

use std::ffi::{CString, c_char};
use std::ptr;

use boundary::{
    Code, Fault, Game, Keyon, LAST_ERROR, bank, c_text, choice, guarded, name, null, render, status, with_game,
};
use keyon_engine::{Boundary, Error, EventKind, PlayId, PlayOptions, Renderer, SoundMode};

/// Each in the order of its enum in the header.
const BOUNDARIES: [Boundary; 3] = [Boundary::Beat, Boundary::Bar, Boundary::SectionEnd];
const MODES: [SoundMode; 2] = [SoundMode::Mix, SoundMode::Priority];
const EVENT_KINDS: [EventKind; 3] = [EventKind::Cue, EventKind::Section, EventKind::End];
const RESTART: u32 = 1;

#[repr(C)]
pub struct KeyonEvent {
    beat: f64,
    frame: u64,
    kind: i32,
    name: *const c_char,
}

fn id(play: i64) -> PlayId {
    PlayId::from_bits(play as u64)
}

fn options(volume: f32, pan: f32, pitch: f32, flags: u32) -> Result<PlayOptions, Fault> {
    if flags & !RESTART != 0 {
        return Err(Fault(Code::Range, format!("{flags} has unknown flags")));
    }
    Ok(PlayOptions::default().volume(volume).pan(pan).pitch(pitch).restart(flags == RESTART))
}

requests! {
    keyon_set_music_volume(volume: f32) => set_music_volume(volume);
    keyon_set_sound_volume(volume: f32) => set_sound_volume(volume);
    keyon_play_song(song: *const c_char) => play_song(name(song)?);
    keyon_crossfade_to(song: *const c_char, seconds: f32) => crossfade_to(name(song)?, seconds);
    keyon_stop_song() => stop_song();
    keyon_fade_out_song(seconds: f32) => fade_out_song(seconds);
    keyon_pause_song() => pause_song();
    keyon_resume_song() => resume_song();
    keyon_seek_song(seconds: f64) => seek_song(seconds);
    keyon_set_tempo_scale(scale: f32) => set_tempo_scale(scale);
    keyon_enter_section(section: *const c_char, at: i32) =>
        enter_section(name(section)?, choice("boundary", &BOUNDARIES, at)?);
    keyon_set_layer(layer: *const c_char, volume: f32, seconds: f32) => set_layer(name(layer)?, volume, seconds);
    keyon_adjust_sound(play: i64, volume: f32, pan: f32, pitch: f32) =>
        adjust_sound(id(play), options(volume, pan, pitch, 0)?);
    keyon_release_sound(play: i64) => release_sound(id(play));
    keyon_stop_sound(play: i64) => stop_sound(id(play));
    keyon_stop_all_sounds() => stop_all_sounds();
    keyon_set_sound_mode(mode: i32) => set_sound_mode(choice("mode", &MODES, mode)?);
    keyon_set_voice_limit(sounds: u32) => set_voice_limit(sounds);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_open(bytes: *const u8, length: usize, sample_rate: u32) -> *mut Keyon {
    let opened = guarded(|| {
        let bank = unsafe { bank(bytes, length) }?;
        let (handle, renderer) = keyon_engine::open(&bank, sample_rate)?;
        let game = Game { handle, bank, event_name: CString::default(), listed_name: CString::default() };
        Ok(Box::new(Keyon { game: game.into(), renderer: renderer.into() }))
    });
    opened.map_or(ptr::null_mut(), Box::into_raw)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_close(keyon: *mut Keyon) {
    if !keyon.is_null() {
        drop(unsafe { Box::from_raw(keyon) });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn keyon_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render(keyon: *mut Keyon, samples: *mut f32, frames: usize) {
    unsafe { render(keyon, samples, frames, Renderer::render) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render_i16(keyon: *mut Keyon, samples: *mut i16, frames: usize) {
    unsafe { render(keyon, samples, frames, Renderer::render_i16) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_replace_bank(keyon: *mut Keyon, bytes: *const u8, length: usize) -> i32 {
    let replace = |game: &mut Game| {
        let bank = unsafe { bank(bytes, length) }?;
        game.handle.replace_bank(&bank)?;
        game.bank = bank;
        Ok(false)
    };
    status(unsafe { with_game(keyon, replace) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_silent(keyon: *mut Keyon) -> i32 {
    status(unsafe { with_game(keyon, |game| Ok(game.handle.is_silent())) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_song_playing(keyon: *mut Keyon) -> i32 {
    status(unsafe { with_game(keyon, |game| Ok(game.handle.is_song_playing())) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_sound_playing(keyon: *mut Keyon, play: i64) -> i32 {
    status(unsafe { with_game(keyon, |game| Ok(game.handle.is_sound_playing(id(play)))) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_next_event(keyon: *mut Keyon, out: *mut KeyonEvent) -> i32 {
    let take = |game: &mut Game| {
        let out = ptr::NonNull::new(out).ok_or_else(|| null("the event"))?;
        let Some(event) = game.handle.next_event() else { return Ok(false) };
        let kind = EVENT_KINDS.iter().position(|&kind| kind == event.kind()).map_or(-1, |index| index as i32);
        game.event_name = c_text(event.name());
        unsafe {
            out.write(KeyonEvent { beat: event.beat(), frame: event.frame(), kind, name: game.event_name.as_ptr() })
        };
        Ok(true)
    };
    status(unsafe { with_game(keyon, take) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_name(keyon: *mut Keyon, kind: i32, song: *const c_char, index: u32) -> *const c_char {
    let list = |Game { bank, listed_name, .. }: &mut Game| {
        let found = match choice("kind of name", &[0, 1, 2, 3], kind)? {
            0 => bank.song_names().nth(index as usize),
            1 => bank.sound_names().nth(index as usize),
            2 => bank.section_names(unsafe { name(song) }?).nth(index as usize),
            _ => bank.layer_names(unsafe { name(song) }?).nth(index as usize),
        };
        Ok(found.map_or(ptr::null(), |found| {
            *listed_name = c_text(found);
            listed_name.as_ptr()
        }))
    };
    unsafe { with_game(keyon, list) }.unwrap_or(ptr::null())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_song_position(keyon: *mut Keyon, seconds: *mut f64, beat: *mut f64) -> i32 {
    let tell = |game: &mut Game| {
        let position = game.handle.song_position().ok_or(Error::NoSongPlaying)?;
        for (out, value) in
            [(seconds, position.seconds), (beat, position.beat)].into_iter().filter(|it| !it.0.is_null())
        {
            unsafe { out.write(value) };
        }
        Ok(false)
    };
    status(unsafe { with_game(keyon, tell) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_song_seconds(keyon: *mut Keyon, song: *const c_char, seconds: *mut f64) -> i32 {
    let tell = |game: &mut Game| {
        let (song, out) = (unsafe { name(song) }?, ptr::NonNull::new(seconds).ok_or_else(|| null("the result"))?);
        unsafe { out.write(game.bank.song_seconds(song).ok_or_else(|| Error::NoSuchSong(song.to_owned()))?) };
        Ok(false)
    };
    status(unsafe { with_game(keyon, tell) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_sound(keyon: *mut Keyon, sound: *const c_char) -> i64 {
    unsafe { keyon_play_sound_with(keyon, sound, 1.0, 0.0, 0.0, 0) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_sound_with(
    keyon: *mut Keyon,
    sound: *const c_char,
    volume: f32,
    pan: f32,
    pitch: f32,
    flags: u32,
) -> i64 {
    let play = |game: &mut Game| {
        Ok(game.handle.play_sound_with(unsafe { name(sound) }?, options(volume, pan, pitch, flags)?)?)
    };
    unsafe { with_game(keyon, play) }.map_or_else(|code| code as i64, |id| id.to_bits() as i64)
}
