//! Writes notes into the grid as they are played along with the song.

use keyon_bank::Tick;
use keyon_project::compile::CellAddress;
use keyon_project::{Cell, Effect, EffectKind, Note, Song};

use crate::edit::draft::cell_at;
use crate::edit::editor::Editor;

/// The delay effect, `Gxx`, counts in these parts of a row.
const DELAY_STEPS_PER_ROW: Tick = 256;
const HALF_ROW_DELAY: u8 = 128;

/// A time in the playing song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub position: usize,
    pub tick_in_position: Tick,
}

/// Where in the grid a played note goes.
#[derive(Clone, Copy)]
struct RecordingTarget {
    address: CellAddress,
    /// How late in its row the note comes, as the value of a `Gxx`.
    delay: u8,
}

impl Editor {
    /// Writes a note played at `moment`: on the nearest row if `is_quantised`, or else on its own row with a `Gxx`.
    ///
    /// A key-off never replaces a note. The notes of one take are one undo step.
    pub fn record(&mut self, note: Note, volume: Option<u8>, moment: Moment, is_quantised: bool) {
        let song = self.song();
        let mut target = RecordingTarget::at(song, self.cursor.channel, moment);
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
            draft.change_cell(target.address, |cell| {
                written.write_to(cell);
                set_delay(cell, target.delay);
            })
        });
    }
}

impl RecordingTarget {
    /// Returns the row of `channel` that is playing at `moment`, and how far it has got.
    fn at(song: &Song, channel: usize, moment: Moment) -> Self {
        let position = moment.position.min(song.positions.len() - 1);
        let clock = song.channel_clock(channel, position);
        let row = clock.row_at(moment.tick_in_position);

        let row_ticks = (clock.start(row + 1) - clock.start(row)).max(1);
        let late_ticks = moment.tick_in_position - clock.start(row);
        let delay = (DELAY_STEPS_PER_ROW * late_ticks / row_ticks).clamp(0, DELAY_STEPS_PER_ROW - 1);
        Self { address: CellAddress { position, channel, row }, delay: delay as u8 }
    }

    /// Returns the start of the nearest row.
    fn quantised(self, song: &Song) -> Self {
        let mut address = self.address;
        if self.delay >= HALF_ROW_DELAY {
            address = next_row_played(song, address).unwrap_or(address);
        }
        Self { address, delay: 0 }
    }

    /// Returns this target if its row has no note, or else the next row of the position if that has none.
    fn clear_of_notes(self, song: &Song) -> Option<Self> {
        let has_note = |address| cell_at(song, address).is_some_and(|cell| cell.note.is_some());
        if !has_note(self.address) {
            return Some(self);
        }
        let below = row_below(song, self.address)?;
        if has_note(below) {
            return None;
        }
        Some(Self { address: below, delay: 0 })
    }
}

/// Returns the next row within the same position.
fn row_below(song: &Song, address: CellAddress) -> Option<CellAddress> {
    let row = address.row + 1;
    let rows = song.channel_clock(address.channel, address.position).rows;
    (row < rows).then_some(CellAddress { row, ..address })
}

/// Returns the next row, going on into the next position and round the song's loop.
fn next_row_played(song: &Song, address: CellAddress) -> Option<CellAddress> {
    if let Some(below) = row_below(song, address) {
        return Some(below);
    }
    let is_last_position = address.position + 1 == song.positions.len();
    let position = if is_last_position { song.loop_position? } else { address.position + 1 };
    Some(CellAddress { position, row: 0, ..address })
}

/// Replaces the cell's delay effects by one of `delay`, if that is not 0 and an effect column is free.
fn set_delay(cell: &mut Cell, delay: u8) {
    for effect in &mut cell.effects {
        effect.take_if(|effect| effect.kind == EffectKind::Delay);
    }
    if delay > 0
        && let Some(free) = cell.effects.iter_mut().find(|effect| effect.is_none())
    {
        *free = Some(Effect { kind: EffectKind::Delay, value: delay });
    }
}
