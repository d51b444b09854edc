//! From a file's events to whole notes in seconds.

use std::collections::{HashMap, VecDeque};

use midly::{Format, MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use super::error::MidiError;
use super::{DRUM_CHANNEL, LOOP_CONTROLLER, LOOP_END, LOOP_START};
use crate::import::score::{Mark, Tally, TempoMap};
use keyon_project::MidiPatch;

const MOST_EVENTS: usize = 2_000_000;
const VOLUME: u8 = 7;
const PAN: u8 = 10;
const EXPRESSION: u8 = 11;
const SUSTAIN_PEDAL: u8 = 64;
const USUAL_VOLUME: u8 = 100;
const CENTRE: u8 = 64;

pub struct PlayedNote {
    pub track: usize,
    pub channel: u8,
    pub key: u8,
    pub velocity: u8,
    pub voice: MidiPatch,
    pub seconds: f64,
    pub end_seconds: f64,
    /// Its channel's, from 0 to 1.
    pub volume: f32,
    /// From -1 to 1.
    pub pan: f32,
}

pub struct Played {
    /// In the order of their starts.
    pub notes: Vec<PlayedNote>,
    pub track_names: Vec<String>,
    pub tempos: TempoMap,
    pub meters: Vec<(f64, f64)>,
    pub loop_start_seconds: Option<f64>,
    pub loop_end_seconds: Option<f64>,
    pub end_seconds: f64,
}

#[derive(Default)]
struct Channel {
    program: u8,
    controllers: HashMap<u8, u8>,
    /// Indices of notes, by key and oldest first.
    pressed: HashMap<u8, VecDeque<usize>>,
    /// Let go, but held by the pedal.
    sustained: Vec<usize>,
}

impl Channel {
    fn controller(&self, number: u8, usual: u8) -> f32 {
        self.controllers.get(&number).copied().unwrap_or(usual).into()
    }

    fn end_sustained(&mut self, notes: &mut [PlayedNote], seconds: f64, key: Option<u8>) {
        for index in
            self.sustained.extract_if(.., |index| key.is_none_or(|key| notes[*index].key == key)).collect::<Vec<_>>()
        {
            notes[index].end_seconds = seconds;
        }
    }

    /// Of two notes on one key, it ends the one of its own track.
    fn let_go(&mut self, notes: &mut [PlayedNote], track: usize, key: u8, seconds: f64) {
        let pressed = self.pressed.entry(key).or_default();
        let own = pressed.iter().take(64).position(|&index| notes[index].track == track);
        match pressed.remove(own.unwrap_or(0)) {
            Some(index) if self.controller(SUSTAIN_PEDAL, 0) >= 64.0 => self.sustained.push(index),
            Some(index) => notes[index].end_seconds = seconds,
            None => {}
        }
    }
}

/// Programs leave padding after the last track, which is no part of the song.
fn without_padding(file: &[u8]) -> &[u8] {
    let Some(&[high, low]) = file.get(10..12).filter(|_| file.starts_with(b"MThd")) else { return file };
    let (mut rest, mut tracks_left) = (file, u16::from_be_bytes([high, low]));
    while let (1.., Some((&[tag @ .., a, b, c, d], after))) = (tracks_left, rest.split_first_chunk::<8>()) {
        rest = after.get(u32::from_be_bytes([a, b, c, d]) as usize..).unwrap_or_default();
        tracks_left -= u16::from(&tag == b"MTrk");
    }
    &file[..file.len() - if tracks_left == 0 { rest.len() } else { 0 }]
}

fn parse(file: &[u8]) -> Result<Smf<'_>, MidiError> {
    // An RMID file has a RIFF header first.
    let file = &file[file.windows(4).take(64).position(|tag| tag == b"MThd").unwrap_or(0)..];
    // The parser overflows on this one rate of frames, which no video has.
    if file.get(12) == Some(&0x80) {
        return Err(MidiError::InvalidFrameRate);
    }
    let (header, tracks) = midly::parse(without_padding(file)).map_err(MidiError::DamagedHeader)?;
    let (mut smf, mut events_left) = (Smf::new(header), MOST_EVENTS);
    for (number, track) in (1..).zip(tracks) {
        let events = track.map_err(|source| MidiError::DamagedTrack { track: number, source })?;
        let events = (1..).zip(events).map(|(count, event)| {
            event.map_err(|source| MidiError::DamagedEvent { track: number, event: count, source })
        });
        let events: Vec<_> = events.take(events_left).collect::<Result<_, _>>()?;
        events_left = events_left.saturating_sub(events.len().max(1));
        if events_left == 0 {
            return Err(MidiError::TooManyEvents { track: number, limit: MOST_EVENTS });
        }
        smf.tracks.push(events);
    }
    Ok(smf)
}

pub fn read(file: &[u8], tally: &mut Tally) -> Result<Played, MidiError> {
    let smf = parse(file)?;
    // A file in frames of video has no beat, so it gets one of half a second.
    let (ticks_per_beat, follows_tempo) = match smf.header.timing {
        _ if smf.header.format == Format::Sequential => {
            return Err(MidiError::Format2);
        }
        Timing::Metrical(ticks) => (f64::from(ticks.as_int()), true),
        Timing::Timecode(frames, ticks) => (f64::from(frames.as_f32()) * f64::from(ticks) / 2.0, false),
    };
    if ticks_per_beat == 0.0 {
        return Err(MidiError::NoTicksPerBeat);
    }
    let mut events = Vec::new();
    for (track, list) in smf.tracks.iter().enumerate() {
        let (mut tick, mut port) = (0, 0);
        for event in list {
            tick += u64::from(event.delta.as_int());
            port = if let TrackEventKind::Meta(MetaMessage::MidiPort(number)) = event.kind {
                number.as_int()
            } else {
                port
            };
            events.push((tick, track, port, event.kind));
        }
    }
    events.sort_by_key(|event| event.0);

    let mut played = Played {
        notes: Vec::new(),
        track_names: vec![String::new(); smf.tracks.len()],
        tempos: TempoMap::from_seconds([]),
        meters: Vec::new(),
        loop_start_seconds: None,
        loop_end_seconds: None,
        end_seconds: 0.0,
    };
    let mut channels: HashMap<(u8, u8), Channel> = HashMap::new();
    for (tick, track, port, kind) in events {
        let beat = tick as f64 / ticks_per_beat;
        played.end_seconds = played.tempos.seconds_at(beat);
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(_)) if !follows_tempo => {}
            TrackEventKind::Meta(message) => played.take_meta(message, track, beat),
            TrackEventKind::Midi { channel, message } => {
                played.take(
                    message,
                    track,
                    channel.as_int(),
                    channels.entry((port, channel.as_int())).or_default(),
                    tally,
                );
            }
            TrackEventKind::SysEx(_) | TrackEventKind::Escape(_) => {}
        }
    }
    played.notes.iter_mut().for_each(|note| note.end_seconds = note.end_seconds.min(played.end_seconds));
    Ok(played)
}

impl Played {
    fn take_meta(&mut self, message: MetaMessage, track: usize, beat: f64) {
        let seconds = self.end_seconds;
        let is = |text: &[u8], marker: &str| {
            text.iter()
                .filter(|byte| byte.is_ascii_alphabetic())
                .map(u8::to_ascii_lowercase)
                .eq(marker.to_lowercase().bytes())
        };
        match message {
            MetaMessage::Tempo(micros) => {
                self.tempos.push(Mark { seconds, beat, bpm: 6e7 / f64::from(micros.as_int().max(1)) })
            }
            MetaMessage::TimeSignature(count @ 1.., power @ ..8, ..) => {
                let bar_beats = 4.0 * f64::from(count) / f64::from(1 << power);
                self.meters.pop_if(|last| last.0 == beat);
                self.meters
                    .extend(self.meters.last().is_none_or(|last| last.1 != bar_beats).then_some((beat, bar_beats)));
            }
            MetaMessage::TrackName(name) => {
                self.track_names[track] = String::from_utf8_lossy(name).trim_matches([' ', '\0']).to_owned()
            }
            MetaMessage::Marker(text) | MetaMessage::CuePoint(text) if is(text, LOOP_START) => {
                self.loop_start_seconds = Some(seconds)
            }
            MetaMessage::Marker(text) | MetaMessage::CuePoint(text) if is(text, LOOP_END) => {
                self.loop_end_seconds = Some(seconds)
            }
            _ => {}
        }
    }

    fn take(&mut self, message: MidiMessage, track: usize, number: u8, channel: &mut Channel, tally: &mut Tally) {
        let (seconds, notes) = (self.end_seconds, &mut self.notes);
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let key = key.as_int();
                channel.end_sustained(notes, seconds, Some(key));
                channel.pressed.entry(key).or_default().push_back(notes.len());
                notes.push(PlayedNote {
                    voice: if number == DRUM_CHANNEL {
                        MidiPatch::Drum(key.into())
                    } else {
                        MidiPatch::Program(usize::from(channel.program) + 1)
                    },
                    volume: channel.controller(VOLUME, USUAL_VOLUME) / 127.0 * channel.controller(EXPRESSION, 127)
                        / 127.0,
                    pan: ((channel.controller(PAN, CENTRE) - f32::from(CENTRE)) / 63.0).max(-1.0),
                    velocity: vel.as_int(),
                    end_seconds: f64::INFINITY,
                    channel: number,
                    track,
                    key,
                    seconds,
                });
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                channel.let_go(notes, track, key.as_int(), seconds)
            }
            MidiMessage::ProgramChange { program } => channel.program = program.as_int(),
            MidiMessage::Controller { controller, value } => {
                let (controller, value) = (controller.as_int(), value.as_int());
                channel.controllers.insert(controller, value);
                match controller {
                    SUSTAIN_PEDAL if value < 64 => channel.end_sustained(notes, seconds, None),
                    LOOP_CONTROLLER => self.loop_start_seconds = Some(seconds),
                    VOLUME | PAN | EXPRESSION | SUSTAIN_PEDAL => {}
                    _ => tally.count_if(value > 0, "other controller changes were dropped"),
                }
            }
            MidiMessage::PitchBend { bend } => tally.count_if(bend.as_int() != 0, "pitch bends were dropped"),
            MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => {
                tally.count_if(true, "aftertouch messages were dropped")
            }
        }
    }
}
