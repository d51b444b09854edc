//! Instruments with their tables built, ready for the audio thread.

use std::sync::Arc;

use crate::dsp::noise::{self, METALLIC_VALUES, VALUES_PER_CYCLE};
use crate::dsp::resample::Sinc;
use crate::dsp::tables::Tables;
use crate::sequencer::score::Score;
use crate::synth::vgs::output::VgsKit;
use keyon_bank::units::key_hz;
use keyon_bank::{Generator, Instrument, Sample, Table, Voice};

#[derive(Clone, Debug)]
pub enum LoadedWave {
    Periodic {
        tables: Arc<Tables>,
        cycles_per_period: f64,
    },
    /// The difference of two saws.
    Pulse {
        saw: Arc<Tables>,
    },
    /// A triangle with a duty: the difference of two parabolas.
    Skewed {
        parabola: Arc<Tables>,
    },
    Noise,
    Sample {
        sample: Arc<Sample>,
        sinc: Arc<Sinc>,
        frames_per_period: f64,
    },
}

#[derive(Debug)]
pub struct LoadedInstrument {
    pub definition: Instrument,
    /// For each layer.
    waves: Vec<Vec<LoadedWave>>,
    is_still: Vec<bool>,
}

/// Whether only its envelope changes while a note lasts. A recording changes by running out.
fn is_still(layer: &Voice) -> bool {
    layer.macros.iter().all(Option::is_none)
        && layer.curves.iter().flatten().all(|curve| curve.points.len() == 1)
        && layer.jumps.is_empty()
        && !layer.generators.iter().any(|wave| matches!(wave, Generator::Sample(_)))
        && [
            layer.vibrato.depth_cents,
            layer.filter_envelope.depth_semitones,
            layer.punch.gain_db,
            layer.flanger.mix,
            layer.low_cut.octaves_per_second,
        ] == [0.0; 5]
}

impl LoadedInstrument {
    pub fn is_still(&self, layer: usize) -> bool {
        self.is_still[layer]
    }

    pub fn layer(&self, index: usize) -> (&Voice, &[LoadedWave]) {
        (&self.definition.layers[index], &self.waves[index])
    }
}

#[derive(Debug)]
pub struct LoadedSong {
    pub score: Arc<Score>,
    pub instruments: Arc<[Arc<LoadedInstrument>]>,
    /// For a song of that module.
    pub vgs: Option<Arc<VgsKit>>,
}

/// Builds tables off the audio thread, once for each content.
///
/// It holds every instrument that it hands out, so the audio thread never drops the last reference.
#[derive(Default)]
pub struct Loader {
    instruments: Vec<Arc<LoadedInstrument>>,
    tables: Vec<(Generator, Arc<Tables>)>,
    parabola: Option<Arc<Tables>>,
    sinc: Option<Arc<Sinc>>,
}

impl Loader {
    /// Equal instruments give the same pointer for as long as one is in use.
    pub fn load(&mut self, definition: &Instrument) -> Arc<LoadedInstrument> {
        if let Some(known) = self.instruments.iter().find(|known| known.definition == *definition) {
            return Arc::clone(known);
        }
        let waves = definition
            .layers
            .iter()
            .map(|layer| layer.generators.iter().map(|wave| self.wave(wave, layer.is_skewed())).collect());
        let is_still = definition.layers.iter().map(is_still).collect();
        let loaded = Arc::new(LoadedInstrument { waves: waves.collect(), is_still, definition: definition.clone() });
        self.instruments.push(Arc::clone(&loaded));
        loaded
    }

    pub fn free_unused(&mut self) {
        self.instruments.retain(|instrument| Arc::strong_count(instrument) > 1);
        self.tables.retain(|(wave, tables)| {
            !matches!(wave, Generator::Table(Table::Drawn(_))) || Arc::strong_count(tables) > 1
        });
    }

    fn wave(&mut self, wave: &Generator, is_skewed: bool) -> LoadedWave {
        let mut tables = |wave: &Generator, build: &dyn Fn() -> Tables| {
            let index = self.tables.iter().position(|(known, _)| known == wave).unwrap_or_else(|| {
                self.tables.push((wave.clone(), Arc::new(build())));
                self.tables.len() - 1
            });
            Arc::clone(&self.tables[index].1)
        };
        let periodic = |tables| LoadedWave::Periodic { tables, cycles_per_period: 1.0 };
        match wave {
            Generator::Table(Table::Triangle) if is_skewed => LoadedWave::Skewed {
                parabola: Arc::clone(self.parabola.get_or_insert_with(|| Arc::new(Tables::parabola()))),
            },
            Generator::Table(Table::Triangle) => periodic(tables(wave, &Tables::triangle)),
            Generator::Table(Table::Saw) => periodic(tables(wave, &Tables::saw)),
            Generator::Table(Table::Sine) => periodic(tables(wave, &Tables::sine)),
            Generator::Table(Table::Square) => {
                LoadedWave::Pulse { saw: tables(&Generator::Table(Table::Saw), &Tables::saw) }
            }
            Generator::Noise => LoadedWave::Noise,
            Generator::Table(Table::Metallic) => LoadedWave::Periodic {
                tables: tables(wave, &|| Tables::stepped(&noise::metallic_steps())),
                cycles_per_period: VALUES_PER_CYCLE / METALLIC_VALUES as f64,
            },
            Generator::Table(Table::Drawn(steps)) => periodic(tables(wave, &|| {
                Tables::stepped(&steps.iter().map(|&step| f64::from(step) / 128.0).collect::<Vec<_>>())
            })),
            Generator::Sample(sample) => LoadedWave::Sample {
                sample: Arc::clone(sample),
                sinc: Arc::clone(self.sinc.get_or_insert_default()),
                frames_per_period: f64::from(sample.rate_hz) / key_hz(sample.root_key.into()),
            },
        }
    }
}
