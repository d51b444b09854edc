//! The checks that songs and voices have in common: ranges, counts and names.

use std::collections::HashMap;

use keyon_bank::{Field, Parameters};

use super::error::ValidationError;
use crate::name::Name;
use crate::problem::{Place, Problems};

/// The rules that were found broken so far.
pub type Findings = Problems<ValidationError>;

impl Findings {
    /// Checks the range of a number, which stands in `table` under its field's key.
    pub fn check_number(&mut self, table: &Place, field: Field, value: f32) {
        if let Err(error) = field.check(value) {
            self.add(table.key(field.key), error);
        }
    }

    /// Checks the range of each number of a group, which stand in `table`.
    pub fn check_group<P: Parameters>(&mut self, table: &Place, group: P) {
        for (&field, &value) in P::FIELDS.iter().zip(group.values().as_ref()) {
            self.check_number(table, field, value);
        }
    }

    /// Checks that there are not too many of `what`, which is a plural for the message.
    pub fn check_count(&mut self, place: Place, what: &'static str, count: usize, most: usize) {
        if count > most {
            self.add(place, ValidationError::TooMany { what, count, most });
        }
    }

    /// Checks that no name clashes with an earlier one.
    pub fn check_unique(&mut self, names: impl Iterator<Item = (Name, Place)>) {
        let mut seen = HashMap::new();
        for (name, place) in names {
            if let Some(other) = seen.insert(name.without_case(), name.clone()) {
                self.add(place, ValidationError::NameTaken { name, other });
            }
        }
    }
}
