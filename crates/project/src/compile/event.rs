//! The compiler's own form of a song: things that happen, each at a tick.

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::{Action, SweepTarget, Tick};

use crate::grid::CellAddress;

/// What happens in a [`SongEvent`]. Each becomes one record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SongEventKind {
    Jump,
    End,
    Label,
    Tempo {
        milli_bpm: u32,
    },
    /// Makes rows last x/y as long, by the digits of its value. It becomes a tempo.
    Stretch(u8),
    Bar {
        beats: u8,
    },
    /// Sets the VGS console's master volume.
    Master(u8),
    /// Tells the game of a cue. `name` is an index into the song's names of cues.
    Cue {
        name: u16,
    },
    /// An instrument is named by its index in the project.
    Channel(Action),
    /// Makes the project's instrument of this index, a kit, play the column's notes. It never becomes a record.
    Kit(u16),
    /// A sweep whose length is not yet known in milliseconds.
    Sweep {
        target: SweepTarget,
        value: i16,
        ticks: u32,
    },
}

/// Something that happens at a tick, with the cell that it comes from.
///
/// Its fields are narrow, and its rank is worked out once, as the benchmark of compiling sorts a great many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SongEvent {
    pub tick: Tick,
    pub kind: SongEventKind,
    /// The engine's channel that an action is for, which plays one note column.
    pub channel: u8,
    /// Whether it passes the first column's instrument or volume on, and so counts only if its column has had none.
    pub is_inherited: bool,
    cell_channel: u8,
    cell_column: u8,
    position: u16,
    row: u16,
    /// The event's place among those of its tick.
    rank: u8,
}

impl SongEvent {
    /// An event for the engine's `channel`, which comes from the cell at `address`.
    pub fn new(tick: Tick, kind: SongEventKind, channel: u8, address: CellAddress) -> Self {
        let rank = match kind {
            SongEventKind::Label => 0,
            SongEventKind::Tempo { .. } => 1,
            SongEventKind::Stretch(_)
            | SongEventKind::Bar { .. }
            | SongEventKind::Master(_)
            | SongEventKind::Cue { .. } => 2,
            SongEventKind::Channel(_) | SongEventKind::Kit(_) | SongEventKind::Sweep { .. } => 3 + channel,
            SongEventKind::Jump | SongEventKind::End => u8::MAX,
        };
        Self {
            tick,
            kind,
            channel,
            is_inherited: false,
            cell_channel: address.channel as u8,
            cell_column: address.column as u8,
            position: address.position.index() as u16,
            row: address.row.index() as u16,
            rank,
        }
    }

    /// Another action for the same channel, from the same cell.
    pub fn with_action(self, action: Action) -> Self {
        Self { kind: SongEventKind::Channel(action), ..self }
    }

    pub fn address(&self) -> CellAddress {
        CellAddress {
            position: Position(self.position.into()),
            channel: self.cell_channel.into(),
            column: self.cell_column.into(),
            row: Row(self.row.into()),
        }
    }
}

/// Sorts events by time. Those of one channel at one tick stay in the order in which they were made.
pub fn sort_events(events: &mut [SongEvent]) {
    events.sort_by_key(|event| (event.tick, event.rank));
}

/// A tempo in the unit of events and records.
pub fn milli_bpm(bpm: f32) -> u32 {
    (f64::from(bpm) * 1e3).round() as u32
}
