//! The tables that a sound module plays from, which are built off the audio thread.

use std::sync::Arc;

use keyon_bank::{Instrument, Module};

use super::vgs::output::VgsKit;
use super::wave::loaded::LoadedInstrument;
use super::wave::loader::WaveLoader;
use crate::dsp::SampleRate;

/// A bank's instruments, in its order.
pub type LoadedInstruments = Arc<[Arc<LoadedInstrument>]>;

/// Which sound module a song is for, and what that module needs to play it.
#[derive(Debug)]
pub enum SynthAssets {
    Wave(LoadedInstruments),
    Vgs(Arc<VgsKit>),
}

impl SynthAssets {
    /// Whether both have the same instruments. A loader gives equal instruments one pointer.
    pub fn has_instruments_of(&self, other: &Self) -> bool {
        self.instruments().iter().map(Arc::as_ptr).eq(other.instruments().iter().map(Arc::as_ptr))
    }

    pub(super) fn instruments(&self) -> &[Arc<LoadedInstrument>] {
        match self {
            Self::Wave(instruments) => instruments,
            Self::Vgs(_) => &[],
        }
    }
}

/// Builds assets, and holds all that it hands out, so that the audio thread never drops the last reference.
pub struct SynthLoader {
    rate: SampleRate,
    pub wave: WaveLoader,
    vgs_kit: Option<Arc<VgsKit>>,
}

impl SynthLoader {
    pub fn new(rate: SampleRate) -> Self {
        Self { rate, wave: WaveLoader::default(), vgs_kit: None }
    }

    pub fn load_instruments(&mut self, instruments: &[Instrument]) -> LoadedInstruments {
        instruments.iter().map(|instrument| self.wave.load(instrument)).collect()
    }

    /// The assets of a song for `module`, whose records count in `instruments`.
    pub fn assets(&mut self, module: Module, instruments: &LoadedInstruments) -> SynthAssets {
        match module {
            Module::Wave => SynthAssets::Wave(Arc::clone(instruments)),
            Module::Vgs => SynthAssets::Vgs(self.vgs_kit()),
        }
    }

    /// Frees what nothing else holds.
    pub fn free_unused(&mut self) {
        self.wave.free_unused();
    }

    pub(super) fn vgs_kit(&mut self) -> Arc<VgsKit> {
        let kit = self.vgs_kit.get_or_insert_with(|| Arc::new(VgsKit::new(self.rate)));
        Arc::clone(kit)
    }
}
