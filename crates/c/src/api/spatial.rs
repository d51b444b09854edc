//! 3D sound: calls

use std::ffi::{c_char, c_void};
use std::{ptr, slice};

use keyon_engine::{Placed, Pose};

use crate::api::spatial_types::{
    KeyonDistanceFunction, KeyonFeed, KeyonRoom, KeyonSource, KeyonStream, UNROTATED, read_source, to_stream_id,
};
use crate::arguments::{read_name, to_play_id, to_play_options};
use crate::error::CallError;
use crate::instance::{GameSide, Keyon, number, render, request};
use crate::types::KeyonPlay;

/// Returns a dry, fully placed point that faces +z, with KEYON_ROLLOFF_INVERSE from 1 to 500 m.
#[unsafe(no_mangle)]
pub extern "C" fn keyon_source(x: f32, y: f32, z: f32) -> KeyonSource {
    KeyonSource::at([x, y, z])
}

/// Places the listener. With no rotation it faces +z.
/// cbindgen:ptrs-as-arrays=[[position;3], [rotation;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_listener(keyon: *mut Keyon, position: *const f32, rotation: *const f32) -> i32 {
    // SAFETY: By the header's rules it is null or points to 3 floats.
    let position = unsafe { position.cast::<[f32; 3]>().as_ref() };
    // SAFETY: By the header's rules it is null or points to 4 floats.
    let rotation = unsafe { rotation.cast::<[f32; 4]>().as_ref() };

    let place = |game: &mut GameSide| {
        let position = position.ok_or(CallError::Null("the position"))?;
        let rotation = rotation.unwrap_or(&UNROTATED);
        Ok(game.handle.set_listener(Pose::at(*position).rotated(*rotation))?)
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, place) }
}

/// Places the listener by a matrix from the world's coordinates to the head's, as a camera has it.
/// cbindgen:ptrs-as-arrays=[[view;16]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_listener_matrix(keyon: *mut Keyon, view: *const f32) -> i32 {
    // SAFETY: By the header's rules it is null or points to 16 floats.
    let view = unsafe { view.cast::<[f32; 16]>().as_ref() };

    let place = |game: &mut GameSide| {
        let view = view.ok_or(CallError::Null("the matrix"))?;
        Ok(game.handle.set_listener(Pose::from_view_matrix(*view))?)
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, place) }
}

/// Plays a sound at a place. Pitch and flags are as for keyon_play_sound_with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_sound_at(
    keyon: *mut Keyon,
    name: *const c_char,
    source: Option<&KeyonSource>,
    volume: f32,
    pitch: f32,
    flags: u32,
) -> KeyonPlay {
    let play = |game: &mut GameSide| {
        // SAFETY: The header's rules hold for the name.
        let name = unsafe { read_name(name) }?;
        // SAFETY: The header's rules hold for the source's matrix.
        let source = unsafe { read_source(source) }?;
        let options = to_play_options(volume, 0.0, pitch, flags)?;
        Ok(game.handle.play_sound_at(name, source, options)?.to_bits())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { number(keyon, play) }
}

/// Moves a playing sound, however it was started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_place_sound(keyon: *mut Keyon, play: KeyonPlay, source: Option<&KeyonSource>) -> i32 {
    // SAFETY: The header's rules hold for the engine and the source's matrix.
    unsafe { request(keyon, |game| Ok(game.handle.place_sound(to_play_id(play), read_source(source)?)?)) }
}

/// Says how a placed sound moves, in metres a second, for the Doppler shift. At first it stands still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_sound_velocity(keyon: *mut Keyon, play: KeyonPlay, x: f32, y: f32, z: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_sound_velocity(to_play_id(play), [x, y, z])?)) }
}

/// Says how the listener moves, in metres a second. Streams are not shifted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_listener_velocity(keyon: *mut Keyon, x: f32, y: f32, z: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_listener_velocity([x, y, z])?)) }
}

/// Multiplies all velocities by 0 to 10, and at first by 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_doppler_scale(keyon: *mut Keyon, scale: f32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_doppler_scale(scale)?)) }
}

/// Opens a stream. Up to 256 can be open. They have the volume of all sounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_open_stream(keyon: *mut Keyon, source: Option<&KeyonSource>) -> KeyonStream {
    // SAFETY: The header's rules hold for the engine and the source's matrix.
    unsafe { number(keyon, |game| Ok(game.handle.open_stream(read_source(source)?)?.to_bits())) }
}

/// Moves a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_place_stream(
    keyon: *mut Keyon,
    stream: KeyonStream,
    source: Option<&KeyonSource>,
) -> i32 {
    // SAFETY: The header's rules hold for the engine and the source's matrix.
    unsafe { request(keyon, |game| Ok(game.handle.place_stream(to_stream_id(stream), read_source(source)?)?)) }
}

/// Closes a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_close_stream(keyon: *mut Keyon, stream: KeyonStream) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.close_stream(to_stream_id(stream))?)) }
}

/// Does the same as keyon_render, with the game's own audio. A stream with no feed is silent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render_with(
    keyon: *mut Keyon,
    interleaved_stereo: *mut f32,
    frames: usize,
    feeds: *const KeyonFeed,
    count: usize,
) {
    let feeds = if feeds.is_null() {
        &[]
    } else {
        // SAFETY: It is not null, so by the header's rules it points to `count` feeds.
        unsafe { slice::from_raw_parts(feeds, count) }
    };
    // SAFETY: The header has each feed hold as many frames as are rendered, apart from the output buffer.
    let feeds = feeds.iter().filter_map(|feed| unsafe { feed.read(frames) });

    // SAFETY: The header's rules hold for the engine and the buffer, and let only one thread render.
    unsafe { render(keyon, interleaved_stereo, frames, |renderer, samples| renderer.render_with(samples, feeds)) }
}

/// Sets the room. NULL takes the walls away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_room(keyon: *mut Keyon, room: Option<&KeyonRoom>) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_room(room.map(KeyonRoom::to_room))?)) }
}

/// Sets a function that gives the gain for a distance. NULL brings the curves back.
/// It runs inside render calls, so it must not wait or allocate.
/// Keep `user` valid until a render call that began after it was replaced has returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_distance_function(
    keyon: *mut Keyon,
    function: KeyonDistanceFunction,
    user: *mut c_void,
) -> i32 {
    // Only as an address can it go to the audio thread, which the header says it does.
    let user_address = user.expose_provenance();

    let distance_gain = move |placed, metres, curve_gain| {
        let Some(function) = function else { return curve_gain };
        let play = if let Placed::Sound(id) = placed { id.to_bits().cast_signed() } else { 0 };
        let stream = if let Placed::Stream(id) = placed { id.to_bits().cast_signed() } else { 0 };
        let user = ptr::with_exposed_provenance_mut(user_address);
        // SAFETY: The header has the game keep `user` valid for as long as the function can be called.
        unsafe { function(user, play, stream, metres, curve_gain) }
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_distance_function(distance_gain)?)) }
}

/// Sets how many of the most audible sources get the head's filters: 0 to 512, and at first 32. The others are panned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_hrtf_limit(keyon: *mut Keyon, sources: u32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_hrtf_limit(sources)?)) }
}

/// With 1, sources are only panned, for speakers. 0, as at first, is for headphones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_speaker_mode(keyon: *mut Keyon, has_speakers: i32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, |game| Ok(game.handle.set_speaker_mode(has_speakers != 0)?)) }
}
