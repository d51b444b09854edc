//! Writes notes into the grid as they are played along with the song.

use keyon_bank::Tick;
use keyon_project::CellAddress;
use keyon_project::Row;
use keyon_project::{Cell, Effect, EffectKind, NOTE_COLUMNS, Note, Song, SongTime};

use crate::edit::draft::cell_at;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;

/// The delay effect, `Gxx`, counts in these parts of a row.
const DELAY_STEPS_PER_ROW: i64 = 256;
const HALF_ROW_DELAY: u8 = 128;

/// Where in the grid a played note goes.
#[derive(Clone, Copy)]
struct RecordingTarget {
    address: CellAddress,
    /// How late in its row the note comes, as the value of a `Gxx`.
    delay: u8,
}

impl Editor {
    /// Writes a note played at `time`: on the nearest row if `is_quantised`, or else on its own row with a `Gxx`.
    ///
    /// A key-off never replaces a note. The notes of one take are one undo step.
    pub fn record(&mut self, note: Note, volume: Option<u8>, column: usize, time: SongTime, is_quantised: bool) {
        let song = self.song();
        let mut target = RecordingTarget::at(song, self.cursor.channel, column, time);
        if is_quantised {
            target = target.quantised(song);
        }
        if note == Note::Off {
            let Some(free) = target.clear_of_notes(song) else { return };
            target = free;
        }

        let written = self.written_note(note, volume, target.address.position);
        self.adjust("record", |draft| {
            let written = written?;
            if column >= NOTE_COLUMNS {
                return Err(EditError::NoFreeColumn);
            }
            draft.change_cell(target.address, |cell| {
                written.write_to(cell);
                set_delay(cell, target.delay);
            })
        });
    }
}

impl RecordingTarget {
    /// Returns the row of `channel` that is playing at `time`, and how far it has got.
    fn at(song: &Song, channel: usize, column: usize, time: SongTime) -> Self {
        let position = time.position.min(song.last_position());
        let clock = song.channel_clock(channel, position);
        let row = clock.row_at(time.tick_in_position);

        let row_ticks = (clock.start(row + 1) - clock.start(row)).max(Tick::ONE);
        let late_ticks = time.tick_in_position - clock.start(row);
        let delay = (DELAY_STEPS_PER_ROW * late_ticks.0 / row_ticks.0).clamp(0, DELAY_STEPS_PER_ROW - 1);
        Self { address: CellAddress { position, channel, column, row }, delay: delay as u8 }
    }

    /// Returns the start of the nearest row.
    fn quantised(self, song: &Song) -> Self {
        let mut address = self.address;
        if self.delay >= HALF_ROW_DELAY {
            address = next_row_played(song, address).unwrap_or(address);
        }
        Self { address, delay: 0 }
    }

    /// Returns this target if its row has no note, or else the next row if that has none.
    fn clear_of_notes(self, song: &Song) -> Option<Self> {
        let has_note = |address| cell_at(song, address).is_some_and(|cell| cell.note.is_some());
        if !has_note(self.address) {
            return Some(self);
        }
        let below = next_row_played(song, self.address)?;
        if has_note(below) {
            return None;
        }
        Some(Self { address: below, delay: 0 })
    }
}

/// Returns the next row within the same position.
fn row_below(song: &Song, address: CellAddress) -> Option<CellAddress> {
    let row = address.row + 1;
    let last_row = song.channel_clock(address.channel, address.position).last_row();
    (row <= last_row).then_some(CellAddress { row, ..address })
}

/// Returns the next row, going on into the next position and round the song's loop.
fn next_row_played(song: &Song, address: CellAddress) -> Option<CellAddress> {
    if let Some(below) = row_below(song, address) {
        return Some(below);
    }
    let is_last_position = address.position == song.last_position();
    let position = if is_last_position { song.loop_position? } else { address.position + 1 };
    Some(CellAddress { position, row: Row::FIRST, ..address })
}

/// Replaces the cell's delay effects by one of `delay`, if that is not 0 and an effect column is free.
fn set_delay(cell: &mut Cell, delay: u8) {
    cell.remove_effects(|kind| kind == EffectKind::Delay);
    if delay > 0 {
        _ = cell.add_effect(Effect { kind: EffectKind::Delay, value: delay });
    }
}
