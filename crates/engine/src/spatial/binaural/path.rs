//! Turns a direction of arrival into each ear's response: an interpolated HRIR after its interaural delay, or a pan.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::BinauralFilter;
use crate::dsp::silence::flush_to_zero;
use crate::dsp::vectors::LANES;
use crate::spatial::fir::{LAGRANGE_LEAD, LAGRANGE_POINTS};
use crate::spatial::kemar::{Hrtf, NEIGHBOURS, Neighbours, neighbours};
use crate::spatial::pose::vector::{Vector, length};

const HEAD_RADIUS_METRES: f32 = 0.1;
/// A direction that is shorter than this lies inside the head, where the ears hear more and more alike.
///
/// It is less than 1 so that a glide between two directions, which cuts the corner, stays outside.
const OUTSIDE_LENGTH: f32 = 0.9;
/// Below this blend there is too little delay for the interpolator to lead by, and what is placed is only panned.
const LEAST_HRTF_BLEND: f32 = 0.1;

/// The direction of a point in the head's coordinates: a unit vector, or a shorter one inside the head.
pub fn direction_of(point: Vector) -> Vector {
    let metres = length(point).max(HEAD_RADIUS_METRES);
    point.map(|coordinate| coordinate / metres)
}

/// One path by which sound reaches the ears: straight from a source, or off a wall.
#[derive(Clone, Copy)]
pub struct SoundPath {
    /// Where the sound comes from, as [`direction_of`] gives it.
    pub direction: Vector,
    /// The source's blend, which scales all delay. At 0 there is none at all.
    pub blend: f32,
    /// From 0, where the placed sound is only panned, to 1, where it goes through the HRTF.
    pub detail: f32,
    /// The gain of the sound that is placed.
    pub placed_gain: f32,
    /// Each ear's gain for the sound that is not placed.
    ///
    /// That shares the ear's delay, and the HRIRs have none of their own, so the sum is not a comb filter.
    pub plain_gains: [f32; 2],
}

impl SoundPath {
    /// Adds this path to the responses that `filter` is morphing to.
    #[inline(always)]
    pub fn add_to<S: Simd>(&self, simd: S, filter: &mut BinauralFilter, hrtf: &Hrtf, scratch: &mut HrirScratch) {
        // Both ears' delays swing about that of the head's centre. Delaying only the far ear would jerk as sides swap.
        let lead_frames = ((LAGRANGE_LEAD + 1) as f32 * (self.blend / LEAST_HRTF_BLEND).min(1.0)) as usize;
        let centre_delay_frames = lead_frames as f32 + self.blend * (hrtf.widest_delay_frames as i32 + 1) as f32;
        let can_interpolate = lead_frames > LAGRANGE_LEAD;

        let outwardness = length(self.direction) / OUTSIDE_LENGTH;
        let hrtf_share = if can_interpolate { self.detail * outwardness.min(1.0) } else { 0.0 };
        let unfiltered_gains = self.unfiltered_gains(outwardness, hrtf_share);

        // At full blend the centre's delay is a whole number of frames, so a pan is one tap for each ear.
        if !can_interpolate || (hrtf_share == 0.0 && self.blend == 1.0) {
            filter.add_impulses(centre_delay_frames as usize, unfiltered_gains);
            return;
        }

        for (ear, neighbours) in neighbours(self.direction).iter().enumerate() {
            let hrir = scratch.taps_mut();
            self.interpolate_hrir(simd, hrtf, neighbours, hrtf_share, hrir);
            hrir[0] += unfiltered_gains[ear];

            let delay_frames = centre_delay_frames + self.blend * hrtf_share * hrtf.delay_frames(neighbours);
            let delay_frames = delay_frames.max(LAGRANGE_LEAD as f32);
            filter.ears[ear].target_mut().add_delayed(simd, &scratch.padded_taps, delay_frames);
        }
    }

    /// Each ear's gain for what does not go through the HRTF: the plain sound, and a pan of equal power for the rest.
    ///
    /// `outwardness` is 0 at the head's centre, and 1 or more outside the head.
    fn unfiltered_gains(&self, outwardness: f32, hrtf_share: f32) -> [f32; 2] {
        if hrtf_share == 1.0 {
            return self.plain_gains;
        }
        let pan = self.direction[0] / (OUTSIDE_LENGTH * outwardness.max(1.0));
        let (right, left) = libm::sincosf(FRAC_PI_4 * (1.0 + pan));
        let panned_gain = SQRT_2 * self.placed_gain * (1.0 - hrtf_share);
        [self.plain_gains[0] + panned_gain * left, self.plain_gains[1] + panned_gain * right]
    }

    /// Writes the weighted sum of the neighbours' HRIRs. As they are minimum-phase, that does not smear them.
    #[inline(always)]
    fn interpolate_hrir<S: Simd>(&self, simd: S, hrtf: &Hrtf, neighbours: &Neighbours, share: f32, hrir: &mut [f32]) {
        let mut terms = [WeightedHrir { taps: &[], gain: 0.0 }; NEIGHBOURS];
        for (term, neighbour) in terms.iter_mut().zip(neighbours) {
            // Slices of one known length spare the loop below most of its bounds checks.
            term.taps = &hrtf.filter(neighbour.direction)[..hrir.len()];
            term.gain = flush_to_zero(neighbour.weight * share * self.placed_gain);
        }

        let (groups, _) = hrir.as_chunks_mut::<LANES>();
        for (start, group) in (0..).step_by(LANES).zip(groups) {
            let mut sum = f32x8::splat(simd, 0.0);
            for term in &terms {
                sum += f32x8::from_slice(simd, &term.taps[start..start + LANES]) * term.gain;
            }
            sum.store_slice(group);
        }
    }
}

#[derive(Clone, Copy)]
struct WeightedHrir<'a> {
    taps: &'a [f32],
    gain: f32,
}

/// Room for one interpolated HRIR, after the zeros that delaying it needs.
pub struct HrirScratch {
    padded_taps: Box<[f32]>,
}

impl HrirScratch {
    const PADDING: usize = LAGRANGE_POINTS - 1;

    pub fn new(hrtf: &Hrtf) -> Self {
        Self { padded_taps: vec![0.0; Self::PADDING + hrtf.taps].into() }
    }

    #[inline(always)]
    fn taps_mut(&mut self) -> &mut [f32] {
        &mut self.padded_taps[Self::PADDING..]
    }
}
