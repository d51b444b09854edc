//! What the tests of the trackers' importers share.

use std::path::Path;

use keyon_project::compile::compile_project;
use keyon_project::file::ProjectText;
use keyon_project::{Channel, Project};
use keyon_tools::testing::{RATE, Signal, render_project};

use crate::format::Imported;
use crate::import::SourceFile;

/// Imports a file, and checks that the project compiles without a warning and saves as it is.
pub fn import(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Imported, String> {
    let source = SourceFile::from_bytes(Path::new(name), bytes.into()).map_err(|error| error.to_string())?;
    let imported = source.import().unwrap();
    assert!(compile_project(&imported.project).unwrap().warnings.is_empty());
    let saved = ProjectText::write(&imported.project, None).unwrap();
    assert_eq!(ProjectText::read(saved.text()).unwrap().project, imported.project);
    Ok(imported)
}

pub fn heard(project: &Project, seconds: f64) -> Signal {
    Signal::of(&render_project(project, RATE, seconds))
}

/// A pattern's cells, with commas between them.
pub fn cells(channel: &Channel, pattern: usize) -> String {
    channel.patterns[pattern].cells.to_string().trim_end().replace('\n', ", ")
}

pub fn order(channel: &Channel) -> String {
    let entries = channel.order.iter().map(|entry| entry.as_ref().map_or(".".into(), ToString::to_string));
    entries.collect::<Vec<_>>().join(" ")
}

/// The report as the command line prints it.
pub fn report(imported: &Imported) -> Vec<String> {
    imported.remarks.iter().map(ToString::to_string).collect()
}
