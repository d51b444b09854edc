use std::path::Path;

use keyon_bank as bank;

use keyon_formats::Failure;
use keyon_formats::export::has_notes;
use keyon_formats::import::{Choice, Content, Source};
use keyon_project::{Place, Problem, Project};

pub fn run(path: &Path) -> Result<(), Failure> {
    let source = Source::open(path)?;
    let songs = source.compile(Choice::All)?.bank.songs;
    super::report_remarks(path, source.remarks());
    let warnings = match &source.content {
        Content::Project(text) => text.locate(&warnings(&text.project, &songs)),
        _ => Vec::new(),
    };
    eprintln!(
        "{}",
        if warnings.is_empty() { Failure::in_file(path, "no problems") } else { Failure::at_lines(path, &warnings) }
    );
    Ok(())
}

/// What compiles, but is likely not what was meant.
fn warnings(project: &Project, compiled: &[bank::Song]) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for ((name, song), compiled) in project.songs.iter().zip(compiled) {
        let place = Place::of("songs", name);
        if !has_notes(compiled) {
            warnings.push(place.problem(format!("warning: song `{name}` has no notes")));
        }
        for (index, channel) in song.channels.iter().enumerate() {
            for (name, pattern) in &channel.patterns {
                let uses = (0..song.positions.len())
                    .filter(|&it| channel.order[it].as_ref().is_some_and(|entry| entry.pattern == *name));
                let rows = uses.map(|position| song.channel_clock(index, position).rows).max();
                if let Some((rows, (&row, _))) = rows.and_then(|rows| Some((rows, pattern.cells.range(rows..).next()?)))
                {
                    let cause = format!("warning: row {row} is never played, as its position has {rows} rows");
                    warnings.push(place.key("channels").index(index).key("patterns").key(name).row(row).problem(cause));
                }
            }
        }
    }
    warnings
}
