//! Fits the MIDI, VGS and sfxr modules, which know only bytes and their own errors, to the table of formats.

use keyon_bank::Song;
use keyon_project::compile::Compiled;

use super::content::Content;
use super::reader::InputFile;
use super::vgs::Container;
use super::writer::Encoded;
use super::{midi, sfxr, vgs};
use crate::error::Error;
use crate::file_name;

pub fn read_midi(file: &InputFile) -> Result<Content, Error> {
    if !midi::has_signature(file.bytes) {
        return Err(file.misnamed("a MIDI file"));
    }
    let imported = midi::import(file.name().as_str(), file.bytes).map_err(|error| file.invalid(error))?;
    Ok(Content::Imported(Box::new(imported)))
}

pub fn write_midi(song: &Song, compiled: &Compiled) -> Encoded {
    Ok(midi::export(song, compiled)?)
}

pub fn read_vgs(file: &InputFile) -> Result<Content, Error> {
    let song = vgs::read(&file_name::stem(file.path), &file.extension(), file.bytes);
    song.map(Content::Vgs).map_err(|error| match error.line() {
        Some(line) => file.invalid_at(line, error),
        None => file.invalid(error),
    })
}

pub fn write_vgs(song: &Song, container: Container) -> Encoded {
    Ok(vgs::export(song, container)?)
}

pub fn read_sfxr(file: &InputFile) -> Result<Option<Content>, Error> {
    let extension = file.extension();
    let name = file.name();
    let outcome = match sfxr::read_binary(&extension, file.bytes) {
        Ok(None) if extension != "txt" && sfxr::EXTENSIONS.contains(&extension.as_str()) => {
            sfxr::import_file(&extension, name, &file.text()?)
        }
        Ok(None) => file.text().map_or(Ok(None), |text| sfxr::import_text(name, &text)),
        binary => binary.map(|sound| sound.map(|sound| sfxr::alone(name, sound))),
    };
    let imported = outcome.map_err(|error| match error.line() {
        Some(line) => file.invalid_at(line, error),
        None => file.invalid(error),
    })?;
    Ok(imported.map(|imported| Content::Imported(Box::new(imported))))
}
