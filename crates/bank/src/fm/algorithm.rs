//! The eight ways in which four operators are wired.

use super::OPERATORS;

/// Which operators modulate which, by the numbers that Yamaha's chips use. Operators count from 0 here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Algorithm(u8);

/// For each algorithm and each operator, the operators that it modulates. One that modulates none is heard.
const TARGETS: [[&[usize]; OPERATORS]; 8] = [
    [&[1], &[2], &[3], &[]],
    [&[2], &[2], &[3], &[]],
    [&[3], &[2], &[3], &[]],
    [&[1], &[3], &[3], &[]],
    [&[1], &[], &[3], &[]],
    [&[1, 2, 3], &[], &[], &[]],
    [&[1], &[], &[], &[]],
    [&[], &[], &[], &[]],
];

impl Algorithm {
    /// Two modulators, each with a carrier of its own.
    pub const TWO_PAIRS: Self = Self(4);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..TARGETS.len() as u8).map(Self)
    }

    /// The algorithm with a number from 0 to 7.
    pub fn new(number: u8) -> Option<Self> {
        (usize::from(number) < TARGETS.len()).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The operators that `operator` modulates. They all come after it.
    #[inline]
    pub fn targets(self, operator: usize) -> &'static [usize] {
        TARGETS[usize::from(self.0)][operator]
    }

    #[inline]
    pub fn is_carrier(self, operator: usize) -> bool {
        self.targets(operator).is_empty()
    }
}
