//! Lists, visits and replaces the cells of the current song that match a search.

use std::collections::HashSet;
use std::sync::Arc;

use keyon_project::{CellAddress, Name, Slot, Song};

use super::query::CellQuery;
use super::search::{FieldTexts, FindRequest, FindScope};
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::selection::Selection;

impl Editor {
    /// Returns the cells that match `search`, in the order of position, channel and row.
    pub fn find_all(&self, search: &FindRequest) -> Result<Vec<CellAddress>, EditError> {
        if search.find == FieldTexts::default() {
            return Err(EditError::EmptySearch);
        }
        let query = CellQuery::parse(&search.find, &self.project)?;

        let mut found = matching_cells(self.song(), &query);
        match search.scope {
            FindScope::Song => {}
            FindScope::Channel => found.retain(|address| address.channel == self.cursor.channel),
            FindScope::Selection => {
                let block = self.grid_block();
                found.retain(|&address| block.touches(address));
            }
        }
        Ok(found)
    }

    /// Says how many rows were found, and how many those are in their patterns if some are the same.
    pub fn count_rows(&self, found: &[CellAddress]) -> String {
        let rows = found.len();
        let noun = if rows == 1 { "row" } else { "rows" };
        match without_repeats(self.song(), found.to_vec()).len() {
            written if written == rows => format!("{rows} {noun}"),
            written => format!("{rows} {noun} ({written} in patterns that repeat)"),
        }
    }

    /// Moves the cursor to the next match, or from the last match to the first.
    pub fn find_next(&mut self, search: &FindRequest) {
        match self.find_all(search) {
            Ok(found) if found.is_empty() => self.notify("Nothing matches"),
            Ok(found) => self.go_to_next_of(&found, search.scope),
            Err(error) => self.notify_error(format!("Cannot find: {error}")),
        }
    }

    fn go_to_next_of(&mut self, found: &[CellAddress], scope: FindScope) {
        let here = self.cursor.cell_address();
        let index = found.iter().position(|&address| comes_after(address, here)).unwrap_or(0);

        // Moving drops the selection, which a search within it still needs.
        let selection = if scope == FindScope::Selection { self.selection } else { Selection::None };
        self.go_to(found[index]);
        self.selection = selection;
        self.notify(format!("Match {} of {}", index + 1, found.len()));
    }

    /// Replaces every match, as one undo step.
    pub fn replace_all(&mut self, search: &FindRequest) {
        let song = Arc::clone(self.song());
        let found = self.find_all(search);

        let count = self.count_rows(found.as_deref().unwrap_or_default());
        let is_done = self.edit("replace", |draft| {
            let query = CellQuery::parse(&search.find, &draft.project)?;
            let replacement = CellQuery::parse(&search.replace, &draft.project)?;
            replacement.check_instrument(&draft.project)?;

            for address in without_repeats(&song, found?) {
                draft.change_cell(address, |cell| replacement.write_to(cell, &query))?;
            }
            Ok(())
        });
        if is_done {
            self.notify(format!("Replaced in {count}"));
        }
    }
}

/// Searches the cells that the grid shows: not those past a position's end, nor those of a channel that follows.
fn matching_cells(song: &Song, query: &CellQuery) -> Vec<CellAddress> {
    let mut found = Vec::new();
    for position in song.all_positions() {
        for (index, channel) in song.channels.iter().enumerate() {
            if channel.follow.is_some() {
                continue;
            }
            let Some(pattern) = channel.pattern_at(position) else { continue };

            let shown_rows = song.channel_clock(index, position).all_rows();
            for (Slot { row, column }, cell) in pattern.cells.in_rows(shown_rows) {
                if query.matches(cell) {
                    found.push(CellAddress { position, channel: index, column, row });
                }
            }
        }
    }
    found
}

fn comes_after(one: CellAddress, other: CellAddress) -> bool {
    (one.position, one.channel, one.column, one.row) > (other.position, other.channel, other.column, other.row)
}

/// Keeps only the first address of each cell, as a pattern may be used at several positions.
fn without_repeats(song: &Song, mut addresses: Vec<CellAddress>) -> Vec<CellAddress> {
    #[derive(PartialEq, Eq, Hash)]
    struct PatternRow<'a> {
        channel: usize,
        pattern: Option<&'a Name>,
        slot: Slot,
    }

    let mut seen = HashSet::new();
    addresses.retain(|&address| {
        let CellAddress { position, channel, .. } = address;
        let pattern = song.channels[channel].order[position].as_ref().map(|entry| &entry.pattern);
        seen.insert(PatternRow { channel, pattern, slot: address.slot() })
    });
    addresses
}
