//! Reads a recording at any speed, by windowed-sinc interpolation.
//!
//! When the recording plays faster than it was made, the kernel is stretched to match. That lowers its cutoff, so
//! that nothing aliases.

use std::f64::consts::PI;

use keyon_bank::Sample;

use super::phase;

/// The kernel's half width, in zero crossings.
const ZERO_CROSSINGS: usize = 8;
const POINTS_PER_CROSSING: usize = 256;
const POINTS: usize = 2 * ZERO_CROSSINGS * POINTS_PER_CROSSING;
/// Beyond this speed the kernel stops widening: aliasing is let in to bound the cost.
const MOST_STRETCH: usize = 8;
const MOST_TAPS: usize = 2 * ZERO_CROSSINGS * MOST_STRETCH + 1;

/// Offsets into the kernel count its points, with 16 bits of fraction.
const ONE_POINT: u32 = 1 << 16;
const KERNEL_WIDTH: u32 = POINTS as u32 * ONE_POINT;
/// The value of a recording's frame at full scale.
const FULL_SCALE: f32 = 32_768.0;

#[derive(Clone, Copy, Debug)]
struct SincPoint {
    value: f32,
    /// The change toward the next point, for each unit of an offset.
    slope: f32,
}

/// A table of a sinc under a Blackman window, read with linear interpolation.
#[derive(Debug)]
pub struct Sinc {
    points: Box<[SincPoint]>,
}

impl Default for Sinc {
    fn default() -> Self {
        let values: Vec<_> = (0..=POINTS).map(windowed_sinc).collect();
        let point = |pair: &[f32]| SincPoint { value: pair[0], slope: (pair[1] - pair[0]) / ONE_POINT as f32 };
        Self { points: values.windows(2).map(point).collect() }
    }
}

fn windowed_sinc(point: usize) -> f32 {
    // This runs from -π to π across the kernel.
    let window_angle = PI * (2.0 * point as f64 / POINTS as f64 - 1.0);
    let blackman = 0.42 + 0.5 * libm::cos(window_angle) + 0.08 * libm::cos(2.0 * window_angle);
    let angle = window_angle * ZERO_CROSSINGS as f64;
    if angle == 0.0 { 1.0 } else { (blackman * libm::sin(angle) / angle) as f32 }
}

impl Sinc {
    /// The recording's value at `position`. That and `step` count its frames, in [`phase`]'s fixed point.
    pub fn read(&self, sample: &Sample, position: u64, step: u64) -> f32 {
        let stretch = (step as f32 / phase::ONE as f32).clamp(1.0, MOST_STRETCH as f32);
        // How far apart two of the recording's frames fall in the kernel.
        let stride = ((POINTS_PER_CROSSING as u32 * ONE_POINT) as f32 / stretch) as u32;

        // The kernel is centred on the position. From the frame at or before that, go back to the first under it.
        let nearest_frame = position as i64 >> phase::FRACTION_BITS;
        let nearest_offset = KERNEL_WIDTH / 2 - phase::whole(phase::fraction(position) * u64::from(stride)) as u32;
        let first_frame = nearest_frame - i64::from(nearest_offset / stride);
        let mut offset = nearest_offset % stride;
        let taps = ((KERNEL_WIDTH - offset).div_ceil(stride) as usize).min(MOST_TAPS);

        // The slice of known length and the `% POINTS` spare the loop its bounds check.
        let points = &self.points[..POINTS];
        let mut scratch = None;
        // Two sums take turns, so that no addition waits for the one before.
        let mut older_sum = 0.0;
        let mut newer_sum = 0.0;
        for &frame in unrolled_frames(sample, first_frame, taps, &mut scratch) {
            let point = points[(offset / ONE_POINT) as usize % POINTS];
            let weight = point.value + point.slope * (offset % ONE_POINT) as f32;
            let sum = older_sum + weight * f32::from(frame);
            older_sum = newer_sum;
            newer_sum = sum;
            offset += stride;
        }
        (older_sum + newer_sum) / (FULL_SCALE * stretch)
    }
}

/// `count` frames from `first` on, of the recording with its loop unrolled and with silence on both sides.
///
/// `scratch` is only filled near an end, as clearing it for every read would be slow.
fn unrolled_frames<'a>(
    sample: &'a Sample,
    first: i64,
    count: usize,
    scratch: &'a mut Option<[i16; MOST_TAPS]>,
) -> &'a [i16] {
    let looped = match &sample.loop_frames {
        Some(frames) => i64::from(frames.start)..i64::from(frames.end),
        None => 0..i64::MAX,
    };
    let mut index = first;
    if index >= looped.end {
        index = looped.start + (index - looped.start) % (looped.end - looped.start);
    }

    let end = looped.end.min(sample.frames.len() as i64);
    if index >= 0 && index.saturating_add(count as i64) <= end {
        return &sample.frames[index as usize..][..count];
    }

    let gathered = &mut scratch.insert([0; MOST_TAPS])[..count];
    for frame in gathered.iter_mut() {
        let recorded = usize::try_from(index).ok().and_then(|index| sample.frames.get(index));
        *frame = recorded.copied().unwrap_or(0);
        index += 1;
        if index == looped.end {
            index = looped.start;
        }
    }
    gathered
}

/// Whether nothing but silence lies within the kernel's reach from `position` on.
pub fn is_past_end(sample: &Sample, position: u64) -> bool {
    const WIDEST_REACH_FRAMES: u64 = (ZERO_CROSSINGS * MOST_STRETCH + 1) as u64;
    sample.loop_frames.is_none() && phase::whole(position) > sample.frames.len() as u64 + WIDEST_REACH_FRAMES
}
