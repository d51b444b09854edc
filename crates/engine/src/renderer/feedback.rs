//! What becomes of the landmarks of the current song: events for the game, and clicks for the editor.

use std::sync::Arc;

use keyon_bank::Tick;
use rtrb::Producer;

#[cfg(feature = "authoring")]
use super::monitor::Monitor;
use crate::event::Event;
use crate::sequencer::score::Score;
use crate::sequencer::watcher::{Landmark, Watcher};

/// Watches the current song on behalf of the game and the editor.
pub struct Feedback {
    events: Producer<Event>,
    /// The frames before the current block, which events are stamped with.
    pub frames_rendered: u64,
    /// The editor's keys, metronome and scopes, if the renderer is the editor's.
    #[cfg(feature = "authoring")]
    pub monitor: Option<Box<Monitor>>,
}

impl Feedback {
    pub fn new(events: Producer<Event>) -> Self {
        Self {
            events,
            frames_rendered: 0,
            #[cfg(feature = "authoring")]
            monitor: None,
        }
    }
}

impl Watcher for Feedback {
    fn reach(&mut self, landmark: Landmark, score: &Arc<Score>, tick: Tick) {
        #[cfg(feature = "authoring")]
        if let Some(monitor) = &mut self.monitor {
            match landmark {
                Landmark::Bar => monitor.keys.click(true),
                Landmark::Beat => monitor.keys.click(false),
                _ => {}
            }
        }
        if let Some(event) = Event::new(landmark, score, tick, self.frames_rendered) {
            // A game that does not take its events misses the later ones; the sound does not wait.
            let _ = self.events.push(event);
        }
    }
}
