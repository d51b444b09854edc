//! Hard sync and ring modulation: a wave and a second oscillator that acts on it.
//!
//! Both make frequencies that neither wave has, so they run at twice the rate, where those fit.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::loaded::{LoadedPair, LoadedWave};
use super::oscillator::read_cycle;
use crate::dsp::dc_blocker::DcBlocker;
use crate::dsp::decimator::{Decimator, KERNEL_FRAMES};
use crate::dsp::ramp::Ramp;
use crate::dsp::tables::MipSelection;
use crate::dsp::vectors::{self, GROUPS_IN_A_STRIDE, LANES, SILENT_STRIDE, STRIDE_FRAMES, Stride};
use crate::dsp::{SampleRate, phase, sine};

/// The frames over which a synced wave hands over to its next start. That is the least that keeps it from aliasing.
const HANDOVER_FRAMES: f32 = 3.5;
/// The highest harmonic of either wave, as a share of the output's rate and in Hz.
const CEILING_SHARE: f64 = 0.625;
const CEILING_HZ: f64 = 30_000.0;

/// What a pair plays with from one update to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairControls {
    /// The wave's frequency as a multiple of the note's.
    pub sync_ratio: f32,
    /// The square's frequency as a multiple of the note's.
    pub ring_ratio: f32,
    pub ring_mix: f32,
}

/// A phase that moves by half frames.
#[derive(Clone, Copy, Debug, Default)]
struct Phasor {
    phase: u32,
    half_step: u32,
}

impl Phasor {
    /// The phases of a group's frames, or with a `half` of 1 those between them.
    #[inline(always)]
    fn phases<S: Simd>(self, simd: S, half: usize) -> u32x8<S> {
        vectors::phases(simd, self.phase.wrapping_add(self.half_step * half as u32), self.half_step.wrapping_mul(2))
    }

    fn move_by(&mut self, frames: i32) {
        self.phase = self.phase.wrapping_add(self.half_step.wrapping_mul((2 * frames) as u32));
    }
}

/// The two oscillators of one voice.
#[derive(Clone, Copy, Debug, Default)]
pub struct OscillatorPair {
    note: Phasor,
    square: Phasor,
    wave_levels: Option<MipSelection>,
    square_levels: Option<MipSelection>,
    sync_ratio: Ramp,
    duty: Ramp,
    ring_mix: f32,
    decimator: Decimator,
    is_primed: bool,
    dc_blocker: DcBlocker,
}

impl OscillatorPair {
    /// A pair whose note starts `turns` into its cycle, from 0 to 1.
    pub fn starting_at(turns: f32) -> Self {
        Self { note: Phasor { phase: phase::step_of(turns.into(), 1.0), half_step: 0 }, ..Self::default() }
    }

    pub fn tune(&mut self, pair: &LoadedPair, hz: f64, controls: PairControls, ramp_frames: u32, rate: SampleRate) {
        let ceiling_hz = CEILING_HZ.min(CEILING_SHARE * rate.hz());
        let levels = |wave: &LoadedWave, hz: f64| wave.tables()?.select(hz, ceiling_hz);
        let square_hz = hz * f64::from(controls.ring_ratio);

        self.note.half_step = phase::step_of(hz, 2.0 * rate.hz()).max(1);
        self.square.half_step = phase::step_of(square_hz, 2.0 * rate.hz());
        self.wave_levels = levels(&pair.wave, hz * f64::from(controls.sync_ratio));
        self.square_levels = pair.square.as_ref().and_then(|square| levels(square, square_hz));
        self.sync_ratio.head_for(controls.sync_ratio, if self.is_primed { ramp_frames } else { 0 });
        self.ring_mix = controls.ring_mix;
        self.dc_blocker.tune(rate);
    }

    /// Ramps the duty cycle to `duty`, from 0 to 1, in `frames`.
    pub fn set_duty(&mut self, duty: f32, frames: u32) {
        self.duty.head_for(duty, if self.is_primed { frames } else { 0 });
    }

    pub fn is_too_high(&self) -> bool {
        self.wave_levels.is_none()
    }

    pub fn skip_stride(&mut self) {
        self.move_on(STRIDE_FRAMES);
    }

    #[inline(always)]
    pub fn next_stride<S: Simd>(&mut self, simd: S, pair: &LoadedPair) -> Stride {
        let mut strides = 1;
        if !self.is_primed {
            // The decimator is filled from before the note's start, so that its delay is not heard.
            self.is_primed = true;
            self.note.move_by(-(KERNEL_FRAMES as i32) / 2);
            self.square.move_by(-(KERNEL_FRAMES as i32) / 2);
            strides += KERNEL_FRAMES / STRIDE_FRAMES;
        }
        for _ in 0..strides {
            let mut on_and_between = [SILENT_STRIDE; 2];
            for group in 0..GROUPS_IN_A_STRIDE {
                for (half, stride) in on_and_between.iter_mut().enumerate() {
                    stride[group] = self.read(simd, pair, half).into();
                }
                self.move_on(LANES);
            }
            self.decimator.push(&on_and_between);
        }

        let mut output = self.decimator.output(simd);
        self.dc_blocker.process(output.as_flattened_mut());
        output
    }

    fn move_on(&mut self, frames: usize) {
        self.note.move_by(frames as i32);
        self.square.move_by(frames as i32);
        self.sync_ratio.skip(frames);
        self.duty.skip(frames);
    }

    /// The next group of frames, or with a `half` of 1 the samples between them.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, pair: &LoadedPair, half: usize) -> f32x8<S> {
        let duties = f32x8::from_slice(simd, &self.duty.peek::<LANES>());
        let phases = self.note.phases(simd, half);
        let wave = if pair.has_sync {
            self.read_synced(&pair.wave, phases, duties)
        } else {
            read_cycle(&pair.wave, self.wave_levels, phases, duties)
        };

        let Some(square) = &pair.square else { return wave };
        let square = read_cycle(square, self.square_levels, self.square.phases(simd, half), f32x8::splat(simd, 0.5));
        wave * (square * self.ring_mix + (1.0 - self.ring_mix))
    }

    /// The wave that began at the note's last start of a cycle, crossfaded into the one that begins at its next.
    #[inline(always)]
    fn read_synced<S: Simd>(&self, wave: &LoadedWave, phases: u32x8<S>, duties: f32x8<S>) -> f32x8<S> {
        let simd = phases.simd;
        let ratios = f32x8::from_slice(simd, &self.sync_ratio.peek::<LANES>());
        let since_nearest_start = sine::cycles_of(phases);
        let new_cycles = since_nearest_start * ratios;
        let new = read_cycle(wave, self.wave_levels, phases_of(new_cycles), duties);
        let old = read_cycle(wave, self.wave_levels, phases_of(new_cycles + ratios), duties);

        let handover_cycles = HANDOVER_FRAMES * 2.0 * self.note.half_step as f32 / phase::ONE as f32;
        old + (new - old) * handover_shares(since_nearest_start * (1.0 / handover_cycles.min(1.0)))
    }
}

#[inline(always)]
fn phases_of<S: Simd>(cycles: f32x8<S>) -> u32x8<S> {
    // Vectors convert floats to signed numbers, which only hold half a cycle.
    let halves: u32x8<S> = (sine::wrapped(cycles) * (1_u32 << 31) as f32).to_int::<i32x8<S>>().bitcast();
    halves + halves
}

/// The integral of a Blackman window: it rises from 0 to 1 while `progress` goes from -0.5 to 0.5.
#[inline(always)]
fn handover_shares<S: Simd>(progress: f32x8<S>) -> f32x8<S> {
    const SCALE: f32 = 1.0 / (0.42 * std::f32::consts::TAU);
    let end = f32x8::splat(progress.simd, 0.5);
    let x = progress.min(end).max(-end);
    x + 0.5 + sine::sines(x) * (0.5 * SCALE) + sine::sines(x + x) * (0.04 * SCALE)
}
