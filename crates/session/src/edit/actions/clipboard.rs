//! Copies and pastes as text. Rows and notes have forms of their own, and all else travels as a small project.

use std::sync::Arc;

use keyon_formats::format::sfxr;
use keyon_project::file::ProjectText;
use keyon_project::{GridRange, Name, Project};

use super::rows::PasteMode;
use super::rows_text;
use crate::edit::editor::Editor;
use crate::edit::roll::notes_text;

/// The name of the song that holds whole positions on the clipboard.
const POSITIONS_SONG: &str = "positions";

impl Editor {
    /// Returns the text of the selected entries or cells, or else of the cursor's field.
    pub fn copy(&mut self) -> Option<String> {
        if self.has_order_selection() {
            let mut copy = Project::default();
            let name = if self.has_positions_selected() { POSITIONS_SONG } else { "entries" };
            copy.songs.insert(Name::from_any(name), Arc::new(self.selected_entries_as_song()));
            return self.text_of(&copy);
        }
        if self.acts_on_notes() { self.copy_notes() } else { Some(self.copy_rows()) }
    }

    /// Returns what [`Self::copy`] does, and clears what it copied.
    pub fn cut(&mut self) -> Option<String> {
        let text = self.copy();
        if self.has_positions_selected() && self.order_block().positions.length() < self.song().positions.len() {
            self.delete_positions();
        } else if self.has_order_selection() {
            self.clear_entries("cut");
        } else if self.acts_on_notes() {
            self.take_selected_notes();
        } else {
            self.clear_block("cut");
        }
        text
    }

    /// Returns the current instrument with all that it plays, as text that any project can paste.
    pub fn copy_instrument(&mut self) -> Option<String> {
        let (name, instrument) = self.project.instruments.get_index(self.instrument)?;
        let mut copy = Project::default();
        let members = instrument.kit.iter().flat_map(|kit| &kit.zones).map(|zone| &zone.instrument);
        for name in members.chain([name]) {
            let instrument = &self.project.instruments[name];
            copy.instruments.insert(name.clone(), Arc::clone(instrument));
            if let Some(sound) = &instrument.sound {
                copy.sounds.insert(sound.clone(), Arc::clone(&self.project.sounds[sound]));
            }
        }
        add_used_waves(&mut copy, &self.project);

        self.notify(format!("Copied {name}; paste it into any project"));
        self.text_of(&copy)
    }

    /// Returns the current sound with its waves, as text that any project can paste.
    pub fn copy_sound(&mut self) -> Option<String> {
        let (name, sound) = self.project.sounds.get_index(self.cursor.sound)?;
        let mut copy = Project::default();
        copy.sounds.insert(name.clone(), Arc::clone(sound));
        add_used_waves(&mut copy, &self.project);

        self.notify(format!("Copied {name}; paste it into any project"));
        self.text_of(&copy)
    }

    fn text_of(&mut self, copy: &Project) -> Option<String> {
        match ProjectText::write(copy, None) {
            Ok(written) => Some(written.text().to_owned()),
            Err(error) => {
                self.notify_error(format!("Cannot copy: {error}"));
                None
            }
        }
    }

    /// Pastes whatever `text` holds: rows, also another tracker's, notes, instruments, entries of the order or sounds.
    pub fn paste(&mut self, text: &str, mode: PasteMode) {
        if rows_text::has_header(text) {
            self.paste_rows(text, mode);
            return;
        }
        if notes_text::has_header(text) {
            self.paste_notes(text);
            return;
        }

        if self.paste_foreign_rows(text, mode) {
            return;
        }

        let pasted = ProjectText::read(text).map(|parsed| parsed.project).unwrap_or_default();
        if !pasted.instruments.is_empty() {
            self.import_instruments(&pasted, pasted.instruments.keys());
        } else if let Some(song) = pasted.songs.get(&Name::from_any(POSITIONS_SONG)) {
            self.paste_positions(song);
        } else if let Some((_, song)) = pasted.songs.first() {
            self.paste_entries(song);
        } else if !self.paste_sounds(text) {
            self.notify_error("The clipboard holds no rows, order entries, instruments or sounds");
        }
    }

    /// Pastes sounds from Keyon, or one from sfxr. Returns whether `text` was meant as such, even if it was refused.
    pub fn paste_sounds(&mut self, text: &str) -> bool {
        if let Ok(parsed) = ProjectText::read(text)
            && !parsed.project.sounds.is_empty()
        {
            self.import_sounds(&parsed.project);
            return true;
        }

        match sfxr::import_text(Name::from_any("sfxr"), text) {
            Ok(None) => return false,
            Ok(Some(imported)) => {
                self.import_sounds(&imported.project);
                self.add_remarks(&imported.remarks);
            }
            Err(error) => self.notify_error(format!("Cannot paste: {error}")),
        }
        true
    }
}

/// Gives `copy` those waves and samples of `source` that its instruments and sounds use.
pub(crate) fn add_used_waves(copy: &mut Project, source: &Project) {
    let mut used = Vec::new();
    for instrument in copy.instruments.values() {
        used.extend(&instrument.voice.generators);
    }
    for layer in copy.sounds.values().flat_map(|sound| &sound.layers) {
        used.extend(&layer.generators);
    }

    copy.waves = source.waves.clone();
    copy.waves.retain(|name, _| used.contains(&name));
    copy.samples = source.samples.clone();
    copy.samples.retain(|name, _| used.contains(&name));
}
