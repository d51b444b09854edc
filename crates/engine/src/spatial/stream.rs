//! A game's own audio, placed among Keyon's sounds.

use std::ops::Range;

use crate::mixer::Stereo;

/// Louder samples than this are mistakes, and count as silence.
const LOUDEST: f32 = 1e3;

/// Names a place for a game's own audio, from [`Handle::open_stream`](crate::Handle::open_stream).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StreamId(pub(crate) u64);

impl StreamId {
    /// A number above 0, for passing through other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse. A number that names no stream gives an id that is stale.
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
    is_stereo: bool,
}

/// For audio from outside.
#[inline]
pub fn sane(sample: f32) -> f32 {
    if (1e-20..=LOUDEST).contains(&sample.abs()) { sample } else { 0.0 }
}

impl<'a> Feed<'a> {
    /// One sample for each frame.
    pub fn mono(stream: StreamId, samples: &'a [f32]) -> Self {
        Self { stream, samples, is_stereo: false }
    }

    /// Left then right.
    pub fn stereo(stream: StreamId, interleaved: &'a [f32]) -> Self {
        Self { stream, samples: interleaved, is_stereo: true }
    }

    /// Returns how many of the sides it has filled.
    pub(crate) fn copy_to(&self, frames: Range<usize>, [left, right]: &mut Stereo) -> usize {
        let (left, right) = (&mut left[..frames.len()], &mut right[..frames.len()]);
        if self.is_stereo {
            let given = self.samples.as_chunks::<2>().0.get(frames.start..).unwrap_or_default();
            for (frame, (left, right)) in left.iter_mut().zip(right).enumerate() {
                [*left, *right] = given.get(frame).map_or([0.0; 2], |frame| frame.map(sane));
            }
            return 2;
        }
        let given = self.samples.get(frames.start..).unwrap_or_default();
        left.iter_mut().zip(given).for_each(|(kept, &sample)| *kept = sane(sample));
        left[given.len().min(frames.len())..].fill(0.0);
        1
    }
}
