//! Which note columns and fields each channel shows. That takes a look at every cell, so it is done once for each edit.

use std::sync::Arc;

use keyon_project::{Channel, Name, Song};
use keyon_session::edit::{CellField, Editor, shown_fields};

/// The length of a note's text, such as `C#4`.
const NOTE_CHARACTERS: usize = 3;
/// The room for a drum's name, which stands in place of its note.
const DRUM_CHARACTERS: usize = 8;

#[derive(Clone)]
pub struct ChannelLayout {
    /// The number of fields in each note column.
    pub field_counts: Vec<usize>,
    /// Whether any of its cells names a kit.
    pub has_drums: bool,

    /// The room for an instrument's name after its number, which depends on the grid's width.
    pub name_characters: usize,
}

impl ChannelLayout {
    fn of(channel: &Channel, kits: &[Name]) -> Self {
        let cells = channel.patterns.values().flat_map(|pattern| pattern.cells.values());
        let mut instruments = cells.filter_map(|cell| cell.instrument.as_ref());
        Self {
            field_counts: shown_fields(channel),
            name_characters: 0,
            has_drums: !kits.is_empty() && instruments.any(|name| kits.contains(name)),
        }
    }

    /// Returns the length of a field's text.
    pub fn characters_in(&self, field: CellField) -> usize {
        match field {
            CellField::Note if self.has_drums => DRUM_CHARACTERS,
            CellField::Note => NOTE_CHARACTERS,
            CellField::Instrument => field.digits() + self.name_characters,
            _ => field.digits(),
        }
    }
}

#[derive(Default)]
pub struct ChannelLayouts {
    /// The version of the song that they are for, and which of the project's instruments were kits.
    song: Option<Arc<Song>>,
    kits: Vec<Name>,
    layouts: Vec<ChannelLayout>,
}

impl ChannelLayouts {
    pub fn of(&mut self, editor: &Editor) -> &[ChannelLayout] {
        let instruments = editor.project().instruments.iter();
        let kits: Vec<Name> =
            instruments.filter(|(_, instrument)| instrument.kit.is_some()).map(|(name, _)| name.clone()).collect();

        let is_current = self.kits == kits && self.song.as_ref().is_some_and(|song| Arc::ptr_eq(song, editor.song()));
        if !is_current {
            self.layouts = editor.song().channels.iter().map(|channel| ChannelLayout::of(channel, &kits)).collect();
            self.song = Some(Arc::clone(editor.song()));
            self.kits = kits;
        }
        &self.layouts
    }
}
