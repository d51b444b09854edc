//! Why a MIDI file cannot be read or written.

use crate::format::score::error::ScoreError;

/// A reason why a MIDI file cannot be imported or exported. Tracks and events are numbered from 1.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MidiError {
    #[error("the MIDI file is damaged in its header: {}", .0.kind().message())]
    DamagedHeader(#[source] midly::Error),
    #[error("the MIDI file is damaged in its header: invalid smpte fps")]
    InvalidFrameRate,
    #[error("the MIDI file is damaged in its header: a beat has no ticks")]
    NoTicksPerBeat,
    #[error("the MIDI file is damaged or cut short in track {track}: {}", .source.kind().message())]
    DamagedTrack { track: usize, source: midly::Error },
    #[error("the MIDI file is damaged in track {track}, at event {event}: {}", .source.kind().message())]
    DamagedEvent { track: usize, event: usize, source: midly::Error },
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
