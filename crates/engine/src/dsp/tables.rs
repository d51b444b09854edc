//! Band-limited wave memory: one table for each half octave, read through a cubic B-spline.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u32x8};

use super::SampleRate;
use super::fft::{self, Complex};
use super::vectors::{self, LANES};

/// Half an octave apart. The last reaches 20 kHz from C-0.
const HARMONIC_COUNTS: [usize; 21] =
    [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128, 181, 256, 362, 512, 724, 1024, 1448];
const MOST_HARMONICS: usize = HARMONIC_COUNTS[HARMONIC_COUNTS.len() - 1];
/// The spline's images may have this much of the strongest harmonic's power: -106 dB.
const IMAGE_SHARE: f64 = 2.5e-11;
/// Over the last 0.8 semitone before a table would pass the ceiling, the next duller one fades in.
const FADING_RATIO: f64 = 1.047;

/// The highest frequency that a table may hold.
///
/// Above half the rate is fine while the alias lands over 20 kHz, and that slack is what lets
/// tables half an octave apart all reach the top of hearing.
pub fn ceiling_hz(rate: SampleRate) -> f64 {
    (rate.hz() - 20_000.0).min(30_000.0).max(rate.hz() / 2.0)
}

/// One cycle, with one point before it and two after so that reading never wraps.
#[derive(Debug)]
pub struct Mipmap {
    points: Box<[f32]>,
    index_bits: u32,
}

/// The shortest that is clean enough, as tables that fit the processor's cache are much faster to read.
fn length_for(harmonics: &[Complex]) -> usize {
    let allowed = IMAGE_SHARE * harmonics.iter().map(|harmonic| harmonic.power()).fold(0.0, f64::max);
    let images = |length: usize| {
        let image = |(number, harmonic): (i32, &Complex)| {
            let ratio = f64::from(number) / (length as f64 - f64::from(number));
            let squared = (ratio * ratio) * (ratio * ratio);
            harmonic.power() * squared * squared
        };
        (1..).zip(harmonics).map(image).sum::<f64>()
    };
    let shortest = (4 * harmonics.len()).max(2 * LANES).next_power_of_two();
    (0..4).map(|doublings| shortest << doublings).find(|&length| images(length) <= allowed).unwrap_or(shortest << 4)
}

impl Mipmap {
    /// Each lane makes every eighth point, from a spectrum that is turned on by its own offset.
    fn new(harmonics: &[Complex]) -> Self {
        let length = length_for(harmonics);
        let mut bins = vec![fft::Bin::default(); length / LANES];
        let (half_turn, mut half_angle) = (Complex::from_turns(0.5 / length as f64), Complex::new(1.0, 0.0));
        for (number, harmonic) in (1..).zip(harmonics) {
            half_angle = half_angle * half_turn;
            let (sinc, turn) = (half_angle.imaginary / (PI * number as f64 / length as f64), half_angle * half_angle);
            // The spline loses the fourth power of this, and its weights here add up to 6.
            let mut term = harmonic.scaled(1.0 / (6.0 * (sinc * sinc) * (sinc * sinc)));
            let [real, imaginary] = &mut bins[number & (length / LANES - 1)];
            for (real, imaginary) in real.iter_mut().zip(imaginary) {
                (*real, *imaginary) = (*real + term.real as f32, *imaginary + term.imaginary as f32);
                term = term * turn;
            }
        }
        fft::inverse(&mut bins);
        let mut points = Vec::with_capacity(length + 3);
        points.push(bins[bins.len() - 1][0][LANES - 1]);
        bins.iter().for_each(|[real, _]| points.extend_from_slice(real));
        points.extend_from_slice(&bins[0][0][..2]);
        Self { points: points.into(), index_bits: length.ilog2() }
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        let last = u32::MAX >> (32 - self.index_bits);
        Reader { points: &self.points[..last as usize + 4], last, index_bits: self.index_bits }
    }
}

/// A table in a form from which the compiler can tell that no index is out of bounds.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    points: &'a [f32],
    last: u32,
    index_bits: u32,
}

impl Reader<'_> {
    /// A whole cycle of a phase is 2^32. They are given twice, as the points are fetched one phase at a time.
    #[inline(always)]
    pub fn read<S: Simd>(self, simd: S, phase_of: impl Fn(u32) -> u32, phases: u32x8<S>) -> f32x8<S> {
        let mut near = [f32x4::splat(simd, 0.0); LANES];
        for (lane, near) in (0..).zip(&mut near) {
            let index = (phase_of(lane) >> (32 - self.index_bits) & self.last) as usize;
            *near = f32x4::from_slice(simd, &self.points[index..index + 4]);
        }
        let [a, b, c, d] = vectors::columns(simd, near);
        let fraction: i32x8<S> = ((phases << self.index_bits) >> 8).bitcast();
        let t = fraction.to_float::<f32x8<S>>() * (1.0 / (1 << 24) as f32);
        let (bend, slope) = ((a + c) - (b + b), c - a);
        (bend + b * 6.0) + ((slope + bend * t) * 3.0 + ((d - a) + (b - c) * 3.0) * (t * t)) * t
    }
}

/// Which table a pitch reads.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub index: usize,
    /// How much is heard of the one before it instead, or of silence before the first.
    pub duller_share: f32,
}

/// One wave at every pitch and sample rate. It carries no DC.
#[derive(Debug)]
pub struct Tables(Vec<Mipmap>);

impl Tables {
    /// The wave is the real part of the sum of `harmonic(n)` turning `n` times a cycle.
    fn new(most_harmonics: usize, harmonic: impl Fn(usize) -> Complex) -> Self {
        let harmonics: Vec<_> = (1..=most_harmonics).map(harmonic).collect();
        Self(HARMONIC_COUNTS.iter().filter_map(|&count| harmonics.get(..count)).map(Mipmap::new).collect())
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
    pub fn choose(&self, hz: f64, ceiling_hz: f64) -> Option<Choice> {
        let fitting = ceiling_hz / hz;
        let index =
            HARMONIC_COUNTS[..self.0.len()].partition_point(|&count| count <= fitting as usize).checked_sub(1)?;
        let duller_share = (FADING_RATIO - fitting / HARMONIC_COUNTS[index] as f64) / (FADING_RATIO - 1.0);
        Some(Choice { index, duller_share: duller_share.max(0.0) as f32 })
    }

    pub fn table(&self, index: usize) -> &Mipmap {
        &self.0[index]
    }
}
