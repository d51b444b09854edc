//! What plays on the audio thread: songs, sounds and the editor's keys.

pub mod keys;
pub mod song;
pub mod songs;
pub mod sounds;
