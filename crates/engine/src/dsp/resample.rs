//! Reads a recording at any speed through a windowed sinc.

use std::f64::consts::PI;

use crate::bank::instrument::Sample;

const ZERO_CROSSINGS: usize = 8;
const POINTS_PER_CROSSING: usize = 256;
/// Beyond this speed the kernel stops widening: aliasing is let in to bound the cost.
const MOST_STRETCH: f32 = 16.0;

/// One side of the kernel.
#[derive(Debug)]
pub struct Sinc(Box<[f32]>);

impl Default for Sinc {
    fn default() -> Self {
        let length = ZERO_CROSSINGS * POINTS_PER_CROSSING;
        let point = |index: usize| {
            let (angle, outward) = (PI * index as f64 / POINTS_PER_CROSSING as f64, PI * index as f64 / length as f64);
            let blackman = 0.42 + 0.5 * libm::cos(outward) + 0.08 * libm::cos(2.0 * outward);
            if index == 0 { 1.0 } else { (blackman * libm::sin(angle) / angle) as f32 }
        };
        Self((0..=length).map(point).collect())
    }
}

impl Sinc {
    /// `position` and `step` count the sample's frames, with 32 bits of fraction.
    pub fn read(&self, sample: &Sample, position: u64, step: u64) -> f32 {
        let one = (1_u64 << 32) as f32;
        let stretch = (step as f32 / one).clamp(1.0, MOST_STRETCH);
        let reach = (ZERO_CROSSINGS as f32 * stretch) as i64 + 1;
        let (whole, fraction) = (position as i64 >> 32, position as u32 as f32 / one);
        let points_per_frame = POINTS_PER_CROSSING as f32 / stretch;
        let mut sum = 0.0;
        for offset in -reach..=reach {
            let point = (offset as f32 - fraction).abs() * points_per_frame;
            if let Some(&[near, far]) = self.0.get(point as usize..point as usize + 2) {
                let weight = near + (far - near) * (point - (point as usize) as f32);
                sum += weight * f32::from(frame(sample, whole + offset));
            }
        }
        sum / (32_768.0 * stretch)
    }
}

/// The recording with its loop unrolled, and silence on both sides.
fn frame(sample: &Sample, index: i64) -> i16 {
    let index = match &sample.loop_frames {
        Some(frames) if index >= frames.end.into() => {
            i64::from(frames.start) + (index - i64::from(frames.start)) % i64::from(frames.end - frames.start)
        }
        _ => index,
    };
    usize::try_from(index).ok().and_then(|index| sample.frames.get(index)).copied().unwrap_or(0)
}

/// Whether nothing but silence lies within the kernel's reach from here on.
pub fn is_past_end(sample: &Sample, position: u64) -> bool {
    let widest_reach = ZERO_CROSSINGS as u64 * MOST_STRETCH as u64 + 1;
    sample.loop_frames.is_none() && position >> 32 > sample.frames.len() as u64 + widest_reach
}
