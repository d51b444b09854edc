//! What a game would do to a song while it plays: start it in a section, set its layers, and change sections.

use keyon_bank::{BankData, Song};
use keyon_engine::authoring::{IntoBank, Score, SectionExtent};
use keyon_engine::{Boundary, Handle};
use keyon_project::Name;

use crate::error::ExportError;

/// The calls for the first song of a bank. The default is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub start_section: Option<String>,
    pub layers: Vec<LayerLevel>,
    pub changes: Vec<SectionChange>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LayerLevel {
    pub name: String,
    pub volume: f32,
}

/// A section that is asked for after some time, and is entered at the next boundary.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionChange {
    pub name: String,
    pub seconds: f64,
    pub at: Boundary,
}

impl Direction {
    /// Checks every name, and makes the first song start in its section.
    pub fn prepare(&self, bank: &mut BankData) -> Result<(), ExportError> {
        if *self == Self::default() {
            return Ok(());
        }
        let song = bank.songs.first().ok_or(ExportError::PartsOfSound)?;
        let sections: Vec<_> = song.sections.iter().map(|section| section.name.clone()).collect();
        for name in self.start_section.iter().chain(self.changes.iter().map(|change| &change.name)) {
            check_name(song, "section", name, &sections)?;
        }
        for layer in &self.layers {
            check_name(song, "layer", &layer.name, &song.layers)?;
        }

        if let Some(section) = &self.start_section {
            start_in_section(bank, section, SectionExtent::Onward)?;
        }
        Ok(())
    }

    /// Sets the layers of a song that has just been started.
    pub fn set_layers(&self, handle: &mut Handle) -> Result<(), keyon_engine::Error> {
        for layer in &self.layers {
            handle.set_layer(&layer.name, layer.volume, 0.0)?;
        }
        Ok(())
    }

    /// The changes as a stack, with the earliest on top.
    pub fn changes_to_come(&self) -> Vec<SectionChange> {
        let mut changes = self.changes.clone();
        changes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        changes.reverse();
        changes
    }
}

impl SectionChange {
    /// Asks for the section. A song that has ended by now stays so.
    pub fn ask(&self, handle: &mut Handle) {
        _ = handle.enter_section(&self.name, self.at);
    }
}

/// Rewrites the bank's first song to start in one of its sections.
pub(super) fn start_in_section(bank: &mut BankData, section: &str, extent: SectionExtent) -> Result<(), ExportError> {
    let playable = bank.clone().into_bank()?;
    bank.songs[0] = Score::of(&playable, 0).entering(section, extent)?;
    Ok(())
}

fn check_name(song: &Song, kind: &'static str, name: &str, known: &[String]) -> Result<(), ExportError> {
    let plain = |name: &str| Name::new(name).map(|name| name.without_case());
    if known.iter().any(|other| plain(other) == plain(name)) {
        return Ok(());
    }
    Err(ExportError::UnknownPart { song: song.name.clone(), kind, name: name.to_owned(), known: known.to_vec() })
}
