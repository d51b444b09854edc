//! A recording, and the ways in which it loops.

use std::ops::Range;
use std::sync::Arc;

use crate::limits::{KEYS, RECORDING_RATES};

/// A mono recording.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sample {
    pub frames: Arc<[i16]>,
    pub rate_hz: u32,
    /// The key at which the sample plays as recorded.
    pub root_key: u8,
    pub loop_frames: Option<Range<u32>>,
    pub loop_style: LoopStyle,
}

/// How a [`Sample`] gets from the end of its loop back to the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum LoopStyle {
    #[default]
    Jump,
    /// The loop's last frames fade into those before its start, as far as there are any.
    Crossfade { frames: u32 },
    /// The loop plays backwards to its start.
    BackAndForth,
}

/// Why a [`Sample`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SampleError {
    #[error("a sample's rate is {} to {} Hz, not {rate_hz}", RECORDING_RATES.start(), RECORDING_RATES.end())]
    Rate { rate_hz: u32 },
    #[error("a sample's root is a note from C-0 to B-8")]
    RootKey,
    #[error("the loop {start} to {end} is not inside the sample's {frames} frames")]
    LoopOutsideSample { start: u32, end: u32, frames: usize },
}

impl Sample {
    /// Makes a sample that plays once.
    pub fn new(frames: Arc<[i16]>, rate_hz: u32, root_key: u8) -> Self {
        Self { frames, rate_hz, root_key, loop_frames: None, loop_style: LoopStyle::Jump }
    }

    /// The longest crossfade that the loop has room for.
    pub fn most_crossfade_frames(&self) -> u32 {
        self.loop_frames.as_ref().map_or(0, |looped| looped.start.min(looped.end - looped.start))
    }

    /// The sample with only these frames. Its loop keeps what lies among them.
    pub fn trimmed(&self, kept: Range<u32>) -> Self {
        let moved = |frame: u32| frame.clamp(kept.start, kept.end) - kept.start;
        let loop_frames = self.loop_frames.as_ref().map(|looped| moved(looped.start)..moved(looped.end));
        Self {
            frames: self.frames[kept.start as usize..kept.end as usize].into(),
            loop_frames: loop_frames.filter(|looped| !looped.is_empty()),
            ..*self
        }
    }

    /// A sample that sounds the same with a loop that only jumps. The sample must be valid.
    pub fn with_plain_loop(&self) -> Self {
        let Some(looped) = self.loop_frames.clone() else { return self.clone() };
        let start = looped.start as usize;
        let end = looped.end as usize;

        let mut frames = self.frames[..end].to_vec();
        match self.loop_style {
            LoopStyle::Jump => {}
            LoopStyle::Crossfade { frames: wanted } => {
                let length = wanted.min(self.most_crossfade_frames()) as usize;
                fade_into(&mut frames[end - length..], &self.frames[start - length..start]);
            }
            LoopStyle::BackAndForth => {
                // The frames at the two turns are played once each.
                frames.extend(self.frames[start..end - 1].iter().skip(1).rev());
            }
        }
        let loop_frames = Some(looped.start..frames.len() as u32);
        Self { loop_frames, ..Self::new(frames.into(), self.rate_hz, self.root_key) }
    }

    pub(crate) fn validate(&self) -> Result<(), SampleError> {
        if !RECORDING_RATES.contains(&self.rate_hz) {
            return Err(SampleError::Rate { rate_hz: self.rate_hz });
        }
        if !KEYS.contains(&self.root_key) {
            return Err(SampleError::RootKey);
        }

        let frames = self.frames.len();
        if let Some(Range { start, end }) = self.loop_frames
            && (start >= end || end as usize > frames)
        {
            return Err(SampleError::LoopOutsideSample { start, end, frames });
        }
        Ok(())
    }
}

fn fade_into(outgoing: &mut [i16], incoming: &[i16]) {
    let length = outgoing.len() as f32;
    for (index, (frame, &other)) in outgoing.iter_mut().zip(incoming).enumerate() {
        let share = (index + 1) as f32 / length;
        let from = f32::from(*frame);
        *frame = libm::roundf(from + (f32::from(other) - from) * share) as i16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(loop_frames: Range<u32>, loop_style: LoopStyle) -> (Vec<i16>, Range<u32>) {
        let once = Sample::new([0, 100, 200, 300, 400, 500, 600].into(), 8_000, 60);
        let plain = Sample { loop_frames: Some(loop_frames), loop_style, ..once }.with_plain_loop();
        (plain.frames.to_vec(), plain.loop_frames.unwrap())
    }

    #[test]
    fn back_and_forth_plays_each_turn_once() {
        assert_eq!(plain(2..6, LoopStyle::BackAndForth), (vec![0, 100, 200, 300, 400, 500, 400, 300], 2..8));
        assert_eq!(plain(2..3, LoopStyle::BackAndForth), (vec![0, 100, 200], 2..3));
    }

    #[test]
    fn a_crossfade_ends_on_the_frame_before_the_loop_and_takes_what_room_there_is() {
        assert_eq!(plain(2..6, LoopStyle::Crossfade { frames: 999 }), (vec![0, 100, 200, 300, 200, 100], 2..6));
        assert_eq!(plain(0..3, LoopStyle::Crossfade { frames: 2 }), (vec![0, 100, 200], 0..3));
    }
}
