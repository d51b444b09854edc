//! Copy and paste as text. Rows have a form of their own; all else travels as small projects.

use std::ops::Range;

use keyon_bank::limits::CHANNELS;

use super::{Editor, Field, Selection};
use keyon_project::file::ProjectText;
use keyon_project::{Cell, Pattern, Project};

const ROWS_HEADER: &str = "Keyon rows from field ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    Replace,
    /// Fills only the fields that are empty.
    Mix,
}

/// For each row, for each channel: a cell and the indices of the fields that were copied.
type Rows = Vec<Vec<(Cell, Range<usize>)>>;

/// `first_effect` is where a copy that starts in an effect column goes.
fn parse_rows(text: &str, first_effect: usize) -> Result<Rows, String> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first_field: usize = lines.next().and_then(|line| line.strip_prefix(ROWS_HEADER)?.parse().ok()).ok_or("")?;
    let first_field = if first_field >= Field::Effect(0).index() { first_effect } else { first_field };
    let parse_lane = |(lane, text): (usize, &str)| {
        let first = if lane == 0 { first_field } else { 0 };
        let (mut cell, mut end) = (Cell::default(), first);
        for word in text.split_whitespace() {
            cell.set_field_text(end, word)?;
            end += 1;
        }
        Ok((cell, first..end))
    };
    // One more than could ever fit is enough to say that the rest is clipped.
    let parse_line = |line: &str| line.split('|').take(CHANNELS + 1).enumerate().map(parse_lane).collect();
    lines.take(Pattern::MOST_ROWS + 1).map(parse_line).collect()
}

impl Editor {
    pub fn copy(&mut self) -> Option<String> {
        if matches!(self.selection, Selection::Order { .. }) {
            return self.text_of(&self.copy_entries());
        }
        let block = self.block();
        let lanes: Vec<_> =
            block.lanes.iter().map(|(channel, fields)| (self.cells(*channel, block.rows.clone()), fields)).collect();
        let line = |row: usize| {
            let texts: Vec<_> = lanes.iter().map(|(cells, fields)| cells[row].fields_text((*fields).clone())).collect();
            texts.join(" | ") + "\n"
        };
        Some(format!(
            "{ROWS_HEADER}{}\n{}",
            block.lanes[0].1.start,
            (0..block.rows.len()).map(line).collect::<String>()
        ))
    }

    pub fn cut(&mut self) -> Option<String> {
        let text = self.copy();
        match self.selection {
            Selection::Order { .. } => self.clear_entries("cut"),
            _ => _ = self.clear_block("cut"),
        }
        text
    }

    pub(super) fn text_of(&mut self, project: &Project) -> Option<String> {
        let written =
            ProjectText::write(project, None).map_err(|cause| self.notify_error(format!("Cannot copy: {cause}")));
        written.ok().map(|written| written.text().to_owned())
    }

    /// Of instruments and sounds, with the waves and samples that they use.
    pub(super) fn text_with_waves(&mut self, mut copy: Project) -> Option<String> {
        let of_sounds = copy.sounds.values().flat_map(|sound| &sound.layers).flat_map(|layer| &layer.generators);
        let used: Vec<_> =
            copy.instruments.values().flat_map(|it| &it.voice.generators).chain(of_sounds).cloned().collect();
        (copy.waves, copy.samples) = (self.project.waves.clone(), self.project.samples.clone());
        copy.waves.retain(|name, _| used.contains(name));
        copy.samples.retain(|name, _| used.contains(name));
        self.text_of(&copy)
    }

    pub fn paste(&mut self, text: &str, mode: PasteMode) {
        if text.trim_start().starts_with(ROWS_HEADER) {
            return self.paste_rows(text, mode);
        }
        match ProjectText::parse(text).map(|parsed| parsed.project) {
            Ok(project) if !project.instruments.is_empty() => {
                self.import_instruments(&project, project.instruments.keys())
            }
            Ok(project) if !project.songs.is_empty() => self.paste_entries(&project.songs[0]),
            _ if self.paste_sounds(text) => {}
            _ => self.notify_error("The clipboard holds no rows, order entries, instruments or sounds"),
        }
    }

    fn paste_rows(&mut self, text: &str, mode: PasteMode) {
        let block = self.block();
        let (first_row, (first_channel, fields)) = (block.rows.start, block.lanes[0].clone());
        let (song, position) = (self.song().clone(), self.cursor.position);
        let mut is_clipped = false;
        let is_done = self.edit(if mode == PasteMode::Mix { "mix paste" } else { "paste" }, |draft| {
            for (row, lanes) in (first_row..).zip(parse_rows(text, fields.start.max(Field::Effect(0).index()))?) {
                for (channel, (pasted, fields)) in (first_channel..).zip(lanes) {
                    let has_grid = song.channels.get(channel).is_some_and(|channel| channel.follow.is_none());
                    if !has_grid || row >= song.channel_clock(channel, position).rows {
                        is_clipped |= !pasted.is_empty();
                        continue;
                    }
                    draft.update(channel, position, row, |cell| {
                        for field in fields {
                            if mode == PasteMode::Replace || cell.field_text(field).is_none() {
                                Field::from_index(field).copy(&pasted, cell);
                            }
                        }
                    })?;
                }
            }
            Ok(())
        });
        if is_done && is_clipped {
            self.notify("Pasted what fits; the rest lay past the last row or channel");
        }
    }
}
