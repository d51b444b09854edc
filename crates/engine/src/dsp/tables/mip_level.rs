//! One level of a wavetable's mipmap: a cycle with a limited number of harmonics, read through a cubic B-spline.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u32x8};

use crate::dsp::fft::{self, Bin, Complex};
use crate::dsp::vectors::{self, LANES};

/// The number of points that the spline weighs for one sample.
const SPLINE_POINTS: usize = 4;
/// The spline's weights add up to this. Wavetables are divided by it beforehand, so that reading need not be.
const SPLINE_GAIN: f64 = 6.0;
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
        let mut term = harmonic.scaled(1.0 / (SPLINE_GAIN * (sinc * sinc) * (sinc * sinc)));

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
    /// The wave at eight phases, of which 2³² is a whole cycle.
    ///
    /// `phase_of` gives each lane of `phases` again. Points are fetched one lane at a time, and the caller can often
    /// work a phase out sooner than it could be taken from the vector.
    #[inline(always)]
    pub fn read<S: Simd>(self, simd: S, phase_of: impl Fn(u32) -> u32, phases: u32x8<S>) -> f32x8<S> {
        let mut rows = [f32x4::splat(simd, 0.0); LANES];
        for (lane, row) in (0..).zip(&mut rows) {
            let index = ((phase_of(lane) >> (u32::BITS - self.index_bits)) & self.index_mask) as usize;
            *row = f32x4::from_slice(simd, &self.points[index..index + SPLINE_POINTS]);
        }
        let [a, b, c, d] = vectors::columns(simd, rows);

        // `t` goes from 0 at `b` to 1 at `c`. It keeps as many bits as a float holds.
        const T_BITS: u32 = f32::MANTISSA_DIGITS;
        let fraction: i32x8<S> = ((phases << self.index_bits) >> (u32::BITS - T_BITS)).bitcast();
        let t = fraction.to_float::<f32x8<S>>() * (1.0 / (1 << T_BITS) as f32);

        // Six times the spline is (a + 4b + c) + 3(c - a)t + 3(a - 2b + c)t² + (d - a + 3(b - c))t³.
        let curvature = (a + c) - (b + b);
        let slope = c - a;
        let constant = curvature + b * 6.0;
        let cubic = (d - a) + (b - c) * 3.0;
        constant + ((slope + curvature * t) * 3.0 + cubic * (t * t)) * t
    }
}
