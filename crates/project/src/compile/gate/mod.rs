//! What can only be known in playing order: each note's instrument, and so its gate.

mod crossing;
mod note;

use std::collections::HashMap;

use indexmap::IndexSet;
use keyon_bank::limits::CHANNELS;
use keyon_bank::{self as bank, Action, Pass, Record, Setting, Tick};

use super::error::{CompileError, CompileErrorKind};
use super::event::{SongEvent, SongEventKind};
use super::records::RecordOrigins;
use super::source::SourceSong;
use crate::grid::CellAddress;
use crate::name::Name;
use crossing::{ChannelAtLabel, Crossing};
use note::GatedNote;

/// The gate of a note that is held until the next.
const FULL_GATE_PERCENT: f32 = 100.0;

/// The key-offs that the gates of `instruments` add to a song. A note without an instrument is an error.
pub fn gate_key_offs(
    source: SourceSong<'_>,
    compiled: &bank::Song,
    origins: &RecordOrigins<'_>,
    instruments: &IndexSet<Name>,
) -> Result<Vec<SongEvent>, Vec<CompileError>> {
    let gate_percents: Vec<f32> =
        instruments.iter().map(|name| source.project.instruments[name].gate_percent).collect();
    // Most songs need no walk, which the benchmark of one edit relies on.
    let has_gates = gate_percents.iter().any(|&percent| percent < FULL_GATE_PERCENT);
    if !has_gates && instruments_come_first(origins.events) {
        return Ok(Vec::new());
    }

    let channels = compiled.channels.iter().map(|_| ChannelGate::default()).collect();
    let mut gates = Gates { gate_percents, channels, ..Gates::default() };
    gates.walk(compiled, origins);
    let late_key_offs = crossing::key_offs(compiled, origins, &gates.crossings, &gates.labels, &gates.key_offs);
    gates.key_offs.extend(late_key_offs);

    if gates.notes_without_instrument.is_empty() {
        return Ok(gates.key_offs);
    }
    let error = |address| source.cell_error(address, CompileErrorKind::NoteBeforeInstrument);
    Err(gates.notes_without_instrument.into_iter().map(error).collect())
}

/// Whether, before anything can jump, every channel that has notes is given an instrument ahead of them.
fn instruments_come_first(events: &[SongEvent]) -> bool {
    let mut has_instrument = [false; CHANNELS];
    let mut may_have_jumped = false;
    for event in events {
        let channel = usize::from(event.channel);
        match event.kind {
            SongEventKind::Jump { .. } | SongEventKind::End => may_have_jumped = true,
            SongEventKind::Channel(Action::Set { setting: Setting::Instrument, .. }) if !may_have_jumped => {
                has_instrument[channel] = true;
            }
            SongEventKind::Channel(Action::KeyOn { .. }) if !has_instrument[channel] => return false,
            _ => {}
        }
    }
    true
}

/// Follows the notes of every channel, and gathers their key-offs.
#[derive(Default)]
struct Gates {
    /// The gate of each instrument, by its index in the records.
    gate_percents: Vec<f32>,
    channels: Vec<ChannelGate>,
    key_offs: Vec<SongEvent>,
    /// The notes whose ends lie beyond a jump.
    crossings: Vec<Crossing>,
    /// The channels on first arrival at each label, by the label's record.
    labels: HashMap<usize, Vec<ChannelAtLabel>>,
    notes_without_instrument: Vec<CellAddress>,
}

impl Gates {
    /// Goes through the records that the song plays, and then through those that only a game can send it to.
    fn walk(&mut self, song: &bank::Song, origins: &RecordOrigins<'_>) {
        let mut expected = None;
        for record in Pass::new(song).played_then_unplayed(song.records.len()) {
            let Some(event) = origins.event_of(record) else { continue };
            if expected != Some(record) {
                self.end_run(expected, origins);
            }
            expected = origins.next_with_event(record);

            match song.records[record] {
                Record::Label => {
                    _ = self.labels.insert(record, self.channels.iter().map(ChannelGate::at_label).collect())
                }
                Record::Jump { target } => {
                    expected = Some(target as usize);
                    self.cross(event.tick, target as usize);
                }
                _ => self.apply(event),
            }
        }
        self.end_run(expected, origins);
    }

    /// Ends a run of records that is not followed to `next_record`, as that was visited before.
    fn end_run(&mut self, next_record: Option<usize>, origins: &RecordOrigins<'_>) {
        if let Some(record) = next_record
            && let Some(next) = origins.event_of(record)
        {
            self.cross(next.tick, record);
        }
        for channel in &mut self.channels {
            channel.held_since = None;
        }
    }

    /// Leaves the sounding notes to be followed from `next_record`, where the song goes on after `tick`.
    fn cross(&mut self, tick: Tick, next_record: usize) {
        for channel in &mut self.channels {
            if let Some(note) = channel.note.take() {
                self.crossings.push(Crossing { note, tick, next_record });
            }
        }
    }

    fn apply(&mut self, event: &SongEvent) {
        let channel = &mut self.channels[usize::from(event.channel)];
        match event.kind {
            SongEventKind::End => {
                for channel in &mut self.channels {
                    self.key_offs.extend(channel.end_note(event.tick));
                }
            }
            SongEventKind::Channel(action) => match action {
                Action::Set { setting: Setting::Instrument, value } => {
                    channel.gate_percent = Some(self.gate_percents[value as usize]);
                }
                Action::Set { setting: Setting::Glide, value } => channel.is_gliding = value > 0,
                Action::KeyOn { .. } => self.start_note(event),
                Action::Retrigger if channel.gate_percent.is_some() => self.start_note(event),
                Action::KeyOff | Action::Cut => self.key_offs.extend(channel.end_note(event.tick)),
                _ => {}
            },
            _ => {}
        }
    }

    fn start_note(&mut self, event: &SongEvent) {
        let channel = &mut self.channels[usize::from(event.channel)];
        let key_off = channel.end_note(event.tick);
        // A glide needs the note that it starts from to be held.
        if !channel.is_gliding {
            self.key_offs.extend(key_off);
        }

        channel.held_since = Some(event.tick);
        if channel.gate_percent.is_none() {
            self.notes_without_instrument.push(event.address());
        }
        // With a gate from here on, only the channel's first such note is reported.
        let gate_percent = *channel.gate_percent.get_or_insert(FULL_GATE_PERCENT);
        if gate_percent < FULL_GATE_PERCENT {
            channel.note = Some(GatedNote { key_on: *event, gate_percent });
        }
    }
}

#[derive(Default)]
struct ChannelGate {
    /// The gate of the channel's instrument, once it has one.
    gate_percent: Option<f32>,
    is_gliding: bool,
    /// The start of the note that is held, with or without a gate.
    held_since: Option<Tick>,
    /// The sounding note, if its instrument has a gate.
    note: Option<GatedNote>,
}

impl ChannelGate {
    fn at_label(&self) -> ChannelAtLabel {
        ChannelAtLabel { held_since: self.held_since, is_gliding: self.is_gliding }
    }

    /// The key-off for the sounding note, now that its full length is known.
    fn end_note(&mut self, end: Tick) -> Option<SongEvent> {
        self.held_since = None;
        self.note.take()?.key_off_if_it_ends_at(end)
    }
}
