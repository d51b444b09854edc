//! An inverse FFT whose sums are in a fixed order, so that tables have the same bits on every processor.

use std::f64::consts::TAU;
use std::ops::{Add, Mul};

use super::vectors::LANES;

/// A complex number in double precision.
#[derive(Clone, Copy, Debug, Default)]
pub struct Complex {
    pub real: f64,
    pub imaginary: f64,
}

impl Complex {
    pub const ONE: Self = Self::new(1.0, 0.0);

    pub const fn new(real: f64, imaginary: f64) -> Self {
        Self { real, imaginary }
    }

    /// The point on the unit circle at an angle of `turns`, where one turn is 2π.
    pub fn from_turns(turns: f64) -> Self {
        let (sin, cos) = libm::sincos(TAU * turns);
        Self::new(cos, sin)
    }

    /// The squared magnitude.
    pub fn power(self) -> f64 {
        self.real * self.real + self.imaginary * self.imaginary
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.real * factor, self.imaginary * factor)
    }
}

impl Add for Complex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.real + other.real, self.imaginary + other.imaginary)
    }
}

impl Mul for Complex {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(
            self.real * other.real - self.imaginary * other.imaginary,
            self.real * other.imaginary + self.imaginary * other.real,
        )
    }
}

/// One bin of each of eight transforms, which are made side by side so that opening a bank uses vector instructions.
#[derive(Clone, Copy, Default)]
pub struct Bin {
    pub real: [f32; LANES],
    pub imaginary: [f32; LANES],
}

/// A twiddle factor: the rotation of a butterfly's odd input.
#[derive(Clone, Copy)]
struct Twiddle {
    cos: f32,
    sin: f32,
}

/// The radix-2 Cooley-Tukey inverse transform, in place and unscaled. The length is a power of two, at least 2.
pub fn inverse(bins: &mut [Bin]) {
    let length = bins.len();
    sort_by_reversed_bits(bins);
    let twiddles = twiddles(length);

    for stage in 0..length.ilog2() {
        let half = 1 << stage;
        let twiddle_stride = length / 2 / half;
        for group in bins.chunks_exact_mut(2 * half) {
            let (evens, odds) = group.split_at_mut(half);
            for (index, (even, odd)) in evens.iter_mut().zip(odds).enumerate() {
                butterfly(even, odd, twiddles[index * twiddle_stride]);
            }
        }
    }
}

fn sort_by_reversed_bits(bins: &mut [Bin]) {
    let unused_bits = usize::BITS - bins.len().ilog2();
    for index in 0..bins.len() {
        let reversed = index.reverse_bits() >> unused_bits;
        if index < reversed {
            bins.swap(index, reversed);
        }
    }
}

/// The first half of the `length` roots of unity.
fn twiddles(length: usize) -> Vec<Twiddle> {
    let step = Complex::from_turns(1.0 / length as f64);
    let roots = std::iter::successors(Some(Complex::ONE), |&root| Some(root * step));
    roots.take(length / 2).map(|root| Twiddle { cos: root.real as f32, sin: root.imaginary as f32 }).collect()
}

#[inline(always)]
fn butterfly(even: &mut Bin, odd: &mut Bin, Twiddle { cos, sin }: Twiddle) {
    // Reading from copies lets the compiler do all lanes at once.
    let old_even = *even;
    let old_odd = *odd;
    for lane in 0..LANES {
        let turned_real = old_odd.real[lane] * cos - old_odd.imaginary[lane] * sin;
        let turned_imaginary = old_odd.real[lane] * sin + old_odd.imaginary[lane] * cos;
        even.real[lane] = old_even.real[lane] + turned_real;
        even.imaginary[lane] = old_even.imaginary[lane] + turned_imaginary;
        odd.real[lane] = old_even.real[lane] - turned_real;
        odd.imaginary[lane] = old_even.imaginary[lane] - turned_imaginary;
    }
}
