//! The keys of a voice's filter.

use keyon_bank::{Filter, FilterMode, Slope};
use serde::{Deserialize, Deserializer, Serialize};

use super::ReadProblems;
use super::numbers::{Number, Whole, read_number, write_number};
use super::spellings::as_keyon_spells;
use crate::file::error::ReadError;
use crate::problem::Place;

/// A filter's table. Its `Cutoff` is a number in an instrument, and a curve in a sound's layer.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `mode` and `cutoff`")]
pub struct FilterFile<Cutoff> {
    #[serde(default, serialize_with = "FilterModeFile::serialize", deserialize_with = "read_mode")]
    mode: FilterMode,
    pub cutoff: Cutoff,
    resonance: Option<Number>,
    poles: Option<Whole<usize>>,
    drive: Option<Number>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "FilterMode", rename_all = "kebab-case")]
#[expect(clippy::enum_variant_names, reason = "they mirror the bank's")]
enum FilterModeFile {
    LowPass,
    HighPass,
    BandPass,
}

fn read_mode<'de, D: Deserializer<'de>>(deserializer: D) -> Result<FilterMode, D::Error> {
    FilterModeFile::deserialize(as_keyon_spells(deserializer)?)
}

impl<Cutoff> FilterFile<Cutoff> {
    pub fn of(filter: Filter, cutoff: Cutoff) -> Self {
        Self {
            mode: filter.mode,
            cutoff,
            resonance: write_number(filter.resonance, Filter::RESONANCE),
            poles: (filter.slope != Slope::default()).then_some(Whole(filter.slope.poles().into())),
            drive: write_number(filter.drive, Filter::DRIVE),
        }
    }

    /// Reads all but the cutoff, which is left at its default. `voice` is the place of the filter's voice.
    pub fn without_cutoff(&self, voice: &Place, problems: &mut ReadProblems) -> Filter {
        let poles = self.poles.map_or(Slope::default().poles().into(), Whole::get);
        let slope = Slope::ALL.into_iter().find(|slope| usize::from(slope.poles()) == poles);
        if slope.is_none() {
            problems.add(voice.key("filter").key("poles"), ReadError::BadPoles(poles));
        }
        Filter {
            mode: self.mode,
            resonance: read_number(self.resonance, Filter::RESONANCE),
            slope: slope.unwrap_or_default(),
            drive: read_number(self.drive, Filter::DRIVE),
            ..Filter::default()
        }
    }
}
