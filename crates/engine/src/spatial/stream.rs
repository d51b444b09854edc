//! A game's own audio, placed among Keyon's sounds.

use std::ops::{Range, RangeInclusive};

use crate::synth::block::Stereo;

/// Louder samples are mistakes, and quieter ones would lead to slow denormal numbers.
const USABLE_MAGNITUDES: RangeInclusive<f32> = 1e-20..=1e3;

/// Names a place for a game's own audio, from [`Handle::open_stream`](crate::Handle::open_stream).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StreamId(pub(crate) u64);

impl StreamId {
    /// The id as a number above 0, for passing through other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`Self::to_bits`]. A number that names no stream gives an id that is stale.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// A stream's samples for one call of [`Renderer::render_with`](crate::Renderer::render_with), at the engine's rate.
///
/// Silence follows if there are too few. A sample that is not a number is silent too.
#[derive(Clone, Copy, Debug)]
pub struct Feed<'a> {
    pub(crate) stream: StreamId,
    samples: &'a [f32],
    pub(crate) is_stereo: bool,
}

impl<'a> Feed<'a> {
    /// A feed with one sample for each frame.
    pub fn mono(stream: StreamId, samples: &'a [f32]) -> Self {
        Self { stream, samples, is_stereo: false }
    }

    /// A feed with two samples for each frame, left then right.
    pub fn stereo(stream: StreamId, interleaved: &'a [f32]) -> Self {
        Self { stream, samples: interleaved, is_stereo: true }
    }

    /// Copies some of its frames to the start of both sides or, if it is mono, of the left one.
    pub(crate) fn copy_to(&self, frames: Range<usize>, sides: &mut Stereo) {
        let [left, right] = sides;
        let left = &mut left[..frames.len()];
        if self.is_stereo {
            let (pairs, _) = self.samples.as_chunks::<2>();
            let given = pairs.get(frames.start..).unwrap_or_default();
            for (frame, (left, right)) in left.iter_mut().zip(right).enumerate() {
                let [given_left, given_right] = given.get(frame).copied().unwrap_or_default();
                *left = sanitize_sample(given_left);
                *right = sanitize_sample(given_right);
            }
        } else {
            let given = self.samples.get(frames.start..).unwrap_or_default();
            for (kept, &sample) in left.iter_mut().zip(given) {
                *kept = sanitize_sample(sample);
            }
            left[given.len().min(frames.len())..].fill(0.0);
        }
    }
}

/// Silences a sample from outside that is not a number, far too loud or far too quiet.
#[inline]
pub fn sanitize_sample(sample: f32) -> f32 {
    if USABLE_MAGNITUDES.contains(&sample.abs()) { sample } else { 0.0 }
}
