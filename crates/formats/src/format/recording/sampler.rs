//! What a recording tells a sampler: its pitch and its loop.

use crate::format::Remark;
use std::ops::Range;

use keyon_bank::{LoopStyle, Sample, limits};

/// A recording's settings, whichever chunk or tags they come from.
#[derive(Default)]
pub struct SamplerSettings {
    pub root_key: Option<u8>,
    /// How far the recording's pitch is above its root key.
    pub sharp_cents: f32,
    pub loops: Vec<SamplerLoop>,
}

/// One loop of a recording.
pub struct SamplerLoop {
    pub frames: Range<u32>,
    pub direction: LoopDirection,
    /// Whether it is to be played a number of times, and not for as long as the note.
    pub is_counted: bool,
}

#[derive(Clone, Copy)]
pub enum LoopDirection {
    Forward,
    BackAndForth,
    Backward,
    /// One of a sampler's own kinds.
    Unknown,
}

impl SamplerSettings {
    /// Gives a sample its root and its loop. Returns what could not be kept, in words for the user.
    pub fn apply_to(&self, sample: &mut Sample) -> Vec<Remark> {
        if let Some(key) = self.root_key.filter(|key| limits::KEYS.contains(key)) {
            sample.root_key = key;
        }

        let Some(first) = self.loops.first() else { return Vec::new() };
        let frames = first.frames.start..first.frames.end.min(sample.frames.len() as u32);
        if frames.is_empty() {
            return vec!["its loop lies outside the audio, and was left out".into()];
        }

        let mut remarks = Vec::new();
        sample.loop_frames = Some(frames.clone());
        match first.direction {
            LoopDirection::Forward => {}
            LoopDirection::Unknown => remarks.push("its loop is of an unknown type, and became a forward one".into()),
            LoopDirection::BackAndForth => sample.loop_style = LoopStyle::BackAndForth,
            LoopDirection::Backward => {
                sample.loop_frames = Some(insert_reversed(sample, frames.clone(), frames.end));
                remarks.push("its backward loop was unrolled into a forward one".into());
            }
        }
        if first.is_counted {
            remarks.push("its loop has a number of passes, and now lasts as long as the note".into());
        }
        if self.loops.len() > 1 {
            remarks.push(format!("only the first of its {} loops was kept", self.loops.len()).into());
        }
        remarks
    }
}

/// Inserts a reversed copy of some frames at the frame `at`. Returns the frames that the copy takes.
fn insert_reversed(sample: &mut Sample, copied: Range<u32>, at: u32) -> Range<u32> {
    let copied = sample.frames.get(copied.start as usize..copied.end as usize).unwrap_or_default();
    let inserted = at..at + copied.len() as u32;

    let (before, after) = sample.frames.split_at(at as usize);
    sample.frames = before.iter().chain(copied.iter().rev()).chain(after).copied().collect();
    inserted
}
