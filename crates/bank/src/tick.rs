//! Musical time, in whole numbers.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Rem, Sub};

/// The ticks in a beat. They divide into 256ths of a row at the usual rows a beat, triplets and fives included.
pub const TICKS_PER_BEAT: u32 = 61_440;

/// A place in a song, which is the sum of the WAITs before it in the list, or the distance between two places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tick(pub i64);

impl Tick {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const BEAT: Self = Self(TICKS_PER_BEAT as i64);

    #[inline]
    pub fn beats(self) -> f64 {
        self.0 as f64 / f64::from(TICKS_PER_BEAT)
    }

    /// The number of whole beats up to this tick, rounded down also below zero.
    #[inline]
    pub fn whole_beats(self) -> i64 {
        self.0.div_euclid(Self::BEAT.0)
    }
}

impl From<u32> for Tick {
    #[inline]
    fn from(ticks: u32) -> Self {
        Self(ticks.into())
    }
}

impl Add for Tick {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tick {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Tick {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i64> for Tick {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i64> for Tick {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor)
    }
}

impl Rem for Tick {
    type Output = Self;

    #[inline]
    fn rem(self, period: Self) -> Self {
        Self(self.0 % period.0)
    }
}

impl Sum for Tick {
    fn sum<I: Iterator<Item = Self>>(ticks: I) -> Self {
        ticks.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
