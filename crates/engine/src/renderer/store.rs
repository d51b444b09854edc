//! Keeps the audio thread from ever dropping the last reference to anything.

use std::slice;
use std::sync::Arc;

use crate::bank::{Bank, ScoredSound};
use crate::dsp::SampleRate;
#[cfg(feature = "spatial")]
use crate::players::space::DistanceCurve;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::remap::Remap;
use crate::sequencer::score::Score;
use crate::synth::assets::{LoadedInstruments, SynthLoader};

/// Holds a reference to all that the audio thread may hold, and gives each up once it is the last.
///
/// Only the game's thread calls it.
pub struct Store {
    pub loader: SynthLoader,
    songs: Vec<Arc<LoadedSong>>,
    remaps: Vec<Arc<Remap>>,
    #[cfg(feature = "spatial")]
    distance_curves: Vec<DistanceCurve>,
}

impl Store {
    pub fn new(rate: SampleRate) -> Self {
        Self {
            loader: SynthLoader::new(rate),
            songs: Vec::new(),
            remaps: Vec::new(),
            #[cfg(feature = "spatial")]
            distance_curves: Vec::new(),
        }
    }

    /// Loads a song that ends at once, for a sequencer that has not played yet.
    pub fn load_silence(&mut self) -> Arc<LoadedSong> {
        let instruments = self.loader.load_instruments(&[]);
        self.load_song(&Arc::new(Score::silence()), &instruments)
    }

    pub fn load_songs(&mut self, bank: &Bank) -> Vec<Arc<LoadedSong>> {
        let instruments = self.loader.load_instruments(&bank.instruments);
        bank.scores.iter().map(|score| self.load_song(score, &instruments)).collect()
    }

    pub fn load_sound(&mut self, scored: &ScoredSound) -> Arc<LoadedSong> {
        let instruments = self.loader.load_instruments(slice::from_ref(&scored.sound.instrument));
        self.load_song(&scored.score, &instruments)
    }

    fn load_song(&mut self, score: &Arc<Score>, instruments: &LoadedInstruments) -> Arc<LoadedSong> {
        let assets = self.loader.assets(score.song.module, instruments);
        let song = Arc::new(LoadedSong { score: Arc::clone(score), assets });
        self.songs.push(Arc::clone(&song));
        song
    }

    pub fn keep_remap(&mut self, remap: &Arc<Remap>) {
        self.remaps.push(Arc::clone(remap));
    }

    /// Keeps a distance curve, and frees the earlier ones that the renderer has let go of.
    #[cfg(feature = "spatial")]
    pub fn keep_distance_curve(&mut self, curve: &DistanceCurve) {
        self.distance_curves.retain(|curve| Arc::strong_count(curve) > 1);
        self.distance_curves.push(Arc::clone(curve));
    }

    /// Frees the songs, remaps and instruments that nothing else holds.
    pub fn free_unused(&mut self) {
        self.songs.retain(|song| Arc::strong_count(song) > 1);
        self.remaps.retain(|remap| Arc::strong_count(remap) > 1);
        self.loader.free_unused();
    }
}
