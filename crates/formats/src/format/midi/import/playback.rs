//! Plays a MIDI file's events as a synthesizer would, to find its whole notes and their times in seconds.

use std::collections::{BTreeMap, HashMap};

use keyon_project::Meter;

use super::channel::MidiChannel;
use super::clock::MidiClock;
use super::controls::ControlHistory;
use super::event::{ChannelMessage, EventKind};
use super::loops::LoopMarks;
use super::note::{ChannelAddress, PlayedNote};
use super::parse::{MidiEvent, MidiSequence};
use super::system_exclusive::{Standard, SystemMessage};
use crate::format::midi::protocol::controller;
use crate::format::remark::RemarkCounts;
use crate::format::score::MeterChange;
use crate::format::score::tempo_map::TempoMap;

/// The pedal is down at this value and above.
const PEDAL_THRESHOLD: u8 = 64;

/// All that a MIDI file plays.
#[derive(Default)]
pub struct MidiPerformance {
    /// The notes in the order of their starts.
    pub notes: Vec<PlayedNote>,
    pub controls: HashMap<ChannelAddress, ControlHistory>,
    /// The name of each track, which is empty if it has none.
    pub track_names: Vec<String>,
    pub tempos: TempoMap,
    pub meters: Vec<MeterChange>,
    pub loop_marks: LoopMarks,
    /// The time of the last event.
    pub end_seconds: f64,
}

pub fn play(sequence: &MidiSequence, remarks: &mut RemarkCounts) -> MidiPerformance {
    let clock = MidiClock::new(sequence, remarks);
    let track_names = vec![String::new(); sequence.track_count];
    let mut synthesizer = Synthesizer {
        performance: MidiPerformance { track_names, ..MidiPerformance::default() },
        channels: BTreeMap::new(),
        standard: Standard::default(),
        seconds: 0.0,
        remarks,
    };
    for (event, note_offs_to_come) in sequence.events.iter().zip(note_offs_to_come(&sequence.events)) {
        synthesizer.seconds = clock.seconds_at(event.tick);
        synthesizer.apply(event, clock.beat_at(event.tick), note_offs_to_come);
    }
    MidiPerformance { tempos: clock.tempos, ..synthesizer.finish() }
}

/// For each note-on, the later note-offs of its key that no later note needs.
///
/// Some programs write a note-off for each of two overlapping notes on a key, and others one for both.
fn note_offs_to_come(events: &[MidiEvent]) -> Vec<usize> {
    let mut counts = vec![0; events.len()];
    let mut spare_by_key: HashMap<(ChannelAddress, u8), usize> = HashMap::new();
    for (index, event) in events.iter().enumerate().rev() {
        let EventKind::Channel { channel, message } = event.kind else { continue };
        let address = ChannelAddress { port: event.port, number: channel };
        match message {
            ChannelMessage::NoteOff { key } => *spare_by_key.entry((address, key)).or_default() += 1,
            ChannelMessage::NoteOn { key, .. } => {
                let spare = spare_by_key.entry((address, key)).or_default();
                counts[index] = *spare;
                *spare = spare.saturating_sub(1);
            }
            _ => {}
        }
    }
    counts
}

struct Synthesizer<'a> {
    performance: MidiPerformance,
    channels: BTreeMap<ChannelAddress, MidiChannel>,
    standard: Standard,
    /// The time of the event that is being played.
    seconds: f64,
    remarks: &'a mut RemarkCounts,
}

impl Synthesizer<'_> {
    fn apply(&mut self, event: &MidiEvent, beat: f64, note_offs_to_come: usize) {
        match event.kind {
            EventKind::Channel { channel, message } => {
                let address = ChannelAddress { port: event.port, number: channel };
                self.apply_message(message, address, event.track, note_offs_to_come);
            }
            EventKind::SystemExclusive(bytes) => self.apply_system_exclusive(bytes, event.port),
            EventKind::TrackName(name) => self.name_track(event.track, name),
            EventKind::TimeSignature { count, unit_power } => self.change_meter(beat, count, unit_power),
            EventKind::Marker(text) => {
                if !self.performance.loop_marks.add_marker(text, self.seconds) {
                    self.remarks.count_at_time("markers were dropped", self.seconds);
                }
            }
            EventKind::Lyric => self.remarks.count_at_time("lyrics were dropped", self.seconds),
            EventKind::Tempo { .. } | EventKind::Port(_) | EventKind::EndOfTrack | EventKind::Other => {}
        }
    }

    fn apply_message(
        &mut self,
        message: ChannelMessage,
        address: ChannelAddress,
        track: usize,
        note_offs_to_come: usize,
    ) {
        let seconds = self.seconds;
        let channel = channel_at(&mut self.channels, address);
        let notes = &mut self.performance.notes;
        match message {
            ChannelMessage::NoteOn { key, velocity } => {
                let note = PlayedNote {
                    track,
                    channel: address,
                    key,
                    velocity,
                    patch: channel.patch(key),
                    start_seconds: seconds,
                    end_seconds: f64::INFINITY,
                };
                channel.note_on(notes, note, note_offs_to_come);
            }
            ChannelMessage::NoteOff { key } => channel.note_off(notes, track, key, seconds),
            ChannelMessage::Program(program) => channel.program = program,
            ChannelMessage::Controller { number, value } => self.apply_controller(address, number, value),
            ChannelMessage::PitchBend(wheel) => {
                channel.controls.wheel = wheel;
                channel.record_controls(seconds);
            }
            ChannelMessage::Aftertouch => self.remarks.count_at_time("aftertouch messages were dropped", self.seconds),
        }
    }

    fn apply_controller(&mut self, address: ChannelAddress, number: u8, value: u8) {
        let seconds = self.seconds;
        let channel = channel_at(&mut self.channels, address);
        let notes = &mut self.performance.notes;
        match number {
            controller::SUSTAIN_PEDAL if value >= PEDAL_THRESHOLD => channel.press_pedal(),
            controller::SUSTAIN_PEDAL => channel.lift_pedal(notes, seconds),
            controller::ALL_SOUND_OFF => channel.end_all_notes(notes, seconds),
            controller::ALL_NOTES_OFF.. => channel.release_all_keys(notes, seconds),
            controller::RESET_CONTROLLERS => {
                channel.lift_pedal(notes, seconds);
                channel.controls.reset();
            }
            _ => {
                let is_kept = number == controller::BANK && channel.select_bank(value, self.standard)
                    || channel.controls.set(number, value)
                    || self.performance.loop_marks.add_controller(number, value, seconds, self.remarks);
                // Files reset many controllers to 0, which loses nothing.
                if !is_kept && value > 0 {
                    self.remarks.count_at_time("other controller changes were dropped", self.seconds);
                }
            }
        }
        channel.record_controls(seconds);
    }

    fn apply_system_exclusive(&mut self, bytes: &[u8], port: u8) {
        match SystemMessage::parse(bytes) {
            Some(SystemMessage::Reset(standard)) => {
                self.standard = standard;
                let of_port = ChannelAddress { port, number: 0 }..=ChannelAddress { port, number: u8::MAX };
                for (_, channel) in self.channels.range_mut(of_port) {
                    channel.reset(&mut self.performance.notes, self.seconds);
                }
            }
            Some(SystemMessage::PartMode { channel, plays_drums }) => {
                channel_at(&mut self.channels, ChannelAddress { port, number: channel }).plays_drums = plays_drums;
            }
            None => self.remarks.count_at_time("system-exclusive messages were dropped", self.seconds),
        }
    }

    /// A file does not say how its names are encoded, and a guess would garble them.
    fn name_track(&mut self, track: usize, name: &[u8]) {
        match str::from_utf8(name) {
            Ok(name) => self.performance.track_names[track] = name.trim_matches([' ', '\0']).to_owned(),
            Err(_) => self.remarks.count("names that are not UTF-8 gave way to plain ones"),
        }
    }

    /// Adds a meter, unless it changes nothing. It replaces one on the same beat.
    fn change_meter(&mut self, beat: f64, count: u8, unit_power: u8) {
        let unit = Meter::UNITS.get(usize::from(unit_power));
        let (Some(&unit), Ok(())) = (unit, Meter::COUNT.check(count.into())) else {
            self.remarks.count_at_time("meters with a number beyond 32 were dropped", self.seconds);
            return;
        };
        let meter = Meter { count: count.into(), unit };

        let meters = &mut self.performance.meters;
        meters.pop_if(|last| last.beat == beat);
        if meters.last().is_none_or(|last| last.meter != meter) {
            meters.push(MeterChange { beat, meter });
        }
    }

    /// Ends the notes that are never released, with the file.
    fn finish(self) -> MidiPerformance {
        let mut performance = self.performance;
        performance.end_seconds = self.seconds;
        for note in &mut performance.notes {
            note.end_seconds = note.end_seconds.min(self.seconds);
        }
        performance.controls = self.channels.into_iter().map(|(address, channel)| (address, channel.history)).collect();
        performance
    }
}

fn channel_at(channels: &mut BTreeMap<ChannelAddress, MidiChannel>, address: ChannelAddress) -> &mut MidiChannel {
    channels.entry(address).or_insert_with(|| MidiChannel::new(address.number))
}
