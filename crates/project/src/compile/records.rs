//! Turns events into records, with WAITs between them.

use std::collections::HashMap;

use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Record, Setting, Tick, vgs};

use super::event::{SongEvent, SongEventKind, sort_events};

/// The event that each record of a song was made from.
pub struct RecordOrigins<'a> {
    /// The song's events, in order of time.
    pub events: &'a [SongEvent],
    /// For each record, its event's index in `events`. A WAIT has none.
    event_indices: Vec<Option<u32>>,
}

impl<'a> RecordOrigins<'a> {
    /// The event of the record of this index, unless the record is a WAIT.
    pub fn event_of(&self, record: usize) -> Option<&'a SongEvent> {
        self.event_indices[record].map(|index| &self.events[index as usize])
    }

    /// The index of the first record after this one that is not a WAIT.
    pub fn next_with_event(&self, record: usize) -> Option<usize> {
        (record + 1..self.event_indices.len()).find(|&next| self.event_indices[next].is_some())
    }
}

/// A JUMP record that does not have its target yet, as its label may come later.
struct PendingJump {
    record: usize,
    target: Tick,
}

/// Sorts `events`, and replaces `records` with theirs.
pub fn assemble<'a>(events: &'a mut [SongEvent], records: &mut Vec<Record>) -> RecordOrigins<'a> {
    sort_events(events);
    *records = Vec::with_capacity(events.len());
    let mut event_indices = Vec::with_capacity(events.len());
    let mut jumps = Vec::new();
    let mut labels_by_tick = HashMap::new();
    let mut instruments = KnownInstruments::default();
    let mut now = Tick::ZERO;

    for (index, event) in events.iter().enumerate() {
        if instruments.is_redundant(event) {
            continue;
        }
        instruments.update(event);

        while now < event.tick {
            let ticks = u32::try_from((event.tick - now).0).unwrap_or(u32::MAX);
            records.push(Record::Wait { ticks });
            event_indices.push(None);
            now += Tick::from(ticks);
        }

        if let SongEventKind::Jump { target } = event.kind {
            jumps.push(PendingJump { record: records.len(), target });
        } else if let SongEventKind::Label = event.kind {
            labels_by_tick.insert(now, records.len() as u32);
        }
        records.push(record_of(event));
        event_indices.push(Some(index as u32));
    }

    for jump in jumps {
        records[jump.record] = Record::Jump { target: labels_by_tick[&jump.target] };
    }
    RecordOrigins { events, event_indices }
}

/// The record of an event. A jump's target is left to be filled in.
fn record_of(event: &SongEvent) -> Record {
    match event.kind {
        SongEventKind::Jump { .. } => Record::Jump { target: 0 },
        SongEventKind::End => Record::End,
        SongEventKind::Label => Record::Label,
        SongEventKind::Tempo { milli_bpm } | SongEventKind::TempoBeforeJump { milli_bpm } => {
            Record::Clock { milli_bpm }
        }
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

/// Each channel's instrument, where it is the same however the song got there.
struct KnownInstruments([Option<i16>; CHANNELS]);

impl Default for KnownInstruments {
    fn default() -> Self {
        Self([None; CHANNELS])
    }
}

impl KnownInstruments {
    /// Whether the event gives a channel the instrument that it has already.
    fn is_redundant(&self, event: &SongEvent) -> bool {
        match event.kind {
            SongEventKind::Channel(Action::Set { setting: Setting::Instrument, value }) => {
                self.0[usize::from(event.channel)] == Some(value)
            }
            _ => false,
        }
    }

    fn update(&mut self, event: &SongEvent) {
        match event.kind {
            SongEventKind::Channel(Action::Set { setting: Setting::Instrument, value }) => {
                self.0[usize::from(event.channel)] = Some(value);
            }
            SongEventKind::Jump { .. } | SongEventKind::End | SongEventKind::Label => *self = Self::default(),
            _ => {}
        }
    }
}
