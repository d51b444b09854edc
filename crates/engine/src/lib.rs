//! Plays the banks of songs and sound effects (`.kob`) that the Keyon tracker exports.
//!
//! [`open`] gives a [`Handle`] for the game and a [`Renderer`] for its audio thread.
//!
//! ```
//! # let bytes = include_bytes!("../tests/frog.kob");
//! let bank = keyon_engine::Bank::from_bytes(bytes)?;
//! let (mut handle, mut renderer) = keyon_engine::open(&bank, 48_000)?;
//! handle.play_song("main")?;
//!
//! // In the audio callback:
//! let mut interleaved_stereo = [0.0; 512];
//! renderer.render(&mut interleaved_stereo);
//! assert!(interleaved_stereo.iter().any(|&sample| sample != 0.0));
//! # Ok::<(), keyon_engine::Error>(())
//! ```

#![forbid(unsafe_code)]

// The modules are in layers, from the lowest up. Each imports only from the groups before its own.

// Plain types, and tools that know nothing of songs.
mod boundary;
mod dsp;
mod error;
mod mailbox;
mod names;
mod play;
mod ranges;

// The sound modules.
mod synth;

// Time.
#[cfg(feature = "authoring")]
mod revision;
mod sequencer;

// What is made of scores, and what becomes of voices.
mod bank;
mod event;
mod mixer;
#[cfg(feature = "spatial")]
mod spatial;

// Songs, sounds and keys on the audio thread.
mod players;

// The audio thread's side, and what it shares with the game's.
mod renderer;

// The game's side.
mod handle;

// The tracker's way in.
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod authoring;

#[cfg(feature = "prepared")]
#[doc(hidden)]
pub mod prepared;

#[cfg(all(test, feature = "authoring", target_arch = "x86_64"))]
mod instruction_set_tests;

pub use bank::Bank;
pub use boundary::Boundary;
pub use error::Error;
pub use event::{Event, EventKind};
pub use handle::music_state::MusicState;
pub use handle::position::SongPosition;
pub use handle::{Handle, open};
pub use play::{PlayId, PlayOptions, SoundMode, SoundRules};
pub use renderer::Renderer;

#[cfg(feature = "spatial")]
pub use spatial::{
    pose::Pose,
    scene::{Rolloff, Room, Source},
    slot::Placed,
    stream::{Feed, StreamId},
};

/// The version of this runtime, such as `0.1.0`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
