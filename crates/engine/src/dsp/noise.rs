//! Pitched noise: random values, each held for a part of the note's period.
//!
//! It is a function of position and has no state, so every note starts the same.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use keyon_bank::noise::hash;

use super::vectors::LANES;
use super::{phase, spline};

/// The number of values in one period of the note.
pub const VALUES_PER_CYCLE: f64 = 32.0;
/// The number of values after which metallic noise repeats.
pub const METALLIC_VALUES: usize = 93;
/// The number of values after which the Game Boy's short noise repeats.
const GAME_BOY_VALUES: usize = 127;
/// How many of those runs fit into a period of the note. It is rounded, which puts that noise in tune.
pub const GAME_BOY_RUNS_PER_CYCLE: f64 = 0.25;
/// The number of values after which the chips' long noise repeats.
const CHIP_VALUES: usize = 32_767;

const REGISTER_SEED: u16 = 0x2A59;
/// About 1/√3, the RMS level of the white noise, whose values are spread evenly from -1 to 1.
const REGISTER_LEVEL: f64 = 0.58;

/// Fills `groups` with white noise. `position` and `step` count values, in [`phase`]'s fixed point. `step` is not 0.
pub fn white<S: Simd>(simd: S, position: u64, step: u64, groups: &mut [[f32; LANES]]) {
    render(
        simd,
        position,
        step,
        groups,
        #[inline(always)]
        |index| hash(index) as i32 as f32 * (1.0 / i32::MAX as f32),
    );
}

/// Makes each frame the mean of the values that are held during it. This box filter keeps fast noise from aliasing.
///
/// It stays out of line, so that plain waves do not pay for its code.
#[inline(never)]
fn render<S: Simd>(simd: S, mut position: u64, step: u64, groups: &mut [[f32; LANES]], value_of: impl Fn(u32) -> f32) {
    simd.vectorize(
        #[inline(always)]
        || {
            let to_ends = Places::from_fn(simd, |lane| step.wrapping_mul(lane + 1));
            let frames_per_value = phase::ONE as f32 / step as f32;
            let mut last_values = f32x8::splat(simd, value_of(phase::whole(position) as u32));

            for group in groups {
                let ends = to_ends.plus(position);
                // A frame starts in the value in which the one before ends.
                let previous_values = std::mem::replace(&mut last_values, values_at(ends.whole, &value_of));
                let first_values = previous_values.slide::<{ LANES - 1 }>(last_values);
                let last_lengths = spline::unit_fractions(ends.fraction);

                let means = if step < phase::ONE {
                    first_values + (last_values - first_values) * (last_lengths * frames_per_value)
                } else {
                    let first_lengths = f32x8::splat(simd, 1.0) - spline::unit_fractions(ends.fraction - step as u32);
                    let sums = first_values * first_lengths + last_values * last_lengths;
                    (sums + sums_between(ends, step, &value_of)) * frames_per_value
                };
                means.store_slice(group);
                position = position.wrapping_add(step.wrapping_mul(LANES as u64));
            }
        },
    );
}

/// For each frame that `ends` somewhere, the sum of the values between its first and its last. `step` is 1 or more.
#[inline(always)]
fn sums_between<S: Simd>(ends: Places<S>, step: u64, value_of: &impl Fn(u32) -> f32) -> f32x8<S> {
    let whole_values = phase::whole(step) as u32;
    let has_one_more = ends.fraction.simd_lt(step as u32);
    let nothing = f32x8::splat(ends.whole.simd, 0.0);

    let mut sums = has_one_more.select(values_at(ends.whole - whole_values, value_of), nothing);
    for earlier in 1..whole_values {
        sums += values_at(ends.whole - earlier, value_of);
    }
    sums
}

#[inline(always)]
fn values_at<S: Simd>(indices: u32x8<S>, value_of: &impl Fn(u32) -> f32) -> f32x8<S> {
    let mut values = [0.0; LANES];
    for (value, index) in values.iter_mut().zip(<[u32; LANES]>::from(indices)) {
        *value = value_of(index);
    }
    values.simd_into(indices.simd)
}

/// Eight numbers in [`phase`]'s fixed point, in halves, as a vector's lanes have 32 bits.
#[derive(Clone, Copy)]
struct Places<S: Simd> {
    whole: u32x8<S>,
    fraction: u32x8<S>,
}

impl<S: Simd> Places<S> {
    #[inline(always)]
    fn from_fn(simd: S, place_of: impl Fn(u64) -> u64) -> Self {
        Self {
            whole: u32x8::from_fn(simd, |lane| phase::whole(place_of(lane as u64)) as u32),
            fraction: u32x8::from_fn(simd, |lane| place_of(lane as u64) as u32),
        }
    }

    #[inline(always)]
    fn plus(self, distance: u64) -> Self {
        let fraction = self.fraction + distance as u32;
        let whole = self.whole + phase::whole(distance) as u32;
        let carries = fraction.simd_lt(self.fraction);
        Self { whole: carries.select(whole + 1, whole), fraction }
    }
}

/// The bits that leave a linear-feedback shift register of `width` bits, which is tapped at bit 0 and at `tap`.
fn shift_register(width: u32, tap: u32) -> impl Iterator<Item = bool> {
    let mut register = REGISTER_SEED & ((1 << width) - 1);
    std::iter::repeat_with(move || {
        let feedback = (register ^ (register >> tap)) & 1;
        register = (register >> 1) | (feedback << (width - 1));
        register & 1 == 1
    })
}

fn level_of(bit: bool) -> f64 {
    if bit { REGISTER_LEVEL } else { -REGISTER_LEVEL }
}

/// One period of the NES's short noise.
pub fn metallic_steps() -> Vec<f64> {
    shift_register(15, 6).take(METALLIC_VALUES).map(level_of).collect()
}

/// One period of the Game Boy's short noise.
pub fn game_boy_steps() -> Vec<f64> {
    shift_register(7, 1).take(GAME_BOY_VALUES).map(level_of).collect()
}

/// One period of the long noise that the NES and the Game Boy share.
#[derive(Debug)]
pub struct ChipNoise {
    levels: Box<[f32]>,
}

impl Default for ChipNoise {
    fn default() -> Self {
        Self { levels: shift_register(15, 1).take(CHIP_VALUES).map(|bit| level_of(bit) as f32).collect() }
    }
}

impl ChipNoise {
    /// Fills `groups` as [`white`] does.
    pub fn render<S: Simd>(&self, simd: S, position: u64, step: u64, groups: &mut [[f32; LANES]]) {
        let levels = &self.levels[..CHIP_VALUES];
        render(
            simd,
            position,
            step,
            groups,
            #[inline(always)]
            |index| levels[(index % CHIP_VALUES as u32) as usize],
        );
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::dsp::vectors;

    /// The mean of the values' own numbers over one frame.
    fn mean_index(start: f64, step: f64) -> f64 {
        let integral = |end: f64| end.floor() * (end.floor() - 1.0) / 2.0 + end.floor() * end.fract();
        (integral(start + step) - integral(start)) / step
    }

    #[test]
    fn a_frame_is_the_mean_of_the_values_held_during_it() {
        for step in [0.03, 0.25, 0.7, 1.0, 1.4, 3.0, 5.3] {
            for start in [0.0, 2.6] {
                let fixed = |place: f64| (place * phase::ONE as f64) as u64;
                let mut groups = [[0.0; LANES]; 3];
                dispatch!(vectors::best(), simd => {
                    render(simd, fixed(start), fixed(step), &mut groups, |index| index as f32)
                });

                for (frame, &mean) in (0..).zip(groups.as_flattened()) {
                    let expected = mean_index(start + f64::from(frame) * step, step);
                    assert!((f64::from(mean) - expected).abs() < 1e-4, "frame {frame} at a step of {step}");
                }
            }
        }
    }
}
