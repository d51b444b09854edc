//! Renames and reorders the keys of a table, each with its comments.

use std::collections::HashMap;

use indexmap::IndexSet;
use toml_edit::{Key, TableLike};

/// The keys of `table`, in order.
pub fn of(table: &dyn TableLike) -> impl Iterator<Item = &str> {
    table.iter().map(|(key, _)| key)
}

/// The names that changed between two lists. A new name that stands where an old one went is taken to replace it.
#[derive(Default)]
pub struct Renames<'a> {
    old_by_new: HashMap<&'a str, &'a str>,
}

impl<'a> Renames<'a> {
    pub fn between(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> Self {
        let old: IndexSet<_> = old.collect();
        let new: IndexSet<_> = new.collect();

        let mut old_by_new = HashMap::new();
        for (&old_name, &new_name) in old.iter().zip(&new) {
            if !old.contains(new_name) && !new.contains(old_name) {
                old_by_new.insert(new_name, old_name);
            }
        }
        Self { old_by_new }
    }

    /// What `name` was called before, which is `name` itself unless it was renamed.
    pub fn old_name(&self, name: &'a str) -> &'a str {
        self.old_by_new.get(name).copied().unwrap_or(name)
    }

    pub fn has_old_name(&self, name: &str) -> bool {
        self.new_name(name).is_some()
    }

    fn new_name(&self, old_name: &str) -> Option<&'a str> {
        self.old_by_new.iter().find(|(_, old)| **old == old_name).map(|(new, _)| *new)
    }

    /// Gives the keys of `table` their new names, in the same places.
    pub fn apply(&self, table: &mut dyn TableLike) {
        if self.old_by_new.is_empty() {
            return;
        }
        // A table can only add at its end, so every key is taken out and put back.
        let keys: Vec<Key> = of(table).filter_map(|key| table.key(key).cloned()).collect();
        for key in keys {
            let renamed = self.new_name(key.get()).map(|name| Key::new(name).with_leaf_decor(key.leaf_decor().clone()));
            move_to_end(table, key.get(), renamed.as_ref().unwrap_or(&key));
        }
    }
}

/// Puts the keys of `table` in the order that they have in `model`.
pub fn order_like(table: &mut dyn TableLike, model: &dyn TableLike) {
    if of(table).eq(of(model)) {
        return;
    }
    for name in of(model) {
        if let Some(key) = table.key(name).cloned() {
            move_to_end(table, name, &key);
        }
    }
}

fn move_to_end(table: &mut dyn TableLike, name: &str, new_key: &Key) {
    if let Some(item) = table.remove(name) {
        table.entry_format(new_key).or_insert(item);
    }
}
