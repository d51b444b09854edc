//! `keyon import`: turns another program's file into a project.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use keyon_design::{Clip, LONGEST_MATCH_SECONDS, match_clip};
use keyon_formats::format::Imported;
use keyon_formats::import::{Content, SourceFile};
use keyon_formats::{Error, Sink, file_name};
use keyon_project::file::{EXTENSION, ProjectText};
use keyon_project::{Name, Project};

use super::error::CliError;
use super::input::{open, print_remarks};
use super::progress::run_with_bar;
use crate::platform::desktop::files::{self, Disk};

#[derive(Args)]
pub struct ImportArguments {
    /// A module (.mod, .xm, .s3m, .it), a FamiTracker song, MIDI, MML, a VGS song, a sound of sfxr, jfxr or Bfxr, or a recording
    file: PathBuf,
    /// The project to write
    #[arg(short, long, value_name = "OUT.keyon", value_parser = parse_output)]
    output: PathBuf,
    /// Build a sound of synthesized layers that is like the recording, in place of a sample
    #[arg(long = "match")]
    matches: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("it must end in .{EXTENSION}")]
struct NotProjectPath;

fn parse_output(text: &str) -> Result<PathBuf, NotProjectPath> {
    let path = PathBuf::from(text);
    if file_name::extension(&path) == EXTENSION { Ok(path) } else { Err(NotProjectPath) }
}

pub fn run(arguments: &ImportArguments) -> Result<(), CliError> {
    let ImportArguments { file, output, matches } = arguments;
    if Disk.is_same_file(file, output) {
        return Err(CliError::ImportReplacesInput { path: output.clone() });
    }
    let source = open(file)?;
    let Imported { project, remarks } = if *matches { matched(&source)? } else { source.import()? };

    // A project that is imported keeps its comments.
    let earlier_text = match &source.content {
        Content::Project(text) => Some(text.as_ref()),
        _ => None,
    };
    write_project(&project, earlier_text, file, output)?;
    print_remarks(file, &remarks);
    print_names(&project, output);
    Ok(())
}

/// A project whose one sound is the nearest match to a recording.
fn matched(source: &SourceFile) -> Result<Imported, CliError> {
    let path = || source.path.clone();
    let sample = source.recording().ok_or_else(|| CliError::NoRecording { path: path() })?;
    let clip =
        Clip::of_sample(sample, LONGEST_MATCH_SECONDS).map_err(|source| CliError::Match { path: path(), source })?;

    let nearest = run_with_bar(match_clip(clip.into())).swap_remove(0);
    let name = Name::from_any(&file_name::stem(&source.path));
    Ok(Project { sounds: [(name, nearest.into())].into(), ..Project::default() }.into())
}

/// Writes what was made of `origin`, with the comments of an `earlier_text`.
pub fn write_project(
    project: &Project,
    earlier_text: Option<&ProjectText>,
    origin: &Path,
    output: &Path,
) -> Result<(), CliError> {
    let text = ProjectText::write(project, earlier_text)
        .map_err(|error| CliError::Unsaveable { path: origin.to_owned(), source: error.into() })?;
    Ok(replace_and_keep_old(output, text.text().as_bytes())?)
}

pub fn print_names(project: &Project, output: &Path) {
    let names: Vec<_> = project.song_and_sound_names().map(ToString::to_string).collect();
    eprintln!("{}: {}", output.display(), names.join(", "));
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
