//! The engine

use std::ffi::c_char;
use std::ptr::{self, NonNull};

use keyon_engine::{EventKind, Renderer};

use crate::arguments::{read_bank, read_name, to_name_kind};
use crate::error::{CallError, c_text, guarded, last_error_text};
use crate::instance::{GameSide, Keyon, ask, render, request, with_game};
use crate::types::{KeyonEvent, KeyonEventKind, KeyonNameKind};

/// Opens an engine with a copy of the bank. The rate is from 8,000 to 192,000 Hz.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_open(bank: *const u8, length: usize, sample_rate: u32) -> *mut Keyon {
    let opened = guarded(|| {
        // SAFETY: The header's rules hold for the bank's bytes.
        let bank = unsafe { read_bank(bank, length) }?;
        Keyon::open(bank, sample_rate).map(Box::new)
    });
    opened.map_or(ptr::null_mut(), Box::into_raw)
}

/// Frees the engine. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_close(keyon: *mut Keyon) {
    if !keyon.is_null() {
        // SAFETY: An open engine is a box from `keyon_open`, and the header lets no other call overlap this one.
        drop(unsafe { Box::from_raw(keyon) });
    }
}

/// Returns why this thread's last failed call failed. The text is valid until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn keyon_error() -> *const c_char {
    last_error_text()
}

/// Overwrites 2 * frames samples, left then right. This is the audio thread's call: it never allocates, frees or
/// locks. With no engine it writes silence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render(keyon: *mut Keyon, interleaved_stereo: *mut f32, frames: usize) {
    // SAFETY: The header's rules hold for the engine and the buffer, and let only one thread render.
    unsafe { render(keyon, interleaved_stereo, frames, Renderer::render) }
}

/// Does the same as keyon_render, with 16-bit samples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render_i16(keyon: *mut Keyon, interleaved_stereo: *mut i16, frames: usize) {
    // SAFETY: The header's rules hold for the engine and the buffer, and let only one thread render.
    unsafe { render(keyon, interleaved_stereo, frames, Renderer::render_i16) }
}

/// Hot-reloads the bank. The song, its place, layers and volumes stay. A bad bank leaves the old one playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_replace_bank(keyon: *mut Keyon, bank: *const u8, length: usize) -> i32 {
    let replace = |game: &mut GameSide| {
        // SAFETY: The header's rules hold for the bank's bytes.
        let bank = unsafe { read_bank(bank, length) }?;
        game.handle.replace_bank(&bank)?;
        game.bank = bank;
        Ok(())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, replace) }
}

/// Sets the volume of all songs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_music_volume(keyon: *mut Keyon, volume: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_music_volume(volume)?)) }
}

/// Sets the volume of all sounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_sound_volume(keyon: *mut Keyon, volume: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_sound_volume(volume)?)) }
}

/// Returns 1 once nothing plays and every tail has ended, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_silent(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { ask(keyon, |game| Ok(game.handle.is_silent())) }
}

/// Takes the oldest event that has been rendered and returns 1, or returns 0. Up to 256 wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_next_event(keyon: *mut Keyon, event: *mut KeyonEvent) -> i32 {
    let take = |game: &mut GameSide| {
        let destination = NonNull::new(event).ok_or(CallError::Null("the event"))?;
        let Some(next) = game.handle.next_event() else { return Ok(false) };

        game.event_name = c_text(next.name());
        let taken = KeyonEvent {
            beat: next.beat(),
            frame: next.frame(),
            kind: event_kind_number(next.kind()),
            name: game.event_name.as_ptr(),
        };
        // SAFETY: It is not null, so by the header's rules it has room for an event.
        unsafe { destination.write(taken) };
        Ok(true)
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { ask(keyon, take) }
}

fn event_kind_number(kind: EventKind) -> i32 {
    const UNKNOWN: i32 = -1;

    match kind {
        EventKind::Cue => KeyonEventKind::Cue as i32,
        EventKind::Section => KeyonEventKind::Section as i32,
        EventKind::End => KeyonEventKind::End as i32,
        _ => UNKNOWN,
    }
}

/// Returns the bank's names of a KeyonNameKind by index, and NULL past the last. `song` is for sections and layers,
/// and otherwise may be NULL. The text is valid until the next keyon_name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_name(keyon: *mut Keyon, kind: i32, song: *const c_char, index: u32) -> *const c_char {
    // SAFETY: The header's rules hold for the song's name.
    let song = || unsafe { read_name(song) };
    let index = index as usize;

    let look_up = |game: &mut GameSide| {
        let found = match to_name_kind(kind)? {
            KeyonNameKind::Songs => game.bank.song_names().nth(index),
            KeyonNameKind::Sounds => game.bank.sound_names().nth(index),
            KeyonNameKind::Sections => game.bank.section_names(song()?).nth(index),
            KeyonNameKind::Layers => game.bank.layer_names(song()?).nth(index),
        };
        let Some(name) = found else { return Ok(ptr::null()) };
        game.listed_name = c_text(name);
        Ok(game.listed_name.as_ptr())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { with_game(keyon, look_up) }.unwrap_or(ptr::null())
}
