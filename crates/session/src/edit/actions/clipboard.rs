//! Copies and pastes as text. Rows and notes have forms of their own, and all else travels as a small project.

use std::sync::Arc;

use keyon_formats::format::sfxr;
use keyon_project::CellAddress;
use keyon_project::GridRange;
use keyon_project::file::ProjectText;
use keyon_project::{Cell, NOTE_COLUMNS, Name, Project, Song};

use super::rows_text::{self, CopiedCell, CopiedRow};
use crate::edit::editor::Editor;
use crate::edit::field::CellField;
use crate::edit::roll::notes_text;

/// What pasted rows do to the cells that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Overwrites every field that was copied.
    Replace,
    /// Fills only the fields that are empty.
    Mix,
}

impl Editor {
    /// Returns the text of the selected entries or cells, or else of the cursor's field.
    pub fn copy(&mut self) -> Option<String> {
        if self.has_order_selection() {
            let mut copy = Project::default();
            copy.songs.insert(Name::from_any("entries"), Arc::new(self.selected_entries_as_song()));
            return self.text_of(&copy);
        }
        if self.acts_on_notes() { self.copy_notes() } else { Some(self.copy_rows()) }
    }

    /// Returns what [`Self::copy`] does, and clears what it copied.
    pub fn cut(&mut self) -> Option<String> {
        let text = self.copy();
        if self.has_order_selection() {
            self.clear_entries("cut");
        } else if self.acts_on_notes() {
            self.take_selected_notes();
        } else {
            self.clear_block("cut");
        }
        text
    }

    fn copy_rows(&self) -> String {
        let block = self.grid_block();
        let mut rows: Vec<CopiedRow> = block.rows.iter().map(|_| Vec::new()).collect();
        for part in &block.columns {
            let cells = self.cells_of(part.channel, part.column, block.rows.clone());
            let channel = part.channel - block.columns[0].channel;
            for (row, cell) in rows.iter_mut().zip(cells) {
                row.resize_with(channel + 1, Vec::new);
                row[channel].push(CopiedCell { cell, fields: part.fields.clone() });
            }
        }
        rows_text::write(&rows, block.columns[0].fields.start)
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

    /// Pastes whatever `text` holds: rows, notes, instruments, entries of the order or sounds.
    pub fn paste(&mut self, text: &str, mode: PasteMode) {
        if rows_text::has_header(text) {
            self.paste_rows(text, mode);
            return;
        }
        if notes_text::has_header(text) {
            self.paste_notes(text);
            return;
        }

        let pasted = ProjectText::read(text).map(|parsed| parsed.project).unwrap_or_default();
        if !pasted.instruments.is_empty() {
            self.import_instruments(&pasted, pasted.instruments.keys());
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

    /// Pastes rows with their top left corner at that of the selection, or else at the cursor.
    fn paste_rows(&mut self, text: &str, mode: PasteMode) {
        let step_name = match mode {
            PasteMode::Replace => "paste",
            PasteMode::Mix => "mix paste",
        };
        let song = Arc::clone(self.song());
        let position = self.cursor.position;
        let block = self.grid_block();
        let leftmost = &block.columns[0];

        let mut is_clipped = false;
        let is_done = self.edit(step_name, |draft| {
            let rows = rows_text::parse(text, leftmost.fields.start)?;
            for (offset, copied_row) in rows.into_iter().enumerate() {
                let row = block.rows.start + offset;
                for (channel, cells) in (leftmost.channel..).zip(copied_row) {
                    let first_column = if channel == leftmost.channel { leftmost.column } else { 0 };
                    for (column, copied) in (first_column..).zip(cells) {
                        let address = CellAddress { position, channel, column, row };
                        if is_writable(&song, address) {
                            draft.change_cell(address, |cell| paste_cell(&copied, cell, mode))?;
                        } else if !copied.cell.is_empty() {
                            is_clipped = true;
                        }
                    }
                }
            }
            Ok(())
        });
        if is_done && is_clipped {
            self.notify("Pasted what fits; the rest lay past the last row or channel");
        }
    }
}

/// Returns whether the grid has a cell at `address`, in a channel that plays its own patterns.
fn is_writable(song: &Song, address: CellAddress) -> bool {
    let Some(channel) = song.channels.get(address.channel) else { return false };
    channel.follow.is_none()
        && address.column < NOTE_COLUMNS
        && address.row <= song.channel_clock(address.channel, address.position).last_row()
}

fn paste_cell(copied: &CopiedCell, cell: &mut Cell, mode: PasteMode) {
    for field in copied.fields.clone().map(CellField::from_index) {
        if mode == PasteMode::Replace || !field.is_set_in(cell) {
            field.copy(&copied.cell, cell);
        }
    }
}

/// Gives `copy` those waves and samples of `source` that its instruments and sounds use.
fn add_used_waves(copy: &mut Project, source: &Project) {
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
