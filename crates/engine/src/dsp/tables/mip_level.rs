//! One level of a wavetable's mipmap: a cycle with a limited number of harmonics, read through a cubic B-spline.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, u32x8};

use crate::dsp::fft::{self, Bin, Complex};
use crate::dsp::spline::{self, SPLINE_POINTS};
use crate::dsp::vectors::{self, LANES};

/// The spline's images may have this much of the strongest harmonic's power: -106 dB.
const IMAGE_SHARE: f64 = 2.5e-11;
const FEWEST_POINTS_PER_HARMONIC: usize = 4;
/// How often a table's length may be doubled to quieten its images.
const MOST_DOUBLINGS: u32 = 4;

/// One band-limited cycle, as the control points of a spline.
#[derive(Debug)]
pub struct MipLevel {
    /// The cycle, with one point before it and two after so that reading never wraps.
    points: Box<[f32]>,
    /// The base-2 logarithm of the cycle's length.
    index_bits: u32,
}

impl MipLevel {
    /// Builds the cycle that has these harmonics, of which the first is the fundamental.
    pub fn new(harmonics: &[Complex]) -> Self {
        let length = shortest_clean_length(harmonics);
        let mut bins = spectrum(harmonics, length);
        fft::inverse(&mut bins);

        let mut points = Vec::with_capacity(length + SPLINE_POINTS - 1);
        points.push(bins[bins.len() - 1].real[LANES - 1]);
        for bin in &bins {
            points.extend_from_slice(&bin.real);
        }
        points.extend_from_slice(&bins[0].real[..2]);
        Self { points: points.into(), index_bits: length.ilog2() }
    }

    #[cfg(feature = "prepared")]
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.index_bits as u8);
        for point in &self.points {
            bytes.extend_from_slice(&point.to_le_bytes());
        }
    }

    /// Takes what [`Self::write`] wrote from the start of `bytes`.
    #[cfg(feature = "prepared")]
    pub fn read(bytes: &mut &[u8]) -> Option<Self> {
        const INDEX_BITS: std::ops::RangeInclusive<u32> = 1..=24;
        let index_bits =
            bytes.split_off_first().map(|&bits| u32::from(bits)).filter(|bits| INDEX_BITS.contains(bits))?;
        let count = (1 << index_bits) + SPLINE_POINTS - 1;
        let (points, _) = bytes.split_off(..count * size_of::<f32>())?.as_chunks();
        Some(Self { points: points.iter().map(|&point| f32::from_le_bytes(point)).collect(), index_bits })
    }

    #[inline(always)]
    pub fn reader(&self) -> SplineReader<'_> {
        let index_mask = u32::MAX >> (u32::BITS - self.index_bits);
        let points = &self.points[..index_mask as usize + SPLINE_POINTS];
        SplineReader { points, index_mask, index_bits: self.index_bits }
    }
}

/// The shortest length whose images are quiet enough, as tables that fit the processor's cache are much faster.
fn shortest_clean_length(harmonics: &[Complex]) -> usize {
    let strongest_power = harmonics.iter().map(|harmonic| harmonic.power()).fold(0.0, f64::max);
    let allowed_power = IMAGE_SHARE * strongest_power;

    let mut length = (FEWEST_POINTS_PER_HARMONIC * harmonics.len()).max(2 * LANES).next_power_of_two();
    for _ in 0..MOST_DOUBLINGS {
        if image_power(harmonics, length) <= allowed_power {
            break;
        }
        length *= 2;
    }
    length
}

/// The power of the images that the spline leaves when it reads a table of `length` points.
///
/// Harmonic `n` has its first image at `length - n`, with (n / (length - n))⁴ of its amplitude.
fn image_power(harmonics: &[Complex], length: usize) -> f64 {
    let mut power = 0.0;
    for (number, harmonic) in (1_i32..).zip(harmonics) {
        let ratio = f64::from(number) / (length as f64 - f64::from(number));
        let image_gain = (ratio * ratio) * (ratio * ratio);
        power += harmonic.power() * image_gain * image_gain;
    }
    power
}

/// The input of the eight short inverse FFTs that together make a table of `length` points.
///
/// Lane `k` makes the points `k`, `k + 8` and so on. So its harmonics are advanced in phase by `k` points, and folded
/// into an eighth as many bins.
fn spectrum(harmonics: &[Complex], length: usize) -> Vec<Bin> {
    let bin_count = length / LANES;
    let mut bins = vec![Bin::default(); bin_count];

    // Each harmonic's rotation over half a point comes from the one before, which saves a sine for each.
    let fundamental_half_point = Complex::from_turns(0.5 / length as f64);
    let mut half_point = Complex::ONE;
    for (number, harmonic) in (1_usize..).zip(harmonics) {
        half_point = half_point * fundamental_half_point;
        let one_point = half_point * half_point;

        // The spline's frequency response is sinc⁴, so the harmonic is raised by as much as it will lose.
        let sinc = half_point.imaginary / (PI * number as f64 / length as f64);
        let mut term = harmonic.scaled(1.0 / ((sinc * sinc) * (sinc * sinc)));

        let bin = &mut bins[number & (bin_count - 1)];
        for lane in 0..LANES {
            bin.real[lane] += term.real as f32;
            bin.imaginary[lane] += term.imaginary as f32;
            term = term * one_point;
        }
    }
    bins
}

/// A [`MipLevel`] in a form from which the compiler can tell that no index is out of bounds.
#[derive(Clone, Copy)]
pub struct SplineReader<'a> {
    points: &'a [f32],
    index_mask: u32,
    index_bits: u32,
}

impl SplineReader<'_> {
    /// Fills `groups` from `first_phase` on, in steps of `step`. A phase of 2³² is a whole cycle.
    #[inline(always)]
    pub fn read_steadily<S: Simd>(self, simd: S, first_phase: u32, step: u32, groups: &mut [[f32; LANES]]) {
        // Points are fetched one lane at a time, and counting on is quicker than taking each phase from a vector.
        let mut phase = first_phase;
        let mut fractions = vectors::phases(simd, first_phase, step) << self.index_bits;
        let fraction_step = step.wrapping_mul(LANES as u32) << self.index_bits;

        for group in groups {
            // The lanes are written out, as a build for size would keep a loop, and pass the rows through memory.
            let rows = [
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
                self.next_points(simd, &mut phase, step),
            ];
            spline::interpolate(simd, rows, fractions).store_slice(group);
            fractions += fraction_step;
        }
    }

    /// The wave at any eight phases.
    #[inline(always)]
    pub fn read<S: Simd>(self, phases: u32x8<S>) -> f32x8<S> {
        let simd = phases.simd;
        let mut rows = [f32x4::splat(simd, 0.0); LANES];
        for (row, phase) in rows.iter_mut().zip(<[u32; LANES]>::from(phases)) {
            *row = self.points_at(simd, phase);
        }
        spline::interpolate(simd, rows, phases << self.index_bits)
    }

    /// The points at `phase`, which then moves on.
    #[inline(always)]
    fn next_points<S: Simd>(self, simd: S, phase: &mut u32, step: u32) -> f32x4<S> {
        let points = self.points_at(simd, *phase);
        *phase = phase.wrapping_add(step);
        points
    }

    #[inline(always)]
    fn points_at<S: Simd>(self, simd: S, phase: u32) -> f32x4<S> {
        let index = ((phase >> (u32::BITS - self.index_bits)) & self.index_mask) as usize;
        f32x4::from_slice(simd, &self.points[index..index + SPLINE_POINTS])
    }
}
