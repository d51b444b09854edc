//! Builds the tables of instruments off the audio thread, once for each content.

use super::table_source::TableSource;
use std::sync::Arc;

use keyon_bank::units::key_hz;
use keyon_bank::{Generator, Instrument, Table, Voice};

use super::loaded::{LoadedInstrument, LoadedWave};
use crate::dsp::noise::{METALLIC_VALUES, VALUES_PER_CYCLE};
use crate::dsp::resample::Sinc;
use crate::dsp::tables::Wavetable;

/// Loads instruments, and holds each that it hands out, so that the audio thread never drops the last reference.
#[derive(Default)]
pub struct WaveLoader {
    instruments: Vec<Arc<LoadedInstrument>>,
    tables: Vec<CachedTables>,

    sinc: Option<Arc<Sinc>>,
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
        let loaded = Arc::new(LoadedInstrument::new(definition, |layer, generator| self.load_wave(layer, generator)));
        self.instruments.push(Arc::clone(&loaded));
        loaded
    }

    /// Frees the instruments and the drawn waves that nothing else holds. The built-in waves stay.
    pub fn free_unused(&mut self) {
        self.instruments.retain(|instrument| Arc::strong_count(instrument) > 1);
        self.tables.retain(|cached| {
            !matches!(cached.source, TableSource::Shape(Table::Drawn(_))) || Arc::strong_count(&cached.tables) > 1
        });
    }

    fn load_wave(&mut self, layer: &Voice, generator: &Generator) -> LoadedWave {
        match generator {
            Generator::Table(shape) => {
                let tables = self.tables_for(TableSource::of(layer, shape));
                match shape {
                    Table::Triangle if layer.is_skewed() => LoadedWave::Skewed { parabola: tables },
                    Table::Square => LoadedWave::Pulse { saw: tables },
                    Table::Metallic => {
                        LoadedWave::Periodic { tables, cycles_per_period: VALUES_PER_CYCLE / METALLIC_VALUES as f64 }
                    }
                    _ => LoadedWave::Periodic { tables, cycles_per_period: 1.0 },
                }
            }
            Generator::Noise => LoadedWave::Noise,
            Generator::Sample(sample) => LoadedWave::Sample {
                sample: Arc::clone(sample),
                sinc: Arc::clone(self.sinc.get_or_insert_default()),
                frames_per_period: f64::from(sample.rate_hz) / key_hz(sample.root_key.into()),
            },
        }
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
