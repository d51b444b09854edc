//! Puts events in order, with WAITs between them.

use std::collections::HashMap;

use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Record, Setting, Tick, vgs};

use super::{Deed, Event};

/// Sorts the events. Returns the records, and for each the index of its event, if it is no WAIT.
pub fn assemble(events: &mut [Event]) -> (Vec<Record>, Vec<Option<u32>>) {
    events.sort_by_key(Event::order);
    let (mut records, mut sources) = (Vec::with_capacity(events.len()), Vec::with_capacity(events.len()));
    let mut jumps = Vec::new();
    let mut label_indices = HashMap::new();
    let mut instruments = [None; CHANNELS];
    let mut now: Tick = 0;
    for (index, event) in events.iter().enumerate() {
        if let Deed::Channel(Action::Set { setting: Setting::Instrument, value }) = event.deed
            && instruments[usize::from(event.channel)].replace(value) == Some(value)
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
            Deed::Jump(tick) => {
                jumps.push((records.len(), tick));
                Record::Jump { target: 0 }
            }
            Deed::End => Record::End,
            Deed::Label => {
                label_indices.insert(now, records.len() as u32);
                Record::Label
            }
            Deed::Clock { milli_bpm } | Deed::ArrivalClock { milli_bpm } => Record::Clock { milli_bpm },
            Deed::Bar { beats } => Record::Bar { beats },
            Deed::Master(master) => Record::Vgs { channel: 0, operation: vgs::Operation::Master, value: master.into() },
            Deed::Cue(name) => Record::Cue { name },
            Deed::Channel(action) => Record::Channel { channel: event.channel, action },
        });
        sources.push(Some(index as u32));
    }
    jumps.into_iter().for_each(|(index, tick)| records[index] = Record::Jump { target: label_indices[&tick] });
    (records, sources)
}
