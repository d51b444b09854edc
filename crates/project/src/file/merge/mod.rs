//! Applies the difference between two written projects to the text that a person keeps.
//!
//! Three documents take part. `kept` is the person's text, `old` is the same project as Keyon would have written
//! it, and `new` is the project to save. Where `old` and `new` agree, `kept` is left as it was typed.

mod comments;
mod compare;
mod headers;
mod keys;
mod lines;
mod lists;
mod pattern;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use self::comments::Comments;
use self::compare::same_items;
use self::keys::Renames;
use super::layout::COLLECTIONS;

/// Changes `kept` so that it says what `new` says, in the same order.
pub fn merge_documents(mut kept: DocumentMut, old: &DocumentMut, new: &DocumentMut) -> DocumentMut {
    let comments = merge_table(TableKind::Root, kept.as_table_mut(), old.as_table(), new.as_table());
    comments.put_at_end(&mut kept);
    headers::follow_key_order(&mut kept);
    kept
}

/// What the keys of a table stand for.
#[derive(Clone, Copy, PartialEq)]
enum TableKind {
    Root,
    /// The project's waves, instruments, songs, sounds or samples, by name.
    Collection,
    /// A channel's patterns, by name.
    Patterns,
    /// The styles of a channel's patterns, by name.
    Styles,
    /// Keys that the format defines, such as `bpm`.
    Properties,
}

impl TableKind {
    fn of_child(self, key: &str) -> Self {
        match (self, key) {
            (Self::Root, _) if COLLECTIONS.contains(&key) => Self::Collection,
            (Self::Properties, "patterns") => Self::Patterns,
            (Self::Properties, "styles") => Self::Styles,
            _ => Self::Properties,
        }
    }

    fn has_names_as_keys(self) -> bool {
        matches!(self, Self::Collection | Self::Patterns | Self::Styles)
    }

    /// Whether the order of the keys is part of the project, and not just of its text.
    fn is_ordered(self) -> bool {
        matches!(self, Self::Collection | Self::Patterns)
    }
}

/// Returns the comments of the keys that were removed, for the nearest header to keep.
fn merge_table(kind: TableKind, kept: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) -> Comments {
    let renames =
        if kind.has_names_as_keys() { Renames::between(keys::of(old), keys::of(new)) } else { Renames::default() };
    renames.apply(kept);

    let mut comments = Comments::default();
    for (key, old_item) in old.iter() {
        if new.contains_key(key) || renames.has_old_name(key) {
            continue;
        }
        // The comments of a deleted song, sound or the like go with it.
        if !kind.has_names_as_keys() || old_item.is_value() {
            comments.collect(kept, key);
        }
        kept.remove(key);
    }

    for (key, new_item) in new.iter() {
        let old_item = old.get(renames.old_name(key));
        if old_item.is_some_and(|old_item| same_items(old_item, new_item)) {
            continue;
        }
        if let Some(kept_item) = kept.get_mut(key) {
            comments.append(merge_item(kind, key, kept_item, old_item, new_item));
        } else {
            kept.insert(key, new_item.clone());
        }
    }

    if kind.is_ordered() {
        keys::order_like(kept, new);
    }
    comments
}

/// Merges what stands under `key` in a table of the kind `parent`. Returns the comments that found no header.
fn merge_item(parent: TableKind, key: &str, kept: &mut Item, old: Option<&Item>, new: &Item) -> Comments {
    let kind = parent.of_child(key);
    let empty_table = Table::new();
    let old_table = old.and_then(Item::as_table_like).unwrap_or(&empty_table);

    match (kept, new.as_table_like()) {
        (Item::Table(kept), Some(new)) => {
            let comments = merge_table(kind, kept, old_table, new);
            if kept.is_dotted() || kept.is_implicit() {
                return comments;
            }
            comments.put_below_header(kept);
        }
        (Item::Value(Value::InlineTable(kept)), Some(new)) => {
            let comments = merge_table(kind, kept, old_table, new);
            // Tidying the spaces would remove comments inside the braces.
            if !kept.to_string().contains('#') {
                kept.fmt();
            }
            return comments;
        }
        (Item::ArrayOfTables(kept), _) => {
            // Keyon writes a kit's zones inline, where a person may have given each a header.
            if let Some(Ok(old)) = old.cloned().map(Item::into_array_of_tables) {
                lists::merge_list(kept, &old, &new.clone().into_array_of_tables().unwrap_or_default());
            }
        }
        (Item::Value(Value::Array(kept)), _) if lines::has_a_line_each(kept) && key == "zones" => {
            if let (Some(old), Some(new)) = (old.and_then(Item::as_array), new.as_array()) {
                lines::merge_lines(kept, old, new);
            }
        }
        (Item::Value(kept), _) => {
            if let Ok(new) = new.clone().into_value() {
                merge_value(parent, kept, new);
            }
        }
        (kept, _) => *kept = new.clone(),
    }
    Comments::default()
}

/// Replaces a value, and keeps the spaces and comments around it.
fn merge_value(parent: TableKind, kept: &mut Value, mut new: Value) {
    match (&mut *kept, &new) {
        (Value::String(typed), Value::String(text)) if parent == TableKind::Patterns => {
            new = pattern::merge_pattern(typed.value(), text.value()).into();
        }
        (Value::Array(typed), Value::Array(elements)) if typed.len() == elements.len() => {
            for (index, element) in elements.iter().enumerate() {
                typed.replace(index, element.clone());
            }
            return;
        }
        _ => {}
    }
    *new.decor_mut() = kept.decor().clone();
    *kept = new;
}
