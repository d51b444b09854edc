//! Carries events from the audio thread to the game.

use crossbeam_queue::ArrayQueue;

use crate::event::Event;

/// How many events can wait.
const MOST_EVENTS: usize = 256;

/// Keeps the newest events, so that a game which has not looked for a while still learns how things stand.
pub struct EventQueue(ArrayQueue<Event>);

impl Default for EventQueue {
    fn default() -> Self {
        // With room to spare, the audio thread never has to wait for the place that the game is reading.
        Self(ArrayQueue::new(2 * MOST_EVENTS))
    }
}

impl EventQueue {
    /// Dropping the oldest frees nothing, as the store also holds its song.
    pub fn push(&self, event: Event) {
        if self.0.len() >= MOST_EVENTS {
            self.0.pop();
        }
        _ = self.0.push(event);
    }

    pub fn pop(&self) -> Option<Event> {
        self.0.pop()
    }
}
