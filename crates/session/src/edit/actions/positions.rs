//! Adds, removes and moves positions. The loop marker and `Bxx` jumps move with the music.

use std::sync::Arc;

use keyon_project::{Cell, Effect, EffectKind, GridRange, Position, Song};

use super::entries::place_entries;
use crate::edit::draft::change_cells_where;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::selection::Selection;

/// Where a position of the rearranged song comes from.
#[derive(Clone, Copy)]
enum PositionSource {
    /// The old position with this index itself.
    Original(Position),
    /// A duplicate of the old position with this index.
    Duplicate(Position),
    Empty,
}

impl Editor {
    /// Adds an empty position after the cursor's.
    pub fn add_position(&mut self) {
        self.selection = Selection::None;
        let next = self.cursor.position + 1;

        let mut sources = self.unchanged_positions();
        sources.insert(next.index(), PositionSource::Empty);
        self.rearrange_positions("add position", &sources, next);
    }

    /// Repeats the selected positions after the last of them, and moves the cursor into the repeat.
    pub fn duplicate_positions(&mut self) {
        let selected = self.order_block().positions;

        let mut sources = self.unchanged_positions();
        let after_selected = selected.end.index();
        sources.splice(after_selected..after_selected, selected.iter().map(PositionSource::Duplicate));
        self.rearrange_positions("duplicate position", &sources, self.cursor.position + selected.length());
    }

    /// Deletes the selected positions, in every channel.
    pub fn delete_positions(&mut self) {
        let selected = self.order_block().positions;
        self.selection = Selection::None;

        let mut sources = self.unchanged_positions();
        sources.drain(selected.indices());
        self.rearrange_positions("delete position", &sources, selected.start);
    }

    /// Moves the selected positions later by `offset`, as far as the song's ends allow.
    pub fn shift_positions(&mut self, offset: isize) {
        let selected = self.order_block().positions;

        let mut sources = self.unchanged_positions();
        let moved: Vec<_> = sources.drain(selected.indices()).collect();
        let new_start = selected.start.moved_by(offset).index().min(sources.len());
        sources.splice(new_start..new_start, moved);
        self.rearrange_positions(
            "move position",
            &sources,
            Position(new_start) + (self.cursor.position - selected.start),
        );
    }

    /// Moves the selected positions to before the one that is now at `target`, or puts copies of them there.
    pub fn drop_positions(&mut self, target: Position, keeps_originals: bool) {
        let selected = self.order_block().positions;
        if keeps_originals {
            self.insert_positions("copy positions", &self.selected_entries_as_song(), target);
        } else if target < selected.start {
            self.shift_positions(-((selected.start - target) as isize));
        } else if target > selected.end {
            self.shift_positions((target - selected.end) as isize);
        }
    }

    /// Inserts all the positions of `source` after the selected ones.
    pub(super) fn paste_positions(&mut self, source: &Song) {
        let is_done = self.insert_positions("paste positions", source, self.order_block().positions.end);
        if is_done && source.channels.len() > self.song().channels.len() {
            self.notify("Pasted what fits; the rest lay past the last channel");
        }
    }

    /// Inserts the positions of `source` with their markers, and selects them. Returns whether that was accepted.
    fn insert_positions(&mut self, step_name: &str, source: &Song, first: Position) -> bool {
        let mut sources = self.unchanged_positions();
        sources.splice(first.index()..first.index(), source.positions.iter().map(|_| PositionSource::Empty));

        let is_done = self.edit(step_name, |draft| {
            let song = draft.song();

            // The copies' jumps move as those of their originals do, so both still share their patterns.
            let mut source = source.clone();
            retarget_jumps(&mut source, &new_indices(song.positions.len(), &sources))?;
            rearrange(song, &sources)?;
            place_entries(song, &source, first, 0);
            for position in source.all_positions() {
                let mut settings = source.positions[position].clone();
                settings.rows = Some(source.rows_in(position)).filter(|&rows| rows != song.rows);
                if let Some(section) = &mut settings.section {
                    section.name = section.name.made_unique(song.sections().map(|(_, other)| &other.name));
                }
                song.positions[first + position.index()] = settings;
            }
            Ok(())
        });
        if is_done {
            self.select_position(first + source.last_position().index(), false);
            self.select_position(first, true);
        }
        is_done
    }

    /// Sets the loop marker on the cursor's position, or takes it away from there.
    pub fn toggle_loop(&mut self) {
        let here = Some(self.cursor.position);
        self.edit("set loop", |draft| {
            let song = draft.song();
            song.loop_position = if song.loop_position == here { None } else { here };
            Ok(())
        });
    }

    fn unchanged_positions(&self) -> Vec<PositionSource> {
        self.song().all_positions().map(PositionSource::Original).collect()
    }

    /// Rebuilds the song from `sources`, as one undo step. A selection in the order lanes moves with the cursor.
    fn rearrange_positions(&mut self, step_name: &str, sources: &[PositionSource], new_cursor_position: Position) {
        let cursor_offset = new_cursor_position.index() as isize - self.cursor.position.index() as isize;
        let is_done = self.edit(step_name, |draft| {
            draft.cursor.position = new_cursor_position;
            rearrange(draft.song(), sources)
        });
        if is_done && let Selection::Order { position, .. } = &mut self.selection {
            *position = position.moved_by(cursor_offset);
            self.clamp_cursor();
        }
    }
}

fn rearrange(song: &mut Song, sources: &[PositionSource]) -> Result<(), EditError> {
    if sources.is_empty() {
        return Err(EditError::LastPosition);
    }

    let new_indices = new_indices(song.positions.len(), sources);
    retarget_jumps(song, &new_indices)?;
    song.loop_position = song.loop_position.map(|old| Position(new_indices[old]));

    song.positions = rearranged(&song.positions, sources);
    for (position, source) in song.positions.iter_mut().zip(sources) {
        // A duplicate is more of the same section, so it does not start one.
        if matches!(source, PositionSource::Duplicate(_)) {
            position.section = None;
        }
    }
    for channel in &mut song.channels {
        let channel = Arc::make_mut(channel);
        channel.order = rearranged(&channel.order, sources);
    }
    Ok(())
}

/// Returns the new index of each old position. A deleted one gets that of the next that is left, or of the last.
fn new_indices(old_count: usize, sources: &[PositionSource]) -> Vec<usize> {
    let mut kept = vec![None; old_count];
    for (new, source) in sources.iter().enumerate() {
        if let PositionSource::Original(old) = *source {
            kept[old] = Some(new);
        }
    }

    let mut indices = vec![0; old_count];
    let mut next_kept = sources.len() - 1;
    for old in (0..old_count).rev() {
        next_kept = kept[old].unwrap_or(next_kept);
        indices[old] = next_kept;
    }
    indices
}

/// Points each `Bxx` at its target's new index. A jump past the song's end stays as it is.
fn retarget_jumps(song: &mut Song, new_indices: &[usize]) -> Result<(), EditError> {
    let is_jump = |effect: &Effect| effect.kind == EffectKind::Jump;
    let has_jump = |cell: &Cell| cell.effects.iter().flatten().any(is_jump);

    let mut result = Ok(());
    change_cells_where(song, has_jump, |cell| {
        for jump in cell.effects.iter_mut().flatten().filter(|effect| is_jump(effect)) {
            let Some(&target) = new_indices.get(usize::from(jump.value)) else { continue };
            match u8::try_from(target) {
                Ok(value) => jump.value = value,
                Err(_) => result = Err(EditError::JumpOutOfRange(*jump)),
            }
        }
    });
    result
}

/// Rearranges a list that has one item for each old position.
fn rearranged<T: Clone + Default>(items: &[T], sources: &[PositionSource]) -> Vec<T> {
    let item_from = |source: &PositionSource| match *source {
        PositionSource::Original(old) | PositionSource::Duplicate(old) => items[old.index()].clone(),
        PositionSource::Empty => T::default(),
    };
    sources.iter().map(item_from).collect()
}
