//! Builds the tables of instruments off the audio thread, once for each content.

use std::sync::Arc;

use keyon_bank::units::key_hz;
use keyon_bank::{Generator, Instrument, Table, Voice};

use super::loaded::{LoadedInstrument, LoadedWave};
use crate::dsp::noise::{self, METALLIC_VALUES, VALUES_PER_CYCLE};
use crate::dsp::resample::Sinc;
use crate::dsp::tables::Wavetable;

/// The step of a drawn wave that would be at full scale.
const FULL_SCALE_STEP: f64 = 128.0;

/// Loads instruments, and holds each that it hands out, so that the audio thread never drops the last reference.
#[derive(Default)]
pub struct WaveLoader {
    instruments: Vec<Arc<LoadedInstrument>>,
    tables: Vec<CachedTables>,
    parabola: Option<Arc<Wavetable>>,
    sinc: Option<Arc<Sinc>>,
}

struct CachedTables {
    shape: Table,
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
        self.tables.retain(|cached| !matches!(cached.shape, Table::Drawn(_)) || Arc::strong_count(&cached.tables) > 1);
    }

    fn load_wave(&mut self, layer: &Voice, generator: &Generator) -> LoadedWave {
        match generator {
            Generator::Table(Table::Triangle) if layer.is_skewed() => {
                let parabola = self.parabola.get_or_insert_with(|| Arc::new(Wavetable::parabola()));
                LoadedWave::Skewed { parabola: Arc::clone(parabola) }
            }
            Generator::Table(Table::Square) => LoadedWave::Pulse { saw: self.tables_for(&Table::Saw) },
            Generator::Table(Table::Metallic) => LoadedWave::Periodic {
                tables: self.tables_for(&Table::Metallic),
                cycles_per_period: VALUES_PER_CYCLE / METALLIC_VALUES as f64,
            },
            Generator::Table(shape) => LoadedWave::Periodic { tables: self.tables_for(shape), cycles_per_period: 1.0 },
            Generator::Noise => LoadedWave::Noise,
            Generator::Sample(sample) => LoadedWave::Sample {
                sample: Arc::clone(sample),
                sinc: Arc::clone(self.sinc.get_or_insert_default()),
                frames_per_period: f64::from(sample.rate_hz) / key_hz(sample.root_key.into()),
            },
        }
    }

    fn tables_for(&mut self, shape: &Table) -> Arc<Wavetable> {
        if let Some(cached) = self.tables.iter().find(|cached| cached.shape == *shape) {
            return Arc::clone(&cached.tables);
        }
        let tables = Arc::new(build_tables(shape));
        self.tables.push(CachedTables { shape: shape.clone(), tables: Arc::clone(&tables) });
        tables
    }
}

fn build_tables(shape: &Table) -> Wavetable {
    match shape {
        Table::Triangle => Wavetable::triangle(),
        // A square is read as two saws.
        Table::Saw | Table::Square => Wavetable::saw(),
        Table::Sine => Wavetable::sine(),
        Table::Metallic => Wavetable::stepped(&noise::metallic_steps()),
        Table::Drawn(steps) => {
            let levels: Vec<f64> = steps.iter().map(|&step| f64::from(step) / FULL_SCALE_STEP).collect();
            Wavetable::stepped(&levels)
        }
    }
}
