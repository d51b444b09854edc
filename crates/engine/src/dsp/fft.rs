//! A scalar inverse FFT, so that tables have the same bits on every processor.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub struct Complex {
    pub real: f64,
    pub imaginary: f64,
}

impl Complex {
    pub fn new(real: f64, imaginary: f64) -> Self {
        Self { real, imaginary }
    }

    pub fn from_turns(turns: f64) -> Self {
        let (imaginary, real) = libm::sincos(TAU * turns);
        Self { real, imaginary }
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

impl Sub for Complex {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.real - other.real, self.imaginary - other.imaginary)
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

/// In place and unscaled. The length is a power of two, at least 2.
pub fn inverse(points: &mut [Complex]) {
    let length = points.len();
    for index in 0..length {
        let reversed = index.reverse_bits() >> (usize::BITS - length.ilog2());
        if index < reversed {
            points.swap(index, reversed);
        }
    }
    let mut half = 1;
    while half < length {
        let turn = Complex::from_turns(0.5 / half as f64);
        let twiddles: Vec<_> =
            std::iter::successors(Some(Complex::new(1.0, 0.0)), |&last| Some(last * turn)).take(half).collect();
        for group in points.chunks_exact_mut(2 * half) {
            let (evens, odds) = group.split_at_mut(half);
            for ((even, odd), &twiddle) in evens.iter_mut().zip(odds).zip(&twiddles) {
                let turned = *odd * twiddle;
                (*even, *odd) = (*even + turned, *even - turned);
            }
        }
        half *= 2;
    }
}
