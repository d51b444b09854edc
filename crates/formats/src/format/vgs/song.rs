//! A VGS song as it was read, which plays from its own records.

use keyon_bank::{ChannelSetup, Module, Record, Song, vgs};
use keyon_project::Name;

use super::mml::MmlState;
use crate::format::Remark;

/// A song just as its file has it.
pub struct VgsSong {
    pub song: Song,
    /// What its text may have meant otherwise, in words for the user.
    pub warnings: Vec<Remark>,
    /// The title, which only the Pack container has.
    pub(super) title: String,
    /// What the text says of each record, if the song came from MML.
    pub(super) mml_states: Option<Vec<MmlState>>,
}

/// Makes a song for the console's six channels from its records.
pub(super) fn console_song(name: &str, records: Vec<Record>) -> Song {
    Song {
        name: Name::from_any(name).to_string(),
        module: Module::Vgs,
        channels: vec![ChannelSetup::default(); vgs::CHANNELS.into()],
        records,
        ..Song::default()
    }
}
