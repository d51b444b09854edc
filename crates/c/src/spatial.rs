//! The calls for 3D sound.

use std::ffi::{c_char, c_void};
use std::slice;

use keyon_engine::authoring::spatial::{BLEND, FAR, NEAR};
use keyon_engine::{Feed, Placed, Pose, Rolloff, Room, Source, StreamId};

use crate::boundary::{Fault, Game, Keyon, choice, name, null, render, status, with_game};
use crate::{id, options};

/// In the order of the header's enum.
const ROLLOFFS: [Rolloff; 4] = [Rolloff::Inverse, Rolloff::InverseSquare, Rolloff::Linear, Rolloff::None];
const UNROTATED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct KeyonSource {
    position: [f32; 3],
    rotation: [f32; 4],
    blend: f32,
    spread_degrees: f32,
    pan: f32,
    reverb: f32,
    occlusion: f32,
    directivity: f32,
    rolloff: i32,
    min_metres: f32,
    max_metres: f32,
    matrix: Option<std::ptr::NonNull<[f32; 16]>>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct KeyonRoom {
    corners: [[f32; 3]; 2],
    reflectivity: f32,
    reverb: f32,
}

#[repr(C)]
pub struct KeyonFeed {
    stream: i64,
    samples: *const f32,
    channels: u32,
}

type DistanceFunction = unsafe extern "C" fn(*mut c_void, i64, i64, f32, f32) -> f32;

fn given<T: Copy>(what: &str, value: Option<&T>) -> Result<T, Fault> {
    value.copied().ok_or_else(|| null(what))
}

unsafe fn source(source: Option<&KeyonSource>) -> Result<Source, Fault> {
    let it = given("the source", source)?;
    let pose = match it.matrix {
        Some(matrix) => Pose::from_matrix(unsafe { matrix.read() }),
        None => Pose::at(it.position).rotated(it.rotation),
    };
    let shaped = Source::new(pose).blend(it.blend).spread(it.spread_degrees).pan(it.pan).directivity(it.directivity);
    let rolloff = choice("rolloff", &ROLLOFFS, it.rolloff)?;
    Ok(shaped.reverb(it.reverb).occlusion(it.occlusion).rolloff(rolloff, it.min_metres, it.max_metres))
}

fn stream(stream: i64) -> StreamId {
    StreamId::from_bits(stream as u64)
}

requests! {
    keyon_set_listener(position: Option<&[f32; 3]>, rotation: Option<&[f32; 4]>) =>
        set_listener(Pose::at(given("the position", position)?).rotated(*rotation.unwrap_or(&UNROTATED)));
    keyon_set_listener_matrix(view: Option<&[f32; 16]>) =>
        set_listener(Pose::from_view_matrix(given("the matrix", view)?));
    keyon_place_sound(play: i64, place: Option<&KeyonSource>) => place_sound(id(play), source(place)?);
    keyon_place_stream(open: i64, place: Option<&KeyonSource>) => place_stream(stream(open), source(place)?);
    keyon_close_stream(open: i64) => close_stream(stream(open));
    keyon_set_room(room: Option<&KeyonRoom>) =>
        set_room(room.map(|it| Room::new(it.corners[0], it.corners[1]).reflectivity(it.reflectivity).reverb(it.reverb)));
    keyon_set_hrtf_limit(sources: u32) => set_hrtf_limit(sources);
    keyon_set_speaker_mode(has_speakers: i32) => set_speaker_mode(has_speakers != 0);
}

#[unsafe(no_mangle)]
pub extern "C" fn keyon_source(x: f32, y: f32, z: f32) -> KeyonSource {
    KeyonSource {
        position: [x, y, z],
        rotation: UNROTATED,
        blend: BLEND.default,
        min_metres: NEAR.default,
        max_metres: FAR.default,
        ..KeyonSource::default()
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_play_sound_at(
    keyon: *mut Keyon,
    sound: *const c_char,
    place: Option<&KeyonSource>,
    volume: f32,
    pitch: f32,
    flags: u32,
) -> i64 {
    let play = |game: &mut Game| {
        let (sound, place) = unsafe { (name(sound)?, source(place)?) };
        Ok(game.handle.play_sound_at(sound, place, options(volume, 0.0, pitch, flags)?)?)
    };
    unsafe { with_game(keyon, play) }.map_or_else(|code| code as i64, |id| id.to_bits() as i64)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_open_stream(keyon: *mut Keyon, place: Option<&KeyonSource>) -> i64 {
    let opened = unsafe { with_game(keyon, |game| Ok(game.handle.open_stream(source(place)?)?)) };
    opened.map_or_else(|code| code as i64, |id| id.to_bits() as i64)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_distance_function(
    keyon: *mut Keyon,
    function: Option<DistanceFunction>,
    user: *mut c_void,
) -> i32 {
    // As an address it may go to the audio thread, which the header says it does.
    let user = user.expose_provenance();
    let call = move |placed, metres, gain| {
        let play = if let Placed::Sound(id) = placed { id.to_bits() as i64 } else { 0 };
        let stream = if let Placed::Stream(id) = placed { id.to_bits() as i64 } else { 0 };
        let user = std::ptr::with_exposed_provenance_mut(user);
        function.map_or(gain, |function| unsafe { function(user, play, stream, metres, gain) })
    };
    status(unsafe { with_game(keyon, |game| Ok(game.handle.set_distance_function(call).map(|()| false)?)) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render_with(
    keyon: *mut Keyon,
    samples: *mut f32,
    frames: usize,
    feeds: *const KeyonFeed,
    count: usize,
) {
    let feeds = if feeds.is_null() { &[] } else { unsafe { slice::from_raw_parts(feeds, count) } };
    let feeds = feeds.iter().filter(|feed| !feed.samples.is_null()).filter_map(|feed| match feed.channels {
        1 => Some(Feed::mono(stream(feed.stream), unsafe { slice::from_raw_parts(feed.samples, frames) })),
        2 => Some(Feed::stereo(stream(feed.stream), unsafe { slice::from_raw_parts(feed.samples, 2 * frames) })),
        _ => None,
    });
    unsafe { render(keyon, samples, frames, |renderer, samples| renderer.render_with(samples, feeds)) }
}
