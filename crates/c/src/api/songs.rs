//! Songs

use std::ffi::c_char;
use std::ptr::NonNull;

use keyon_engine::Error;

use crate::arguments::{read_name, to_boundary, write_if_wanted};
use crate::error::CallError;
use crate::instance::{GameSide, Keyon, ask, request, tell};

/// Plays a song from its start, in place of any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_song(keyon: *mut Keyon, name: *const c_char) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.play_song(read_name(name)?)?)) }
}

/// Fades a song in from its start, and any other out. It may be asked for in every frame.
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

/// Goes to where the song would be after this long, following its loop. Once a section has been entered, the
/// seconds after the first pass are those of keyon_song_position, and lead into the sections that only a game enters.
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
        // SAFETY: By the header's rules each is null or has room for its result.
        unsafe {
            write_if_wanted(seconds, position.seconds);
            write_if_wanted(beat, position.beat);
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
        let length_seconds = game.bank_of_song(name).and_then(|bank| bank.song_seconds(name));
        let length_seconds = length_seconds.ok_or_else(|| Error::NoSuchSong(name.to_owned()))?;
        // SAFETY: It is not null, so by the header's rules it has room for a double.
        unsafe { destination.write(length_seconds) };
        Ok(())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, write_length) }
}

/// Tells the bar, from 0, the beats since its start, and the tempo that is heard. Any result may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_song_timing(
    keyon: *mut Keyon,
    bar: *mut u32,
    beat_in_bar: *mut f64,
    bpm: *mut f64,
) -> i32 {
    let write_timing = |game: &mut GameSide| {
        let position = game.handle.song_position().ok_or(Error::NoSongPlaying)?;
        // SAFETY: By the header's rules each is null or has room for its result.
        unsafe {
            write_if_wanted(bar, position.bar);
            write_if_wanted(beat_in_bar, position.beat_in_bar);
            write_if_wanted(bpm, position.bpm);
        }
        Ok(())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, write_timing) }
}

/// Returns the name of the song that is playing or paused, or NULL. The text is valid until the next call of this,
/// keyon_section_name or keyon_save_music, and so are theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_song_name(keyon: *mut Keyon) -> *const c_char {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { tell(keyon, |handle| handle.song_name().map(str::to_owned)) }
}

/// Returns the name of the section that the song is in, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_section_name(keyon: *mut Keyon) -> *const c_char {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { tell(keyon, |handle| handle.section_name().map(str::to_owned)) }
}

/// Returns one line of text for a saved game: the song, its place, its pause and the section that it waits to enter,
/// the layers, the tempo scale and the low-pass. The volumes of the music and the sounds are no part of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_save_music(keyon: *mut Keyon) -> *const c_char {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { tell(keyon, |handle| Some(handle.save_music().to_string())) }
}

/// Crossfades to a state from keyon_save_music, which may be of another engine or an earlier version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_restore_music(keyon: *mut Keyon, state: *const c_char, fade_seconds: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.restore_music(&read_name(state)?.parse()?, fade_seconds)?)) }
}

/// Plays a short song once over the music, from the very frame of the next KeyonBoundary, or at once with no song.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_stinger(keyon: *mut Keyon, name: *const c_char, boundary: i32) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.play_stinger(read_name(name)?, to_boundary(boundary)?)?)) }
}
