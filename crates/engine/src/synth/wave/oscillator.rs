use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::loaded::LoadedWave;
use crate::dsp::ramp::Ramp;
use crate::dsp::tables::{Choice, Mipmap, ceiling_hz};
use crate::dsp::vectors::LANES;
use crate::dsp::{SampleRate, noise, resample};
use crate::mixer::BLOCK_FRAMES;

const ONE: f64 = (1_u64 << 32) as f64;
const HALF_CYCLE: u32 = 1 << 31;

/// A place in a wave. It must be tuned for the wave that it renders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oscillator {
    /// In cycles, noise values or sample frames, with 32 bits of fraction.
    position: u64,
    step: u64,
    /// None while the pitch is too high to play.
    table: Option<Choice>,
    /// The part of a pulse's cycle that is high.
    pub duty: Ramp,
}

impl Oscillator {
    /// `phase` is from 0 to 1.
    pub fn starting_at(phase: f32) -> Self {
        Self { position: (f64::from(phase) * ONE) as u64, ..Self::default() }
    }

    pub fn tune(&mut self, wave: &LoadedWave, hz: f64, rate: SampleRate) {
        let (per_period, tables) = match wave {
            LoadedWave::Periodic { tables, cycles_per_period } => (*cycles_per_period, Some(tables)),
            LoadedWave::Pulse { saw: tables } | LoadedWave::Skewed { parabola: tables } => (1.0, Some(tables)),
            LoadedWave::Noise => (noise::VALUES_PER_CYCLE, None),
            LoadedWave::Sample { frames_per_period, .. } => (*frames_per_period, None),
        };
        self.step = ((hz * per_period / rate.hz() * ONE + 0.5) as u64).max(1);
        self.table = tables.and_then(|tables| tables.choose(hz * per_period, ceiling_hz(rate)));
    }

    /// For a change of wave: a cycle keeps its phase, and a sample starts at its beginning.
    pub fn rewind(&mut self) {
        self.position &= u64::from(u32::MAX);
    }

    /// The same wave `lag_frames` later. As a wave is a function of position, this needs no delay line.
    ///
    /// It goes on from `earlier` without a jump, and is on course after `frames`.
    pub fn lagging(&self, earlier: Option<Self>, lag_frames: f32, frames: u32) -> Self {
        let on_course = self.position.wrapping_sub((f64::from(lag_frames) * self.step as f64) as u64);
        let position = earlier.map_or(on_course, |earlier| earlier.position);
        let catching_up = on_course.wrapping_sub(position) as i64 / i64::from(frames);
        let step = self.step.saturating_add_signed(catching_up).clamp(self.step.div_ceil(2), 2 * self.step);
        Self { position, step, ..*self }
    }

    pub fn is_too_high(&self, wave: &LoadedWave) -> bool {
        self.table.is_none() && !matches!(wave, LoadedWave::Noise | LoadedWave::Sample { .. })
    }

    pub fn has_run_out(&self, wave: &LoadedWave) -> bool {
        matches!(wave, LoadedWave::Sample { sample, .. } if resample::is_past_end(sample, self.position))
    }

    pub fn skip(&mut self, frames: usize) {
        self.position = self.position.wrapping_add(self.step * frames as u64);
        self.duty.skip(frames);
    }

    /// Makes the first `frames` of the buffer. It may write on to the end of a group of lanes.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, wave: &LoadedWave, buffer: &mut [f32; BLOCK_FRAMES], frames: usize) {
        let positions = (0..).map(|frame| self.position.wrapping_add(self.step * frame));
        let samples = buffer[..frames].iter_mut().zip(positions);
        match (wave, self.table) {
            (LoadedWave::Noise, _) => {
                samples.for_each(|(sample, position)| *sample = noise::white(position, self.step))
            }
            (LoadedWave::Sample { sample: recording, sinc, .. }, _) => {
                samples.for_each(|(sample, position)| *sample = sinc.read(recording, position, self.step));
            }
            (_, None) => buffer.fill(0.0),
            (
                LoadedWave::Periodic { tables, .. }
                | LoadedWave::Pulse { saw: tables }
                | LoadedWave::Skewed { parabola: tables },
                Some(Choice { index, duller_share }),
            ) => {
                let groups = &mut buffer.as_chunks_mut().0[..frames.div_ceil(LANES)];
                simd.vectorize(
                    #[inline(always)]
                    || self.read(simd, wave, tables.table(index), groups),
                );
                if duller_share > 0.0 {
                    let duller = &mut [[0.0; LANES]; BLOCK_FRAMES / LANES][..groups.len()];
                    if index > 0 {
                        simd.vectorize(
                            #[inline(always)]
                            || self.read(simd, wave, tables.table(index - 1), duller),
                        );
                    }
                    let pairs = groups.as_flattened_mut().iter_mut().zip(duller.as_flattened());
                    pairs.for_each(|(sample, duller)| *sample += duller_share * (duller - *sample));
                }
            }
        }
        self.skip(frames);
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn read<S: Simd>(&self, simd: S, wave: &LoadedWave, table: &Mipmap, groups: &mut [[f32; LANES]]) {
        let (mut first, step, mut duty) = (self.position as u32, self.step as u32, self.duty);
        let table = table.reader();
        let offsets = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) * step;
        if let LoadedWave::Periodic { .. } = wave {
            for group in groups {
                table
                    .read(simd, |lane| first.wrapping_add(step.wrapping_mul(lane)), offsets + first)
                    .store_slice(group);
                first = first.wrapping_add(step.wrapping_mul(LANES as u32));
            }
            return;
        }
        let is_pulse = matches!(wave, LoadedWave::Pulse { .. });
        for group in groups {
            let (phases, duties) = (offsets + first, f32x8::from_slice(simd, &duty.ahead::<LANES>()));
            let half_width: u32x8<S> = (duties * HALF_CYCLE as f32).to_int::<i32x8<S>>().bitcast();
            let (added, taken) = match is_pulse {
                true => (phases + HALF_CYCLE - half_width - half_width, phases + HALF_CYCLE),
                false => (phases + half_width, phases - half_width),
            };
            let (added_lanes, taken_lanes): ([u32; LANES], [u32; LANES]) = (added.into(), taken.into());
            let difference = table.read(simd, |lane| added_lanes[lane as usize], added)
                - table.read(simd, |lane| taken_lanes[lane as usize], taken);
            (if is_pulse { difference } else { difference / (duties - duties * duties) }).store_slice(group);
            duty.skip(LANES);
            first = first.wrapping_add(step.wrapping_mul(LANES as u32));
        }
    }
}
