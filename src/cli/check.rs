//! `keyon check`: lists a file's errors, and warns of what compiles but is likely not what was meant.

use std::collections::HashSet;
use std::path::Path;

use keyon_project::compile::{CompileErrorKind, Compiled};

use keyon_formats::export::has_notes;
use keyon_formats::import::{Choice, Content};
use keyon_project::Position;
use keyon_project::Row;
use keyon_project::{Name, Pattern, Place, Problem, Project, Song};

use super::error::CliError;
use super::input::{open, print_remarks};

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
enum CheckWarning {
    #[error("warning: song `{song}` has no notes")]
    NoNotes { song: Name },
    #[error("warning: {0}")]
    Compiler(CompileErrorKind),
    #[error("warning: row {row} is never played, as its position has {rows} rows")]
    UnplayedRow { row: Row, rows: usize },
}

pub fn run(path: &Path) -> Result<(), CliError> {
    let source = open(path)?;
    let compiled = source.compile(Choice::All)?;
    print_remarks(path, source.remarks());

    let warnings = match &source.content {
        Content::Project(text) => text.locate(&find_warnings(&text.project, &compiled)),
        _ => Vec::new(),
    };
    if warnings.is_empty() && source.remarks().is_empty() {
        eprintln!("{}: no problems", path.display());
    }
    for warning in warnings {
        eprintln!("{}:{warning}", path.display());
    }
    Ok(())
}

fn find_warnings(project: &Project, compiled: &Compiled) -> Vec<Problem<CheckWarning>> {
    let mut warnings = Vec::new();
    for ((name, song), records) in project.songs.iter().zip(&compiled.bank.songs) {
        let place = Place::of("songs", name);
        if !has_notes(records) {
            warnings.push(place.problem(CheckWarning::NoNotes { song: name.clone() }));
        }
        warnings.extend(find_unplayed_rows(song, &place));
    }

    // A pattern that plays many times is warned of once.
    let mut seen = HashSet::new();
    let problems = compiled.warnings.iter().map(|warning| warning.problem(project));
    for problem in problems.filter(|problem| seen.insert(problem.clone())) {
        warnings.push(problem.place.problem(CheckWarning::Compiler(problem.cause)));
    }
    warnings
}

/// Warns of the first row of each pattern that lies beyond every position where the pattern is used.
fn find_unplayed_rows(song: &Song, song_place: &Place) -> Vec<Problem<CheckWarning>> {
    let mut warnings = Vec::new();
    for (channel_index, channel) in song.channels.iter().enumerate() {
        for (name, pattern) in &channel.patterns {
            let Some(rows) = most_rows_played(song, channel_index, name) else { continue };
            let unplayed = pattern.cells.in_rows(Row(rows)..Pattern::END_ROW);
            let Some(slot) = unplayed.map(|(slot, _)| slot).min() else { continue };

            let place = song_place.key("channels").index(channel_index).key("patterns").key(name).cell(slot);
            warnings.push(place.problem(CheckWarning::UnplayedRow { row: slot.row, rows }));
        }
    }
    warnings
}

/// The rows of the longest position in which a channel plays `pattern`, or `None` if it never does.
fn most_rows_played(song: &Song, channel_index: usize, pattern: &Name) -> Option<usize> {
    let order = &song.channels[channel_index].order;
    let plays_pattern = |&position: &Position| order[position].as_ref().is_some_and(|entry| entry.pattern == *pattern);
    let positions = song.all_positions().filter(plays_pattern);
    positions.map(|position| song.channel_clock(channel_index, position).rows).max()
}
