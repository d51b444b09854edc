//! Wavetables that are built in one engine and played in another.
//!
//! In a browser, a handle runs on the audio thread too, which shares no memory with the page. So the page builds the
//! tables and sends them as bytes. This is not part of the stable API.

use std::sync::Arc;

use crate::bank::Bank;
use crate::dsp::tables::Wavetable;
use crate::handle::Handle;
pub use crate::synth::wave::table_source::TableSource;

/// A wavetable that has arrived. A handle that has adopted it keeps it for as long as this lives.
pub struct PreparedTable(Arc<Wavetable>);

impl PreparedTable {
    /// Builds a table, for [`Self::from_bytes`] to read.
    pub fn build_bytes(source: &TableSource) -> Vec<u8> {
        source.build().to_bytes()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Wavetable::from_bytes(bytes).map(|tables| Self(Arc::new(tables)))
    }

    /// Lets `handle` use this wherever it would build the table of `source`.
    pub fn lend_to(&self, handle: &mut Handle, source: &TableSource) {
        handle.adopt_table(source, &self.0);
    }
}

/// The tables that a bank's songs and sounds read.
pub fn table_sources(bank: &Bank) -> Vec<TableSource> {
    let instruments = bank.instruments.iter().chain(bank.sounds.iter().map(|scored| &scored.sound.instrument));
    TableSource::all_of(instruments.flat_map(|instrument| &instrument.layers))
}

/// Gives a bank its tables, in the order of [`table_sources`], so that opening it builds none.
pub fn attach_tables(bank: &mut Bank, tables: Vec<PreparedTable>) {
    bank.tables = table_sources(bank).into_iter().zip(tables.into_iter().map(|table| table.0)).collect();
}
