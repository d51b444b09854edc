//! How the keys are laid out as text: which tables get headers, and which are dotted or inline.

use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use super::schema::ProjectFile;

/// The tables of named things, whose members each get a header: `[songs.main]`.
pub const COLLECTIONS: [&str; 5] = ["waves", "instruments", "songs", "sounds", "samples"];
/// The tables that are written with a line for each key: `macros.volume = "15 12"`.
const DOTTED: [&str; 5] = ["macros", "curves", "positions", "styles", "patterns"];
/// The lists that are written with a line for each element.
const SPREAD: [&str; 2] = ["zones", "operators"];
/// The lists whose elements each get a header: `[[songs.main.channels]]`.
const LISTS: [&str; 2] = ["channels", "layers"];

/// Lays out the keys of a file. Tables that are not named above stay inline.
pub fn document(file: &ProjectFile) -> Result<DocumentMut, toml_edit::ser::Error> {
    let mut document = toml_edit::ser::to_document(file)?;
    WholeNumbers.visit_document_mut(&mut document);

    for key in COLLECTIONS {
        let Some(collection) = document.get_mut(key).and_then(expand) else { continue };
        collection.set_implicit(true);
        for member in collection.iter_mut().filter_map(|(_, member)| expand(member)) {
            lay_out_member(member);
        }
    }
    Ok(document)
}

/// Gives each element of a list a line of its own.
fn spread_over_lines(list: &mut Array) {
    for element in list.iter_mut() {
        element.decor_mut().set_prefix("\n  ");
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
}

fn lay_out_member(member: &mut Table) {
    for key in SPREAD {
        if let Some(list) = member.get_mut(key).and_then(Item::as_array_mut) {
            spread_over_lines(list);
        }
    }
    for key in DOTTED {
        if let Some(table) = member.get_mut(key).and_then(expand) {
            table.set_dotted(true);
        }
    }
    for key in LISTS {
        let Some(list) = member.get_mut(key).and_then(expand_list) else { continue };
        for element in list.iter_mut() {
            lay_out_member(element);
        }
    }
}

/// Turns an inline table into one with a header.
fn expand(item: &mut Item) -> Option<&mut Table> {
    *item = match std::mem::take(item).into_table() {
        Ok(table) => Item::Table(table),
        Err(unchanged) => unchanged,
    };
    item.as_table_mut()
}

/// Turns an array of inline tables into tables with headers.
fn expand_list(item: &mut Item) -> Option<&mut ArrayOfTables> {
    *item = match std::mem::take(item).into_array_of_tables() {
        Ok(tables) => Item::ArrayOfTables(tables),
        Err(unchanged) => unchanged,
    };
    item.as_array_of_tables_mut()
}

/// Writes `120`, not `120.0`.
struct WholeNumbers;

impl VisitMut for WholeNumbers {
    fn visit_value_mut(&mut self, value: &mut Value) {
        match value.as_float() {
            Some(number) if number.fract() == 0.0 => *value = (number as i64).into(),
            _ => visit_mut::visit_value_mut(self, value),
        }
    }
}
