//! How the keys are laid out as text: which tables get headers, and which are dotted or inline.

use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::schema::ProjectFile;

/// Their members each get a header.
pub const GROUPS: [&str; 5] = ["waves", "instruments", "songs", "sounds", "samples"];
const DOTTED: [&str; 4] = ["macros", "positions", "styles", "patterns"];

pub fn document(file: ProjectFile) -> Result<DocumentMut, String> {
    let mut document = toml_edit::ser::to_document(&file).map_err(|error| error.to_string())?;
    WholeNumbers.visit_document_mut(&mut document);
    for key in GROUPS {
        let Some(group) = document.get_mut(key).and_then(expand) else { continue };
        group.set_implicit(true);
        group.iter_mut().filter_map(|(_, member)| expand(member)).for_each(lay_out_member);
    }
    Ok(document)
}

fn lay_out_member(member: &mut Table) {
    for key in DOTTED {
        if let Some(table) = member.get_mut(key).and_then(expand) {
            table.set_dotted(true);
        }
    }
    for key in ["channels", "layers"] {
        if let Some(list) = member.get_mut(key) {
            *list = std::mem::take(list).into_array_of_tables().map_or_else(|item| item, Item::ArrayOfTables);
            list.as_array_of_tables_mut().into_iter().flat_map(|tables| tables.iter_mut()).for_each(lay_out_member);
        }
    }
}

fn expand(item: &mut Item) -> Option<&mut Table> {
    *item = std::mem::take(item).into_table().map_or_else(|item| item, Item::Table);
    item.as_table_mut()
}

/// Writes `120`, not `120.0`.
struct WholeNumbers;

impl VisitMut for WholeNumbers {
    fn visit_value_mut(&mut self, value: &mut Value) {
        match value.as_float().filter(|number| number.fract() == 0.0) {
            Some(number) => *value = (number as i64).into(),
            None => visit_mut::visit_value_mut(self, value),
        }
    }
}
