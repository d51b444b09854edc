use std::array::from_fn;

use super::loaded::LoadedWave;
use crate::dsp::ramp::Ramp;
use crate::dsp::tables::{LANES, ceiling_hz};
use crate::dsp::{SampleRate, noise, resample};

const ONE: f64 = (1_u64 << 32) as f64;
const HALF_CYCLE: u32 = 1 << 31;

/// A place in a wave. It must be tuned for the wave that it renders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oscillator {
    /// In cycles, noise values or sample frames, with 32 bits of fraction.
    position: u64,
    step: u64,
    /// None while the pitch is too high to play.
    table: Option<usize>,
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
        self.table = tables.and_then(|tables| tables.index_for(hz * per_period, ceiling_hz(rate)));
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

    pub fn has_run_out(&self, wave: &LoadedWave) -> bool {
        matches!(wave, LoadedWave::Sample { sample, .. } if resample::is_past_end(sample, self.position))
    }

    pub fn skip(&mut self, frames: usize) {
        self.position = self.position.wrapping_add(self.step * frames as u64);
        self.duty.skip(frames);
    }

    pub fn render(&mut self, wave: &LoadedWave, samples: &mut [f32]) {
        let Self { position, step, table, duty } = self;
        let step = *step;
        match (wave, *table) {
            (LoadedWave::Periodic { tables, .. }, Some(index)) => {
                let table = tables.table(index);
                fill_lanes(samples, position, step, duty, |phases, _| table.read(phases));
            }
            (LoadedWave::Pulse { saw }, Some(index)) => {
                let table = saw.table(index);
                fill_lanes(samples, position, step, duty, |phases, duties| {
                    let rising = phases.map(|phase| phase.wrapping_add(HALF_CYCLE));
                    let falling = from_fn(|lane| rising[lane].wrapping_sub(2 * half_of(duties[lane])));
                    let (rising, falling) = (table.read(rising), table.read(falling));
                    from_fn(|lane| falling[lane] - rising[lane])
                });
            }
            (LoadedWave::Skewed { parabola }, Some(index)) => {
                let table = parabola.table(index);
                fill_lanes(samples, position, step, duty, |phases, duties| {
                    let ahead = table.read(from_fn(|lane| phases[lane].wrapping_add(half_of(duties[lane]))));
                    let behind = table.read(from_fn(|lane| phases[lane].wrapping_sub(half_of(duties[lane]))));
                    from_fn(|lane| (ahead[lane] - behind[lane]) / (duties[lane] * (1.0 - duties[lane])))
                });
            }
            (LoadedWave::Noise, _) => fill(samples, position, step, |position| noise::white(position, step)),
            (LoadedWave::Sample { sample, sinc, .. }, _) => {
                fill(samples, position, step, |position| sinc.read(sample, position, step));
            }
            (_, None) => fill(samples, position, step, |_| 0.0),
        }
    }
}

fn fill(samples: &mut [f32], position: &mut u64, step: u64, mut read: impl FnMut(u64) -> f32) {
    for sample in samples {
        *sample = read(*position);
        *position = position.wrapping_add(step);
    }
}

/// Half of a share of the cycle, as a phase.
fn half_of(share: f32) -> u32 {
    (share * HALF_CYCLE as f32) as i32 as u32
}

/// `read` gets phases and duties, and gives samples.
fn fill_lanes(
    samples: &mut [f32],
    position: &mut u64,
    step: u64,
    duty: &mut Ramp,
    read: impl Fn([u32; LANES], [f32; LANES]) -> [f32; LANES],
) {
    let mut next = |frames: usize| {
        let phases = from_fn(|lane| (*position as u32).wrapping_add((step as u32).wrapping_mul(lane as u32)));
        let lanes = read(phases, duty.ahead());
        duty.skip(frames);
        *position = position.wrapping_add(step * frames as u64);
        lanes
    };
    let (whole, rest) = samples.as_chunks_mut();
    whole.iter_mut().for_each(|lanes| *lanes = next(LANES));
    if !rest.is_empty() {
        rest.copy_from_slice(&next(rest.len())[..rest.len()]);
    }
}
