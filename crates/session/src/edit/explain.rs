//! Spells out the field under the cursor in real units, for the status line.

use keyon_bank::{FULL_VOLUME, Tempo, units};
use keyon_project::{CellAddress, Key, Name, Note, Position, rounded};

use super::draft::cell_at;
use super::{CellField, Editor};

/// What a key that is in no zone of its kit is called.
pub const SILENT_KEY: &str = "silent";

impl Editor {
    /// What the field under the cursor holds, in words.
    pub fn explain_cursor(&self) -> String {
        if self.roll.has_focus {
            return self.explain_roll_cursor();
        }

        let cell = self.cell().cloned().unwrap_or_default();
        match self.cursor.caret.field {
            CellField::Note => {
                if let Some(note) = self.notes().starting_at(self.cursor.cell_address())
                    && let Some(drum) = self.drum_name(note.instrument.as_ref(), note.key)
                {
                    return format!("{}: {drum}", note.key);
                }
                let transpose_semitones = self.entry().map_or(0, |entry| entry.transpose_semitones);
                explain_note(cell.note, transpose_semitones)
            }
            CellField::Instrument => match cell.instrument {
                Some(name) => format!("instrument {name}"),
                None => "no instrument".into(),
            },
            CellField::Volume => explain_volume(cell.volume),
            CellField::Effect(column) => match cell.effects[column] {
                Some(effect) => effect.explain(self.row_seconds(self.cursor.position)),
                None => "no effect".into(),
            },
        }
    }

    /// What `key` plays, if `instrument` is a kit.
    pub fn drum_name(&self, instrument: Option<&Name>, key: Key) -> Option<&str> {
        let kit = self.project.kit(instrument?)?;
        Some(kit.zone_of(key).map_or(SILENT_KEY, |zone| kit.short_name(zone)))
    }

    /// A cell's volume and effects, a line for each.
    pub fn explain_cell(&self, address: CellAddress) -> String {
        let cell = cell_at(self.song(), address).cloned().unwrap_or_default();
        let mut lines = vec![format!("Position {}, row {}: {cell}", address.position, address.slot())];
        lines.extend(cell.volume.map(|_| explain_volume(cell.volume)));
        lines.extend(cell.effects.iter().flatten().map(|effect| effect.explain(self.row_seconds(address.position))));
        lines.join("\n")
    }

    fn explain_roll_cursor(&self) -> String {
        let selected = self.selected_notes();
        let note = match &selected[..] {
            [] => return explain_key(self.roll.key, 0),
            [note] => note,
            _ => return format!("{} notes", selected.len()),
        };
        let instrument = note.instrument.as_ref().map_or("no instrument", Name::as_str);
        let beats = rounded(note.length().beats(), 3);
        let volume = explain_volume(Some(note.volume));
        match self.drum_name(note.instrument.as_ref(), note.key) {
            Some(drum) => format!("{}: {drum} of {instrument}, {volume}", note.key),
            None => format!(
                "{} on {instrument}, {beats} {}, {volume}",
                note.key,
                if beats == 1.0 { "beat" } else { "beats" }
            ),
        }
    }

    /// The length of a row of the cursor's channel at the tempo of a position, without swing, groove or tempo effects.
    pub(in crate::edit) fn row_seconds(&self, position: Position) -> f32 {
        let song = self.song();
        let positions_so_far = &song.positions[..=position.index()];
        let bpm = positions_so_far.iter().rev().find_map(|position| position.bpm).unwrap_or(song.bpm);
        let rows_per_beat = song.channel_clock(self.cursor.channel, position).rows_per_beat;
        Tempo::from_bpm(bpm).seconds_of_beats(1.0 / rows_per_beat as f64) as f32
    }
}

fn explain_note(note: Option<Note>, transpose_semitones: i32) -> String {
    match note {
        Some(Note::On(key)) => explain_key(key, transpose_semitones),
        Some(Note::Off) => "off: releases the note".into(),
        Some(Note::Cut) => "cut: silences the note".into(),
        None => "no note".into(),
    }
}

fn explain_key(key: Key, transpose_semitones: i32) -> String {
    let hz = units::key_hz(f64::from(key.midi()) + f64::from(transpose_semitones));
    match key.transposed(transpose_semitones) {
        Some(sounding) if sounding != key => format!("{key}: sounds as {sounding}, {hz:.1} Hz"),
        _ => format!("{key}: {hz:.1} Hz"),
    }
}

fn explain_volume(volume: Option<u8>) -> String {
    match volume {
        Some(0) => "volume 00: silent".into(),
        Some(volume) => {
            let decibels = 20.0 * (f32::from(volume) / f32::from(FULL_VOLUME)).log10();
            format!("volume {volume:02X}: {decibels:.1} dB")
        }
        None => "no volume".into(),
    }
}
