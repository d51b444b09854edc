//! Keeps the audio thread from ever dropping the last reference to anything.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Bank;
use crate::bank::ScoredSound;
use crate::command::Remap;
use crate::dsp::SampleRate;
use crate::monitor::Status;
use crate::sequencer::score::Score;
#[cfg(feature = "spatial")]
use crate::spatial::space::DistanceFunction;
use crate::synth::vgs::output::VgsKit;
use crate::synth::wave::loaded::{LoadedSong, Loader};
use keyon_bank::Module;

/// Lives as long as either side, so that even without a handle the renderer frees nothing.
#[derive(Default)]
pub struct Shared {
    pub status: Status,
    /// Only the handle locks it.
    store: Mutex<Store>,
}

impl Shared {
    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A reference to all that the audio thread may hold, given up once it is the last.
#[derive(Default)]
pub struct Store {
    pub loader: Loader,
    songs: Vec<Arc<LoadedSong>>,
    remaps: Vec<Arc<Remap>>,
    vgs_kit: Option<Arc<VgsKit>>,
    #[cfg(feature = "spatial")]
    distance_functions: Vec<DistanceFunction>,
}

fn kept_in<T: ?Sized>(list: &mut Vec<Arc<T>>, item: Arc<T>) -> Arc<T> {
    list.push(Arc::clone(&item));
    item
}

impl Store {
    pub fn keep(&mut self, song: LoadedSong) -> Arc<LoadedSong> {
        kept_in(&mut self.songs, Arc::new(song))
    }

    pub fn keep_remap(&mut self, remap: Remap) -> Arc<Remap> {
        kept_in(&mut self.remaps, Arc::new(remap))
    }

    #[cfg(feature = "spatial")]
    pub fn keep_distance_function(&mut self, function: DistanceFunction) -> DistanceFunction {
        self.distance_functions.retain(|function| Arc::strong_count(function) > 1);
        kept_in(&mut self.distance_functions, function)
    }

    pub fn load_songs(&mut self, bank: &Bank, rate: SampleRate) -> Vec<Arc<LoadedSong>> {
        let instruments: Arc<[_]> = bank.instruments.iter().map(|instrument| self.loader.load(instrument)).collect();
        let load = |score: &Arc<Score>| {
            let vgs = (score.song.module == Module::Vgs).then(|| self.vgs_kit(rate));
            self.keep(LoadedSong { score: Arc::clone(score), instruments: Arc::clone(&instruments), vgs })
        };
        bank.scores.iter().map(load).collect()
    }

    pub fn load_sound(&mut self, ScoredSound { sound, score }: &ScoredSound) -> Arc<LoadedSong> {
        let instruments = Arc::new([self.loader.load(&sound.instrument)]);
        self.keep(LoadedSong { score: Arc::clone(score), instruments, vgs: None })
    }

    pub fn vgs_kit(&mut self, rate: SampleRate) -> Arc<VgsKit> {
        Arc::clone(self.vgs_kit.get_or_insert_with(|| Arc::new(VgsKit::new(rate))))
    }

    pub fn free_unused(&mut self) {
        self.songs.retain(|song| Arc::strong_count(song) > 1);
        self.remaps.retain(|remap| Arc::strong_count(remap) > 1);
        self.loader.free_unused();
    }
}
