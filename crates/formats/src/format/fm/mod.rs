//! Reads the FM patches of Yamaha's four-operator chips: `.tfi`, `.vgi`, `.dmp` and `.opm`.

mod binary;
mod chip;
mod convert;
mod error;
mod opm;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use keyon_bank::limits;
use keyon_project::{
    Cell, Cells, Channel, Entry, Instrument, Key, Name, Note, Pattern, PositionSettings, Project, Row, Slot, Song,
};

use super::Imported;
use super::content::Content;
use super::reader::InputFile;
use crate::error::Error;
use chip::ChipPatch;
use error::PatchError;

pub const EXTENSIONS: [&str; 4] = ["tfi", "vgi", "dmp", "opm"];

/// The row that is a second into a song at the usual tempo.
const KEY_OFF_ROW: Row = Row(8);

/// Reads a file by its extension, as none of these formats has a signature.
pub fn read(file: &InputFile) -> Result<Content, Error> {
    let alone = |patch| vec![(file.name(), patch)];
    let patches = match file.extension().as_str() {
        "opm" => {
            // The programs that made most banks wrote their names in Shift-JIS.
            let text = file.text().unwrap_or_else(|_| encoding_rs::SHIFT_JIS.decode(file.bytes).0);
            opm::read(&text)
        }
        "dmp" => binary::read_dmp(file.bytes).map(alone),
        _ => binary::read_tfi_or_vgi(file.bytes).map(alone),
    };
    let patches = patches.map_err(|error| match error {
        PatchError::InLine { line, cause } => file.invalid_at(line, cause),
        error => file.invalid(error),
    })?;
    Ok(Content::Imported(Box::new(import(file.name(), patches))))
}

/// An instrument for each patch, and a song called `title` that plays the first.
fn import(title: Name, mut patches: Vec<(Name, ChipPatch)>) -> Imported {
    let mut imported = Imported::from(Project::default());
    if patches.len() > limits::INSTRUMENTS {
        imported
            .remarks
            .push(format!("only the first {} of its {} voices were kept", limits::INSTRUMENTS, patches.len()).into());
        patches.truncate(limits::INSTRUMENTS);
    }

    let instruments = &mut imported.project.instruments;
    for (name, patch) in patches {
        let name = name.made_unique(instruments.keys());
        imported.remarks.extend(convert::losses(&patch).into_iter().map(|loss| format!("`{name}`: {loss}").into()));
        instruments.insert(name, Arc::new(Instrument::of(convert::voice(&patch))));
    }
    if let Some(first) = instruments.keys().next() {
        imported.project.songs.insert(title, Arc::new(song_of_one_note(first)));
    }
    imported
}

fn song_of_one_note(instrument: &Name) -> Song {
    let mut cells = Cells::default();
    let note = Cell { note: Some(Note::On(Key::MIDDLE_C)), instrument: Some(instrument.clone()), ..Cell::default() };
    cells.set(Slot { row: Row(0), column: 0 }, note);
    cells.set(Slot { row: KEY_OFF_ROW, column: 0 }, Cell { note: Some(Note::Off), ..Cell::default() });

    let pattern = Name::from_any("note");
    let channel = Channel {
        order: vec![Some(Entry { pattern: pattern.clone(), transpose_semitones: 0 })],
        patterns: [(pattern, Pattern { cells: Arc::new(cells), ..Pattern::default() })].into(),
        ..Channel::empty(Name::from_any("fm"), 1)
    };
    Song {
        channels: vec![Arc::new(channel)],
        positions: vec![PositionSettings::default()],
        loop_position: None,
        ..Song::default()
    }
}
