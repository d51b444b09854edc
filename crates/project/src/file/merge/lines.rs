//! Merges an array that has a line for each element, so that a comment stays with its line.
//!
//! The comment after an element is in the prefix of the next one, or in the text after the last.

use toml_edit::{Array, Value};

const INDENT: &str = "  ";

pub fn has_a_line_each(array: &Array) -> bool {
    array.trailing_comma() && gaps(array).iter().all(|gap| gap.contains('\n'))
}

/// Changes the elements of `kept` in which `new` differs from `old`.
pub fn merge_lines(kept: &mut Array, old: &Array, new: &Array) {
    let old: Vec<String> = old.iter().map(bare_text).collect();
    let is_same = |(old, new): &(&String, &&Value)| **old == bare_text(new);
    let new: Vec<&Value> = new.iter().collect();
    let first = old.iter().zip(&new).take_while(is_same).count();
    let same_at_end = old[first..].iter().rev().zip(new[first..].iter().rev()).take_while(is_same).count();

    let changed = &new[first..new.len() - same_at_end];
    let mut elements: Vec<Value> = kept.iter().cloned().collect();
    elements.splice(first..old.len() - same_at_end, changed.iter().map(|&element| element.clone()));

    // The lines that are added or removed are the last of those that differ.
    let mut gaps = gaps(kept);
    let last_kept = first + changed.len().min(old.len() - same_at_end - first);
    let added = new.len().saturating_sub(old.len());
    gaps.splice(last_kept + 1..old.len() - same_at_end + 1, vec!["\n".to_owned(); added]);

    kept.clear();
    kept.set_trailing(gaps.pop().unwrap_or_default().trim_end_matches(' '));
    for (element, gap) in elements.into_iter().zip(gaps) {
        let indent = if gap.ends_with('\n') { INDENT } else { "" };
        kept.push_formatted(element.decorated(gap + indent, ""));
    }
}

/// The text before each element, and then that after the last.
fn gaps(array: &Array) -> Vec<String> {
    let prefixes = array.iter().map(|element| element.decor().prefix());
    let texts = prefixes.chain([Some(array.trailing())]).map(|raw| raw.and_then(|raw| raw.as_str()));
    texts.map(|text| text.unwrap_or_default().to_owned()).collect()
}

fn bare_text(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}
