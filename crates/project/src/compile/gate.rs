//! What can only be known in playing order: each note's instrument, and so its gate.

use keyon_bank as bank;
use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Pass, Setting, Tick};

use super::{Causes, Deed, Event};

#[derive(Clone, Copy, Default)]
struct Lane {
    gate_percent: Option<f32>,
    is_gliding: bool,
    /// The sounding note, if its instrument has a gate.
    gated: Option<(Event, f32)>,
}

impl Lane {
    /// The key-off for the sounding note, now that its full length is known.
    fn close(&mut self, end: Tick) -> Option<Event> {
        let (note, percent) = self.gated.take()?;
        let tick = note.tick + ((end - note.tick) as f64 * f64::from(percent) / 100.0).round() as Tick;
        (note.tick < tick && tick < end).then_some(Event { tick, deed: Deed::Channel(Action::KeyOff), ..note })
    }
}

/// Whether, before anything can jump, every channel that has notes is given an instrument ahead of them.
fn instruments_come_first(events: &[Event]) -> bool {
    let (mut has_instrument, mut may_have_jumped) = ([false; CHANNELS], false);
    events.iter().all(|event| {
        let has_instrument = &mut has_instrument[usize::from(event.channel)];
        match event.deed {
            Deed::Jump(_) | Deed::End => may_have_jumped = true,
            Deed::Channel(Action::Set { setting: Setting::Instrument, .. }) => *has_instrument |= !may_have_jumped,
            Deed::Channel(Action::KeyOn { .. }) => return *has_instrument,
            _ => {}
        }
        true
    })
}

/// Returns the key-offs that gates add. `gates` has a percentage for each instrument of the bank.
pub fn follow_notes(
    song: &bank::Song,
    events: &[Event],
    sources: &[Option<u32>],
    gates: &[f32],
) -> Result<Vec<Event>, Causes> {
    if gates.iter().all(|&percent| percent >= 100.0) && instruments_come_first(events) {
        return Ok(Vec::new());
    }
    let mut lanes = [Lane::default(); CHANNELS];
    let (mut key_offs, mut causes) = (Vec::new(), Causes::new());
    let mut next_event = None;
    for index in Pass::new(song).then_the_rest(sources.len()) {
        let Some(source) = sources[index] else { continue };
        // A run that falls into records already visited ends at their label.
        if let Some(next) = next_event.filter(|&next: &usize| next != index).and_then(|next| sources[next]) {
            key_offs.extend(lanes.iter_mut().filter_map(|lane| lane.close(events[next as usize].tick)));
        }
        next_event = (index + 1..sources.len()).find(|&next| sources[next].is_some());

        let event = &events[source as usize];
        let lane = &mut lanes[usize::from(event.channel)];
        match event.deed {
            Deed::Jump(_) | Deed::End => key_offs.extend(lanes.iter_mut().filter_map(|lane| lane.close(event.tick))),
            Deed::Channel(Action::Set { setting: Setting::Instrument, value }) => {
                lane.gate_percent = Some(gates[value as usize]);
            }
            Deed::Channel(Action::Set { setting: Setting::Glide, value }) => lane.is_gliding = value > 0,
            Deed::Channel(Action::Retrigger) if lane.gate_percent.is_none() => {}
            Deed::Channel(Action::KeyOn { .. } | Action::Retrigger) => {
                // A glide needs the note that it starts from to be held.
                key_offs.extend(lane.close(event.tick).filter(|_| !lane.is_gliding));
                if lane.gate_percent.is_none() {
                    causes.push((Some(event.spot()), "this note comes before any instrument on its channel".into()));
                }
                let percent = *lane.gate_percent.get_or_insert(100.0);
                lane.gated = (percent < 100.0).then_some((*event, percent));
            }
            Deed::Channel(Action::KeyOff | Action::Cut) => key_offs.extend(lane.close(event.tick)),
            _ => {}
        }
    }
    if let Some(next) = next_event.and_then(|next| sources[next]) {
        key_offs.extend(lanes.iter_mut().filter_map(|lane| lane.close(events[next as usize].tick)));
    }
    if causes.is_empty() { Ok(key_offs) } else { Err(causes) }
}
