//! Spells out the field under the cursor in real units, for the status line.

use keyon_bank::{FULL_VOLUME, Tempo, units};
use keyon_project::{Key, Note};

use super::{CellField, Editor};

impl Editor {
    /// What the field under the cursor holds, in words.
    pub fn explain_cursor(&self) -> String {
        let cell = self.cell().cloned().unwrap_or_default();
        match self.cursor.column.field {
            CellField::Note => {
                let transpose_semitones = self.entry().map_or(0, |entry| entry.transpose_semitones);
                explain_note(cell.note, transpose_semitones)
            }
            CellField::Instrument => match cell.instrument {
                Some(name) => format!("instrument {name}"),
                None => "no instrument".into(),
            },
            CellField::Volume => explain_volume(cell.volume),
            CellField::Effect(column) => match cell.effects[column] {
                Some(effect) => effect.explain(self.cursor_row_seconds()),
                None => "no effect".into(),
            },
        }
    }

    /// The length of the cursor's row at the tempo of its position, without swing, groove or tempo effects.
    fn cursor_row_seconds(&self) -> f32 {
        let song = self.song();
        let positions_so_far = &song.positions[..=self.cursor.position.index()];
        let bpm = positions_so_far.iter().rev().find_map(|position| position.bpm).unwrap_or(song.bpm);
        let rows_per_beat = song.channel_clock(self.cursor.channel, self.cursor.position).rows_per_beat;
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
