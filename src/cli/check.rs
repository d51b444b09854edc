use std::path::Path;

use crate::export::has_notes;
use crate::failure::Failure;
use crate::project::Place;
use crate::source::{Content, Songs, Source};

pub fn run(path: &Path) -> Result<(), Failure> {
    let source = Source::open(path)?;
    let songs = source.compile(Songs::All)?.bank.songs;
    if let Content::Project(text) = &source.content {
        let empty_songs = songs.iter().filter(|song| !has_notes(song));
        let warnings: Vec<_> = empty_songs
            .map(|song| Place::of("songs", &song.name).problem(format!("warning: song `{}` has no notes", song.name)))
            .collect();
        if !warnings.is_empty() {
            eprintln!("{}", Failure::at_lines(path, &text.locate(&warnings)));
            return Ok(());
        }
    }
    eprintln!("{}: no problems", path.display());
    Ok(())
}
