//! The formats of the VGS virtual console: MML, song files and EFF effects.

mod beat;
mod container;
pub mod eff;
mod flatten;
mod import;
mod mml;

#[cfg(test)]
mod tests;

use std::path::Path;

use keyon_bank::{ChannelSetup, Module, Record, Song, vgs};

use crate::error::Failure;
use crate::files;
pub use container::{Container, write};
use keyon_project::Name;

pub const EXTENSIONS: [&str; 3] = ["mml", "bgm", "vgs"];

/// A song just as its file has it.
pub struct VgsSong {
    pub song: Song,
    title: String,
    /// For each record, if it came from MML.
    written: Option<Vec<mml::Written>>,
}

impl VgsSong {
    /// None if it is some other kind of file.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Option<Self>, Failure> {
        let extension = files::extension(path);
        let is_named_so = EXTENSIONS.contains(&extension.as_str());
        let (records, title, written) = match container::read(bytes) {
            Some(outcome) => {
                outcome.map(|(records, title)| (records, title, None)).map_err(|cause| Failure::in_file(path, cause))?
            }
            None => {
                // Comments may be in any encoding, and are all that a lossy decoding can spoil.
                let text = encoding_rs::UTF_8.decode(bytes).0;
                if extension != "mml" && !mml::is_mml(&text) {
                    let cause = "this is not a VGS song file in the Classic, Pack, Bare or V container";
                    return if is_named_so { Err(Failure::in_file(path, cause)) } else { Ok(None) };
                }
                let (records, written) = mml::compile(&text).map_err(|problem| Failure::at_lines(path, &[problem]))?;
                (records, String::new(), Some(written))
            }
        };
        Ok(Some(Self { song: song(&files::stem(path), records), title, written }))
    }
}

fn song(name: &str, records: Vec<Record>) -> Song {
    let channels = vec![ChannelSetup::default(); vgs::CHANNELS.into()];
    Song { name: Name::from_any(name).to_string(), module: Module::Vgs, channels, records, ..Song::default() }
}
