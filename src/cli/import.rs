//! `keyon import`: turns another program's file into a project.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use keyon_formats::format::Imported;
use keyon_formats::import::Content;
use keyon_formats::{Error, Sink, file_name};
use keyon_project::file::{EXTENSION, ProjectText};

use super::error::CliError;
use super::input::{open, print_remarks};
use crate::platform::desktop::files::{self, Disk};

#[derive(Args)]
pub struct ImportArguments {
    /// A module (.mod, .xm, .s3m, .it), a FamiTracker song, MIDI, MML, a VGS song, an sfxr sound or a recording
    file: PathBuf,
    /// The project to write
    #[arg(short, long, value_name = "OUT.keyon", value_parser = parse_output)]
    output: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("it must end in .{EXTENSION}")]
struct NotProjectPath;

fn parse_output(text: &str) -> Result<PathBuf, NotProjectPath> {
    let path = PathBuf::from(text);
    if file_name::extension(&path) == EXTENSION { Ok(path) } else { Err(NotProjectPath) }
}

pub fn run(arguments: &ImportArguments) -> Result<(), CliError> {
    let ImportArguments { file, output } = arguments;
    if Disk.is_same_file(file, output) {
        return Err(CliError::ImportReplacesInput { path: output.clone() });
    }
    let source = open(file)?;
    let Imported { project, remarks } = source.import()?;

    // A project that is imported keeps its comments.
    let earlier_text = match &source.content {
        Content::Project(text) => Some(text.as_ref()),
        _ => None,
    };
    let text = ProjectText::write(&project, earlier_text)
        .map_err(|error| CliError::Unsaveable { path: file.clone(), source: error.into() })?;
    replace_and_keep_old(output, text.text().as_bytes())?;

    print_remarks(file, &remarks);
    let names: Vec<_> = project.song_and_sound_names().map(ToString::to_string).collect();
    eprintln!("{}: {}", output.display(), names.join(", "));
    Ok(())
}

/// Writes the project. A different one that was there may hold hours of work, so it stays beside it.
fn replace_and_keep_old(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || files::write(path, bytes).map_err(|source| Error::Write { path: path.to_owned(), source });
    let has_nothing_to_keep = !path.is_file() || files::read(path).is_ok_and(|old| old.is_empty() || old == bytes);
    if has_nothing_to_keep {
        return write();
    }

    let kept = free_path_for_old(path);
    fs::copy(path, &kept).map_err(|source| Error::Write { path: kept.clone(), source })?;
    write().inspect_err(|_| _ = fs::remove_file(&kept))?;
    eprintln!("{}: the file that was here is kept as {}", path.display(), kept.display());
    Ok(())
}

/// `song.old.keyon` for `song.keyon`, or else `song.old-2.keyon` and so on.
fn free_path_for_old(path: &Path) -> PathBuf {
    let mut free = path.with_extension(format!("old.{EXTENSION}"));
    let mut number = 1;
    while free.symlink_metadata().is_ok() {
        number += 1;
        free = path.with_extension(format!("old-{number}.{EXTENSION}"));
    }
    free
}
