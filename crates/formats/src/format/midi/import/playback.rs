//! Plays a MIDI file's events as a synthesizer would, to find its whole notes and their times in seconds.

use std::collections::HashMap;

use keyon_project::MidiPatch;
use midly::{MetaMessage, MidiMessage, TrackEventKind};

use super::channel::MidiChannel;
use super::note::PlayedNote;
use super::parse::MidiSequence;
use crate::format::midi::protocol::{
    DRUM_CHANNEL, LOOP_END_MARKER, LOOP_START_MARKER, MICROSECONDS_PER_MINUTE, controller,
};
use crate::format::score::MeterChange;
use crate::format::score::remarks::RemarkCounts;
use crate::format::score::tempo_map::{TempoChange, TempoMap};

/// The pedal is down at this value and above.
const PEDAL_THRESHOLD: u8 = 64;
/// A time signature's denominator is stored as a power of 2. One above 128 is ignored.
const HIGHEST_DENOMINATOR_POWER: u8 = 7;

/// All that a MIDI file plays.
#[derive(Default)]
pub struct MidiPerformance {
    /// The notes in the order of their starts.
    pub notes: Vec<PlayedNote>,
    /// The name of each track, which is empty if it has none.
    pub track_names: Vec<String>,
    pub tempos: TempoMap,
    pub meters: Vec<MeterChange>,
    pub loop_start_seconds: Option<f64>,
    pub loop_end_seconds: Option<f64>,
    /// The time of the last event.
    pub end_seconds: f64,
}

pub fn play(sequence: &MidiSequence, remarks: &mut RemarkCounts) -> MidiPerformance {
    let track_names = vec![String::new(); sequence.track_count];
    let mut performance = MidiPerformance { track_names, ..MidiPerformance::default() };
    let mut channels: HashMap<ChannelAddress, MidiChannel> = HashMap::new();

    for event in &sequence.events {
        let beat = event.tick as f64 / sequence.ticks_per_beat;
        let seconds = performance.tempos.seconds_at(beat);
        performance.end_seconds = seconds;

        match event.kind {
            TrackEventKind::Meta(MetaMessage::Tempo(_)) if sequence.uses_timecode => {}
            TrackEventKind::Meta(message) => performance.apply_meta(message, event.track, beat, seconds),
            TrackEventKind::Midi { channel, message } => {
                let number = channel.as_int();
                let state = channels.entry(ChannelAddress { port: event.port, number }).or_default();
                let mut receiver = MessageReceiver { state, number, track: event.track, seconds };
                receiver.apply(message, &mut performance, remarks);
            }
            TrackEventKind::SysEx(_) | TrackEventKind::Escape(_) => {}
        }
    }

    // A note that is never released ends with the file.
    for note in &mut performance.notes {
        note.end_seconds = note.end_seconds.min(performance.end_seconds);
    }
    performance
}

impl MidiPerformance {
    fn apply_meta(&mut self, message: MetaMessage, track: usize, beat: f64, seconds: f64) {
        match message {
            MetaMessage::Tempo(microseconds_per_beat) => {
                let bpm = MICROSECONDS_PER_MINUTE / f64::from(microseconds_per_beat.as_int().max(1));
                self.tempos.push(TempoChange { seconds, beat, bpm });
            }
            MetaMessage::TimeSignature(numerator @ 1.., power @ ..=HIGHEST_DENOMINATOR_POWER, ..) => {
                let beats_per_bar = 4.0 * f64::from(numerator) / f64::from(1 << power);
                self.push_meter(MeterChange { beat, beats_per_bar });
            }
            MetaMessage::TrackName(name) => {
                self.track_names[track] = String::from_utf8_lossy(name).trim_matches([' ', '\0']).to_owned();
            }
            MetaMessage::Marker(text) | MetaMessage::CuePoint(text) => {
                if is_marker(text, LOOP_START_MARKER) {
                    self.loop_start_seconds = Some(seconds);
                } else if is_marker(text, LOOP_END_MARKER) {
                    self.loop_end_seconds = Some(seconds);
                }
            }
            _ => {}
        }
    }

    /// Adds a meter, unless it changes nothing. It replaces one on the same beat.
    fn push_meter(&mut self, meter: MeterChange) {
        self.meters.pop_if(|last| last.beat == meter.beat);
        if self.meters.last().is_none_or(|last| last.beats_per_bar != meter.beats_per_bar) {
            self.meters.push(meter);
        }
    }
}

/// Compares only the letters, in any case, as programs also write `LOOP_START` and `[loop start]`.
fn is_marker(text: &[u8], marker: &str) -> bool {
    let letters: Vec<u8> = text.iter().copied().filter(u8::is_ascii_alphabetic).collect();
    letters.eq_ignore_ascii_case(marker.as_bytes())
}

#[derive(PartialEq, Eq, Hash)]
struct ChannelAddress {
    port: u8,
    number: u8,
}

/// The channel that a message is for, and where and when the message comes.
struct MessageReceiver<'a> {
    state: &'a mut MidiChannel,
    number: u8,
    track: usize,
    seconds: f64,
}

impl MessageReceiver<'_> {
    fn apply(&mut self, message: MidiMessage, performance: &mut MidiPerformance, remarks: &mut RemarkCounts) {
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let note = self.new_note(key.as_int(), vel.as_int());
                self.state.note_on(&mut performance.notes, note);
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                self.state.note_off(&mut performance.notes, self.track, key.as_int(), self.seconds);
            }
            MidiMessage::ProgramChange { program } => self.state.program = program.as_int(),
            MidiMessage::Controller { controller, value } => {
                self.apply_controller(controller.as_int(), value.as_int(), performance, remarks);
            }
            MidiMessage::PitchBend { bend } => {
                if bend.as_int() != 0 {
                    remarks.count("pitch bends were dropped");
                }
            }
            MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => {
                remarks.count("aftertouch messages were dropped");
            }
        }
    }

    /// Volume, expression and pan reach only the notes that start afterwards.
    fn apply_controller(
        &mut self,
        number: u8,
        value: u8,
        performance: &mut MidiPerformance,
        remarks: &mut RemarkCounts,
    ) {
        match number {
            controller::VOLUME => self.state.volume = value,
            controller::EXPRESSION => self.state.expression = value,
            controller::PAN => self.state.pan = value,
            controller::SUSTAIN_PEDAL if value >= PEDAL_THRESHOLD => self.state.press_pedal(),
            controller::SUSTAIN_PEDAL => self.state.lift_pedal(&mut performance.notes, self.seconds),
            controller::LOOP_START => performance.loop_start_seconds = Some(self.seconds),
            // Files reset many controllers to 0, which loses nothing.
            _ if value == 0 => {}
            _ => remarks.count("other controller changes were dropped"),
        }
    }

    /// A note that starts now and has no end yet.
    fn new_note(&self, key: u8, velocity: u8) -> PlayedNote {
        let patch = if self.number == DRUM_CHANNEL {
            MidiPatch::Drum(key.into())
        } else {
            MidiPatch::Program(usize::from(self.state.program) + 1)
        };
        PlayedNote {
            track: self.track,
            channel: self.number,
            key,
            velocity,
            patch,
            start_seconds: self.seconds,
            end_seconds: f64::INFINITY,
            channel_volume: self.state.scaled_volume(),
            pan: self.state.scaled_pan(),
        }
    }
}
