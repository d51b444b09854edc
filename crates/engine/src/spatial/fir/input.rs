//! The input buffer of an FIR filter.

use std::ops::Range;

use super::StepPart;
use crate::dsp::silence::{flush_to_zero, trailing_silence};

/// The last frames of a signal, followed by those of the present step. It is not a ring, so any window is one slice.
pub struct FirInput {
    samples: Box<[f32]>,
    /// How many frames are kept from before the step.
    history_frames: usize,
    /// How many of the newest frames are zero.
    silent_frames: usize,
}

impl FirInput {
    /// A silent input for filters of up to `most_taps`.
    pub fn new(most_taps: usize, step_frames: usize) -> Self {
        let samples = vec![0.0; most_taps + step_frames].into();
        Self { samples, history_frames: most_taps, silent_frames: usize::MAX }
    }

    pub fn clear(&mut self) {
        self.samples.fill(0.0);
        self.silent_frames = usize::MAX;
    }

    /// How long the signal has been silent.
    #[inline(always)]
    pub fn silent_frames(&self) -> usize {
        self.silent_frames
    }

    /// Whether the buffer holds only zeros, so that more of them need not be written.
    pub fn is_silent(&self) -> bool {
        self.silent_frames >= self.samples.len()
    }

    /// Lets `frames` of silence pass, while [`Self::is_silent`].
    pub fn skip_silence(&mut self, frames: usize) {
        self.silent_frames = self.silent_frames.saturating_add(frames);
    }

    /// Takes the signal for the next part of the step.
    #[inline(always)]
    pub fn write(&mut self, part: StepPart, signal: &[f32]) {
        let stored = &mut self.samples[self.history_frames..][part.start..part.end];
        for (stored, &sample) in stored.iter_mut().zip(signal) {
            *stored = flush_to_zero(sample);
        }
        self.silent_frames = trailing_silence(self.silent_frames, stored);
    }

    /// Moves the end of the finished step into the history.
    pub fn next_step(&mut self, step_frames: usize) {
        self.samples.copy_within(step_frames..step_frames + self.history_frames, 0);
    }

    /// All that taps at `lags` read, to make `frames` of output from frame `start` of the step on.
    #[inline(always)]
    pub(super) fn window(&self, start: usize, frames: usize, lags: &Range<usize>) -> &[f32] {
        let oldest = self.history_frames + start + 1 - lags.end;
        &self.samples[oldest..][..lags.len() - 1 + frames]
    }
}
