//! Turns a MIDI file's bytes into one list of events in order of time.

use midly::{EventIter, Format, Header, MetaMessage, Timing, TrackEvent, TrackEventKind};

use crate::format::midi::error::MidiError;
use crate::format::midi::protocol::{HEADER_TAG, TRACK_TAG};

const MOST_EVENTS: usize = 2_000_000;
/// The header is looked for this far into a file, as an RMID file has a RIFF header first.
const HEADER_SEARCH_BYTES: usize = 64;
const TRACK_COUNT_OFFSET: usize = 10;
const TIMING_OFFSET: usize = 12;
/// The parser overflows on this one frame rate, which no video has.
const OVERFLOWING_FRAME_RATE: u8 = 0x80;

/// The events of all the tracks of a file.
pub struct MidiSequence<'a> {
    /// The events in order of time. Those of one tick are in the order of their tracks.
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
    pub kind: TrackEventKind<'a>,
}

pub fn parse(file: &[u8]) -> Result<MidiSequence<'_>, MidiError> {
    let file = without_wrapper(file);
    if file.get(TIMING_OFFSET) == Some(&OVERFLOWING_FRAME_RATE) {
        return Err(MidiError::InvalidFrameRate);
    }
    let (header, unread_tracks) = midly::parse(without_padding(file)).map_err(MidiError::DamagedHeader)?;

    let mut events = Vec::new();
    let mut track_count = 0;
    let mut events_left = MOST_EVENTS;
    for (index, track) in unread_tracks.enumerate() {
        let number = index + 1;
        let track = track.map_err(|source| MidiError::DamagedTrack { track: number, source })?;
        let track_events = read_track(track, number, events_left)?;

        // An empty track counts too, so that the limit also bounds the number of tracks.
        events_left = events_left.saturating_sub(track_events.len().max(1));
        if events_left == 0 {
            return Err(MidiError::TooManyEvents { track: number, limit: MOST_EVENTS });
        }
        append_track(&mut events, index, track_events);
        track_count += 1;
    }
    events.sort_by_key(|event| event.tick);

    if header.format == Format::Sequential {
        return Err(MidiError::Format2);
    }
    let uses_timecode = matches!(header.timing, Timing::Timecode(..));
    Ok(MidiSequence { events, track_count, ticks_per_beat: ticks_per_beat(header)?, uses_timecode })
}

fn without_wrapper(file: &[u8]) -> &[u8] {
    let header_offset = file.windows(HEADER_TAG.len()).take(HEADER_SEARCH_BYTES).position(|tag| tag == HEADER_TAG);
    &file[header_offset.unwrap_or(0)..]
}

/// Cuts off what follows the last track that the header counts. Programs leave padding there.
fn without_padding(file: &[u8]) -> &[u8] {
    match bytes_after_last_track(file) {
        Some(padding) => &file[..file.len() - padding.len()],
        None => file,
    }
}

fn bytes_after_last_track(file: &[u8]) -> Option<&[u8]> {
    if !file.starts_with(HEADER_TAG) {
        return None;
    }
    let mut tracks_left = u16::from_be_bytes(*file.get(TRACK_COUNT_OFFSET..)?.first_chunk()?);
    let mut rest = file;
    while tracks_left > 0 {
        let (tag, after_tag) = rest.split_at_checked(TRACK_TAG.len())?;
        let (size, body) = after_tag.split_first_chunk()?;
        rest = body.get(u32::from_be_bytes(*size) as usize..).unwrap_or_default();
        if tag == TRACK_TAG {
            tracks_left -= 1;
        }
    }
    Some(rest)
}

fn read_track(track: EventIter<'_>, number: usize, most_events: usize) -> Result<Vec<TrackEvent<'_>>, MidiError> {
    let mut events = Vec::new();
    for event in track.take(most_events) {
        let damaged = |source| MidiError::DamagedEvent { track: number, event: events.len() + 1, source };
        events.push(event.map_err(damaged)?);
    }
    Ok(events)
}

/// Appends a track's events with their absolute times and their ports.
fn append_track<'a>(events: &mut Vec<MidiEvent<'a>>, track: usize, track_events: Vec<TrackEvent<'a>>) {
    let mut tick = 0;
    let mut port = 0;
    for TrackEvent { delta, kind } in track_events {
        tick += u64::from(delta.as_int());
        if let TrackEventKind::Meta(MetaMessage::MidiPort(number)) = kind {
            port = number.as_int();
        }
        events.push(MidiEvent { tick, track, port, kind });
    }
}

fn ticks_per_beat(header: Header) -> Result<f64, MidiError> {
    let ticks = match header.timing {
        Timing::Metrical(ticks) => f64::from(ticks.as_int()),
        // A file in frames of video has no beat, so it gets one of half a second.
        Timing::Timecode(frame_rate, ticks_per_frame) => {
            f64::from(frame_rate.as_f32()) * f64::from(ticks_per_frame) / 2.0
        }
    };
    if ticks == 0.0 {
        return Err(MidiError::NoTicksPerBeat);
    }
    Ok(ticks)
}
