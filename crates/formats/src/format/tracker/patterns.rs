//! Shares one pattern between the positions that play the same.
//!
//! What a position must say of a lasting effect depends on the position before. So its first word on each effect is
//! kept apart, and is written in all positions that share the pattern if any of them needs it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;
use keyon_project::{Cell, Cells, Effect, Entry, Name, Pattern, Position, Row, Slot};

use super::lasting::is_same_setting;

/// One position of one channel, while it is written.
#[derive(Default)]
pub struct PatternDraft {
    cells: BTreeMap<Slot, Cell>,
    /// The first value that the position wants for each lasting effect.
    openings: Vec<(Slot, Effect)>,
    /// For each of those, whether the channel comes with another value.
    is_opening_needed: Vec<bool>,
    /// The later changes of lasting effects.
    changes: Vec<(Slot, Effect)>,
}

impl PatternDraft {
    pub const NO_ROOM: &str = "effects were left out, as their cells had four already";

    pub fn cell(&mut self, slot: Slot) -> &mut Cell {
        self.cells.entry(slot).or_default()
    }

    /// Says that a lasting effect must have a value from this slot on.
    pub fn want(&mut self, slot: Slot, effect: Effect, is_change: bool) {
        if !self.openings.iter().any(|(_, opening)| is_same_setting(opening.kind, effect.kind)) {
            self.openings.push((slot, effect));
            self.is_opening_needed.push(is_change);
        } else if is_change {
            self.changes.push((slot, effect));
        }
    }

    fn plays_as(&self, other: &Self) -> bool {
        self.openings == other.openings && self.changes == other.changes && self.cells == other.cells
    }

    /// Adds the lasting effects. One that finds its cell full goes beside it, as it acts on every column.
    fn into_cells(mut self, most_columns: usize, mut lose_effect: impl FnMut(Row)) -> Cells {
        let needed = self.openings.iter().zip(&self.is_opening_needed).filter(|&(_, &is_needed)| is_needed);
        for &(slot, effect) in needed.map(|(opening, _)| opening).chain(&self.changes) {
            let mut columns = [slot.column].into_iter().chain(0..most_columns);
            if !columns.any(|column| self.cells.entry(Slot { column, ..slot }).or_default().add_effect(effect)) {
                lose_effect(slot.row);
            }
        }
        self.cells.into_iter().collect()
    }
}

/// A draft, with the name of the pattern that it came from and the first position that plays it.
struct SharedDraft {
    draft: PatternDraft,
    source_name: String,
    first_position: Position,
}

/// Collects a channel's positions in turn.
#[derive(Default)]
pub struct PatternPool {
    drafts: Vec<SharedDraft>,
    /// For each position, its index in `drafts`.
    order: Vec<usize>,
}

impl PatternPool {
    pub fn add(&mut self, draft: PatternDraft, source_name: String) {
        let is_alike = |shared: &SharedDraft| shared.source_name == source_name && shared.draft.plays_as(&draft);
        match self.drafts.iter().position(is_alike) {
            Some(index) => {
                let all_needs = &mut self.drafts[index].draft.is_opening_needed;
                for (is_needed, is_needed_here) in all_needs.iter_mut().zip(draft.is_opening_needed) {
                    *is_needed |= is_needed_here;
                }
                self.order.push(index);
            }
            None => {
                self.drafts.push(SharedDraft { draft, source_name, first_position: Position(self.order.len()) });
                self.order.push(self.drafts.len() - 1);
            }
        }
    }

    /// Gives the patterns and their order. Another version of pattern `03` is called `03-2`.
    pub fn finish(
        self,
        most_columns: usize,
        mut lose_effect: impl FnMut(Position, Row),
    ) -> (IndexMap<Name, Pattern>, Vec<Option<Entry>>) {
        let mut patterns: IndexMap<Name, Pattern> = IndexMap::new();
        let mut versions: HashMap<String, Vec<Name>> = HashMap::new();
        let mut entries = Vec::new();

        for SharedDraft { draft, source_name, first_position } in self.drafts {
            let cells = draft.into_cells(most_columns, |row| lose_effect(first_position, row));
            if cells.is_empty() {
                entries.push(None);
                continue;
            }
            let names = versions.entry(source_name.clone()).or_default();
            let known = names.iter().find(|&name| *patterns[name].cells == cells).cloned();
            let pattern = known.unwrap_or_else(|| {
                let suffix = if names.is_empty() { String::new() } else { format!("-{}", names.len() + 1) };
                let name = Name::from_any(&(source_name + &suffix));
                names.push(name.clone());
                patterns.insert(name.clone(), Pattern { cells: Arc::new(cells), ..Pattern::default() });
                name
            });
            entries.push(Some(Entry { pattern, transpose_semitones: 0 }));
        }
        (patterns, self.order.into_iter().map(|index| entries[index].clone()).collect())
    }
}
