//! A stretch of a recording as floats, with its loop unrolled and with silence on both sides.

use keyon_bank::Sample;

/// The most frames that are held at once. It is twice the widest kernel.
const CAPACITY: usize = 256;

/// The frames that a kernel moves over. Each is converted once, however many taps weigh it.
pub struct Window<'a> {
    sample: &'a Sample,
    /// The frame from which none is expected to be asked for.
    end_frame: i64,
    first_frame: i64,
    length: usize,
    frames: [f32; CAPACITY],
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn new(sample: &'a Sample, end_frame: i64) -> Self {
        Self { sample, end_frame, first_frame: 0, length: 0, frames: [0.0; CAPACITY] }
    }

    /// `count` frames from `first_frame` on.
    #[inline(always)]
    pub fn frames(&mut self, first_frame: i64, count: usize) -> &[f32] {
        let offset = first_frame - self.first_frame;
        if offset < 0 || offset + count as i64 > self.length as i64 {
            self.move_to(first_frame, count);
        }
        &self.frames[(first_frame - self.first_frame) as usize..][..count]
    }

    #[inline(always)]
    fn move_to(&mut self, first_frame: i64, least_length: usize) {
        self.first_frame = first_frame;
        self.length = (self.end_frame - first_frame).clamp(least_length as i64, CAPACITY as i64) as usize;

        let mut frame = first_frame;
        let mut unfilled = &mut self.frames[..self.length];
        while !unfilled.is_empty() {
            let count = copy_run(self.sample, frame, unfilled);
            unfilled = &mut unfilled[count..];
            frame += count as i64;
        }
    }
}

/// Fills the start of `out` from `frame` on, up to the next edge of the recording or its loop. Returns how many.
#[inline(always)]
fn copy_run(sample: &Sample, frame: i64, out: &mut [f32]) -> usize {
    let Ok(frame) = u64::try_from(frame) else {
        let count = frame.unsigned_abs().min(out.len() as u64) as usize;
        out[..count].fill(0.0);
        return count;
    };

    let recorded = match &sample.loop_frames {
        Some(looped) => {
            let past_start = frame.checked_sub(looped.start.into());
            let first = past_start.map_or(frame, |past| u64::from(looped.start) + past % looped.len() as u64);
            sample.frames.get(first as usize..looped.end as usize)
        }
        None => sample.frames.get(frame as usize..),
    };
    let Some(recorded @ [_, ..]) = recorded else {
        out.fill(0.0);
        return out.len();
    };

    for (out, &recorded) in out.iter_mut().zip(recorded) {
        *out = recorded.into();
    }
    recorded.len().min(out.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames_of(sample: &Sample, first_frame: i64, count: usize) -> Vec<f32> {
        Window::new(sample, first_frame).frames(first_frame, count).to_vec()
    }

    #[test]
    fn a_recording_has_silence_on_both_sides() {
        let sample = Sample::new([1, 2, 3].into(), 8_000, 60);
        assert_eq!(frames_of(&sample, -2, 7), [0.0, 0.0, 1.0, 2.0, 3.0, 0.0, 0.0]);
        assert_eq!(frames_of(&sample, 900, 2), [0.0, 0.0]);
    }

    #[test]
    fn a_loop_repeats_and_hides_what_follows_it() {
        let sample = Sample { loop_frames: Some(1..3), ..Sample::new([1, 2, 3, 4].into(), 8_000, 60) };
        assert_eq!(frames_of(&sample, -1, 7), [0.0, 1.0, 2.0, 3.0, 2.0, 3.0, 2.0]);
        assert_eq!(frames_of(&sample, 1_000, 3), [3.0, 2.0, 3.0]);
    }
}
