//! Merges the text of a pattern, line by line.

use std::collections::{BTreeMap, HashSet};

use crate::cell::Cell;
use crate::file::pattern_text::parse_line;
use crate::grid::Slot;

struct NewLine<'a> {
    cell: Cell,
    text: &'a str,
}

/// The pattern `new`, with each line of `typed` that still says the same kept as it was typed.
pub fn merge_pattern(typed: &str, new: &str) -> String {
    let parse = |line| parse_line(line).ok().flatten();
    let typed_slots: HashSet<Slot> = typed.lines().filter_map(parse).map(|(slot, _)| slot).collect();

    let mut new_lines = BTreeMap::new();
    for text in new.lines() {
        if let Some((slot, cell)) = parse(text) {
            new_lines.insert(slot, NewLine { cell, text });
        }
    }

    let mut lines = Vec::new();
    for typed_line in typed.lines() {
        let Some((slot, typed_cell)) = parse(typed_line) else {
            lines.push(typed_line);
            continue;
        };
        let added_before = new_lines.extract_if(..slot, |slot, _| !typed_slots.contains(slot));
        lines.extend(added_before.map(|(_, line)| line.text));
        if let Some(line) = new_lines.remove(&slot) {
            lines.push(if line.cell == typed_cell { typed_line } else { line.text });
        }
    }
    lines.extend(new_lines.into_values().map(|line| line.text));

    lines.iter().map(|line| format!("{line}\n")).collect()
}
