//! Instruments with their tables built, ready for the audio thread.

use std::sync::Arc;

use keyon_bank::{Generator, Instrument, Sample, Voice};

use crate::dsp::noise::ChipNoise;
use crate::dsp::resample::Sinc;
use crate::dsp::tables::Wavetable;

/// A generator in the form that an oscillator reads.
#[derive(Clone, Debug)]
pub enum LoadedWave {
    /// A wave that is read straight from its tables.
    Periodic { tables: Arc<Wavetable>, cycles_per_period: f64 },
    /// A square with a duty: the difference of two saws.
    Pulse { saw: Arc<Wavetable> },
    /// A triangle with a duty: the difference of two parabolas.
    Skewed { parabola: Arc<Wavetable> },
    /// White noise, which needs no table.
    Noise,
    /// The chips' long noise.
    ChipNoise(Arc<ChipNoise>),
    /// A recording, with the kernels that resample it.
    Sample { sample: Arc<Sample>, sinc: Arc<Sinc>, frames_per_period: f64 },
}

impl LoadedWave {
    #[inline]
    pub fn tables(&self) -> Option<&Wavetable> {
        match self {
            Self::Periodic { tables, .. } | Self::Pulse { saw: tables } | Self::Skewed { parabola: tables } => {
                Some(tables)
            }
            Self::Noise | Self::ChipNoise(_) | Self::Sample { .. } => None,
        }
    }
}

/// A wave of one cycle, with what a second oscillator does to it.
#[derive(Clone, Debug)]
pub struct LoadedPair {
    pub wave: LoadedWave,
    pub has_sync: bool,
    /// The ring modulator, if there is one.
    pub square: Option<LoadedWave>,
}

/// One of a layer's generators, as the layer plays it.
#[derive(Clone, Debug)]
pub enum LoadedSource {
    Plain(LoadedWave),
    Pair(LoadedPair),
    /// The layer's FM patch, which needs no table.
    Fm,
}

/// An instrument with the waves of all of its layers.
#[derive(Debug)]
pub struct LoadedInstrument {
    pub definition: Instrument,
    layers: Vec<LoadedLayer>,
}

#[derive(Debug)]
struct LoadedLayer {
    waves: Vec<LoadedSource>,
    is_still: bool,
}

impl LoadedInstrument {
    pub(super) fn new(definition: &Instrument, mut load_wave: impl FnMut(&Voice, &Generator) -> LoadedSource) -> Self {
        let mut layers = Vec::new();
        for layer in &definition.layers {
            let waves = layer.generators.iter().map(|generator| load_wave(layer, generator)).collect();
            layers.push(LoadedLayer { waves, is_still: is_still(layer) });
        }
        Self { definition: definition.clone(), layers }
    }

    /// Whether only a layer's envelope changes while a note lasts.
    pub fn is_still(&self, layer: usize) -> bool {
        self.layers[layer].is_still
    }

    /// A layer's description, and its waves in the order of its generators.
    pub fn layer(&self, index: usize) -> (&Voice, &[LoadedSource]) {
        (&self.definition.layers[index], &self.layers[index].waves)
    }
}

fn is_still(layer: &Voice) -> bool {
    // A recording changes by running out.
    let runs_out =
        |generator: &Generator| matches!(generator, Generator::Sample(sample) if sample.loop_frames.is_none());
    !layer.generators.iter().any(runs_out)
        && layer.macros.iter().all(Option::is_none)
        && layer.curves.iter().flatten().all(|curve| curve.points.len() == 1)
        && layer.jumps.is_empty()
        && layer.vibrato.depth_cents == 0.0
        && !layer.lfo.moves_anything()
        && layer.sync.sweep_semitones == 0.0
        && layer.filter_envelope.depth_semitones == 0.0
        && layer.punch.gain_db == 0.0
        && layer.flanger.mix == 0.0
        && layer.low_cut.octaves_per_second == 0.0
}
