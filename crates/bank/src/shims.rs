//! Forms that other crates still call. This file goes when they have moved.

use crate::curve::{Curve, CurveTarget};
use crate::data::BankData;
use crate::error::Error;
use crate::field::OutOfRange;
use crate::generator::Generator;
use crate::instrument::Instrument;
use crate::macros::{Macro, MacroTarget};
use crate::pass::Pass;
use crate::playback::Playback;
use crate::song::Song;
use crate::sound::{Sound, Variation};

// SHIM: use `OutOfRange` as the cause of a typed error
impl From<OutOfRange> for String {
    fn from(error: OutOfRange) -> Self {
        error.to_string()
    }
}

impl BankData {
    // SHIM: use BankData::validate
    pub fn check(&self) -> Result<(), Error> {
        self.validate()
    }
}

impl Song {
    // SHIM: use Song::validate, which gives a SongError
    pub fn check(&self, instruments: usize) -> Result<(), String> {
        self.validate(instruments).map_err(|error| error.to_string())
    }
}

impl Sound {
    // SHIM: use Sound::validate, which gives a SoundError
    pub fn check(&self) -> Result<(), String> {
        self.validate().map_err(|error| error.to_string())
    }
}

impl Instrument {
    // SHIM: use Instrument::validate, which gives an InstrumentError
    pub fn check(&self) -> Result<(), String> {
        self.validate().map_err(|error| error.to_string())
    }
}

impl Generator {
    // SHIM: use Generator::validate, which gives a GeneratorError
    pub fn check(&self) -> Result<(), String> {
        self.validate().map_err(|error| error.to_string())
    }
}

impl Curve {
    // SHIM: use Curve::validate, which gives a CurveError
    pub fn check(&self, target: CurveTarget) -> Result<(), String> {
        self.validate(target).map_err(|error| error.to_string())
    }
}

impl Macro {
    // SHIM: use Macro::validate, which gives a MacroError
    pub fn check(&self, target: MacroTarget) -> Result<(), String> {
        self.validate(target).map_err(|error| error.to_string())
    }
}

impl Playback {
    // SHIM: use Playback::validate, which gives a PlaybackError
    pub fn check_loop(self) -> Result<(), String> {
        self.validate().map_err(|error| error.to_string())
    }

    // SHIM: use Playback::intro_ticks and Playback::looped_ticks
    pub fn loop_ticks(self) -> [u32; 2] {
        [self.intro_ticks(), self.looped_ticks()]
    }
}

impl Variation {
    // SHIM: use Variation::offset
    pub fn of_variant(self, variant: u32) -> (f32, f32) {
        let offset = self.offset(variant);
        (offset.cents, offset.gain_db)
    }
}

impl Pass {
    // SHIM: use Pass::duration
    pub fn seconds(&self, song: &Song) -> (f64, Option<f64>) {
        let duration = self.duration(song);
        (duration.length, duration.loop_length)
    }

    // SHIM: use Pass::played_then_unplayed
    pub fn then_the_rest(&self, records: usize) -> impl Iterator<Item = usize> {
        self.played_then_unplayed(records)
    }
}
