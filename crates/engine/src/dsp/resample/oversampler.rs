//! Reads a recording that does not play much faster than it was made, as a wave is read from its table.
//!
//! The stretch that a block needs is oversampled four times, into the control points of a spline. That costs the same
//! for each of the recording's frames, however slowly they pass, and takes no memory between blocks.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use keyon_bank::Sample;

use super::frame_at;
use super::kernel::{FULL_SCALE, ZERO_CROSSINGS, windowed_sinc};
use super::window::Window;
use crate::dsp::phase;
use crate::dsp::spline::{self, SPLINE_POINTS};
use crate::dsp::vectors::{self, LANES};

const POINTS_PER_FRAME: usize = 4;
/// The points that are made at once are numbered with this many bits.
const INDEX_BITS: u32 = 9;
const MOST_POINTS: usize = 1 << INDEX_BITS;
/// The frames that one go may pass. The others are for the spline's reach.
const MOST_PASSED_FRAMES: u64 = (MOST_POINTS / POINTS_PER_FRAME - SPLINE_POINTS) as u64;

/// The control points for a group of frames.
type PointGroup = [[f32; LANES]; POINTS_PER_FRAME];

/// The weights of the frames at one distance on both sides of a point. The sinc is symmetric, so they are shared.
#[derive(Clone, Copy, Debug)]
struct PairWeights {
    /// For the point on a frame.
    on_frame: f32,
    /// For the point halfway to the next frame.
    halfway: f32,
    /// For the pair's sum, in the points at one quarter and at three quarters.
    quarters_even: f32,
    /// For the pair's difference, which is added to the first of those and taken from the second.
    quarters_odd: f32,
}

#[derive(Debug)]
pub struct Oversampler {
    /// The weights from the nearest pair outward.
    weights: Box<[PairWeights]>,
}

impl Oversampler {
    /// The oversampler whose sinc has its zero crossings `stretch` frames apart, which is 1 or more.
    pub fn new(stretch: f64) -> Self {
        let pair_weights = |pair: usize| {
            let [on_frame, quarter, halfway, three_quarters] =
                [0.0, 0.25, 0.5, 0.75].map(|fraction| point_weight(pair as f64 + fraction, stretch));
            PairWeights {
                // The nearest pair is one frame twice.
                on_frame: if pair == 0 { on_frame / 2.0 } else { on_frame } as f32,
                halfway: halfway as f32,
                quarters_even: ((quarter + three_quarters) / 2.0) as f32,
                quarters_odd: ((quarter - three_quarters) / 2.0) as f32,
            }
        };
        let pair_count = libm::ceil(ZERO_CROSSINGS as f64 * stretch) as usize;
        Self { weights: (0..pair_count).map(pair_weights).collect() }
    }

    /// Fills `groups` as [`super::Sinc::render`] does, for a `step` of a few frames at most.
    #[inline(always)]
    pub fn render<S: Simd>(&self, simd: S, sample: &Sample, mut position: u64, step: u64, groups: &mut [[f32; LANES]]) {
        let reach_frames = self.weights.len();
        let groups_at_once = (MOST_PASSED_FRAMES * phase::ONE / (step * LANES as u64)).min(groups.len() as u64);
        let mut window = Window::new(sample, i64::MIN / 2);
        // The last group is only room, which spares reading its bounds checks.
        let mut points = [PointGroup::default(); MOST_POINTS / (POINTS_PER_FRAME * LANES) + 1];

        for groups in groups.chunks_mut(groups_at_once as usize) {
            // The spline reaches into the frame before the position's, and into the one after.
            let first_frame = frame_at(position) - 1;
            let start = phase::fraction(position) + phase::ONE;
            let length = step * (groups.len() * LANES) as u64;
            let point_groups = &mut points[..(phase::whole(start + length) as usize + 2).div_ceil(LANES)];

            let frame_count = point_groups.len() * LANES + 2 * reach_frames - 1;
            let frames = window.frames(first_frame + 1 - reach_frames as i64, frame_count);
            for (index, group) in point_groups.iter_mut().enumerate() {
                self.oversample(simd, &frames[index * LANES..], group);
            }

            read_spline(simd, points.as_flattened().as_flattened(), start, step, groups);
            position = position.wrapping_add(length);
        }
    }

    /// Makes the points of a group of frames. `frames` starts with the first that the sinc reaches.
    #[inline(always)]
    fn oversample<S: Simd>(&self, simd: S, frames: &[f32], points: &mut PointGroup) {
        let pair_count = self.weights.len();
        let earlier = &frames[..pair_count + LANES - 1];
        let later = &frames[pair_count..][..pair_count + LANES - 1];
        let [mut on_frame, mut halfway, mut even, mut odd] = [f32x8::splat(simd, 0.0); 4];
        let mut ahead = f32x8::from_slice(simd, &earlier[pair_count - 1..]);

        let pairs = earlier.windows(LANES).rev().zip(later.windows(LANES));
        for ((behind, next_ahead), weights) in pairs.zip(&self.weights) {
            let behind = f32x8::from_slice(simd, behind);
            on_frame += (behind + ahead) * weights.on_frame;
            ahead = f32x8::from_slice(simd, next_ahead);
            let sum = behind + ahead;
            halfway += sum * weights.halfway;
            even += sum * weights.quarters_even;
            odd += (behind - ahead) * weights.quarters_odd;
        }

        let (early_halves, late_halves) = on_frame.interleave(halfway);
        let (early_quarters, late_quarters) = (even + odd).interleave(even - odd);
        let (first, second) = early_halves.interleave(early_quarters);
        let (third, fourth) = late_halves.interleave(late_quarters);
        *points = [first.into(), second.into(), third.into(), fourth.into()];
    }
}

/// Fills `groups` from `points`. `start` and `step` count frames from the first point.
#[inline(always)]
fn read_spline<S: Simd>(simd: S, points: &[f32], start: u64, step: u64, groups: &mut [[f32; LANES]]) {
    // The spline's first point is the one before the position.
    let first_point = start * POINTS_PER_FRAME as u64 - phase::ONE;
    let point_step = step * POINTS_PER_FRAME as u64;
    let mut fractions = vectors::phases(simd, first_point as u32, point_step as u32);
    // With the index in the top bits, the compiler can tell that it is within bounds.
    const UNUSED_BITS: u32 = u64::BITS - phase::FRACTION_BITS - INDEX_BITS;
    let mut position = first_point << UNUSED_BITS;

    for group in groups {
        let mut rows = [f32x4::splat(simd, 0.0); LANES];
        for row in &mut rows {
            let index = (position >> (u64::BITS - INDEX_BITS)) as usize;
            *row = f32x4::from_slice(simd, &points[index..index + SPLINE_POINTS]);
            position = position.wrapping_add(point_step << UNUSED_BITS);
        }
        spline::interpolate(simd, rows, fractions).store_slice(group);
        fractions += (point_step as u32).wrapping_mul(LANES as u32);
    }
}

/// A frame's weight in a control point: the sinc, through the inverse of the filter that the spline is.
fn point_weight(distance_frames: f64, stretch: f64) -> f64 {
    const ROOT_3: f64 = 1.732_050_807_568_877_2;
    const POLE: f64 = ROOT_3 - 2.0;
    const TERMS: i32 = 12;

    let sinc = |frames: f64| windowed_sinc(frames / stretch) / stretch;
    let mut sum = sinc(distance_frames);
    let mut gain = 1.0;
    for points_away in 1..TERMS {
        let frames_away = f64::from(points_away) / POINTS_PER_FRAME as f64;
        gain *= POLE;
        sum += gain * (sinc(distance_frames - frames_away) + sinc(distance_frames + frames_away));
    }
    ROOT_3 * sum / FULL_SCALE
}
