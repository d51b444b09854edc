//! How a sequencer tells of the places that it reaches.

use std::sync::Arc;

use keyon_bank::Tick;

use super::loaded::LoadedSong;

/// A place in a song that is worth telling of.
#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    /// The first beat of a bar.
    Bar,
    /// Any other beat.
    Beat,
    /// A cue, as an index into the song's cues.
    Cue(usize),
    /// The start of a section, as an index into the song's sections.
    Section(usize),
    /// A jump back.
    Loop,
    End,
}

/// Is told of each landmark, on the audio thread.
pub trait Watcher {
    fn reach(&mut self, landmark: Landmark, song: &Arc<LoadedSong>, tick: Tick);
}

/// The watcher for sounds, and for songs that are fading out.
pub struct Unwatched;

impl Watcher for Unwatched {
    fn reach(&mut self, _: Landmark, _: &Arc<LoadedSong>, _: Tick) {}
}
