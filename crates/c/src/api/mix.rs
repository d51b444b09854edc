//! The mix

use std::ffi::c_char;

use crate::arguments::read_name;
use crate::instance::{Keyon, request};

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

/// Turns the music down by 0 to 60 dB, as for speech, and leaves its volume alone. With 0 it comes back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_duck_music(keyon: *mut Keyon, decibels: f32, fade_seconds: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.duck_music(decibels, fade_seconds)?)) }
}

/// Muffles the music above a cutoff from 20 to 20,000 Hz. At 20,000, as at first, the filter is off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_music_low_pass(keyon: *mut Keyon, hz: f32, fade_seconds: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_music_low_pass(hz, fade_seconds)?)) }
}

/// With 1, a mix that is too loud is turned down, rather than clipped. At first the project decides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_limiter(keyon: *mut Keyon, is_on: i32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe {
        request(keyon, |game| {
            game.handle.set_limiter(is_on != 0);
            Ok(())
        })
    }
}

/// Fades a group of sounds to a volume. A sound that the project puts in no group is in "default".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_group_volume(
    keyon: *mut Keyon,
    name: *const c_char,
    volume: f32,
    fade_seconds: f32,
) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.set_group_volume(read_name(name)?, volume, fade_seconds)?)) }
}

/// Holds a group's sounds where they are. A new play waits for the pause to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_pause_group(keyon: *mut Keyon, name: *const c_char) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.pause_group(read_name(name)?)?)) }
}

/// Lets a paused group go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_resume_group(keyon: *mut Keyon, name: *const c_char) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.resume_group(read_name(name)?)?)) }
}

/// Cuts a group's sounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_stop_group(keyon: *mut Keyon, name: *const c_char) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.stop_group(read_name(name)?)?)) }
}
