//! Reads every position of a song's grid into events.

mod cells;
mod jumps;

use std::collections::{BTreeMap, HashSet};

use crate::grid::Position;
use crate::grid::Slot;
use crate::song::Song;
use indexmap::IndexSet;
use keyon_bank::Tick;

use self::cells::TimedCell;
use self::jumps::Branch;
use super::error::{CompileError, CompileErrorKind};
use super::event::{SongEvent, SongEventKind, milli_bpm, sort_events};
use super::source::SourceSong;
use crate::grid::CellAddress;
use crate::name::Name;
use crate::problem::MOST_PROBLEMS;

/// The events of a song, in no certain order.
///
/// The instruments that the song plays are added to `instruments_used`. Each cell and each event uses up some of
/// `work_left`, and it is an error if that runs out.
pub fn collect_events(
    source: SourceSong<'_>,
    cue_names: &IndexSet<&Name>,
    instruments_used: &mut IndexSet<Name>,
    work_left: &mut usize,
) -> Result<Vec<SongEvent>, Vec<CompileError>> {
    let mut collector = EventCollector {
        source,
        position_ticks: source.song.position_ticks(),
        changes_meter: source.song.positions.iter().any(|settings| settings.meter.is_some()),
        instruments_used,
        last_instruments: vec![0; source.song.channels.len()],
        engine_channels: engine_channels(source.song),
        events: Vec::new(),
        branches: BTreeMap::new(),
        errors: Vec::new(),
        reported: HashSet::new(),
    };

    let mut cells = Vec::new();
    for position in source.song.all_positions() {
        let first_event = collector.events.len();
        collector.read_tempo(position);
        collector.read_bars(position);
        *work_left = work_left.saturating_sub(collector.events.len() - first_event);
        if *work_left == 0 {
            return Err(vec![source.too_many_records()]);
        }

        collector.list_cells(position, &mut cells);
        for row in cells.chunk_by(TimedCell::is_beside) {
            let events_before = collector.events.len();
            collector.read_row(row);
            let events_made = collector.events.len() - events_before;
            *work_left = work_left.saturating_sub(events_made.max(row.len()));
            if *work_left == 0 {
                return Err(vec![source.too_many_records()]);
            }
        }

        collector.read_cues(position, cue_names);
        // The benchmark of compiling gains from sorting these while they are in the cache.
        sort_events(&mut collector.events[first_event..]);
    }
    collector.add_jumps();

    if collector.errors.is_empty() { Ok(collector.events) } else { Err(collector.errors) }
}

fn engine_channels(song: &Song) -> Vec<Vec<u8>> {
    let mut channels = vec![Vec::new(); song.channels.len()];
    for (number, address) in song.columns().into_iter().enumerate() {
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
    instruments_used: &'a mut IndexSet<Name>,
    /// Each channel's latest instrument, as an index into `instruments_used`.
    last_instruments: Vec<usize>,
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

    /// Replaces `cells` with those that are played in a position, in order of time, channel and column.
    fn list_cells(&self, position: Position, cells: &mut Vec<TimedCell<'a>>) {
        let song = self.source.song;
        let start = self.position_ticks[position];
        let end = self.position_ticks[position + 1];

        cells.clear();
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
