//! One running operator: the phases and the gains of its sine.

use std::f32::consts::LOG2_10;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use keyon_bank::Operator;

use super::envelope::{EnvelopeRates, OperatorEnvelope};
use crate::dsp::vectors::{self, GROUPS_IN_A_STRIDE, LANE_NUMBERS, LANES, SILENT_STRIDE, STRIDE_FRAMES, Stride};
use crate::dsp::{SampleRate, phase};

/// An operator is silent from this level down, as on the chips.
const SILENT_DB: f32 = -78.3;
/// The highest level, whatever brightness, macros and curves add up to.
const LOUDEST_DB: f32 = 24.0;

/// An operator's phase and gain in each frame of a stride.
pub struct OperatorStride {
    pub phases: [[u32; LANES]; GROUPS_IN_A_STRIDE],
    pub gains: Stride,
}

/// What an operator's settings come to for one note.
#[derive(Clone, Copy, Debug)]
pub struct OperatorTuning {
    step: u32,
    level_db: f32,
    rates: EnvelopeRates,
}

impl OperatorTuning {
    /// `octaves` is the note's distance from C-4, and `added_db` all that moves the operator's level.
    pub fn new(operator: &Operator, note_hz: f64, octaves: f32, added_db: f32, rate: SampleRate) -> Self {
        let plain_hz =
            if operator.fixed_hz > 0.0 { operator.fixed_hz.into() } else { note_hz * f64::from(operator.ratio) };
        let detune_cents = operator.detune_cents * libm::exp2f(-octaves.max(-4.0) / 2.0);
        let hz = plain_hz * libm::exp2(f64::from(detune_cents) / 1_200.0);

        let level_db = operator.level_db + operator.key_level_db * octaves + added_db;
        // An envelope that repeats can be fast enough to be a tone, so it moves in every frame.
        let step_frames = if operator.repeat.is_some() { 1 } else { STRIDE_FRAMES as u64 };
        let speed = libm::exp2f(operator.key_scaling * octaves);
        Self {
            step: phase::step_of(hz, rate.hz()),
            level_db: if operator.is_off() { SILENT_DB } else { level_db.min(LOUDEST_DB) },
            rates: EnvelopeRates::new(operator, rate.seconds(step_frames) * f64::from(speed)),
        }
    }

    #[inline]
    fn gain(&self, envelope: &OperatorEnvelope) -> f32 {
        let db = self.level_db - envelope.heard_db() as f32;
        if db > SILENT_DB { libm::exp2f(db * (LOG2_10 / 20.0)) } else { 0.0 }
    }
}

/// An operator of a note that is sounding.
#[derive(Clone, Copy, Debug)]
pub struct PlayingOperator {
    pub tuning: OperatorTuning,
    envelope: OperatorEnvelope,
    phase: u32,
    /// The gain at the end of the last stride.
    gain: f32,
}

impl PlayingOperator {
    pub fn new(tuning: OperatorTuning) -> Self {
        let envelope = OperatorEnvelope::new(&tuning.rates);
        Self { tuning, envelope, phase: 0, gain: tuning.gain(&envelope) }
    }

    pub fn release(&mut self) {
        self.envelope.release();
    }

    /// Whether the envelope has taken the operator out of hearing for good.
    pub fn has_died(&self, operator: &Operator) -> bool {
        // A macro or a curve may hold the level down for a while, so only the patch's own level counts.
        let level_db = operator.level_db.max(self.tuning.level_db) - self.envelope.heard_db() as f32;
        operator.is_off() || (level_db <= SILENT_DB && self.envelope.only_falls(&self.tuning.rates))
    }

    /// Moves on by a stride. Gives nothing for one in which the operator is silent.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S) -> Option<OperatorStride> {
        if self.tuning.rates.repeat.is_some() {
            return Some(self.advance_frame_by_frame());
        }

        let first_phase = self.phase;
        let first_gain = self.gain;
        self.skip_stride();
        if first_gain == 0.0 && self.gain == 0.0 {
            return None;
        }

        let step = self.tuning.step;
        let slope = (self.gain - first_gain) / STRIDE_FRAMES as f32;
        let mut stride = OperatorStride { phases: Default::default(), gains: SILENT_STRIDE };
        for group in 0..GROUPS_IN_A_STRIDE {
            let frame = group * LANES;
            let frames = f32x8::from_slice(simd, &LANE_NUMBERS) + frame as f32;
            let group_phase = first_phase.wrapping_add(step.wrapping_mul(frame as u32));
            stride.gains[group] = (frames * slope + first_gain).into();
            stride.phases[group] = vectors::phases(simd, group_phase, step).into();
        }
        Some(stride)
    }

    /// Lets a stride pass, as [`Self::advance`] would.
    pub fn skip(&mut self) {
        if self.tuning.rates.repeat.is_some() {
            self.advance_frame_by_frame();
        } else {
            self.skip_stride();
        }
    }

    #[inline]
    fn skip_stride(&mut self) {
        self.phase = self.phase.wrapping_add(self.tuning.step.wrapping_mul(STRIDE_FRAMES as u32));
        self.envelope.advance(&self.tuning.rates);
        self.gain = self.tuning.gain(&self.envelope);
    }

    fn advance_frame_by_frame(&mut self) -> OperatorStride {
        let mut stride = OperatorStride { phases: Default::default(), gains: SILENT_STRIDE };
        for (phase, gain) in stride.phases.as_flattened_mut().iter_mut().zip(stride.gains.as_flattened_mut()) {
            *phase = self.phase;
            *gain = self.gain;

            let restarts = self.envelope.advance(&self.tuning.rates);
            self.phase = if restarts { 0 } else { self.phase.wrapping_add(self.tuning.step) };
            self.gain = self.tuning.gain(&self.envelope);
        }
        stride
    }
}
