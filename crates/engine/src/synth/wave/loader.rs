//! Builds the tables of instruments off the audio thread, once for each content.

use std::sync::Arc;

use keyon_bank::units::key_hz;
use keyon_bank::{Generator, Instrument, LoopStyle, Sample, Table, Voice};

use super::loaded::{LoadedInstrument, LoadedPair, LoadedSource, LoadedWave};
use super::table_source::TableSource;
use crate::dsp::noise::{ChipNoise, GAME_BOY_RUNS_PER_CYCLE, METALLIC_VALUES, VALUES_PER_CYCLE};
use crate::dsp::resample::Sinc;
use crate::dsp::tables::Wavetable;

/// Loads instruments, and holds each that it hands out, so that the audio thread never drops the last reference.
#[derive(Default)]
pub struct WaveLoader {
    instruments: Vec<Arc<LoadedInstrument>>,
    tables: Vec<CachedTables>,
    samples: Vec<CachedSample>,
    sinc: Option<Arc<Sinc>>,
    chip_noise: Option<Arc<ChipNoise>>,
}

/// A sample whose loop does more than jump, and the one with a plain loop that plays in its place.
struct CachedSample {
    source: Arc<Sample>,
    plain: Arc<Sample>,
}

struct CachedTables {
    source: TableSource,
    tables: Arc<Wavetable>,
}

impl WaveLoader {
    /// Loads an instrument. Equal ones give the same pointer for as long as one is in use.
    pub fn load(&mut self, definition: &Instrument) -> Arc<LoadedInstrument> {
        if let Some(known) = self.instruments.iter().find(|known| known.definition == *definition) {
            return Arc::clone(known);
        }
        let loaded = Arc::new(LoadedInstrument::new(definition, |layer, generator| self.load_source(layer, generator)));
        self.instruments.push(Arc::clone(&loaded));
        loaded
    }

    /// Frees the instruments and the drawn waves that nothing else holds. The built-in waves stay.
    pub fn free_unused(&mut self) {
        self.instruments.retain(|instrument| Arc::strong_count(instrument) > 1);
        self.samples.retain(|cached| Arc::strong_count(&cached.plain) > 1);
        self.tables.retain(|cached| {
            !matches!(cached.source, TableSource::Shape(Table::Drawn(_))) || Arc::strong_count(&cached.tables) > 1
        });
    }

    fn load_source(&mut self, layer: &Voice, generator: &Generator) -> LoadedSource {
        let wave = match generator {
            Generator::Fm => return LoadedSource::Fm,
            Generator::Table(shape) => self.load_shape(layer, shape),
            Generator::Noise => LoadedWave::Noise,
            Generator::ChipNoise => LoadedWave::ChipNoise(Arc::clone(self.chip_noise.get_or_insert_default())),
            Generator::Sample(sample) => LoadedWave::Sample {
                sample: self.plain_sample(sample),
                sinc: Arc::clone(self.sinc.get_or_insert_default()),
                frames_per_period: f64::from(sample.rate_hz) / key_hz(sample.root_key.into()),
            },
        };

        if generator.is_one_cycle() && (layer.has_sync() || layer.has_ring()) {
            let square = layer.has_ring().then(|| self.load_shape(layer, &Table::Square));
            return LoadedSource::Pair(LoadedPair { wave, has_sync: layer.has_sync(), square });
        }
        LoadedSource::Plain(wave)
    }

    fn load_shape(&mut self, layer: &Voice, shape: &Table) -> LoadedWave {
        let tables = self.tables_for(TableSource::of(layer, shape));
        let cycles_per_period = match shape {
            Table::Triangle if layer.is_skewed() => return LoadedWave::Skewed { parabola: tables },
            Table::Square => return LoadedWave::Pulse { saw: tables },
            Table::Metallic => VALUES_PER_CYCLE / METALLIC_VALUES as f64,
            Table::GameBoyMetallic => GAME_BOY_RUNS_PER_CYCLE,
            _ => 1.0,
        };
        LoadedWave::Periodic { tables, cycles_per_period }
    }

    fn plain_sample(&mut self, sample: &Arc<Sample>) -> Arc<Sample> {
        if sample.loop_style == LoopStyle::Jump {
            return Arc::clone(sample);
        }
        if let Some(cached) = self.samples.iter().find(|cached| cached.source == *sample) {
            return Arc::clone(&cached.plain);
        }

        let plain = Arc::new(sample.with_plain_loop());
        self.samples.push(CachedSample { source: Arc::clone(sample), plain: Arc::clone(&plain) });
        plain
    }

    /// Takes tables that were built elsewhere, so that they need not be built here.
    #[cfg(feature = "prepared")]
    pub fn adopt(&mut self, source: &TableSource, tables: &Arc<Wavetable>) {
        if self.tables.iter().all(|cached| cached.source != *source) {
            self.tables.push(CachedTables { source: source.clone(), tables: Arc::clone(tables) });
        }
    }

    fn tables_for(&mut self, source: TableSource) -> Arc<Wavetable> {
        if let Some(cached) = self.tables.iter().find(|cached| cached.source == source) {
            return Arc::clone(&cached.tables);
        }

        let tables = Arc::new(source.build());
        self.tables.push(CachedTables { source, tables: Arc::clone(&tables) });
        tables
    }
}
