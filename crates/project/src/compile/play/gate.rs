//! Follows each note's instrument, to end the note where its gate says.

use keyon_bank::{Action, Setting, Tick};

use super::note::GatedNote;
use crate::compile::event::{SongEvent, SongEventKind};
use crate::grid::CellAddress;
use crate::project::Project;

/// The gate of a note that is held until the next.
const FULL_GATE_PERCENT: f32 = 100.0;

/// What is learned from the notes that start and end.
#[derive(Default)]
pub struct GateFindings {
    pub key_offs: Vec<SongEvent>,
    pub notes_without_instrument: Vec<CellAddress>,
}

/// The notes of every channel.
#[derive(Clone, PartialEq)]
pub struct Gates {
    pub channels: Vec<ChannelGate>,
}

impl Gates {
    pub fn new(channel_count: usize) -> Self {
        Self { channels: vec![ChannelGate::default(); channel_count] }
    }

    /// Gives up the sounding notes that have gates.
    pub fn take_notes(&mut self) -> impl Iterator<Item = GatedNote> {
        self.channels.iter_mut().filter_map(|channel| channel.note.take())
    }

    pub fn forget_held_notes(&mut self) {
        for channel in &mut self.channels {
            channel.held_since = None;
        }
    }

    pub fn apply(&mut self, project: &Project, event: &SongEvent, findings: &mut GateFindings) {
        let channel = &mut self.channels[usize::from(event.channel)];
        match event.kind {
            SongEventKind::End => {
                for channel in &mut self.channels {
                    findings.key_offs.extend(channel.end_note(event.tick));
                }
            }
            SongEventKind::Channel(action) => match action {
                Action::Set { setting: Setting::Instrument, value } => {
                    channel.gate_percent = Some(project.instruments[value as usize].gate_percent);
                }
                Action::Set { setting: Setting::Glide, value } => channel.is_gliding = value > 0,
                Action::KeyOn { .. } => channel.start_note(event, findings),
                Action::Retrigger if channel.gate_percent.is_some() => channel.start_note(event, findings),
                Action::KeyOff | Action::Cut => findings.key_offs.extend(channel.end_note(event.tick)),
                _ => {}
            },
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChannelGate {
    /// The gate of the channel's instrument, once it has one.
    gate_percent: Option<f32>,
    pub is_gliding: bool,
    /// The start of the note that is held, with or without a gate.
    pub held_since: Option<Tick>,
    /// The sounding note, if its instrument has a gate.
    note: Option<GatedNote>,
}

impl ChannelGate {
    fn start_note(&mut self, event: &SongEvent, findings: &mut GateFindings) {
        let key_off = self.end_note(event.tick);
        // A glide needs the note that it starts from to be held.
        if !self.is_gliding {
            findings.key_offs.extend(key_off);
        }

        self.held_since = Some(event.tick);
        if self.gate_percent.is_none() {
            findings.notes_without_instrument.push(event.address());
        }
        // With a gate from here on, only the channel's first such note is reported.
        let gate_percent = *self.gate_percent.get_or_insert(FULL_GATE_PERCENT);
        if gate_percent < FULL_GATE_PERCENT {
            self.note = Some(GatedNote { key_on: *event, gate_percent });
        }
    }

    /// The key-off for the sounding note, now that its full length is known.
    fn end_note(&mut self, end: Tick) -> Option<SongEvent> {
        self.held_since = None;
        self.note.take()?.key_off_if_it_ends_at(end)
    }
}
