//! What plays on the audio thread: songs, sounds, their places in space, and the editor's keys.
//!
//! Each player has its requests in its own file, beside the code that applies them: a `Message` enum for what must
//! happen in order, and a `Control` enum for values of which only the newest matters. A new call of a game is a
//! variant there and a method of the handle.
//!
//! Everything in a request that is behind an `Arc` is also held by the handle's side, so dropping one frees nothing.

#[cfg(feature = "authoring")]
pub mod keys;
pub mod song;
pub mod songs;
pub mod sounds;
#[cfg(feature = "spatial")]
pub mod space;
pub mod stinger;
