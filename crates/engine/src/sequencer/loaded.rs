//! A song that is ready for the audio thread.

use std::sync::Arc;

use super::score::Score;
use crate::synth::assets::SynthAssets;

/// The records of a song or a sound, and the tables that its sound module plays them with.
#[derive(Debug)]
pub struct LoadedSong {
    pub score: Arc<Score>,
    pub assets: SynthAssets,
}
