//! Songs

use std::ffi::c_char;
use std::ptr::NonNull;

use keyon_engine::Error;

use crate::arguments::{read_name, to_boundary};
use crate::error::CallError;
use crate::instance::{GameSide, Keyon, ask, request};

/// Plays a song from its start, in place of any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_song(keyon: *mut Keyon, name: *const c_char) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.play_song(read_name(name)?)?)) }
}

/// Fades a song in from its start, and any other out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_crossfade_to(keyon: *mut Keyon, name: *const c_char, seconds: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.crossfade_to(read_name(name)?, seconds)?)) }
}

/// Cuts the song's notes. Echo and reverb die away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_stop_song(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.stop_song()?)) }
}

/// Fades the song out, and then stops it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_fade_out_song(keyon: *mut Keyon, seconds: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.fade_out_song(seconds)?)) }
}

/// Pauses the song.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_pause_song(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.pause_song()?)) }
}

/// Lets a paused song go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_resume_song(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.resume_song()?)) }
}

/// Goes to where the song would be after this long, following its loop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_seek_song(keyon: *mut Keyon, seconds: f64) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.seek_song(seconds)?)) }
}

/// Plays 0.25 to 4 times as fast, at the same pitch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_tempo_scale(keyon: *mut Keyon, scale: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_tempo_scale(scale)?)) }
}

/// Goes to a section on the very frame of the next KeyonBoundary. A later call replaces one that waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_enter_section(keyon: *mut Keyon, name: *const c_char, boundary: i32) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.enter_section(read_name(name)?, to_boundary(boundary)?)?)) }
}

/// Fades a layer to a volume. Later songs start with the layer at this volume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_layer(
    keyon: *mut Keyon,
    name: *const c_char,
    volume: f32,
    fade_seconds: f32,
) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.set_layer(read_name(name)?, volume, fade_seconds)?)) }
}

/// Returns 1 until the song ends or is stopped, also while it is paused; else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_song_playing(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { ask(keyon, |game| Ok(game.handle.is_song_playing())) }
}

/// Tells where the song is, as of the last render call. Either result may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_song_position(keyon: *mut Keyon, seconds: *mut f64, beat: *mut f64) -> i32 {
    let write_position = |game: &mut GameSide| {
        let position = game.handle.song_position().ok_or(Error::NoSongPlaying)?;
        if !seconds.is_null() {
            // SAFETY: It is not null, so by the header's rules it has room for a double.
            unsafe { seconds.write(position.seconds) };
        }
        if !beat.is_null() {
            // SAFETY: It is not null, so by the header's rules it has room for a double.
            unsafe { beat.write(position.beat) };
        }
        Ok(())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, write_position) }
}

/// Tells the length of a song's intro and one pass of its loop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_song_seconds(keyon: *mut Keyon, name: *const c_char, seconds: *mut f64) -> i32 {
    let write_length = |game: &mut GameSide| {
        // SAFETY: The header's rules hold for the name.
        let name = unsafe { read_name(name) }?;
        let destination = NonNull::new(seconds).ok_or(CallError::Null("the result"))?;
        let length_seconds = game.bank.song_seconds(name).ok_or_else(|| Error::NoSuchSong(name.to_owned()))?;
        // SAFETY: It is not null, so by the header's rules it has room for a double.
        unsafe { destination.write(length_seconds) };
        Ok(())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, write_length) }
}
