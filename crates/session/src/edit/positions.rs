//! Adding, removing and moving positions. The loop marker and `Bxx` move with the music.

use std::sync::Arc;

use super::{Editor, Outcome, Selection, update_cells};
use keyon_project::{Cell, EffectKind, PositionSettings, Song};

/// Where a position of the new order comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Moved(usize),
    Copied(usize),
    Empty,
}

fn rearrange(song: &mut Arc<Song>, origins: &[Origin]) -> Outcome {
    if origins.is_empty() {
        return Err("a song needs at least one position".into());
    }
    let mut new_places = vec![None; song.positions.len()];
    for (new, origin) in origins.iter().enumerate() {
        if let Origin::Moved(old) = origin {
            new_places[*old] = Some(new);
        }
    }
    // What pointed at a deleted position points at the next that is left.
    let new_place = |old: usize| {
        Some(
            new_places
                .get(old..)
                .filter(|rest| !rest.is_empty())?
                .iter()
                .find_map(|new| *new)
                .unwrap_or(origins.len() - 1),
        )
    };
    let mut outcome = Ok(());
    let has_jump = |cell: &Cell| cell.effects.iter().flatten().any(|effect| effect.kind == EffectKind::Jump);
    update_cells(song, has_jump, |cell| {
        for jump in cell.effects.iter_mut().flatten().filter(|effect| effect.kind == EffectKind::Jump) {
            match new_place(jump.value.into()).map_or(Ok(jump.value), u8::try_from) {
                Ok(value) => jump.value = value,
                Err(_) => outcome = Err(format!("{jump} would have to jump past position 255")),
            }
        }
    });

    let song = Arc::make_mut(song);
    song.loop_position = song.loop_position.and_then(new_place);
    song.positions = pick::<PositionSettings>(&song.positions, origins);
    // A copy is more of the same section.
    let copies = song.positions.iter_mut().zip(origins).filter(|(_, origin)| matches!(origin, Origin::Copied(_)));
    copies.for_each(|(position, _)| position.section = None);
    for channel in song.channels.iter_mut().map(Arc::make_mut) {
        channel.order = pick(&channel.order, origins);
    }
    outcome
}

fn pick<T: Clone + Default>(old: &[T], origins: &[Origin]) -> Vec<T> {
    let one = |origin: &Origin| match *origin {
        Origin::Moved(index) | Origin::Copied(index) => old[index].clone(),
        Origin::Empty => T::default(),
    };
    origins.iter().map(one).collect()
}

impl Editor {
    /// `change` edits the list of origins, and returns the cursor's new position.
    fn change_positions(&mut self, name: &str, change: impl FnOnce(&mut Vec<Origin>) -> usize) {
        let mut origins: Vec<_> = (0..self.song().positions.len()).map(Origin::Moved).collect();
        let position = change(&mut origins);
        let shift = position as isize - self.cursor.position as isize;
        let is_done = self.edit(name, |draft| {
            draft.cursor.position = position;
            rearrange(&mut draft.project.songs[draft.cursor.song], &origins)
        });
        if let (true, Selection::Order { position, .. }) = (is_done, &mut self.selection) {
            *position = position.saturating_add_signed(shift);
            self.settle();
        }
    }

    /// An empty one, after the cursor's.
    pub fn add_position(&mut self) {
        let next = self.cursor.position + 1;
        self.selection = Selection::None;
        self.change_positions("add position", |origins| {
            origins.insert(next, Origin::Empty);
            next
        });
    }

    pub fn duplicate_positions(&mut self) {
        let (positions, here) = (self.order_block().positions, self.cursor.position);
        self.change_positions("duplicate position", |origins| {
            origins.splice(positions.end..positions.end, positions.clone().map(Origin::Copied));
            here + positions.len()
        });
    }

    pub fn delete_positions(&mut self) {
        let positions = self.order_block().positions;
        self.selection = Selection::None;
        self.change_positions("delete position", |origins| {
            origins.drain(positions.clone());
            positions.start
        });
    }

    pub fn shift_positions(&mut self, by: isize) {
        let (positions, here) = (self.order_block().positions, self.cursor.position);
        self.change_positions("move position", |origins| {
            let moved: Vec<_> = origins.drain(positions.clone()).collect();
            let start = positions.start.saturating_add_signed(by).min(origins.len());
            origins.splice(start..start, moved);
            here + start - positions.start
        });
    }

    /// Sets the loop marker on the cursor's position, or takes it away from there.
    pub fn toggle_loop(&mut self) {
        let marker = Some(self.cursor.position).filter(|&here| self.song().loop_position != Some(here));
        self.edit("set loop", |draft| {
            draft.song().loop_position = marker;
            Ok(())
        });
    }
}
