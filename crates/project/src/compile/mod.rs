//! Turns a project into a bank.
//!
//! Each song goes through these steps, which `song.rs` puts together:
//!
//! 1. `collect` reads each position of the grid into events, each at a tick.
//! 2. `block` cuts the song into blocks, which are entered only at their start and left only at their end.
//! 3. `play` follows the blocks in playing order. That settles what note columns inherit, what kits play, what
//!    depends on the tempo, and the key-offs of instruments that have a gate.
//! 4. `records` puts WAITs between the events of each block, and joins the blocks.
//! 5. `console` translates the records, if the song is for the VGS console.
//!
//! After an edit, a step takes over its earlier result for each position or block whose inputs are the same.

mod block;
mod collect;
mod compiled;
mod console;
mod error;
mod event;
mod instruments;
mod parts;
mod play;
mod records;
mod song;
mod source;

use std::sync::Arc;

use keyon_bank::{KeptRecords, Module};

pub use self::compiled::Compiled;
pub use self::console::ConsoleLimits;
pub use self::error::{CompileError, CompileErrorKind, ErrorLocation};
pub use self::parts::SongParts;
use self::song::SongCompiler;
use self::source::SourceSong;
use crate::project::Project;

/// Compiles every song and every sound.
pub fn compile_project(project: &Project) -> Result<Compiled, Vec<CompileError>> {
    let mut songs = compile_songs(project, 0..project.songs.len())?;
    songs.bank.game = project.game;
    Ok(songs.with_sounds(project, 0..project.sounds.len()))
}

/// Compiles the songs of these indices, with just the instruments that they use.
pub fn compile_songs(project: &Project, songs: impl IntoIterator<Item = usize>) -> Result<Compiled, Vec<CompileError>> {
    compile_within(project, songs, ConsoleLimits::ANY)
}

/// One song, compiled after an edit.
pub struct Revision {
    pub compiled: Compiled,
    /// What the next revision can build on.
    pub parts: SongParts,
    /// The records that are as in the earlier version, in order.
    pub kept: Vec<KeptRecords>,
}

/// Gives what [`compile_songs`] does for one song, in the time that its differences from an `earlier` version take.
pub fn revise_song(project: &Project, song: usize, earlier: &SongParts) -> Result<Revision, Vec<CompileError>> {
    let mut compiler = SongCompiler::new(project, ConsoleLimits::ANY);
    let parts = SourceSong::new(project, song).and_then(|source| compiler.add(source, earlier)).unwrap_or_default();
    Ok(Revision { compiled: compiler.finish()?, kept: parts.records_kept_from(earlier), parts })
}

/// Compiles one song for the `vgs` module, whichever module it is written for.
pub fn compile_console_song(
    project: &Project,
    song: usize,
    limits: ConsoleLimits,
) -> Result<Compiled, Vec<CompileError>> {
    let mut project = project.clone();
    Arc::make_mut(&mut project.songs[song]).module = Module::Vgs;
    compile_within(&project, [song], limits)
}

fn compile_within(
    project: &Project,
    indices: impl IntoIterator<Item = usize>,
    limits: ConsoleLimits,
) -> Result<Compiled, Vec<CompileError>> {
    let mut compiler = SongCompiler::new(project, limits);
    for source in indices.into_iter().filter_map(|index| SourceSong::new(project, index)) {
        compiler.add(source, &SongParts::default());
        if compiler.is_exhausted() {
            break;
        }
    }
    compiler.finish()
}
