//! Notes in seconds, as importers find them, and their way onto a song's grid.
//!
//! An importer fills a [`TimedScore`]. Then `layout` chooses the song's rows and positions, `patterns` cuts each part
//! into one pattern for each position, `rows` puts its notes into cells, `expression` adds what moves
//! under them, and `song` gathers the result in a project.

pub mod error;
pub mod expression;
pub mod layout;
mod patterns;
mod rows;
mod song;
pub mod tempo_map;

use keyon_bank::Strip;
use keyon_project::{Key, Meter, Name};

use error::ScoreError;
use expression::{Expression, ExpressionChange};
use tempo_map::TempoMap;

/// A key-off this near to the next note is left out, as that note ends this one.
pub const LEGATO_SECONDS: f64 = 0.00035;
const LONGEST_IMPORT_SECONDS: f64 = 2.0 * 3600.0;

/// A piece of music with its times in seconds, before it has rows.
pub struct TimedScore {
    pub tempos: TempoMap,
    /// The changes of meter, in order. Before the first, a bar has 4 beats.
    pub meters: Vec<MeterChange>,
    pub parts: Vec<ScorePart>,
    pub loop_start_seconds: Option<f64>,
    pub end_seconds: f64,
}

/// The start of a time signature.
#[derive(Clone, Copy)]
pub struct MeterChange {
    pub beat: f64,
    pub meter: Meter,
}

/// The notes that become one channel of the song.
#[derive(Default)]
pub struct ScorePart {
    pub name: String,
    pub strip: Strip,
    /// The notes of each note column, of which there is at least one.
    pub columns: Vec<ScoreColumn>,
    /// The changes of settings in the first column.
    pub changes: Vec<SettingChange>,
}

impl ScorePart {
    pub fn notes(&self) -> impl Iterator<Item = &TimedNote> {
        self.columns.iter().flat_map(|column| &column.notes)
    }
}

/// The notes that become one note column of a channel.
#[derive(Default)]
pub struct ScoreColumn {
    /// The notes in order of time. They do not overlap.
    pub notes: Vec<TimedNote>,
    /// What changes while its notes are held, in order of time.
    pub expression_changes: Vec<ExpressionChange>,
}

/// One note of a part.
pub struct TimedNote {
    pub start_seconds: f64,
    /// The time of the key-off, or `None` if the note lasts until the next.
    pub release_seconds: Option<f64>,
    pub key: Key,
    pub instrument: Name,
    pub volume: u8,
    pub expression: Expression,
    /// The gate of the note's instrument.
    pub gate_percent: f64,
}

/// A change of settings between notes. It goes on the row in which its time falls.
#[derive(Default)]
pub struct SettingChange {
    pub seconds: f64,
    pub instrument: Option<Name>,
    pub volume: Option<u8>,
    pub master_volume: Option<u8>,
}

/// Refuses a song that is too long to import. Importers call it before any work that grows with the length.
pub fn check_length(seconds: f64) -> Result<(), ScoreError> {
    if seconds > LONGEST_IMPORT_SECONDS {
        return Err(ScoreError::TooLong);
    }
    Ok(())
}
