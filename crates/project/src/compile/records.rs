//! Turns events into records, with WAITs between them.

use std::sync::Arc;

use keyon_bank::{Action, Record, Setting, Tick, vgs};

use super::block::{self, Block, Exit};
use super::event::{SongEvent, SongEventKind, sort_events};
use super::play::PlayedBlock;
use crate::grid::CellAddress;

/// The records of one block, from the WAIT before its first event. Its jump does not have its target yet.
pub struct AssembledBlock {
    played: Arc<PlayedBlock>,
    long_key_offs: Vec<SongEvent>,
    before: Assembler,
    after: Assembler,
    pub records: Vec<Record>,
}

/// Assembles each block of a song that has `column_count` note columns.
///
/// `instrument_numbers` has the bank's number for each of the project's instruments that is played. `earlier` is empty,
/// or from a version with the same blocks and numbers.
pub fn assemble(
    column_count: usize,
    played: &[Arc<PlayedBlock>],
    long_key_offs: Vec<Vec<SongEvent>>,
    instrument_numbers: &[Option<i16>],
    earlier: &[Arc<AssembledBlock>],
) -> Vec<Arc<AssembledBlock>> {
    let at_start = Assembler { now: Tick::ZERO, instruments: vec![None; column_count] };
    let mut assembled: Vec<Arc<AssembledBlock>> = Vec::with_capacity(played.len());

    for (index, (played, long_key_offs)) in played.iter().zip(long_key_offs).enumerate() {
        let before = assembled.last().map_or(&at_start, |last| &last.after);
        let known = earlier.get(index).filter(|known| {
            Arc::ptr_eq(&known.played, played) && known.long_key_offs == long_key_offs && known.before == *before
        });
        let make = || Arc::new(AssembledBlock::new(played, long_key_offs.clone(), before, instrument_numbers));
        assembled.push(known.cloned().unwrap_or_else(make));
    }
    assembled
}

impl AssembledBlock {
    fn new(
        played: &Arc<PlayedBlock>,
        long_key_offs: Vec<SongEvent>,
        before: &Assembler,
        instrument_numbers: &[Option<i16>],
    ) -> Self {
        let mut assembler = before.clone();
        let events = all_events(played, &long_key_offs);
        let mut records = Vec::with_capacity(events.len());
        for event in &events {
            assembler.add(event, &mut records);
        }

        for record in &mut records {
            if let Record::Channel { action: Action::Set { setting: Setting::Instrument, value }, .. } = record {
                *value = instrument_numbers[*value as usize].expect("each instrument that is played has a number");
            }
        }
        Self { played: Arc::clone(played), long_key_offs, before: before.clone(), after: assembler, records }
    }

    /// The tick of its last record, or of the last before it.
    pub fn end_tick(&self) -> Tick {
        self.after.now
    }
}

fn all_events(played: &PlayedBlock, long_key_offs: &[SongEvent]) -> Vec<SongEvent> {
    let mut events = [&played.events, &played.key_offs, long_key_offs].concat();
    sort_events(&mut events);
    events
}

/// The records of all blocks, with the index of each block's label, if it has one.
pub fn join(blocks: &[Block], assembled: &[Arc<AssembledBlock>]) -> (Vec<Record>, Vec<u32>) {
    let mut records = Vec::with_capacity(assembled.iter().map(|block| block.records.len()).sum());
    let mut labels = Vec::with_capacity(blocks.len());
    let mut ends = Vec::with_capacity(blocks.len());
    for block in assembled {
        let waits = block.records.iter().take_while(|record| matches!(record, Record::Wait { .. })).count();
        labels.push((records.len() + waits) as u32);
        records.extend_from_slice(&block.records);
        ends.push(records.len());
    }

    for (block, end) in blocks.iter().zip(ends) {
        if let Some(Exit::Jump { target, .. }) = block.exit {
            records[end - 1] = Record::Jump { target: labels[block::block_at(blocks, target)] };
        }
    }
    (records, labels)
}

/// The cell that a record comes from, by its index among those of all blocks.
pub fn origin_of(assembled: &[Arc<AssembledBlock>], mut index: usize) -> Option<CellAddress> {
    for block in assembled {
        if index < block.records.len() {
            let mut assembler = block.before.clone();
            let mut records = Vec::new();
            let reaches_index = |event: &SongEvent| {
                assembler.add(event, &mut records);
                records.len() > index
            };
            return Some(all_events(&block.played, &block.long_key_offs).into_iter().find(reaches_index)?.address());
        }
        index -= block.records.len();
    }
    None
}

/// What the records so far have settled.
#[derive(Clone, PartialEq)]
struct Assembler {
    now: Tick,
    /// Each channel's instrument, where it is the same however the song got there.
    instruments: Vec<Option<i16>>,
}

impl Assembler {
    /// Adds an event's record, unless that would give a channel the instrument that it has already.
    fn add(&mut self, event: &SongEvent, records: &mut Vec<Record>) {
        match event.kind {
            SongEventKind::Channel(Action::Set { setting: Setting::Instrument, value }) => {
                let previous = self.instruments[usize::from(event.channel)].replace(value);
                if previous == Some(value) {
                    return;
                }
            }
            SongEventKind::Jump | SongEventKind::End | SongEventKind::Label => self.instruments.fill(None),
            _ => {}
        }

        while self.now < event.tick {
            let ticks = u32::try_from((event.tick - self.now).0).unwrap_or(u32::MAX);
            records.push(Record::Wait { ticks });
            self.now += Tick::from(ticks);
        }
        records.push(record_of(event));
    }
}

fn record_of(event: &SongEvent) -> Record {
    match event.kind {
        SongEventKind::Jump => Record::Jump { target: 0 },
        SongEventKind::End => Record::End,
        SongEventKind::Label => Record::Label,
        SongEventKind::Tempo { milli_bpm } => Record::Clock { milli_bpm },
        SongEventKind::Bar { beats } => Record::Bar { beats },
        SongEventKind::Master(volume) => {
            Record::Vgs { channel: 0, operation: vgs::Operation::Master, value: volume.into() }
        }
        SongEventKind::Cue { name } => Record::Cue { name },
        SongEventKind::Channel(action) => Record::Channel { channel: event.channel, action },
        SongEventKind::Kit(_) | SongEventKind::Stretch(_) | SongEventKind::Sweep { .. } => {
            unreachable!("{:?} is resolved before records are made", event.kind)
        }
    }
}
