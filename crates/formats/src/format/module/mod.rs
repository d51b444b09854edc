//! Imports `.mod`, `.xm`, `.s3m` and `.it` modules as songs to edit.
//!
//! `read` gives a [`Module`] of any of the four. `route` follows its order, `commands` says what each cell's bytes
//! mean, `channel` plays them, and `instruments` turns samples and envelopes into Keyon's instruments.

mod channel;
pub(super) mod commands;
mod envelope;
mod instruments;
pub(super) mod model;
mod read;
mod route;
mod samples;

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use keyon_project::{Name, Project};

use self::instruments::InstrumentLibrary;
use self::model::{Module, Order};
use super::Imported;
use super::content::Content;
use super::reader::InputFile;
use super::remark::RemarkCounts;
use super::tracker::error::TrackerError;
use super::tracker::naming::words_of;
use super::tracker::{NoteEvent, Outline, RowBudget, SongWriter, WrittenSong, finish_project};
use crate::error::Error;

pub const EXTENSIONS: [&str; 4] = ["mod", "xm", "s3m", "it"];

/// The most songs that are taken from one order.
const MOST_SONGS: usize = 32;

pub fn has_signature(bytes: &[u8]) -> bool {
    read::kind_of(bytes).is_some()
}

pub fn read(file: &InputFile) -> Result<Content, Error> {
    let kind = match (read::kind_of(file.bytes), file.extension().as_str()) {
        (Some(kind), _) => kind,
        // The oldest modules have no tag.
        (None, "mod") => model::Kind::Mod,
        (None, _) => return Err(file.misnamed("an XM, S3M or IT module")),
    };
    let mut remarks = RemarkCounts::default();
    let project =
        read::read(kind, file.bytes, &mut remarks).and_then(|module| import(&file.name(), &module, &mut remarks));
    let project = project.map_err(|error| file.invalid(error))?;
    Ok(Content::Imported(Box::new(Imported { project, remarks: remarks.into_remarks() })))
}

fn import(name: &Name, module: &Module, remarks: &mut RemarkCounts) -> Result<Project, TrackerError> {
    let outlines = outlines(module, remarks)?;
    let rows = &outlines[0].rows;
    let tick_hz = rows.get(rows.len() / 2).ok_or(TrackerError::NothingPlayed)?.tick_hz();

    let mut project = Project { title: module.title.clone(), ..Project::default() };
    let library = InstrumentLibrary::new(module, tick_hz, &mut project, remarks);

    let mut names = Vec::new();
    let mut songs = Vec::new();
    for outline in &outlines {
        names.push(name.made_unique(&names));
        songs.push(write_song(names[songs.len()].clone(), module, outline, &library, remarks)?);
    }
    finish_project(&mut project, songs)?;
    Ok(project)
}

/// The first song, and one from each entry of the order that has notes and that no song before it reaches.
fn outlines(module: &Module, remarks: &mut RemarkCounts) -> Result<Vec<Outline>, TrackerError> {
    let mut budget = RowBudget::for_channels(module.channels.len());
    let mut outlines = Vec::new();
    let mut reached = BTreeSet::new();

    for start in 0..module.orders.len().max(1) {
        let has_notes = module.pattern_at(start).is_some_and(model::Pattern::has_notes);
        if start > 0 && (reached.contains(&start) || !has_notes) {
            continue;
        }
        match route::follow(module, start, &mut budget) {
            Ok(outline) if outlines.len() < MOST_SONGS => {
                reached.extend(outline.rows.iter().map(|row| row.source.order));
                outlines.push(outline);
            }
            Err(error) if start == 0 => return Err(error),
            _ => remarks.count("entries of the order were left out, as the file has too many songs"),
        }
    }

    for (number, pattern) in module.patterns.iter().enumerate() {
        if pattern.has_notes() && !module.orders.contains(&Order::Pattern(number)) {
            remarks.count("patterns that are not in the order were left out");
        }
    }
    Ok(outlines)
}

fn write_song(
    name: Name,
    module: &Module,
    outline: &Outline,
    library: &InstrumentLibrary,
    remarks: &mut RemarkCounts,
) -> Result<WrittenSong, TrackerError> {
    let channel_count = module.channels.len();
    let mut writer = SongWriter::new(name, "", outline, module.highlights, channel_count, remarks)?;
    let pattern_name = |order: usize| match module.orders[order] {
        Order::Pattern(number) => format!("{number:02}"),
        Order::Skip | Order::End => unreachable!("only patterns are played"),
    };

    for (index, setup) in module.channels.iter().enumerate() {
        let mut rows = channel::play(module, index, outline, library);
        if setup.is_muted {
            for row in &mut rows {
                let has_note = matches!(row.event.take(), Some(NoteEvent::Start(_)));
                row.losses = if has_note { vec!["notes in muted channels were left out"] } else { Vec::new() };
            }
        }
        let own_name = words_of(&setup.name);
        let name = if own_name.is_empty() { format!("ch{}", index + 1) } else { own_name };
        writer.add_channel(Name::from_any(&name), &rows, pattern_name);
    }
    Ok(writer.finish())
}
