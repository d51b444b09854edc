//! Keeps each channel's notes for as long as its cells stay the same, so that a frame does not read them again.

use std::cell::RefCell;
use std::sync::Arc;

use keyon_project::Song;

use super::clock::RollClock;
use super::notes::ChannelNotes;

#[derive(Default)]
pub struct NoteCache {
    channels: RefCell<Vec<Option<CachedNotes>>>,
}

struct CachedNotes {
    notes: Arc<ChannelNotes>,
    /// The latest version of the song that the notes are known to be right for.
    song: Arc<Song>,
}

impl NoteCache {
    pub fn notes(&self, song: &Arc<Song>, channel: usize) -> Arc<ChannelNotes> {
        let mut channels = self.channels.borrow_mut();
        channels.resize_with(song.channels.len(), || None);
        let cached = channels[channel].take();

        let notes = match cached {
            Some(cached) if Arc::ptr_eq(&cached.song, song) => cached.notes,
            _ => {
                let clock = RollClock::new(Arc::clone(song), channel);
                let is_same = |cached: &CachedNotes| {
                    Arc::ptr_eq(&cached.song.channels[channel], &song.channels[channel])
                        && cached.notes.clock.has_rows_of(&clock)
                };
                cached.filter(is_same).map_or_else(|| Arc::new(ChannelNotes::read(clock)), |cached| cached.notes)
            }
        };
        channels[channel] = Some(CachedNotes { notes: Arc::clone(&notes), song: Arc::clone(song) });
        notes
    }
}
