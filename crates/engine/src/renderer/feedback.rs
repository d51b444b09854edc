//! What becomes of the landmarks of the current song: events for the game, starts for stingers, clicks for the editor.

use std::sync::Arc;

use keyon_bank::Tick;

#[cfg(feature = "authoring")]
use super::monitor::Monitor;
use super::shared::Shared;
use crate::boundary::Reached;
use crate::event::{Event, EventKind};
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::watcher::{Landmark, Watcher};

/// Watches the current song on behalf of the game and the editor.
pub struct Feedback {
    pub shared: Arc<Shared>,
    /// The frames before the current block, which events are stamped with.
    pub frames_rendered: u64,
    /// Whether the game wants to hear of beats, bars and loops.
    pub has_beat_events: bool,
    /// The boundaries since this was last taken.
    pub reached: Reached,
    /// The editor's keys, metronome and scopes, if the renderer is the editor's.
    #[cfg(feature = "authoring")]
    pub monitor: Option<Box<Monitor>>,
}

impl Feedback {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self {
            frames_rendered: shared.status.frames_rendered(),
            shared,
            has_beat_events: false,
            reached: Reached::default(),
            #[cfg(feature = "authoring")]
            monitor: None,
        }
    }
}

impl Watcher for Feedback {
    fn reach(&mut self, landmark: Landmark, song: &Arc<LoadedSong>, tick: Tick) {
        let is_bar = matches!(landmark, Landmark::Bar);
        let is_beat = is_bar || matches!(landmark, Landmark::Beat);
        self.reached.beat |= is_beat;
        self.reached.bar |= is_bar;
        self.reached.section_end |= matches!(landmark, Landmark::Section(_) | Landmark::Loop);

        #[cfg(feature = "authoring")]
        if is_beat && let Some(monitor) = &mut self.monitor {
            monitor.keys.click(is_bar);
        }

        let tell = |kind, index| self.shared.events.push(Event::new(kind, song, index, tick, self.frames_rendered));
        match landmark {
            Landmark::Cue(index) => tell(EventKind::Cue, index),
            Landmark::Section(index) => tell(EventKind::Section, index),
            Landmark::End => tell(EventKind::End, 0),
            _ if !self.has_beat_events => {}
            Landmark::Loop => tell(EventKind::Loop, 0),
            Landmark::Beat => tell(EventKind::Beat, 0),
            Landmark::Bar => {
                tell(EventKind::Bar, 0);
                tell(EventKind::Beat, 0);
            }
        }
    }
}
