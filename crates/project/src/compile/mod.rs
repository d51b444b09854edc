//! Turns a project into a bank.
//!
//! Each song goes through these steps, which `song.rs` puts together:
//!
//! 1. `collect` reads the grid into events, each at a tick.
//! 2. `voicing` follows them in playing order, to settle what note columns inherit and what kits play.
//! 3. `pace` follows them likewise, to settle what depends on the tempo.
//! 4. `records` sorts the events and puts WAITs between them.
//! 5. `gate` follows the song in playing order, and adds the key-offs of instruments that have a gate.
//! 6. `console` translates the records, if the song is for the VGS console.

mod collect;
mod compiled;
mod console;
mod error;
mod event;
mod gate;
mod instruments;
mod pace;
mod records;
mod song;
mod source;
mod voicing;

use std::sync::Arc;

use keyon_bank::Module;

pub use self::compiled::Compiled;
pub use self::console::ConsoleLimits;
pub use self::error::{CompileError, CompileErrorKind, ErrorLocation};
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
    let mut compiler = SongCompiler::new(limits);
    let mut songs = Vec::new();
    let mut errors = Vec::new();

    for source in indices.into_iter().filter_map(|index| SourceSong::new(project, index)) {
        if source.song.module == Module::Vgs {
            errors.extend(console::check_settings(source, limits));
            if source.song.channels.len() > Module::Vgs.most_channels() {
                continue;
            }
        }
        match compiler.compile(source) {
            Ok(song) => songs.push(song),
            Err(song_errors) => errors.extend(song_errors),
        }
        if compiler.is_exhausted() {
            break;
        }
    }

    if !errors.is_empty() {
        return Err(errors);
    }
    let warnings = std::mem::take(&mut compiler.warnings);
    Ok(Compiled { warnings, ..Compiled::of_songs(project, songs, compiler.into_instruments_used()) })
}
