//! A time signature.

use std::fmt;

use keyon_bank::{Field, Tick};

/// The length of a bar, such as 9/8. Tempos and rows go by quarter notes, whatever the meter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meter {
    /// The upper number.
    pub count: usize,
    /// The lower number, one of [`Self::UNITS`].
    pub unit: usize,
}

impl Meter {
    pub const COUNT: Field = Field::new("beats_per_bar", "", 4.0, 1.0, 32.0);
    pub const UNIT: Field = Field::new("meter_unit", "", 4.0, 1.0, 32.0);
    pub const UNITS: [usize; 6] = [1, 2, 4, 8, 16, 32];

    /// A meter of this many quarter notes.
    pub const fn quarters(count: usize) -> Self {
        Self { count, unit: 4 }
    }

    pub fn bar_ticks(self) -> Tick {
        Tick::BEAT * (4 * self.count) as i64 / self.unit as i64
    }

    /// The length of a bar in quarter notes, so 4.5 for 9/8.
    pub fn bar_beats(self) -> f64 {
        self.bar_ticks().beats()
    }
}

impl Default for Meter {
    fn default() -> Self {
        Self::quarters(Self::COUNT.default as usize)
    }
}

impl fmt::Display for Meter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.count, self.unit)
    }
}
