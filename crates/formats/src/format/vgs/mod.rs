//! The formats of the VGS virtual console: MML, song files and EFF effects.

mod beat;
mod container;
pub mod eff;
mod error;
mod flatten;
mod import;
mod mml;

#[cfg(test)]
mod tests;

use std::path::Path;

use keyon_bank::{ChannelSetup, Module, Record, Song, vgs};

use crate::error::Failure;
use crate::files;
pub use container::{Container, export};
pub use error::VgsError;
use keyon_project::Name;
pub use mml::{MmlCommandError, MmlError};

pub const EXTENSIONS: [&str; 3] = ["mml", "bgm", "vgs"];

/// A song just as its file has it.
pub struct VgsSong {
    pub song: Song,
    title: String,
    /// For each record, if it came from MML.
    written: Option<Vec<mml::Written>>,
}

/// Whether the bytes are a song file in some container, or start as MML does.
pub fn has_signature(bytes: &[u8]) -> bool {
    container::is_container(bytes) || mml::is_mml(&encoding_rs::UTF_8.decode(bytes).0)
}

/// Reads a song file or MML, known by its content. With the `extension` `mml`, any text is taken as MML.
pub fn read(name: &str, extension: &str, bytes: &[u8]) -> Result<VgsSong, VgsError> {
    if let Some(content) = container::read(bytes) {
        let (records, title) = content?;
        return Ok(VgsSong { song: song(name, records), title, written: None });
    }

    // Comments may be in any encoding, and are all that a lossy decoding can spoil.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if extension != "mml" && !mml::is_mml(&text) {
        return Err(VgsError::UnknownContainer);
    }
    let (records, written) = mml::compile(&text)?;
    Ok(VgsSong { song: song(name, records), title: String::new(), written: Some(written) })
}

// SHIM: use `export`
pub fn write(song: &Song, container: Container) -> Result<Vec<u8>, String> {
    export(song, container).map_err(|error| error.to_string())
}

impl VgsSong {
    // SHIM: use `has_signature`, `EXTENSIONS` and the free function `read`
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Option<Self>, Failure> {
        let extension = files::extension(path);
        if !has_signature(bytes) && !EXTENSIONS.contains(&extension.as_str()) {
            return Ok(None);
        }
        read(&files::stem(path), &extension, bytes).map(Some).map_err(|error| match error.line() {
            Some(line) => Failure(format!("{}:{line}: {error}", path.display())),
            None => Failure::in_file(path, error),
        })
    }
}

fn song(name: &str, records: Vec<Record>) -> Song {
    let channels = vec![ChannelSetup::default(); vgs::CHANNELS.into()];
    Song { name: Name::from_any(name).to_string(), module: Module::Vgs, channels, records, ..Song::default() }
}
