//! The settings of the whole song: its sound module, title, metre and feel.

use std::convert::Infallible;

use eframe::egui::{RichText, Ui};
use keyon_bank::{Field, Module};
use keyon_project::Song;
use keyon_session::edit::Editor;

use super::form::{NUMBER_WIDTH, meter_field, row};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let mut module = editor.song().module;
    module_row(ui, &mut module);
    if module != editor.song().module {
        editor.set_module(module);
    }

    let mut song = Song::clone(editor.song());
    if module == Module::Vgs {
        count_row(ui, "Master volume", Song::MASTER, &mut song.master);
    }
    title_row(ui, &mut song.title);
    count_row(ui, "Rows a position", Song::ROWS, &mut song.rows);
    count_row(ui, "Rows a beat", Song::ROWS_PER_BEAT, &mut song.rows_per_beat);
    row(ui, "Meter", |ui| meter_field(ui, "Beats a bar", &mut song.meter));
    row(ui, "Swing", |ui| {
        widgets::number(ui, "Swing amount", Song::SWING, &mut song.swing_percent, NUMBER_WIDTH);
        ui.weak("50% is straight");
    });
    groove_row(ui, &mut song.groove);

    if song != **editor.song() {
        editor.set("change song", |draft| *draft.song() = song);
    }
}

fn module_row(ui: &mut Ui, module: &mut Module) {
    let vgs_hint = "The VGS console: six channels, four tones and no mixer. The song's mixer settings are reset.";
    row(ui, "Sound module", |ui| {
        ui.selectable_value(module, Module::Wave, "Wave");
        ui.selectable_value(module, Module::Vgs, "VGS").on_hover_text(vgs_hint);
    });
}

fn count_row(ui: &mut Ui, label: &str, field: Field, value: &mut usize) {
    row(ui, label, |ui| widgets::whole_number(ui, label, value, field.min as usize..=field.max as usize));
}

fn title_row(ui: &mut Ui, title: &mut String) {
    let current = title.clone();
    let accept = |text: &str| -> Result<(), Infallible> {
        *title = text.to_owned();
        Ok(())
    };
    row(ui, "Title", |ui| widgets::text_field(ui, "Title of the song", |edit| edit, current, accept));
}

fn groove_row(ui: &mut Ui, groove: &mut Vec<usize>) {
    let lengths: Vec<_> = groove.iter().map(usize::to_string).collect();
    let accept = |text: &str| -> Result<(), &str> {
        *groove = parse_groove(text).ok_or("Type whole numbers, like 7 5 6 6")?;
        Ok(())
    };
    let hint = RichText::new("row lengths, like 7 5 6 6").italics();
    row(ui, "Groove", |ui| {
        widgets::text_field(ui, "Groove steps", |edit| edit.hint_text(hint.clone()), lengths.join(" "), accept);
    });
}

/// Reads whole numbers with spaces or commas between them.
fn parse_groove(text: &str) -> Option<Vec<usize>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}
