//! Moves headers, so that the members of each collection are read back in the order of their keys.
//!
//! `toml_edit` writes headers by their positions in the original text, whatever the order of their keys. A table
//! without a position takes that of the table before it, and equal positions come in the order of the keys.

use toml_edit::{DocumentMut, InlineTable, Item, KeyMut, Table, Value};

use super::comments::Comments;
use crate::file::layout::COLLECTIONS;

/// The position of the keys above the first header.
const TOP: isize = 0;

pub fn follow_key_order(document: &mut DocumentMut) {
    for key in COLLECTIONS {
        if let Some(collection) = document.get_mut(key).and_then(Item::as_table_mut) {
            place_new_first_member(collection);
        }
    }
    number_headers(document);
    for key in COLLECTIONS {
        if let Some(collection) = document.get_mut(key).and_then(Item::as_table_mut) {
            order_members(collection);
        }
    }
}

/// A new first member goes just above the others, and not after whatever precedes the collection.
fn place_new_first_member(collection: &mut Table) {
    let mut positions = Vec::new();
    for (_, member) in collection.iter_mut() {
        positions.push(header_positions(member).into_iter().min());
    }
    if positions.first() == Some(&None)
        && let Some((_, Item::Table(first))) = collection.iter_mut().next()
    {
        first.set_position(positions.into_iter().flatten().min());
    }
}

/// Gives each table a position of its own, and leaves their order in the text as it is.
fn number_headers(document: &mut DocumentMut) {
    let mut positions = Vec::new();
    let mut last = TOP;
    visit_children(document, &mut |table| {
        last = table.position().unwrap_or(last);
        positions.push(last);
    });

    let mut in_text_order: Vec<usize> = (0..positions.len()).collect();
    in_text_order.sort_by_key(|&visit| positions[visit]);
    for (position, visit) in (TOP + 1..).zip(in_text_order) {
        positions[visit] = position;
    }

    let mut positions = positions.into_iter();
    visit_children(document, &mut |table| table.set_position(positions.next()));
}

/// The point in the text that gives a member its place when the file is read.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct ReadingPoint {
    position: isize,
    /// Whether the point is a header, which comes after the inline and dotted members of the same position.
    is_header: bool,
}

/// Moves each member that would be read too early to just after the member before it.
fn order_members(collection: &mut Table) {
    let own_position = if collection.is_dotted() { TOP } else { collection.position().unwrap_or(TOP) };
    let mut previous_start = ReadingPoint { position: TOP, is_header: false };
    let mut previous_end = TOP;

    for (key, member) in collection.iter_mut() {
        let mut start = reading_point(member, own_position);
        if start < previous_start {
            give_header(key, member);
            visit_tables(member, &mut |table| table.set_position(Some(previous_end)));
            start = ReadingPoint { position: previous_end, is_header: true };
        }
        previous_start = start;
        previous_end = header_positions(member).into_iter().fold(start.position, isize::max);
    }
}

fn reading_point(member: &mut Item, collection_position: isize) -> ReadingPoint {
    let header = match member.as_table() {
        Some(table) if has_header(table) => table.position(),
        Some(table) if table.get_values().is_empty() => header_positions(member).into_iter().min(),
        // Inline tables and dotted keys stand under the collection's header.
        _ => None,
    };
    ReadingPoint { position: header.unwrap_or(collection_position), is_header: header.is_some() }
}

/// Turns an inline or dotted member into a table with a header, as only that can come after another header.
fn give_header(mut key: KeyMut<'_>, member: &mut Item) {
    match member {
        Item::Table(table) => table.set_dotted(false),
        Item::Value(Value::InlineTable(inline)) => {
            let mut comments = Comments::default();
            comments.add_lines(key.leaf_decor().prefix());
            collect_inline_comments(inline, &mut comments);

            let mut table = std::mem::take(inline).into_table();
            comments.put_above_header(&mut table);
            key.leaf_decor_mut().clear();
            *member = Item::Table(table);
        }
        _ => {}
    }
}

/// Adds the comments that an inline table loses when it is spread over lines.
fn collect_inline_comments(table: &InlineTable, comments: &mut Comments) {
    for (key, _) in table.iter() {
        comments.collect(table, key);
    }
    comments.add_lines(Some(table.trailing()));
    comments.add_lines(table.decor().suffix());
}

fn has_header(table: &Table) -> bool {
    let is_left_out = table.is_implicit() && table.get_values().is_empty();
    !table.is_dotted() && !is_left_out
}

/// The positions of the headers of `item` and of all that is under it.
fn header_positions(item: &mut Item) -> Vec<isize> {
    let mut positions = Vec::new();
    visit_tables(item, &mut |table| {
        if has_header(table) {
            positions.extend(table.position());
        }
    });
    positions
}

/// Visits each table in `item` that is not dotted, in the order of the keys.
fn visit_tables(item: &mut Item, visit: &mut dyn FnMut(&mut Table)) {
    match item {
        Item::Table(table) => {
            if !table.is_dotted() {
                visit(table);
            }
            visit_children(table, visit);
        }
        Item::ArrayOfTables(tables) => {
            for table in tables.iter_mut() {
                visit(table);
                visit_children(table, visit);
            }
        }
        Item::Value(_) | Item::None => {}
    }
}

fn visit_children(table: &mut Table, visit: &mut dyn FnMut(&mut Table)) {
    for (_, item) in table.iter_mut() {
        visit_tables(item, visit);
    }
}
