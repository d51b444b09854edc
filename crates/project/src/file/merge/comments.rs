//! Finds a new place for the comments of keys that are removed or rewritten.

use toml_edit::{DocumentMut, RawString, Table, TableLike};

/// Lines of comment, each with a line break before it.
#[derive(Default)]
#[must_use = "comments that are put nowhere are lost"]
pub struct Comments(String);

impl Comments {
    /// Adds the comments around `key` of `table`, and those of the keys under it.
    pub fn collect(&mut self, table: &dyn TableLike, key: &str) {
        let Some((key, item)) = table.get_key_value(key) else { return };
        self.add_lines(key.leaf_decor().prefix());
        if let Some(value) = item.as_value() {
            self.add_lines(value.decor().suffix());
        }

        let Some(table) = item.as_table() else { return };
        self.add_lines(table.decor().prefix());
        if !table.is_implicit() || table.is_dotted() {
            for (key, _) in table.iter() {
                self.collect(table, key);
            }
        }
    }

    /// Adds the comments in the space between two tokens.
    pub fn add_lines(&mut self, space: Option<&RawString>) {
        for line in text_of(space).lines().map(str::trim) {
            if !line.is_empty() {
                self.0.push('\n');
                self.0.push_str(line);
            }
        }
    }

    pub fn append(&mut self, more: Self) {
        self.0.push_str(&more.0);
    }

    /// Puts the comments above a header that has nothing there yet, after a blank line.
    pub fn put_above_header(self, table: &mut Table) {
        table.decor_mut().set_prefix(format!("{}\n", self.0));
    }

    pub fn put_below_header(self, table: &mut Table) {
        let suffix = format!("{}{}", text_of(table.decor().suffix()), self.0);
        table.decor_mut().set_suffix(suffix);
    }

    pub fn put_at_end(self, document: &mut DocumentMut) {
        if !self.0.is_empty() {
            let trailing = format!("{}{}\n", text_of(Some(document.trailing())), self.0);
            document.set_trailing(trailing);
        }
    }
}

fn text_of(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}
