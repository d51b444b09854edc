//! A voice's FM patch, which is two keys: `fm` and `operators`.

use keyon_bank::{Fm, OPERATORS, Operator};

use super::ReadProblems;
use super::group::MixedGroup;
use crate::file::error::ReadError;
use crate::problem::Place;

/// The operators up to the last that is not off. With no list they are the two that a new patch has.
pub type OperatorsFile = Option<Vec<MixedGroup<Operator>>>;

/// The `fm` table, which holds all but the operators.
pub fn write_settings(patch: &Fm) -> MixedGroup<Fm> {
    MixedGroup(Fm { operators: Fm::default().operators, ..*patch })
}

pub fn write_operators(patch: &Fm) -> OperatorsFile {
    let is_changed = patch.operators != Fm::default().operators;
    is_changed.then(|| patch.listed_operators().iter().copied().map(MixedGroup).collect())
}

/// Reads the patch of the voice at `place`.
pub fn read_patch(settings: MixedGroup<Fm>, listed: &OperatorsFile, place: &Place, problems: &mut ReadProblems) -> Fm {
    let Some(listed) = listed else { return settings.0 };
    if !(1..=OPERATORS).contains(&listed.len()) {
        problems.add(place.key("operators"), ReadError::OperatorCount(listed.len()));
    }

    let operators = std::array::from_fn(|index| listed.get(index).map_or_else(Operator::off, |operator| operator.0));
    Fm { operators, ..settings.0 }
}
