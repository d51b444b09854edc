//! What the Keyon tracker needs to build banks and audition them.
//!
//! This is not part of the stable API: the tracker pins the engine's exact version.

pub use crate::bank::IntoBank;
pub use crate::dsp::equalizer::response_db as equalizer_response_db;
pub use crate::dsp::filter::response_db as filter_response_db;
pub use crate::dsp::rate_converter::RateConverter;
pub use crate::handle::authoring::Authoring;
pub use crate::handle::studio::{KeyPress, Studio};
pub use crate::renderer::monitor::ScopeFrame;
pub use crate::revision::revise_bank;
pub use crate::sequencer::entering::SectionExtent;
pub use crate::sequencer::remap::{Excerpt, Remap, Stretch};
pub use crate::sequencer::score::Score;
pub use crate::synth::live::VgsNote;
pub use crate::synth::wave::fm::trace::FmTrace;

/// The ranges of a game's calls.
pub mod controls {
    pub use crate::players::sounds::VOICE_LIMIT;
    pub use crate::ranges::{FADE, LOW_PASS, PITCH, TEMPO_SCALE, VOLUME};
}

/// One source by itself, for the Unity plugin and the editor's plots.
#[cfg(feature = "spatial")]
pub mod spatial {
    pub use crate::dsp::SampleRate;
    pub use crate::dsp::reverb::StereoReverb;
    pub use crate::players::space::HRTF_LIMIT;
    pub use crate::spatial::doppler::DOPPLER_SCALE;
    pub use crate::spatial::emitter::Emitter;
    pub use crate::spatial::kemar::{BAND_HZ, BANDS, Hrtf, LOWEST_DB, RINGS, STEP_DB};
    pub use crate::spatial::scene::{
        BLEND, DIRECTIVITY, FAR, NEAR, OCCLUSION, PAN, REFLECTIVITY, REVERB, ROOM_REVERB, SPREAD, Scene,
    };
    pub use crate::spatial::stream::sanitize_sample;
}
