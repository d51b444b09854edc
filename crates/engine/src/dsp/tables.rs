//! Band-limited wave memory: one table for each half octave, read through a cubic B-spline.

use std::f64::consts::PI;

use super::SampleRate;
use super::fft::{self, Complex};

/// Frames that are read at once.
pub const LANES: usize = 8;
/// Half an octave apart. The last reaches 20 kHz from C-0.
const HARMONIC_COUNTS: [usize; 21] =
    [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128, 181, 256, 362, 512, 724, 1024, 1448];
const MOST_HARMONICS: usize = HARMONIC_COUNTS[HARMONIC_COUNTS.len() - 1];

/// The highest frequency that a table may hold.
///
/// Above half the rate is fine while the alias lands over 20 kHz, and that slack is what lets
/// tables half an octave apart all reach the top of hearing.
pub fn ceiling_hz(rate: SampleRate) -> f64 {
    (rate.hz() - 20_000.0).min(30_000.0).max(rate.hz() / 2.0)
}

/// One cycle, with one point before it and two after so that reading never wraps.
#[derive(Debug)]
pub struct Table {
    points: Box<[f32]>,
    index_bits: u32,
}

impl Table {
    fn new(harmonics: &[Complex]) -> Self {
        // The spline's images fall with the fourth power of the oversampling. Long tables can do with
        // less of it, since their top harmonics are weak.
        let length = (16 * harmonics.len()).clamp(256, 4096).max(8 * harmonics.len()).next_power_of_two();
        let mut cycle = vec![Complex::default(); length];
        for (number, harmonic) in (1..).zip(harmonics) {
            let angle = PI * number as f64 / length as f64;
            let sinc = libm::sin(angle) / angle;
            let spline_loss = (sinc * sinc) * (sinc * sinc);
            cycle[number] = harmonic.scaled(1.0 / spline_loss);
        }
        fft::inverse(&mut cycle);
        let points = (0..length + 3).map(|index| cycle[(index + length - 1) % length].real as f32);
        Self { points: points.collect(), index_bits: length.ilog2() }
    }

    /// A whole cycle of a phase is 2^32. The points are fetched first, so that the rest is done in vectors.
    #[inline]
    pub fn read(&self, phases: [u32; LANES]) -> [f32; LANES] {
        let mut points = [[0.0; LANES]; 4];
        for (lane, phase) in phases.into_iter().enumerate() {
            let near = &self.points[(phase >> (32 - self.index_bits)) as usize..][..4];
            (0..4).for_each(|point| points[point][lane] = near[point]);
        }
        let mut samples = [0.0; LANES];
        for lane in 0..LANES {
            let (a, b, c, d) = (points[0][lane], points[1][lane], points[2][lane], points[3][lane]);
            let t = ((phases[lane] << self.index_bits) >> 8) as i32 as f32 / (1 << 24) as f32;
            let cubic = (d - a) + 3.0 * (b - c);
            let square = 3.0 * (a + c) - 6.0 * b;
            samples[lane] = (((cubic * t + square) * t + 3.0 * (c - a)) * t + (a + c + 4.0 * b)) * (1.0 / 6.0);
        }
        samples
    }
}

/// One wave at every pitch and sample rate. It carries no DC.
#[derive(Debug)]
pub struct Tables(Vec<Table>);

impl Tables {
    /// The wave is the real part of the sum of `harmonic(n)` turning `n` times a cycle.
    fn new(most_harmonics: usize, harmonic: impl Fn(usize) -> Complex) -> Self {
        let harmonics: Vec<_> = (1..=most_harmonics).map(harmonic).collect();
        Self(HARMONIC_COUNTS.iter().filter_map(|&count| harmonics.get(..count)).map(Table::new).collect())
    }

    fn from_sines(most_harmonics: usize, amplitude: impl Fn(usize) -> f64) -> Self {
        Self::new(most_harmonics, |number| Complex::new(0.0, -amplitude(number)))
    }

    pub fn sine() -> Self {
        Self::from_sines(1, |_| 1.0)
    }

    /// Rises from 0, and falls in the middle of the cycle.
    pub fn saw() -> Self {
        Self::from_sines(MOST_HARMONICS, |number| [-2.0, 2.0][number % 2] / (PI * number as f64))
    }

    pub fn triangle() -> Self {
        Self::from_sines(MOST_HARMONICS, |number| {
            [0.0, 8.0, 0.0, -8.0][number % 4] / (PI * PI * (number * number) as f64)
        })
    }

    /// Two of these, apart by some of a cycle, differ by a triangle that rises for that long.
    pub fn parabola() -> Self {
        Self::new(MOST_HARMONICS, |number| Complex::new(-1.0 / (PI * PI * (number * number) as f64), 0.0))
    }

    /// A staircase, with the harmonics of its edges.
    pub fn stepped(steps: &[f64]) -> Self {
        let count = steps.len();
        let roots: Vec<_> = (0..count).map(|index| Complex::from_turns(-(index as f64) / count as f64)).collect();
        // The spectrum of the edges repeats every `count` harmonics.
        let edges: Vec<_> = (0..count)
            .map(|number| {
                (0..count).fold(Complex::default(), |sum, step| {
                    let height = steps[step] - steps[(step + count - 1) % count];
                    sum + roots[number * step % count].scaled(height)
                })
            })
            .collect();
        Self::new(MOST_HARMONICS, |number| edges[number % count] * Complex::new(0.0, -1.0 / (PI * number as f64)))
    }

    /// The brightest table that stays under `ceiling_hz`; none if the fundamental is above it.
    pub fn index_for(&self, hz: f64, ceiling_hz: f64) -> Option<usize> {
        let fitting = (ceiling_hz / hz) as usize;
        HARMONIC_COUNTS[..self.0.len()].partition_point(|&count| count <= fitting).checked_sub(1)
    }

    pub fn table(&self, index: usize) -> &Table {
        &self.0[index]
    }
}
