use std::fmt;
use std::sync::Arc;

use crate::sequencer::Landmark;
use crate::sequencer::score::Score;
use keyon_bank::{TICKS_PER_BEAT, Tick};

/// What kind of place a song has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A row with a cue.
    Cue,
    /// The start of a section, however it got there.
    Section,
    /// The end of a song that does not loop.
    End,
}

/// Something that the playing song has reached, from [`Handle::next_event`](crate::Handle::next_event).
#[derive(Clone)]
pub struct Event {
    kind: EventKind,
    /// Of the cue or the section.
    index: usize,
    score: Arc<Score>,
    tick: Tick,
    frame: u64,
}

impl Event {
    /// A beat is no event.
    pub(crate) fn new(landmark: Landmark, score: &Arc<Score>, tick: Tick, frame: u64) -> Option<Self> {
        let (kind, index) = match landmark {
            Landmark::Beat { .. } => return None,
            Landmark::Cue(index) => (EventKind::Cue, index),
            Landmark::Section(index) => (EventKind::Section, index),
            Landmark::End => (EventKind::End, 0),
        };
        Some(Self { kind, index, score: Arc::clone(score), tick, frame })
    }

    /// Which kind it is.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// Of the cue, of the section, or of the song that has ended.
    pub fn name(&self) -> &str {
        let song = &self.score.song;
        match self.kind {
            EventKind::Cue => &song.cues[self.index],
            EventKind::Section => &song.sections[self.index].name,
            EventKind::End => &song.name,
        }
    }

    /// Its place in the song, counted down the order from 0.
    pub fn beat(&self) -> f64 {
        self.tick as f64 / f64::from(TICKS_PER_BEAT)
    }

    /// How many frames had been rendered before it. In a VGS song this is up to 9 ms early.
    pub fn frame(&self) -> u64 {
        self.frame
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} `{}` at beat {}, frame {}", self.kind, self.name(), self.beat(), self.frame)
    }
}
