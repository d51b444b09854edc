//! An inverse FFT whose sums are in a fixed order, so that tables have the same bits on every processor.

use std::f64::consts::TAU;
use std::ops::{Add, Mul};

use super::vectors::LANES;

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

/// The real parts and the imaginary parts of eight transforms that are made side by side.
pub type Bin = [[f32; LANES]; 2];

/// In place and unscaled. The length is a power of two, at least 2.
pub fn inverse(bins: &mut [Bin]) {
    let length = bins.len();
    for index in 0..length {
        let reversed = index.reverse_bits() >> (usize::BITS - length.ilog2());
        if index < reversed {
            bins.swap(index, reversed);
        }
    }
    let turn = Complex::from_turns(1.0 / length as f64);
    let twiddles = std::iter::successors(Some(Complex::new(1.0, 0.0)), |&last| Some(last * turn));
    let twiddles: Vec<_> = twiddles.take(length / 2).map(|it| (it.real as f32, it.imaginary as f32)).collect();
    for half in (0..length.ilog2()).map(|stage| 1 << stage) {
        for group in bins.chunks_exact_mut(2 * half) {
            let (evens, odds) = group.split_at_mut(half);
            for (index, (even, odd)) in evens.iter_mut().zip(odds).enumerate() {
                let ((cos, sin), kept, [real, imaginary]) = (twiddles[index * (length / 2 / half)], *even, *odd);
                for lane in 0..LANES {
                    let turned = [real[lane] * cos - imaginary[lane] * sin, real[lane] * sin + imaginary[lane] * cos];
                    (even[0][lane], even[1][lane]) = (kept[0][lane] + turned[0], kept[1][lane] + turned[1]);
                    (odd[0][lane], odd[1][lane]) = (kept[0][lane] - turned[0], kept[1][lane] - turned[1]);
                }
            }
        }
    }
}
