//! Reads a recording at any speed through a windowed sinc.

use std::f64::consts::PI;

use keyon_bank::Sample;

const ZERO_CROSSINGS: usize = 8;
const POINTS_PER_CROSSING: usize = 256;
/// Beyond this speed the kernel stops widening: aliasing is let in to bound the cost.
const MOST_STRETCH: usize = 8;
const POINTS: usize = 2 * ZERO_CROSSINGS * POINTS_PER_CROSSING;
const MOST_TAPS: usize = 2 * ZERO_CROSSINGS * MOST_STRETCH + 1;
/// Places in the kernel have 16 bits of fraction.
const ONE_POINT: u32 = 1 << 16;

/// Each point with its slope to the next.
#[derive(Debug)]
pub struct Sinc(Box<[[f32; 2]]>);

impl Default for Sinc {
    fn default() -> Self {
        let point = |index: usize| {
            let outward = PI * (2.0 * index as f64 / POINTS as f64 - 1.0);
            let angle = outward * ZERO_CROSSINGS as f64;
            let blackman = 0.42 + 0.5 * libm::cos(outward) + 0.08 * libm::cos(2.0 * outward);
            if angle == 0.0 { 1.0 } else { (blackman * libm::sin(angle) / angle) as f32 }
        };
        let points: Vec<_> = (0..=POINTS).map(point).collect();
        Self(points.windows(2).map(|pair| [pair[0], (pair[1] - pair[0]) / ONE_POINT as f32]).collect())
    }
}

impl Sinc {
    /// `position` and `step` count the sample's frames, with 32 bits of fraction.
    pub fn read(&self, sample: &Sample, position: u64, step: u64) -> f32 {
        const MIDDLE: u32 = POINTS as u32 / 2 * ONE_POINT;
        let stretch = (step as f32 / (1_u64 << 32) as f32).clamp(1.0, MOST_STRETCH as f32);
        let stride = ((POINTS_PER_CROSSING as u32 * ONE_POINT) as f32 / stretch) as u32;
        // Where the frame at or before the position falls in the kernel.
        let own_place = MIDDLE - ((u64::from(position as u32) * u64::from(stride)) >> 32) as u32;
        let (first, mut place) = ((position as i64 >> 32) - i64::from(own_place / stride), own_place % stride);
        let taps = ((2 * MIDDLE - place).div_ceil(stride) as usize).min(MOST_TAPS);
        let (points, mut spare, mut sums) = (&self.0[..POINTS], None, (0.0, 0.0));
        for &frame in frames(sample, first, taps, &mut spare) {
            let [near, slope] = points[(place / ONE_POINT) as usize % POINTS];
            // In turns, so that no addition waits for the one before.
            sums = (sums.1, sums.0 + (near + slope * (place % ONE_POINT) as f32) * f32::from(frame));
            place += stride;
        }
        (sums.0 + sums.1) / (32_768.0 * stretch)
    }
}

/// From the recording with its loop unrolled, and silence on both sides.
fn frames<'a>(sample: &'a Sample, first: i64, count: usize, spare: &'a mut Option<[i16; MOST_TAPS]>) -> &'a [i16] {
    let looped = sample.loop_frames.as_ref().map(|frames| (i64::from(frames.start), i64::from(frames.end)));
    let (start, end) = looped.unwrap_or((0, i64::MAX));
    let mut index = if first >= end { start + (first - start) % (end - start) } else { first };
    if index >= 0 && index.saturating_add(count as i64) <= end.min(sample.frames.len() as i64) {
        return &sample.frames[index as usize..][..count];
    }
    let gathered = &mut spare.insert([0; MOST_TAPS])[..count];
    for frame in gathered.iter_mut() {
        *frame = usize::try_from(index).ok().and_then(|index| sample.frames.get(index)).copied().unwrap_or(0);
        index = if index + 1 == end { start } else { index + 1 };
    }
    gathered
}

/// Whether nothing but silence lies within the kernel's reach from here on.
pub fn is_past_end(sample: &Sample, position: u64) -> bool {
    let widest_reach = ZERO_CROSSINGS as u64 * MOST_STRETCH as u64 + 1;
    sample.loop_frames.is_none() && position >> 32 > sample.frames.len() as u64 + widest_reach
}
