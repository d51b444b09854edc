//! Turns a MIDI file's bytes into one list of events in order of time.

use super::event::{EventKind, EventReader};
use super::system_exclusive::SystemMessage;
use crate::format::midi::error::{EventFault, MidiError};
use crate::format::midi::protocol::{HEADER_TAG, TRACK_TAG};
use crate::format::remark::RemarkCounts;

const MOST_EVENTS: usize = 2_000_000;
/// A chunk starts with its tag and its size.
const CHUNK_HEADER_BYTES: usize = 8;
const END_OF_TRACK: &[u8] = &[0xFF, 0x2F, 0];
/// The format of a file whose tracks are separate songs.
const SEQUENTIAL_FORMAT: u16 = 2;

/// The events of all the tracks of a file.
pub struct MidiSequence<'a> {
    /// The events in order of time. Those of one tick are in the order of their tracks, but a reset comes first.
    pub events: Vec<MidiEvent<'a>>,
    pub track_count: usize,
    pub ticks_per_beat: f64,
    /// Whether ticks are parts of video frames, on which tempos have no effect.
    pub uses_timecode: bool,
}

/// An event with its place in the file.
pub struct MidiEvent<'a> {
    /// The time from the file's start.
    pub tick: u64,
    pub track: usize,
    /// Each port has 16 channels of its own.
    pub port: u8,
    pub kind: EventKind<'a>,
}

pub fn parse<'a>(file: &'a [u8], remarks: &mut RemarkCounts) -> Result<MidiSequence<'a>, MidiError> {
    // An RMID file has a RIFF header first.
    let header = &file[find(file, HEADER_TAG).ok_or(MidiError::HeaderCutShort)?..];
    let fields = header.get(CHUNK_HEADER_BYTES..).and_then(<[u8]>::split_first_chunk::<6>);
    let (fields, mut rest) = fields.ok_or(MidiError::HeaderCutShort)?;
    let format = u16::from_be_bytes([fields[0], fields[1]]);
    let stated_tracks = u16::from_be_bytes([fields[2], fields[3]]);

    let mut sequence = MidiSequence::with_timing([fields[4], fields[5]])?;
    while let Some(start) = find(rest, TRACK_TAG) {
        rest = sequence.read_track(&rest[start..], remarks)?;
    }
    if format == SEQUENTIAL_FORMAT && sequence.track_count > 1 {
        return Err(MidiError::Format2);
    }
    for _ in sequence.track_count..stated_tracks.into() {
        remarks.count("tracks that the header counts are not in the file");
    }

    sequence.events.sort_by_key(|event| (event.tick, !is_reset(event.kind)));
    Ok(sequence)
}

fn is_reset(kind: EventKind) -> bool {
    let EventKind::SystemExclusive(bytes) = kind else { return false };
    matches!(SystemMessage::parse(bytes), Some(SystemMessage::Reset(_)))
}

impl<'a> MidiSequence<'a> {
    fn with_timing(timing: [u8; 2]) -> Result<Self, MidiError> {
        let uses_timecode = timing[0] > 0x7F;
        let ticks_per_beat = if uses_timecode {
            let frames_per_second = match timing[0].wrapping_neg() {
                29 => 30.0 / 1.001,
                rate @ (24 | 25 | 30) => f64::from(rate),
                rate => return Err(MidiError::InvalidFrameRate(rate)),
            };
            // A file in frames of video has no beat, so it gets one of half a second.
            frames_per_second * f64::from(timing[1]) / 2.0
        } else {
            f64::from(u16::from_be_bytes(timing))
        };
        if ticks_per_beat == 0.0 {
            return Err(MidiError::NoTicksPerBeat);
        }
        Ok(Self { events: Vec::new(), track_count: 0, ticks_per_beat, uses_timecode })
    }

    /// Reads the track at the start of `chunk`, and returns the bytes after it.
    fn read_track(&mut self, chunk: &'a [u8], remarks: &mut RemarkCounts) -> Result<&'a [u8], MidiError> {
        let track = self.track_count + 1;
        let header = chunk[TRACK_TAG.len()..].split_first_chunk();
        let (size, after_header) = header.ok_or(MidiError::TrackCutShort { track })?;
        let size = true_size(after_header, u32::from_be_bytes(*size) as usize);
        let (body, rest) = after_header.split_at(size.min(after_header.len()));

        // Without its last event and that event's time, a track still has all of its music.
        if size - body.len() > END_OF_TRACK.len() + 1 {
            return Err(MidiError::TrackCutShort { track });
        }
        self.read_events(body, remarks)?;

        // An empty track counts too, so that the limit also bounds the number of tracks.
        self.track_count += 1;
        self.check_size()?;
        Ok(rest)
    }

    fn read_events(&mut self, body: &'a [u8], remarks: &mut RemarkCounts) -> Result<(), MidiError> {
        let track = self.track_count;
        let first_event = self.events.len();
        let mut reader = EventReader::new(body);
        let mut tick = 0;
        let mut port = 0;

        while !reader.rest().is_empty() {
            let event = self.events.len() - first_event + 1;
            let damaged = |fault: EventFault| MidiError::DamagedEvent { track: track + 1, event, fault };
            tick += u64::from(reader.number().map_err(damaged)?);
            let is_end_cut_short = END_OF_TRACK.starts_with(reader.rest());
            let kind = if is_end_cut_short { EventKind::EndOfTrack } else { reader.event().map_err(damaged)? };

            if let EventKind::Port(number) = kind {
                port = number;
            }
            self.events.push(MidiEvent { tick, track, port, kind });
            self.check_size()?;

            if kind == EventKind::EndOfTrack {
                if !is_end_cut_short && reader.rest().iter().any(|&byte| byte != 0) {
                    remarks.count("tracks had bytes after their end, which were left out");
                }
                break;
            }
        }
        Ok(())
    }

    fn check_size(&self) -> Result<(), MidiError> {
        if self.events.len() + self.track_count >= MOST_EVENTS {
            return Err(MidiError::TooManyEvents { track: self.track_count + 1, limit: MOST_EVENTS });
        }
        Ok(())
    }
}

/// The size of a track. Where the stated one leads to no track and to no end, it goes as far as its last event.
fn true_size(after_header: &[u8], stated_size: usize) -> usize {
    if let Some((body, rest)) = after_header.split_at_checked(stated_size)
        && (body.ends_with(END_OF_TRACK) || rest.starts_with(TRACK_TAG))
    {
        return stated_size;
    }
    let before_next_track = &after_header[..find(after_header, TRACK_TAG).unwrap_or(after_header.len())];
    let last_event = before_next_track.windows(END_OF_TRACK.len()).rposition(|bytes| bytes == END_OF_TRACK);
    last_event.map_or(stated_size, |start| start + END_OF_TRACK.len())
}

fn find(bytes: &[u8], tag: &[u8]) -> Option<usize> {
    bytes.windows(tag.len()).position(|window| window == tag)
}
