//! Reads every position of a song's grid into events.

mod cells;
mod jumps;

use std::collections::{BTreeMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use crate::grid::Position;
use crate::grid::Slot;
use indexmap::IndexSet;
use keyon_bank::Tick;

use self::cells::TimedCell;
use self::jumps::Branch;
use super::block::{self, Block};
use super::error::{CompileError, CompileErrorKind};
use super::event::{SongEvent, SongEventKind, milli_bpm, sort_events};
use super::source::SourceSong;
use crate::grid::{CellAddress, ColumnAddress};
use crate::name::Name;
use crate::problem::MOST_PROBLEMS;

/// What the cells and the settings of one position say.
pub struct ReadPosition {
    /// Its events, sorted.
    pub events: Vec<SongEvent>,
    /// The instruments that it names, in order, by their indices in the project.
    pub instruments: Vec<usize>,
    branches: BTreeMap<Tick, Branch>,
    /// The work that reading it took.
    work: usize,
}

pub struct ReadSong {
    pub positions: Vec<Arc<ReadPosition>>,
    pub blocks: Vec<Block>,
}

/// Reads the positions of a song, but for those that are `known`, and cuts it into blocks.
///
/// Each cell and each event uses up some of `work_left`, and it is an error if that runs out.
pub fn collect(
    source: SourceSong<'_>,
    columns: &[ColumnAddress],
    cue_names: &IndexSet<&Name>,
    known: &[Option<Arc<ReadPosition>>],
    work_left: &mut usize,
) -> Result<ReadSong, Vec<CompileError>> {
    let mut collector = EventCollector {
        source,
        position_ticks: source.song.position_ticks(),
        changes_meter: source.song.positions.iter().any(|settings| settings.meter.is_some()),
        instruments: Vec::new(),
        last_instruments: vec![None; source.song.channels.len()],
        engine_channels: engine_channels(source.song.channels.len(), columns),
        events: Vec::new(),
        branches: BTreeMap::new(),
        errors: Vec::new(),
        reported: HashSet::new(),
    };

    let mut positions = Vec::new();
    for position in source.song.all_positions() {
        let read = match known.get(position.index()) {
            Some(Some(read)) => Arc::clone(read),
            _ => Arc::new(collector.read_position(position, cue_names, *work_left)),
        };
        *work_left = work_left.saturating_sub(read.work);
        if *work_left == 0 {
            return Err(vec![source.too_many_records()]);
        }
        positions.push(read);
    }

    for read in &positions {
        collector.branches.extend(&read.branches);
    }
    let flow = collector.flow();
    if !collector.errors.is_empty() {
        return Err(collector.errors);
    }
    Ok(ReadSong { positions, blocks: block::cut(&collector.position_ticks, &flow) })
}

fn engine_channels(channel_count: usize, columns: &[ColumnAddress]) -> Vec<Vec<u8>> {
    let mut channels = vec![Vec::new(); channel_count];
    for (number, address) in columns.iter().enumerate() {
        channels[address.channel].push(number as u8);
    }
    channels
}

struct EventCollector<'a> {
    source: SourceSong<'a>,
    /// The tick at which each position starts, and then the song's end.
    position_ticks: Vec<Tick>,
    /// Whether any position has its own meter, so that a jump may come from bars of another length.
    changes_meter: bool,
    /// The instruments that the present position names, by their indices in the project.
    instruments: Vec<usize>,
    /// The last of those in each channel.
    last_instruments: Vec<Option<usize>>,
    /// For each of the song's channels, the engine's channel of each note column.
    engine_channels: Vec<Vec<u8>>,
    events: Vec<SongEvent>,
    /// The places where the song does not simply go on, by their ticks.
    branches: BTreeMap<Tick, Branch>,
    errors: Vec<CompileError>,
    reported: HashSet<ReportedError<'a>>,
}

/// An error by its pattern and not its position, so that a pattern that is used many times is reported once.
#[derive(PartialEq, Eq, Hash)]
struct ReportedError<'a> {
    channel: usize,
    pattern: Option<&'a Name>,
    slot: Slot,
    cause: CompileErrorKind,
}

impl<'a> EventCollector<'a> {
    /// Reads a position. It stops early once that has taken `most_work`.
    fn read_position(&mut self, position: Position, cue_names: &IndexSet<&Name>, most_work: usize) -> ReadPosition {
        self.last_instruments.fill(None);
        self.read_tempo(position);
        self.read_bars(position);

        let mut work = self.events.len();
        for row in self.list_cells(position).chunk_by(TimedCell::is_beside) {
            if work >= most_work {
                break;
            }
            let events_before = self.events.len();
            self.read_row(row);
            work += (self.events.len() - events_before).max(row.len());
        }
        self.read_cues(position, cue_names);

        sort_events(&mut self.events);
        let events = self.events.clone();
        self.events.clear();
        ReadPosition { events, instruments: take(&mut self.instruments), branches: take(&mut self.branches), work }
    }

    fn add(&mut self, tick: Tick, kind: SongEventKind, address: CellAddress) {
        let channel = self.engine_channels[address.channel][address.column];
        self.events.push(SongEvent::new(tick, kind, channel, address));
    }

    /// Adds an event that comes from no cell.
    fn add_to_song(&mut self, tick: Tick, kind: SongEventKind) {
        self.add(tick, kind, CellAddress::default());
    }

    #[cold]
    fn report(&mut self, address: CellAddress, cause: CompileErrorKind) {
        if self.errors.len() >= MOST_PROBLEMS {
            return;
        }
        let CellAddress { position, channel, .. } = address;
        let pattern = self.source.song.channels[channel].order[position].as_ref().map(|entry| &entry.pattern);
        let is_new =
            self.reported.insert(ReportedError { channel, pattern, slot: address.slot(), cause: cause.clone() });
        if is_new {
            self.errors.push(self.source.cell_error(address, cause));
        }
    }

    fn read_tempo(&mut self, position: Position) {
        let song = self.source.song;
        let start = self.position_ticks[position];
        let is_first = position == Position::FIRST;

        let own_bpm = song.positions[position].bpm;
        if is_first || own_bpm.is_some() {
            self.add_to_song(start, SongEventKind::Tempo { milli_bpm: milli_bpm(own_bpm.unwrap_or(song.bpm)) });
        }
    }

    /// Starts a bar with the position. That needs saying only where the bars before might not end there.
    fn read_bars(&mut self, position: Position) {
        let song = self.source.song;
        let start = self.position_ticks[position];
        let end = self.position_ticks[position + 1];
        let meter = if self.changes_meter { song.meter_at(position) } else { song.meter };
        let bar_ticks = meter.bar_ticks();
        let bar = SongEventKind::Bar { beats: meter.bar_beats().ceil() as u8 };

        // A record counts whole beats, so each bar of a meter like 7/8 has its own.
        if bar_ticks % Tick::BEAT != Tick::ZERO {
            let mut tick = start;
            while tick < end {
                self.add_to_song(tick, bar);
                tick += bar_ticks;
            }
        } else if position == Position::FIRST
            || self.changes_meter
            || (start - self.position_ticks[position - 1]) % bar_ticks != Tick::ZERO
        {
            self.add_to_song(start, bar);
        }
    }

    /// The cells that are played in a position, in order of time, channel and column.
    fn list_cells(&self, position: Position) -> Vec<TimedCell<'a>> {
        let song = self.source.song;
        let start = self.position_ticks[position];
        let end = self.position_ticks[position + 1];

        let mut cells = Vec::new();
        for (index, channel) in song.channels.iter().enumerate().filter(|(_, channel)| channel.follow.is_none()) {
            let Some(entry) = &channel.order[position] else { continue };
            let Some(pattern) = channel.patterns.get(&entry.pattern) else { continue };
            let clock = song.channel_clock(index, position);

            for (Slot { row, column }, cell) in pattern.cells.in_rows(clock.all_rows()) {
                let row_end = if row == clock.last_row() { end } else { start + clock.start(row + 1) };
                let row_start = (start + clock.start(row)).min(row_end - Tick::ONE);
                cells.push(TimedCell {
                    cell,
                    transpose_semitones: entry.transpose_semitones,
                    row_ticks: row_start..row_end,
                    address: CellAddress { position, channel: index, column, row },
                });
            }
        }
        cells.sort_by_key(|cell| cell.row_ticks.start);
        cells
    }

    fn read_cues(&mut self, position: Position, cue_names: &IndexSet<&Name>) {
        let song = self.source.song;
        let start = self.position_ticks[position];
        let clock = song.row_clock(position);

        for (&row, name) in song.positions[position].cues.range(clock.all_rows()) {
            let name = cue_names.get_index_of(&name).unwrap_or(0) as u16;
            self.add_to_song(start + clock.start(row), SongEventKind::Cue { name });
        }
    }
}
