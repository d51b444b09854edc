//! The filters that take one signal to both ears.

use std::f32::consts::{FRAC_PI_4, SQRT_2, TAU};
use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::fir::{Filter, History, LEAD, MovingFilter, POINTS, TILE};
use super::kemar::{Head, neighbours};
use super::pose::{Vector, length};
use crate::dsp::{SampleRate, flush};

/// A shorter direction lies inside the head, where the ears hear more and more alike.
///
/// It is less than 1 so that a glide between two directions, which cuts the corner, stays outside.
const OUTSIDE: f32 = 0.9;
/// Below it there is too little delay for a fraction of a frame, and what is placed is panned.
const LEAST_SHAPED_BLEND: f32 = 0.1;
const HEAD_METRES: f32 = 0.1;
const OCCLUDED_CUTOFF_HZ: f32 = 700.0;
/// About this often the filters are made anew.
const STEP_SECONDS: f32 = 0.002_6;
pub const LONGEST_STEP_FRAMES: usize = 256;

/// For a point in the head's coordinates.
pub fn direction_of(point: Vector) -> Vector {
    point.map(|coordinate| coordinate / length(point).max(HEAD_METRES))
}

pub fn step_frames(rate: SampleRate) -> usize {
    (rate.frames(STEP_SECONDS) as usize).next_multiple_of(TILE).min(LONGEST_STEP_FRAMES)
}

impl Head {
    /// The longest that a filter can be.
    pub(super) fn reach(&self) -> usize {
        2 * (self.widest_delay_frames as usize + 2) + self.taps + POINTS
    }

    /// For [`Way::add_to`].
    pub(super) fn scratch(&self) -> Box<[f32]> {
        vec![0.0; POINTS - 1 + self.taps].into()
    }
}

/// One way by which sound reaches the ears.
#[derive(Clone, Copy)]
pub struct Way {
    pub direction: Vector,
    /// How much of the head's delay there is. At 0 there is none at all.
    pub blend: f32,
    /// From 0, only panned, to 1, through the head.
    pub detail: f32,
    pub placed_gain: f32,
    /// For each ear. It shares that ear's delay, and the head's filters have none of their own: so there is no comb.
    pub plain_gains: [f32; 2],
}

impl Way {
    #[inline(always)]
    pub fn add_to<S: Simd>(&self, simd: S, ears: &mut Ears, head: &Head, scratch: &mut [f32]) {
        let (outside, mut filters) = (length(self.direction) / OUTSIDE, ears.filters.each_mut().map(|it| &mut it.to));
        // Both ears move about the middle of the head. Delaying only the far one would jerk as the sides swap.
        let lead = ((LEAD + 1) as f32 * (self.blend / LEAST_SHAPED_BLEND).min(1.0)) as usize;
        let middle = lead as f32 + self.blend * (head.widest_delay_frames as i32 + 1) as f32;
        let shaped = if lead > LEAD { self.detail * outside.min(1.0) } else { 0.0 };
        let impulses = self.impulses(outside, shaped);
        if lead <= LEAD || shaped == 0.0 && self.blend == 1.0 {
            return filters
                .iter_mut()
                .zip(impulses)
                .for_each(|(filter, gain)| filter.add_impulse(middle as usize, gain));
        }
        for (ear, neighbours) in neighbours(self.direction).iter().enumerate() {
            let taps = &mut scratch[POINTS - 1..];
            let mut measured = [(&[][..], 0.0); 6];
            for (measured, &(direction, share)) in measured.iter_mut().zip(neighbours) {
                *measured = (&head.filter(direction)[..taps.len()], flush(share * shaped * self.placed_gain));
            }
            for (start, taps) in (0..).step_by(8).zip(taps.as_chunks_mut::<8>().0) {
                let mut sum = f32x8::splat(simd, 0.0);
                for &(filter, gain) in &measured {
                    sum = f32x8::from_slice(simd, &filter[start..start + 8]).mul_add_precise(gain, sum);
                }
                sum.store_slice(taps);
            }
            taps[0] += impulses[ear];
            let delay_frames = middle + self.blend * shaped * head.delay_frames(neighbours);
            Filter::add_delayed(filters[ear], simd, scratch, delay_frames.max(LEAD as f32));
        }
    }

    /// What does not go through the head is panned at equal power.
    fn impulses(&self, outside: f32, shaped: f32) -> [f32; 2] {
        if shaped == 1.0 {
            return self.plain_gains;
        }
        let (right, left) = libm::sincosf(FRAC_PI_4 * (1.0 + self.direction[0] / (OUTSIDE * outside.max(1.0))));
        let panned = SQRT_2 * self.placed_gain * (1.0 - shaped);
        [self.plain_gains[0] + panned * left, self.plain_gains[1] + panned * right]
    }
}

pub struct Ears {
    pub history: History,
    filters: [MovingFilter; 2],
}

impl Ears {
    pub fn new(head: &Head) -> Self {
        let filters = [(); 2].map(|()| MovingFilter::new(head.reach()));
        Self { history: History::new(head.reach(), head.step_frames), filters }
    }

    pub fn depart(&mut self) {
        self.filters.iter_mut().for_each(MovingFilter::depart);
    }

    pub fn arrive(&mut self) {
        self.filters.iter_mut().for_each(MovingFilter::arrive);
    }

    /// At once, with no delay.
    pub fn pass_through(&mut self, gains: [f32; 2]) {
        self.depart();
        self.filters.iter_mut().zip(gains).for_each(|(filter, gain)| filter.to.add_impulse(0, gain));
        self.arrive();
    }

    pub fn occlude(&mut self, occlusion: f32, head: &Head) {
        if occlusion > 0.0 {
            let keep = libm::expf(-TAU * OCCLUDED_CUTOFF_HZ / (occlusion * occlusion) / head.rate.0 as f32);
            self.filters.iter_mut().for_each(|filter| filter.to.dull(flush(keep)));
        }
    }

    /// Adds what the ears hear of `signal`, which is these frames of the step.
    #[inline(always)]
    pub fn hear<S: Simd>(&mut self, simd: S, signal: &[f32], frames: Range<usize>, step_frames: usize, sum: &mut Pair) {
        self.history.write(frames.clone(), signal);
        for (filter, sum) in self.filters.iter_mut().zip(sum) {
            filter.apply(simd, &self.history, frames.clone(), step_frames, sum);
        }
        if frames.end == step_frames {
            self.history.next_step(step_frames);
        }
    }
}

/// A part of a step, for both ears.
pub type Pair<'a> = [&'a mut [f32]; 2];
