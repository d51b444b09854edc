//! A voice's oscillator: a phase accumulator that reads a wavetable, noise or a recording.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::loaded::LoadedWave;
use crate::dsp::ramp::Ramp;
use crate::dsp::tables::{MipLevel, MipSelection, SplineReader, Wavetable, ceiling_hz};
use crate::dsp::vectors::{self, LANES};
use crate::dsp::{SampleRate, noise, phase, resample};
use crate::synth::block::{BLOCK_FRAMES, Buffer};

/// A phase within a cycle is a `u32`, so it wraps by itself.
const HALF_CYCLE: u32 = 1 << 31;

/// A moving place in a wave. It must be tuned for the wave that it renders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oscillator {
    /// The place in cycles, noise values or a recording's frames, in [`phase`]'s fixed point.
    position: u64,
    /// The change of position in one frame.
    step: u64,
    /// The mipmap levels to read. None for a wave with no tables, and while the pitch is too high to play.
    selection: Option<MipSelection>,
    /// The part of the cycle for which a pulse is high, or a skewed triangle rises.
    duty: Ramp,
}

impl Oscillator {
    /// An oscillator that starts `turns` into its cycle, from 0 to 1.
    pub fn starting_at(turns: f32) -> Self {
        Self { position: (f64::from(turns) * phase::ONE as f64) as u64, ..Self::default() }
    }

    /// How far into its cycle it is, from 0 to 1.
    pub fn turns(&self) -> f32 {
        (phase::fraction(self.position) as f64 / phase::ONE as f64) as f32
    }

    /// Sets the pitch for playing `wave`.
    pub fn tune(&mut self, wave: &LoadedWave, hz: f64, rate: SampleRate) {
        let units_per_period = match wave {
            LoadedWave::Periodic { cycles_per_period, .. } => *cycles_per_period,
            LoadedWave::Pulse { .. } | LoadedWave::Skewed { .. } => 1.0,
            LoadedWave::Noise | LoadedWave::ChipNoise(_) => noise::VALUES_PER_CYCLE,
            LoadedWave::Sample { frames_per_period, .. } => *frames_per_period,
        };
        let units_per_second = hz * units_per_period;
        self.step = ((units_per_second / rate.hz() * phase::ONE as f64 + 0.5) as u64).max(1);
        self.selection = wave.tables().and_then(|tables| tables.select(units_per_second, ceiling_hz(rate)));
    }

    /// Ramps the duty cycle to `duty`, from 0 to 1, in `frames`.
    pub fn set_duty(&mut self, duty: f32, frames: u32) {
        self.duty.head_for(duty, frames);
    }

    /// Prepares for a change of wave: a cycle keeps its phase, and a recording starts at its beginning.
    pub fn rewind(&mut self) {
        self.position = phase::fraction(self.position);
    }

    /// Leaves out the start of a recording: some of its seconds, and then some of its frames.
    pub fn skip_start(&mut self, wave: &LoadedWave, seconds: f32, frames: u32) {
        if let LoadedWave::Sample { sample, .. } = wave {
            let frames = (f64::from(seconds) * f64::from(sample.rate_hz) + 0.5) as u64 + u64::from(frames);
            self.position = self.position.wrapping_add(frames * phase::ONE);
        }
    }

    /// An oscillator that plays the same wave `delay_frames` later.
    ///
    /// It goes on from the `previous` such copy without a jump, and reaches that delay after `frames`. To get there
    /// it bends its pitch by an octave at most.
    pub fn delayed(&self, previous: Option<Self>, delay_frames: f32, frames: u32) -> Self {
        let wanted_position = self.position.wrapping_sub((f64::from(delay_frames) * self.step as f64) as u64);
        let position = previous.map_or(wanted_position, |previous| previous.position);

        let correction = wanted_position.wrapping_sub(position) as i64 / i64::from(frames);
        let step = self.step.saturating_add_signed(correction).clamp(self.step.div_ceil(2), 2 * self.step);
        Self { position, step, ..*self }
    }

    /// Whether the oscillator is silent because even the fundamental would alias.
    pub fn is_too_high(&self, wave: &LoadedWave) -> bool {
        self.selection.is_none() && wave.tables().is_some()
    }

    /// Whether `wave` is a recording that has ended.
    pub fn has_run_out(&self, wave: &LoadedWave) -> bool {
        matches!(wave, LoadedWave::Sample { sample, .. } if resample::is_past_end(sample, self.position))
    }

    /// Lets `frames` pass.
    pub fn skip(&mut self, frames: usize) {
        self.position = self.position.wrapping_add(self.step * frames as u64);
        self.duty.skip(frames);
    }

    /// Makes the first `frames` of the buffer. It may write on past them.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, wave: &LoadedWave, buffer: &mut Buffer, frames: usize) {
        let groups = &mut buffer.as_chunks_mut().0[..frames.div_ceil(LANES)];
        match wave {
            LoadedWave::Noise => noise::white(simd, self.position, self.step, groups),
            LoadedWave::ChipNoise(noise) => noise.render(simd, self.position, self.step, groups),
            LoadedWave::Sample { sample, sinc, .. } => sinc.render(simd, sample, self.position, self.step, groups),
            LoadedWave::Periodic { tables, .. }
            | LoadedWave::Pulse { saw: tables }
            | LoadedWave::Skewed { parabola: tables } => self.read_mipmap(simd, wave, tables, groups),
        }
        self.skip(frames);
    }

    /// Reads the selected level, crossfaded with the next duller one when the pitch is near its limit.
    #[inline(always)]
    fn read_mipmap<S: Simd>(&self, simd: S, wave: &LoadedWave, tables: &Wavetable, groups: &mut [[f32; LANES]]) {
        let Some(MipSelection { level, duller_share, .. }) = self.selection else {
            groups.as_flattened_mut().fill(0.0);
            return;
        };
        if tables.staircase_at(level).is_some() {
            self.read_low_note(simd, wave, groups);
            return;
        }
        simd.vectorize(
            #[inline(always)]
            || self.read_level(simd, wave, tables.level(level), groups),
        );

        if duller_share > 0.0 {
            let duller = &mut [[0.0; LANES]; BLOCK_FRAMES / LANES][..groups.len()];
            if level > 0 {
                simd.vectorize(
                    #[inline(always)]
                    || self.read_level(simd, wave, tables.level(level - 1), duller),
                );
            }
            for (sample, duller) in groups.as_flattened_mut().iter_mut().zip(duller.as_flattened()) {
                *sample += duller_share * (duller - *sample);
            }
        }
    }

    /// Reads a drawn wave at a pitch for which it has no table.
    #[inline(never)]
    fn read_low_note<S: Simd>(&self, simd: S, wave: &LoadedWave, groups: &mut [[f32; LANES]]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let step = self.step as u32;
                let no_duties = f32x8::splat(simd, 0.0);
                let mut phases = vectors::phases(simd, self.position as u32, step);
                for group in groups {
                    read_cycle(wave, self.selection, phases, no_duties).store_slice(group);
                    phases += step.wrapping_mul(LANES as u32);
                }
            },
        );
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn read_level<S: Simd>(&self, simd: S, wave: &LoadedWave, level: &MipLevel, groups: &mut [[f32; LANES]]) {
        let reader = level.reader();
        let step = self.step as u32;
        let mut first_phase = self.position as u32;
        if let LoadedWave::Periodic { .. } = wave {
            reader.read_steadily(simd, first_phase, step, groups);
            return;
        }

        let group_step = step.wrapping_mul(LANES as u32);
        let lane_offsets = vectors::phases(simd, 0, step);
        let is_pulse = matches!(wave, LoadedWave::Pulse { .. });
        let mut duty = self.duty;
        for group in groups {
            let duties = f32x8::from_slice(simd, &duty.peek::<LANES>());
            read_with_duty(reader, is_pulse, lane_offsets + first_phase, duties).store_slice(group);
            duty.skip(LANES);
            first_phase = first_phase.wrapping_add(group_step);
        }
    }
}

/// A wave with tables at any eight phases, from the levels that `selection` names. With none it is silent.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub fn read_cycle<S: Simd>(
    wave: &LoadedWave,
    selection: Option<MipSelection>,
    phases: u32x8<S>,
    duties: f32x8<S>,
) -> f32x8<S> {
    let mut sum = f32x8::splat(phases.simd, 0.0);
    let (Some(tables), Some(selection)) = (wave.tables(), selection) else { return sum };
    let MipSelection { level, duller_share, fitting_harmonics } = selection;
    let level_count = if duller_share > 0.0 && level > 0 { 2 } else { 1 };

    for (duller_by, share) in [1.0 - duller_share, duller_share].into_iter().enumerate().take(level_count) {
        let level = level - duller_by;
        let samples = if let Some(staircase) = tables.staircase_at(level) {
            staircase.read(phases, fitting_harmonics)
        } else if let LoadedWave::Periodic { .. } = wave {
            tables.level(level).reader().read(phases)
        } else {
            read_with_duty(tables.level(level).reader(), matches!(wave, LoadedWave::Pulse { .. }), phases, duties)
        };
        sum += samples * share;
    }
    sum
}

/// The difference between two readings of one table that lie a duty cycle apart.
///
/// From a saw that makes a pulse, and from a parabola a skewed triangle. Both stay band-limited at any duty.
#[inline(always)]
fn read_with_duty<S: Simd>(reader: SplineReader, is_pulse: bool, phases: u32x8<S>, duties: f32x8<S>) -> f32x8<S> {
    // Vectors convert floats to signed numbers, which only hold half a cycle.
    let half_width: u32x8<S> = (duties * HALF_CYCLE as f32).to_int::<i32x8<S>>().bitcast();
    // A saw falls in the middle of its cycle. Shifting it by half starts the pulse with its rising edge.
    let added = if is_pulse { phases + HALF_CYCLE - half_width - half_width } else { phases + half_width };
    let subtracted = if is_pulse { phases + HALF_CYCLE } else { phases - half_width };

    let difference = reader.read(added) - reader.read(subtracted);

    // Two parabolas differ by duty * (1 - duty) at the triangle's peak.
    if is_pulse { difference } else { difference / (duties - duties * duties) }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::dsp::tests::assert_near;

    #[test]
    fn a_sine_keeps_its_phase_across_buffers() {
        let wave = LoadedWave::Periodic { tables: Wavetable::sine().into(), cycles_per_period: 1.0 };
        let mut oscillator = Oscillator::default();
        oscillator.tune(&wave, 440.0, SampleRate(44_100));

        let mut samples = [0.0; 5];
        for part in samples.chunks_mut(2) {
            let mut buffer = [0.0; BLOCK_FRAMES];
            dispatch!(vectors::best(), simd => oscillator.render(simd, &wave, &mut buffer, part.len()));
            part.copy_from_slice(&buffer[..part.len()]);
        }
        Ramp::at(0.5).scale(&mut samples);
        assert_near(&samples, &[0.0, 0.0313, 0.0625, 0.0935, 0.1241], 1e-4);
    }
}
