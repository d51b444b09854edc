//! Merges a song's `[[channels]]` or a sound's `[[layers]]`.

use toml_edit::{ArrayOfTables, Table};

use super::compare::same_tables;
use super::keys::Renames;
use super::{TableKind, merge_table};

pub fn merge_list(kept: &mut ArrayOfTables, old: &ArrayOfTables, new: &ArrayOfTables) {
    let mut merged = ArrayOfTables::new();
    for (index, (new_table, old_index)) in new.iter().zip(old_indices(old, new)).enumerate() {
        let earlier = old_index.and_then(|old_index| kept.get(old_index).zip(old.get(old_index)));
        let Some((kept_table, old_table)) = earlier else {
            merged.push(new_table.clone());
            continue;
        };

        let mut table = kept_table.clone();
        let comments = merge_table(TableKind::Properties, &mut table, old_table, new_table);
        comments.put_below_header(&mut table);
        if old_index != Some(index) {
            forget_position(&mut table);
        }
        merged.push(table);
    }

    // A table without a position is written after the one before it, so the first needs one.
    if let Some(first) = merged.get_mut(0)
        && let Some(kept_first) = kept.get(0)
    {
        first.set_position(kept_first.position());
    }
    *kept = merged;
}

/// The index that each table of `new` had in `old`, if it was there.
///
/// Channels are known by their names. Layers have none, and are known by their places or their content.
fn old_indices(old: &ArrayOfTables, new: &ArrayOfTables) -> Vec<Option<usize>> {
    let renames = Renames::between(old.iter().filter_map(channel_name), new.iter().filter_map(channel_name));

    let mut indices = Vec::new();
    for (index, new_table) in new.iter().enumerate() {
        let old_index = if let Some(name) = channel_name(new_table) {
            old.iter().position(|old_table| channel_name(old_table) == Some(renames.old_name(name)))
        } else if old.len() == new.len() {
            Some(index)
        } else {
            let mut unclaimed = old.iter().enumerate().filter(|(old_index, _)| !indices.contains(&Some(*old_index)));
            unclaimed.find(|(_, old_table)| same_tables(old_table, new_table)).map(|(old_index, _)| old_index)
        };
        indices.push(old_index);
    }
    indices
}

fn channel_name(table: &Table) -> Option<&str> {
    table.get("name")?.as_str()
}

fn forget_position(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        if let Some(child) = item.as_table_mut() {
            forget_position(child);
        }
    }
}
