//! Modules that are built here, from their bytes to their grid and their sound.

mod damage;
mod effects;
mod files;
mod instruments;
mod order;

use keyon_project::Project;
use keyon_tools::testing::Signal;

use super::model::Kind;
use crate::format::tracker::testing::{heard, import};
use files::ModuleFile;

const KINDS: [Kind; 4] = [Kind::Mod, Kind::Xm, Kind::S3m, Kind::It];
/// The length of a row at the usual speed and tempo.
const ROW_SECONDS: f64 = 0.12;
/// The key of a cycle of 32 frames at 8,363 Hz.
const BASE_KEY: f64 = 59.981;

fn project_of(file: &ModuleFile) -> Project {
    import(&file.name(), file.bytes()).unwrap().project
}

fn play(kind: Kind, pattern: &str) -> Signal {
    heard(&project_of(&ModuleFile::new(kind, pattern)), 2.0)
}

/// The middle of a row.
fn in_row(signal: &Signal, row: usize) -> Signal {
    signal.part((row as f64 + 0.2) * ROW_SECONDS, (row as f64 + 0.8) * ROW_SECONDS)
}
