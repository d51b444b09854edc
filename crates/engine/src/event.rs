//! What a game is told of the playing song.

use std::fmt;
use std::sync::Arc;

use keyon_bank::Tick;

use crate::sequencer::loaded::LoadedSong;

/// What kind of place a song has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EventKind {
    /// A row with a cue.
    Cue,
    /// The start of a section, however it got there.
    Section,
    /// The end of a song that does not loop.
    End,
    /// A beat, if [`Handle::set_beat_events`](crate::Handle::set_beat_events) has asked for it, as for the next two.
    Beat,
    /// The start of a bar. Its first beat follows.
    Bar,
    /// A jump back, with which a song or a section goes round again. Its beat is where it lands.
    Loop,
}

/// Something that the playing song has reached, from [`Handle::next_event`](crate::Handle::next_event).
#[derive(Clone)]
pub struct Event {
    kind: EventKind,
    name: EventName,
    tick: Tick,
    frame: u64,
}

#[derive(Clone)]
enum EventName {
    /// A name in a song, as the audio thread cannot copy a string. `index` is that of the cue or the section.
    InSong { song: Arc<LoadedSong>, index: usize },
    /// The name of an event that was deserialised.
    #[cfg(feature = "serde")]
    Owned(String),
}

impl Event {
    /// `index` is that of the cue or the section, if the event is one.
    pub(crate) fn new(kind: EventKind, song: &Arc<LoadedSong>, index: usize, tick: Tick, frame: u64) -> Self {
        Self { kind, name: EventName::InSong { song: Arc::clone(song), index }, tick, frame }
    }

    /// What kind of place was reached.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The name of the cue, of the section, or else of the song.
    pub fn name(&self) -> &str {
        match &self.name {
            EventName::InSong { song, index } => match self.kind {
                EventKind::Cue => &song.score.song.cues[*index],
                EventKind::Section => &song.score.song.sections[*index].name,
                _ => &song.score.song.name,
            },
            #[cfg(feature = "serde")]
            EventName::Owned(name) => name,
        }
    }

    /// The event's place in the song, in beats counted down the order from 0.
    pub fn beat(&self) -> f64 {
        self.tick.beats()
    }

    /// How many frames had been rendered before the event. In a VGS song this is up to 9 ms early.
    pub fn frame(&self) -> u64 {
        self.frame
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} `{}` at beat {}, frame {}", self.kind, self.name(), self.beat(), self.frame)
    }
}

/// An event is written with its name, and without its song.
#[cfg(feature = "serde")]
mod serialization {
    use keyon_bank::Tick;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Event, EventKind, EventName};

    #[derive(Serialize, Deserialize)]
    struct EventData {
        kind: EventKind,
        name: String,
        tick: Tick,
        frame: u64,
    }

    impl Serialize for Event {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let data = EventData { kind: self.kind, name: self.name().to_owned(), tick: self.tick, frame: self.frame };
            data.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Event {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let EventData { kind, name, tick, frame } = EventData::deserialize(deserializer)?;
            Ok(Self { kind, name: EventName::Owned(name), tick, frame })
        }
    }
}
