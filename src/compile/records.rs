//! Puts events in order, with WAITs between them.

use std::collections::HashMap;

use keyon_engine::authoring::limits::CHANNELS;
use keyon_engine::authoring::{Action, Record, Setting, Tick, vgs};

use super::{Deed, Event};

/// Sorts the events. Returns the records, and for each the index of its event, if it is no WAIT.
pub fn assemble(events: &mut [Event]) -> (Vec<Record>, Vec<Option<usize>>) {
    events.sort_by_key(|event| {
        let rank = match event.deed {
            Deed::ArrivalClock { .. } => 0,
            Deed::Jump(_) | Deed::End => 1,
            Deed::Label => 2,
            Deed::Clock { .. } => 3,
            Deed::Bar { .. } | Deed::Master(_) | Deed::Cue(_) => 4,
            Deed::Channel(_) => 5 + event.spot.channel,
        };
        (event.tick, rank)
    });
    let (mut records, mut sources) = (Vec::new(), Vec::new());
    let mut label_indices = HashMap::new();
    let mut instruments = [None; CHANNELS];
    let mut now: Tick = 0;
    for (index, event) in events.iter().enumerate() {
        if let Deed::Channel(Action::Set { setting: Setting::Instrument, value }) = event.deed
            && instruments[event.spot.channel].replace(value) == Some(value)
        {
            continue;
        }
        while now < event.tick {
            let ticks = u32::try_from(event.tick - now).unwrap_or(u32::MAX);
            records.push(Record::Wait { ticks });
            sources.push(None);
            now += Tick::from(ticks);
        }
        if matches!(event.deed, Deed::Jump(_) | Deed::End | Deed::Label) {
            instruments = [None; CHANNELS];
        }
        records.push(match event.deed {
            Deed::Jump(_) => Record::Jump { target: 0 },
            Deed::End => Record::End,
            Deed::Label => {
                label_indices.insert(now, records.len() as u32);
                Record::Label
            }
            Deed::Clock { milli_bpm } | Deed::ArrivalClock { milli_bpm } => Record::Clock { milli_bpm },
            Deed::Bar { beats } => Record::Bar { beats },
            Deed::Master(master) => Record::Vgs { channel: 0, operation: vgs::Operation::Master, value: master.into() },
            Deed::Cue(name) => Record::Cue { name },
            Deed::Channel(action) => Record::Channel { channel: event.spot.channel as u8, action },
        });
        sources.push(Some(index));
    }
    for (record, source) in records.iter_mut().zip(&sources) {
        if let Some(Deed::Jump(tick)) = source.map(|index| events[index].deed) {
            *record = Record::Jump { target: label_indices[&tick] };
        }
    }
    (records, sources)
}
