//! 3D sound: types
//!
//! A library built with --no-default-features has no 3D calls. Units are metres, with +x right, +y up and +z ahead.
//! Rotations are quaternions as x, y, z, w, and matrices are column-major. Set what moves once a frame: it is smoothed.
//! Where -z is ahead, as in Godot, Bevy and OpenGL, negate the z of positions and velocities, and the x and y of rotations.
//! The head is the MIT KEMAR set. Credit "Bill Gardner and Keith Martin, MIT Media Lab, 1994" in your game.

use std::ffi::c_void;
use std::{ptr, slice};

use keyon_engine::authoring::spatial::{BLEND, FAR, NEAR};
use keyon_engine::{Feed, Pose, Rolloff, Room, Source, StreamId};

use crate::arguments::choose;
use crate::error::CallError;
use crate::types::KeyonPlay;

pub(super) const UNROTATED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// A KeyonStream names a place for the game's own audio. It is above 0, and never used again.
pub type KeyonStream = i64;

/// From the minimum distance on, a source loses 6 or 12 dB for each doubling, fades in a straight line, or does not
/// change. All but the last are silent from the maximum.
/// Prefix in C: KEYON_ROLLOFF_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonRolloff {
    Inverse = 0,
    InverseSquare = 1,
    Linear = 2,
    None = 3,
}

/// A source says where a sound is and how it carries. Start from keyon_source. Each call copies it.
#[repr(C)]
pub struct KeyonSource {
    position: [f32; 3],
    rotation: [f32; 4],
    /// The blend goes from 0, plain stereo at any distance, to 1, fully placed.
    blend: f32,
    /// The spread goes from 0, a point, to 360, all around.
    spread_degrees: f32,
    /// The pan of the plain part, from -1 to 1.
    pan: f32,
    /// How much goes to the reverb that all sounds share, from 0 to 4.
    reverb: f32,
    /// Occlusion goes from 0, in the open, to 1, behind a wall.
    occlusion: f32,
    /// Directivity goes from 0, as loud in all directions, to 1, silent straight behind the source.
    directivity: f32,
    /// A KeyonRolloff.
    rolloff: i32,
    min_metres: f32,
    max_metres: f32,
    /// NULL, or 16 floats from the source's own coordinates to the world's, which replace position and rotation.
    matrix: *const f32,
}

/// A room is a box between two opposite corners. Its walls reflect the sources inside to a listener inside.
#[repr(C)]
pub struct KeyonRoom {
    corners: [[f32; 3]; 2],
    /// The part of the amplitude that a wall returns, from 0 to 1.
    reflectivity: f32,
    /// How much of the reflections goes to the reverb, from 0 to 1.
    reverb: f32,
}

/// A feed is a stream's samples for one render call: as many frames, at the engine's rate, apart from the output buffer.
#[repr(C)]
pub struct KeyonFeed {
    stream: KeyonStream,
    samples: *const f32,
    /// The number of channels is 1, or 2 for left then right.
    channels: u32,
}

/// A distance function returns a gain from 0 to 4 in place of the curve's. One of `play` and `stream` is 0.
pub type KeyonDistanceFunction = Option<
    unsafe extern "C" fn(user: *mut c_void, play: KeyonPlay, stream: KeyonStream, metres: f32, curve_gain: f32) -> f32,
>;

impl KeyonSource {
    pub(super) fn at(position: [f32; 3]) -> Self {
        Self {
            position,
            rotation: UNROTATED,
            blend: BLEND.default,
            spread_degrees: 0.0,
            pan: 0.0,
            reverb: 0.0,
            occlusion: 0.0,
            directivity: 0.0,
            rolloff: KeyonRolloff::Inverse as i32,
            min_metres: NEAR.default,
            max_metres: FAR.default,
            matrix: ptr::null(),
        }
    }
}

impl KeyonRoom {
    pub(super) fn to_room(&self) -> Room {
        let [corner, opposite_corner] = self.corners;
        Room::new(corner, opposite_corner).reflectivity(self.reflectivity).reverb(self.reverb)
    }
}

impl KeyonFeed {
    /// Borrows the samples, unless there are none or the number of channels is wrong.
    ///
    /// # Safety
    /// `samples` is null, or holds this many frames and is not written to while the result lives.
    pub(super) unsafe fn read(&self, frames: usize) -> Option<Feed<'_>> {
        if self.samples.is_null() {
            return None;
        }
        let new_feed = match self.channels {
            1 => Feed::mono,
            2 => Feed::stereo,
            _ => return None,
        };
        // SAFETY: It is not null, and the caller vouches for the frames.
        let samples = unsafe { slice::from_raw_parts(self.samples, self.channels as usize * frames) };
        Some(new_feed(to_stream_id(self.stream), samples))
    }
}

/// Copies a source for the engine.
///
/// # Safety
/// The source's matrix is null or points to 16 floats.
pub(super) unsafe fn read_source(source: Option<&KeyonSource>) -> Result<Source, CallError> {
    let source = source.ok_or(CallError::Null("the source"))?;
    // SAFETY: The caller vouches for the matrix.
    let pose = match unsafe { source.matrix.cast::<[f32; 16]>().as_ref() } {
        Some(matrix) => Pose::from_matrix(*matrix),
        None => Pose::at(source.position).rotated(source.rotation),
    };
    Ok(Source::new(pose)
        .blend(source.blend)
        .spread(source.spread_degrees)
        .pan(source.pan)
        .directivity(source.directivity)
        .reverb(source.reverb)
        .occlusion(source.occlusion)
        .rolloff(to_rolloff(source.rolloff)?, source.min_metres, source.max_metres))
}

fn to_rolloff(number: i32) -> Result<Rolloff, CallError> {
    let variants = [KeyonRolloff::Inverse, KeyonRolloff::InverseSquare, KeyonRolloff::Linear, KeyonRolloff::None];
    Ok(match choose("rolloff", &variants, number)? {
        KeyonRolloff::Inverse => Rolloff::Inverse,
        KeyonRolloff::InverseSquare => Rolloff::InverseSquare,
        KeyonRolloff::Linear => Rolloff::Linear,
        KeyonRolloff::None => Rolloff::None,
    })
}

pub(super) fn to_stream_id(stream: KeyonStream) -> StreamId {
    StreamId::from_bits(stream.cast_unsigned())
}
