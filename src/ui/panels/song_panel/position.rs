//! The settings of the cursor's position: its length, tempo, meter, section and cues.

use eframe::egui::Ui;
use keyon_project::{Row, Section, Song};
use keyon_session::edit::Editor;

use super::form::{NUMBER_WIDTH, meter_field, override_row, row};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let song = editor.song();
    let index = editor.cursor.position;
    let mut position = song.positions[index].clone();

    override_row(ui, "Own length", &mut position.rows, song.rows, |ui, rows| {
        widgets::whole_number(ui, "Rows in this position", rows, 1..=Song::ROWS.max as usize);
    });
    override_row(ui, "New tempo", &mut position.bpm, song.bpm, |ui, bpm| {
        widgets::number(ui, "Tempo from this position", Song::BPM, bpm, NUMBER_WIDTH);
    });
    override_row(ui, "New meter", &mut position.meter, song.meter_at(index), |ui, meter| {
        meter_field(ui, "Beats a bar from this position", meter);
    });
    section_row(ui, &mut position.section);

    let cue_row = cursor_song_row(editor);
    let mut cue = position.cues.remove(&cue_row);
    row(ui, &format!("Cue on row {cue_row}"), |ui| {
        widgets::name_field(ui, "Name of the cue", "told to the game", &mut cue)
    });
    if let Some(name) = cue {
        position.cues.insert(cue_row, name);
    }

    if position != song.positions[index] {
        editor.set("change position", |draft| draft.song().positions[index] = position);
    }
}

fn section_row(ui: &mut Ui, section: &mut Option<Section>) {
    let mut name = section.as_ref().map(|section| section.name.clone());
    let mut repeats = section.as_ref().is_some_and(|section| section.repeats);
    row(ui, "Section", |ui| {
        widgets::name_field(ui, "Name of the section", "entered by the game", &mut name);
        ui.add_enabled_ui(name.is_some(), |ui| {
            ui.checkbox(&mut repeats, "Repeats").on_hover_text("Until the game sends the song elsewhere");
        });
    });
    *section = name.map(|name| Section { name, repeats });
}

/// Returns the cursor's row as the song counts it, since the cursor's pattern may have its own rows to a beat.
fn cursor_song_row(editor: &Editor) -> Row {
    let song = editor.song();
    let cursor = editor.cursor;
    let tick = song.channel_clock(cursor.channel, cursor.position).start(cursor.row);
    song.row_clock(cursor.position).row_at(tick)
}
