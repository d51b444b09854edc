//! The formats of the VGS virtual console: MML, song files and EFF effects.

mod container;
pub mod eff;
mod error;
mod export;
mod import;
mod mml;
mod song;

#[cfg(test)]
mod tests;

pub use container::Container;
pub use error::VgsError;
pub use export::export;
pub use mml::{MmlCommandError, MmlError};
pub use song::VgsSong;

use container::FileLayout;

pub const EXTENSIONS: [&str; 3] = ["mml", "bgm", "vgs"];

/// Whether the bytes are a song file in some container, or start as MML does.
pub fn has_signature(bytes: &[u8]) -> bool {
    FileLayout::detect(bytes).is_some() || mml::is_mml(&mml::decode(bytes))
}

/// Reads a song file or MML, known by its content. With the `extension` `mml`, any text is taken as MML.
pub fn read(name: &str, extension: &str, bytes: &[u8]) -> Result<VgsSong, VgsError> {
    if let Some(layout) = FileLayout::detect(bytes) {
        let file = layout.read(bytes)?;
        return Ok(VgsSong {
            song: song::console_song(name, file.records),
            title: file.title,
            mml_states: None,
            warnings: Vec::new(),
        });
    }

    let text = mml::decode(bytes);
    if extension != "mml" && !mml::is_mml(&text) {
        return Err(VgsError::UnknownContainer);
    }
    let compiled = mml::compile(&text).map_err(|error| VgsError::Mml { line: error.line, cause: error.cause })?;
    let song = song::console_song(name, compiled.records);
    Ok(VgsSong {
        song,
        title: String::new(),
        mml_states: Some(compiled.states),
        warnings: mml::warnings(&text).into_iter().map(Into::into).collect(),
    })
}
