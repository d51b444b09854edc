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

mod bank;
mod command;
mod dsp;
mod error;
mod event;
mod handle;
mod mixer;
mod monitor;
mod players;
mod renderer;
mod sequencer;
#[cfg(feature = "spatial")]
mod spatial;
#[cfg(any(test, feature = "authoring"))]
mod studio;
mod synth;

pub use bank::Bank;
pub use error::Error;
pub use event::{Event, EventKind};
pub use handle::songs::SongPosition;
pub use handle::sounds::{PlayId, PlayOptions, SoundMode};
pub use handle::{Handle, open};
pub use renderer::Renderer;
pub use sequencer::sections::Boundary;
#[cfg(feature = "spatial")]
pub use spatial::{
    pose::Pose, scene::Rolloff, scene::Room, scene::Source, space::Placed, stream::Feed, stream::StreamId,
};

/// What the Keyon tracker needs to build banks and audition them.
///
/// This is not part of the stable API: the tracker pins the engine's exact version.
#[cfg(any(test, feature = "authoring"))]
#[doc(hidden)]
pub mod authoring {
    pub use crate::bank::IntoBank;
    pub use crate::command::{Excerpt, Remap, Stretch};
    pub use crate::dsp::equalizer::response_db as equalizer_response_db;
    pub use crate::dsp::filter::response_db as filter_response_db;
    pub use crate::dsp::rate_converter::RateConverter;
    pub use crate::monitor::ScopeFrame;
    pub use crate::sequencer::score::Score;
    pub use crate::studio::{Authoring, KeyPress, Studio};

    /// The ranges of a game's calls.
    pub mod controls {
        pub use crate::handle::VOLUME;
        pub use crate::handle::songs::{FADE, TEMPO_SCALE};
        pub use crate::handle::sounds::{PITCH, VOICE_LIMIT};
    }

    /// One source by itself, for the Unity plugin and the editor's plots.
    #[cfg(feature = "spatial")]
    pub mod spatial {
        pub use crate::dsp::SampleRate;
        pub use crate::dsp::reverb::StereoReverb;
        pub use crate::spatial::calls::HRTF_LIMIT;
        pub use crate::spatial::emitter::Emitter;
        pub use crate::spatial::kemar::{BAND_HZ, BANDS, Head, LOWEST_DB, RINGS, STEP_DB};
        pub use crate::spatial::scene::*;
        pub use crate::spatial::stream::sane;
    }
}
