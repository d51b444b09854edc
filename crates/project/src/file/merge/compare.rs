//! Compares parts of two documents that Keyon wrote. The order of keys counts.

use toml_edit::{Item, Table};

pub fn same_items(left: &Item, right: &Item) -> bool {
    match (left, right) {
        (Item::Table(left), Item::Table(right)) => same_tables(left, right),
        (Item::ArrayOfTables(left), Item::ArrayOfTables(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same_tables(left, right))
        }
        (Item::Value(left), Item::Value(right)) => left.to_string() == right.to_string(),
        _ => false,
    }
}

pub fn same_tables(left: &Table, right: &Table) -> bool {
    let mut pairs = left.iter().zip(right.iter());
    left.len() == right.len()
        && pairs.all(|((left_key, left), (right_key, right))| left_key == right_key && same_items(left, right))
}
