//! Instruments with their tables built, ready for the audio thread.

use std::sync::Arc;

use keyon_bank::{Generator, Instrument, Sample, Voice};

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
    /// A recording, with the kernel that resamples it.
    Sample { sample: Arc<Sample>, sinc: Arc<Sinc>, frames_per_period: f64 },
}

/// An instrument with the waves of all of its layers.
#[derive(Debug)]
pub struct LoadedInstrument {
    pub definition: Instrument,
    layers: Vec<LoadedLayer>,
}

#[derive(Debug)]
struct LoadedLayer {
    waves: Vec<LoadedWave>,
    is_still: bool,
}

impl LoadedInstrument {
    pub(super) fn new(definition: &Instrument, mut load_wave: impl FnMut(&Voice, &Generator) -> LoadedWave) -> Self {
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
    pub fn layer(&self, index: usize) -> (&Voice, &[LoadedWave]) {
        (&self.definition.layers[index], &self.layers[index].waves)
    }
}

fn is_still(layer: &Voice) -> bool {
    // A recording changes by running out.
    let has_recording = layer.generators.iter().any(|generator| matches!(generator, Generator::Sample(_)));
    !has_recording
        && layer.macros.iter().all(Option::is_none)
        && layer.curves.iter().flatten().all(|curve| curve.points.len() == 1)
        && layer.jumps.is_empty()
        && layer.vibrato.depth_cents == 0.0
        && layer.filter_envelope.depth_semitones == 0.0
        && layer.punch.gain_db == 0.0
        && layer.flanger.mix == 0.0
        && layer.low_cut.octaves_per_second == 0.0
}
