//! Sounds

use keyon_engine::SoundRules;
use std::ffi::c_char;

use crate::arguments::{read_name, to_play_id, to_play_options, to_sound_mode};
use crate::instance::{GameSide, Keyon, ask, number, request};
use crate::types::KeyonPlay;

/// Plays a sound. The first play is the sound as designed, and later ones have its variation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_sound(keyon: *mut Keyon, name: *const c_char) -> KeyonPlay {
    // SAFETY: The header's rules are the same for both calls.
    unsafe { keyon_play_sound_with(keyon, name, 1.0, 0.0, 0.0, 0) }
}

/// Plays a sound with options. Pan is from -1 to 1, and pitch from -48 to 48 semitones.
/// `flags` is 0, or any of KEYON_RESTART and one of the KEYON_ON_ flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_sound_with(
    keyon: *mut Keyon,
    name: *const c_char,
    volume: f32,
    pan: f32,
    pitch: f32,
    flags: u32,
) -> KeyonPlay {
    let play = |game: &mut GameSide| {
        // SAFETY: The header's rules hold for the name.
        let name = unsafe { read_name(name) }?;
        let options = to_play_options(volume, pan, pitch, flags)?;
        Ok(game.handle.play_sound_with(name, options)?.to_bits())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { number(keyon, play) }
}

/// Changes the volume, pan and pitch of a playing sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_adjust_sound(
    keyon: *mut Keyon,
    play: KeyonPlay,
    volume: f32,
    pan: f32,
    pitch: f32,
) -> i32 {
    let adjust = |game: &mut GameSide| {
        let options = to_play_options(volume, pan, pitch, 0)?;
        Ok(game.handle.adjust_sound(to_play_id(play), options)?)
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, adjust) }
}

/// Lets a sound go into its release. This is how a sound that loops is ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_release_sound(keyon: *mut Keyon, play: KeyonPlay) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.release_sound(to_play_id(play))?)) }
}

/// Cuts a sound. Echo and reverb die away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_stop_sound(keyon: *mut Keyon, play: KeyonPlay) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.stop_sound(to_play_id(play))?)) }
}

/// Cuts every sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_stop_all_sounds(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.stop_all_sounds()?)) }
}

/// Returns 1 while that play of a sound goes on, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_sound_playing(keyon: *mut Keyon, play: KeyonPlay) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { ask(keyon, |game| Ok(game.handle.is_sound_playing(to_play_id(play)))) }
}

/// Sets the KeyonSoundMode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_sound_mode(keyon: *mut Keyon, mode: i32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_sound_mode(to_sound_mode(mode)?)?)) }
}

/// Allows 1 to 256 sounds at once, and at first 64. Beyond that the least audible of the lowest priority fades out.
/// A loop comes back when there is room for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_voice_limit(keyon: *mut Keyon, sounds: u32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_voice_limit(sounds)?)) }
}

/// Replaces the rules that the project gives a sound. The priority is from 0 to 100, and usually 50. One play more
/// than `instances` stops the oldest, unless that is 0. A play within the cooldown of another is over at once. The
/// music is turned down by `duck_decibels` while the sound plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_sound_rules(
    keyon: *mut Keyon,
    name: *const c_char,
    priority: u32,
    instances: u32,
    cooldown_seconds: f32,
    duck_decibels: f32,
) -> i32 {
    let rules =
        SoundRules::default().priority(priority).instances(instances).cooldown(cooldown_seconds).duck(duck_decibels);
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.set_sound_rules(read_name(name)?, rules)?)) }
}
