//! Applies the difference between two written projects to the text that a person keeps.

use std::collections::HashMap;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Key, RawString, Table, TableLike, Value};

use super::{layout, pattern_text};

/// `old` is `kept` as Keyon would have written it.
pub fn carry_over(mut kept: DocumentMut, old: &DocumentMut, new: &DocumentMut) -> DocumentMut {
    let comments = merge_table("", kept.as_table_mut(), old.as_table(), new.as_table());
    if !comments.is_empty() {
        kept.set_trailing(format!("{}{comments}\n", raw(Some(kept.trailing()))));
    }
    kept
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// Returns the comments of the keys that went, each after a line break, for the nearest header to keep.
fn merge_table(own_key: &str, kept: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) -> String {
    let holds_names = layout::GROUPS.contains(&own_key) || matches!(own_key, "patterns" | "styles");
    let renames = if holds_names {
        renames(old.iter().map(|(key, _)| key), new.iter().map(|(key, _)| key))
    } else {
        HashMap::new()
    };
    if !renames.is_empty() {
        rename_keys(kept, &renames);
    }
    let mut comments = String::new();
    for (key, old_item) in old.iter().filter(|(key, _)| !new.contains_key(key) && !renames.values().any(|it| it == key))
    {
        if let Some((key, item)) = kept.get_key_value(key).filter(|_| !holds_names || old_item.is_value()) {
            collect_comments(key, item, &mut comments);
        }
        kept.remove(key);
    }
    for (key, new_item) in new.iter() {
        let old_item = old.get(renames.get(key).copied().unwrap_or(key));
        match kept.get_mut(key) {
            _ if old_item.is_some_and(|old_item| is_same(old_item, new_item)) => {}
            Some(kept_item) => comments += &merge_item(own_key, key, kept_item, old_item, new_item),
            None => _ = kept.insert(key, new_item.clone()),
        }
    }
    comments
}

/// The old name of each new one that stands where a name went.
fn renames<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> HashMap<&'a str, &'a str> {
    let (old, new): (indexmap::IndexSet<_>, indexmap::IndexSet<_>) = (old.collect(), new.collect());
    let pairs = new.iter().copied().zip(old.iter().copied());
    pairs.filter(|(new_name, old_name)| !old.contains(new_name) && !new.contains(old_name)).collect()
}

fn rename_keys(table: &mut dyn TableLike, renames: &HashMap<&str, &str>) {
    let keys: Vec<_> = table.iter().filter_map(|(key, _)| table.key(key).cloned()).collect();
    for key in keys {
        let Some(item) = table.remove(&key) else { continue };
        let key = match renames.iter().find(|(_, old)| **old == key.get()) {
            Some((new, _)) => Key::new(*new).with_leaf_decor(key.leaf_decor().clone()),
            None => key,
        };
        table.entry_format(&key).or_insert(item);
    }
}

fn collect_comments(key: &Key, item: &Item, comments: &mut String) {
    let after = item.as_value().map_or("", |value| raw(value.decor().suffix()));
    let above_header = item.as_table().map_or("", |table| raw(table.decor().prefix()));
    let lines = [raw(key.leaf_decor().prefix()), above_header, after].into_iter().flat_map(str::lines);
    comments.extend(lines.map(str::trim).filter(|line| !line.is_empty()).map(|line| format!("\n{line}")));
    if let Some(table) = item.as_table().filter(|table| !table.is_implicit() || table.is_dotted()) {
        let members = table.iter().filter_map(|(key, _)| table.get_key_value(key));
        members.for_each(|(key, item)| collect_comments(key, item, comments));
    }
}

fn same_tables(a: &Table, b: &Table) -> bool {
    a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
}

fn is_same(a: &Item, b: &Item) -> bool {
    match (a, b) {
        (Item::Table(a), Item::Table(b)) => same_tables(a, b),
        (Item::ArrayOfTables(a), Item::ArrayOfTables(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_tables(a, b))
        }
        (Item::Value(a), Item::Value(b)) => a.to_string() == b.to_string(),
        _ => false,
    }
}

fn merge_item(parent_key: &str, key: &str, kept: &mut Item, old: Option<&Item>, new: &Item) -> String {
    let nothing = Table::new();
    match (kept, new.as_table_like()) {
        (Item::Table(kept), Some(new)) => {
            // Under a group, the key is a name and says nothing of what the table holds.
            let key = if layout::GROUPS.contains(&parent_key) { "member" } else { key };
            let comments = merge_table(key, kept, old.and_then(Item::as_table_like).unwrap_or(&nothing), new);
            return keep_under_header(kept, comments);
        }
        (Item::Value(Value::InlineTable(kept)), Some(new)) => {
            let comments = merge_table(key, kept, old.and_then(Item::as_table_like).unwrap_or(&nothing), new);
            if !kept.to_string().contains('#') {
                kept.fmt();
            }
            return comments;
        }
        (Item::ArrayOfTables(kept), _) => {
            if let (Some(old), Some(new)) = (old.and_then(Item::as_array_of_tables), new.as_array_of_tables()) {
                merge_list(kept, old, new);
            }
        }
        (Item::Value(kept), _) => {
            let Ok(mut value) = new.clone().into_value() else { return String::new() };
            match (&mut *kept, &value) {
                (Value::String(typed), Value::String(text)) if parent_key == "patterns" => {
                    value = merge_pattern(typed.value(), text.value()).into();
                }
                (Value::Array(typed), Value::Array(values)) if typed.len() == values.len() => {
                    values.iter().enumerate().for_each(|(index, value)| _ = typed.replace(index, value.clone()));
                    return String::new();
                }
                _ => {}
            }
            *value.decor_mut() = kept.decor().clone();
            *kept = value;
        }
        (kept, _) => *kept = new.clone(),
    }
    String::new()
}

/// Gives the comments back if the table has no header of its own.
fn keep_under_header(table: &mut Table, comments: String) -> String {
    if table.is_dotted() || table.is_implicit() {
        return comments;
    }
    let suffix = format!("{}{comments}", raw(table.decor().suffix()));
    table.decor_mut().set_suffix(suffix);
    String::new()
}

/// Channels are known by their names. Layers have none, and are known by their places or their content.
fn merge_list(kept: &mut ArrayOfTables, old: &ArrayOfTables, new: &ArrayOfTables) {
    fn name(channel: &Table) -> Option<&str> {
        channel.get("name").and_then(Item::as_str)
    }
    let renames = renames(old.iter().filter_map(name), new.iter().filter_map(name));
    let mut merged = ArrayOfTables::new();
    let mut taken = Vec::new();
    for (index, new_table) in new.iter().enumerate() {
        let is_earlier = |old_index: usize, old_table: &Table| match name(new_table) {
            Some(new_name) => name(old_table) == Some(renames.get(new_name).copied().unwrap_or(new_name)),
            None if old.len() == new.len() => old_index == index,
            None => same_tables(old_table, new_table) && !taken.contains(&old_index),
        };
        let earlier = kept.iter().zip(old).enumerate().find(|(old_index, (_, old))| is_earlier(*old_index, old));
        taken.extend(earlier.map(|(old_index, _)| old_index));
        let Some((old_index, (kept_table, old_table))) = earlier else {
            merged.push(new_table.clone());
            continue;
        };
        let mut table = kept_table.clone();
        let comments = merge_table("member", &mut table, old_table, new_table);
        keep_under_header(&mut table, comments);
        if old_index != index {
            forget_position(&mut table);
        }
        merged.push(table);
    }
    // A table without a position is written after the one before it, so the first needs one.
    if let (Some(first), Some(kept_first)) = (merged.get_mut(0), kept.get(0)) {
        first.set_position(kept_first.position());
    }
    *kept = merged;
}

fn forget_position(table: &mut Table) {
    table.set_position(None);
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(forget_position);
}

/// Keeps the lines that still say the same, as they were typed.
fn merge_pattern(typed: &str, new: &str) -> String {
    let parse = |line| pattern_text::parse_line(line).ok().flatten();
    let mut new_lines = new
        .lines()
        .filter_map(|line| Some((parse(line)?, line)))
        .map(|((row, cell), line)| (row, (cell, line)))
        .collect::<std::collections::BTreeMap<_, _>>();
    let typed_rows: std::collections::HashSet<_> = typed.lines().filter_map(parse).map(|(row, _)| row).collect();
    let mut lines = Vec::new();
    for typed_line in typed.lines() {
        let Some((row, typed_cell)) = parse(typed_line) else {
            lines.push(typed_line);
            continue;
        };
        let added = new_lines.extract_if(..row, |row, _| !typed_rows.contains(row));
        lines.extend(added.map(|(_, (_, line))| line));
        lines.extend(new_lines.remove(&row).map(|(cell, line)| if cell == typed_cell { typed_line } else { line }));
    }
    lines.extend(new_lines.into_values().map(|(_, line)| line));
    lines.iter().map(|line| format!("{line}\n")).collect()
}
