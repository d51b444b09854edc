//! Why a MIDI file cannot be read or written.

use crate::format::score::error::ScoreError;

/// A reason why a MIDI file cannot be imported or exported. Tracks and events are numbered from 1.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MidiError {
    #[error("the MIDI file is cut short in its header")]
    HeaderCutShort,
    #[error("the MIDI file is damaged in its header: no video has {0} frames a second")]
    InvalidFrameRate(u8),
    #[error("the MIDI file is damaged in its header: a beat has no ticks")]
    NoTicksPerBeat,
    #[error("the MIDI file is cut short in track {track}")]
    TrackCutShort { track: usize },
    #[error("the MIDI file is damaged in track {track}, at event {event}: {fault}")]
    DamagedEvent { track: usize, event: usize, fault: EventFault },
    #[error("the MIDI file reaches the limit of {limit} events in track {track}")]
    TooManyEvents { track: usize, limit: usize },
    #[error("this is a format 2 MIDI file; save it as format 0 or 1")]
    Format2,
    #[error("it has no notes")]
    NoNotes,
    #[error(transparent)]
    Score(#[from] ScoreError),
    #[error("at {seconds:.3} s the tempo is below the 3.6 BPM that MIDI holds")]
    TempoTooSlow { seconds: f64 },
    #[error("it has a longer pause than MIDI holds")]
    PauseTooLong,
    /// The encoder refused the song, and says why only in words.
    #[error("{0}")]
    Encoding(&'static str),
}

/// Why the bytes of an event cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EventFault {
    #[error("it goes on past the track's end")]
    CutShort,
    #[error("it has no status byte")]
    NoStatus,
    #[error("a time or a length has more than four bytes")]
    NumberTooLong,
}
