//! A voice's four FM operators, wired by their algorithm.

mod envelope;
mod operator;
#[cfg(feature = "authoring")]
pub mod trace;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use keyon_bank::{Algorithm, CurveTarget, Fm, OPERATORS};

use crate::dsp::SampleRate;
use crate::dsp::dc_blocker::DcBlocker;
use crate::dsp::sine::{self, FIXED_ONE};
use crate::dsp::vectors::{GROUPS_IN_A_STRIDE, SILENT_STRIDE, Stride};
use operator::{OperatorStride, OperatorTuning, PlayingOperator};

/// What moves a patch while a note lasts.
#[derive(Clone, Copy, Debug, Default)]
pub struct FmControls {
    /// What is added to the patch's own brightness.
    pub brightness_db: f32,
    /// What is added to each operator's level.
    pub levels_db: [f32; OPERATORS],
    pub is_released: bool,
}

/// One note of an FM patch.
#[derive(Clone, Copy, Debug)]
pub struct FmOscillator {
    operators: [PlayingOperator; OPERATORS],
    algorithm: Algorithm,
    clips: bool,
    feedback: Feedback,
    dc_blocker: DcBlocker,
}

impl FmOscillator {
    pub fn new(patch: &Fm, hz: f64, controls: &FmControls, rate: SampleRate) -> Self {
        let operators = tunings(patch, hz, controls, rate).map(PlayingOperator::new);
        let feedback = Feedback { cycles: patch.feedback_cycles(), swings: [0; 2] };
        Self { operators, algorithm: patch.algorithm, clips: patch.clips, feedback, dc_blocker: DcBlocker::default() }
    }

    pub fn tune(&mut self, patch: &Fm, hz: f64, controls: &FmControls, rate: SampleRate) {
        for (operator, tuning) in self.operators.iter_mut().zip(tunings(patch, hz, controls, rate)) {
            operator.tuning = tuning;
            if controls.is_released {
                operator.release();
            }
        }
        self.algorithm = patch.algorithm;
        self.clips = patch.clips;
        self.feedback.cycles = patch.feedback_cycles();
        self.dc_blocker.tune(rate);
    }

    /// Whether every carrier is out of hearing for good.
    pub fn has_died(&self, patch: &Fm) -> bool {
        let mut carriers = (0..OPERATORS).filter(|&index| self.algorithm.is_carrier(index));
        carriers.all(|index| self.operators[index].has_died(&patch.operators[index]))
    }

    pub fn skip_stride(&mut self) {
        for operator in &mut self.operators {
            operator.skip();
        }
    }

    /// Makes the next stride, and shows each operator's own part in it to `watch`.
    #[inline(always)]
    pub fn next_stride<S: Simd>(&mut self, simd: S, mut watch: impl FnMut(usize, &Stride)) -> Stride {
        let silence = [f32x8::splat(simd, 0.0); GROUPS_IN_A_STRIDE];
        let mut inputs = [silence; OPERATORS];
        let mut sum = silence;

        for (index, operator) in self.operators.iter_mut().enumerate() {
            let Some(mut stride) = operator.advance(simd) else {
                watch(index, &SILENT_STRIDE);
                continue;
            };
            if index == 0 && self.feedback.cycles > 0.0 {
                self.feedback.bend(&mut stride);
            }

            let targets = self.algorithm.targets(index);
            let mut outputs = SILENT_STRIDE;
            for group in 0..GROUPS_IN_A_STRIDE {
                let own_cycles = sine::cycles_of(u32x8::from_slice(simd, &stride.phases[group]));
                let cycles = own_cycles + inputs[index][group] * Fm::DEPTH_CYCLES;
                let output = sine::sines(cycles) * f32x8::from_slice(simd, &stride.gains[group]);
                for &target in targets {
                    inputs[target][group] += output;
                }
                if targets.is_empty() {
                    sum[group] += output;
                }
                outputs[group] = output.into();
            }
            watch(index, &outputs);
        }

        if self.clips {
            let full_scale = f32x8::splat(simd, 1.0);
            for group in &mut sum {
                *group = group.min(full_scale).max(-full_scale);
            }
        }
        let mut output: Stride = [sum[0].into(), sum[1].into()];
        self.dc_blocker.process(output.as_flattened_mut());
        output
    }
}

fn tunings(patch: &Fm, hz: f64, controls: &FmControls, rate: SampleRate) -> [OperatorTuning; OPERATORS] {
    let octaves = libm::log2f(hz as f32 / CurveTarget::Pitch.field().default);
    std::array::from_fn(|index| {
        let is_carrier = patch.algorithm.is_carrier(index);
        let brightness_db = if is_carrier { 0.0 } else { patch.brightness_db + controls.brightness_db };
        OperatorTuning::new(&patch.operators[index], hz, octaves, brightness_db + controls.levels_db[index], rate)
    })
}

/// The first operator's modulation of itself. Each frame needs the one before, so it cannot use vectors.
#[derive(Clone, Copy, Debug)]
struct Feedback {
    cycles: f32,
    /// How far the last two samples each move the phase.
    swings: [u32; 2],
}

impl Feedback {
    /// The value of one cycle in a depth, which leaves room for the highest gain.
    const DEPTH_ONE: i32 = 1 << 24;
    /// The bits to drop from a sine times a depth, to leave a phase.
    const SPARE_BITS: u32 = FIXED_ONE.ilog2() + Self::DEPTH_ONE.ilog2() - u32::BITS;

    /// Adds the feedback to the operator's phases.
    #[inline(always)]
    fn bend(&mut self, stride: &mut OperatorStride) {
        let depth_per_gain = self.cycles * Self::DEPTH_ONE as f32;
        let [mut older, mut newer] = self.swings;
        for (phase, gain) in stride.phases.as_flattened_mut().iter_mut().zip(stride.gains.as_flattened()) {
            let depth = i64::from((gain * depth_per_gain) as i32);
            *phase = phase.wrapping_add(older).wrapping_add(newer);
            older = newer;
            newer = ((i64::from(sine::fixed_sine(*phase)) * depth) >> Self::SPARE_BITS) as u32;
        }
        self.swings = [older, newer];
    }
}
