//! The settings of the cursor's pattern, and the transposition of the entry that plays it.

use eframe::egui::{Role, Sense, StrokeKind, Ui, Vec2};
use keyon_bank::Field;
use keyon_project::{Entry, PatternColor, Song};
use keyon_session::edit::Editor;

use super::form::{NUMBER_WIDTH, override_row, row};
use crate::ui::theme::Colors;
use crate::ui::widgets;

const SWATCH_SIZE: Vec2 = Vec2::splat(18.0);

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let cursor = editor.cursor;
    let Some(current) = editor.channel().pattern_at(cursor.position) else { return };

    let mut pattern = current.clone();
    row(ui, "Colour", |ui| color_swatches(ui, &mut pattern.color));
    override_row(ui, "Own rows a beat", &mut pattern.rows_per_beat, editor.song().rows_per_beat, |ui, rows| {
        widgets::whole_number(ui, "Rows a beat in this pattern", rows, 1..=Song::ROWS_PER_BEAT.max as usize);
    });
    if pattern != *current {
        editor.adjust("change pattern", |draft| {
            *draft.pattern(cursor.channel, cursor.position)? = pattern;
            Ok(())
        });
    }

    transpose_row(ui, editor);
}

/// Offers the colours. A click on the chosen one takes the choice back.
fn color_swatches(ui: &mut Ui, chosen: &mut Option<PatternColor>) {
    let colors = Colors::of(ui.ctx());
    for color in PatternColor::ALL {
        let (rect, response) = ui.allocate_exact_size(SWATCH_SIZE, Sense::click());
        let is_chosen = *chosen == Some(color);
        let outline_width = if is_chosen { 2.0 } else { 0.0 };
        ui.painter().rect(rect, 4.0, colors.named(color), (outline_width, colors.text), StrokeKind::Outside);

        if widgets::with_accessible_name(response, Role::RadioButton, &format!("{color:?}")).clicked() {
            *chosen = if is_chosen { None } else { Some(color) };
        }
    }
}

fn transpose_row(ui: &mut Ui, editor: &mut Editor) {
    let cursor = editor.cursor;
    let most = Entry::MOST_TRANSPOSE as f32;
    let field = Field::new("transpose", "st", 0.0, -most, most);
    let mut semitones = editor.entry().map_or(0, |entry| entry.transpose_semitones) as f32;

    let is_changed = row(ui, "Transpose here", |ui| {
        widgets::number(ui, "Transposition of this entry", field, &mut semitones, NUMBER_WIDTH)
    });
    if is_changed {
        editor.set("transpose entry", |draft| {
            if let Some(entry) = &mut draft.channel(cursor.channel).order[cursor.position] {
                entry.transpose_semitones = semitones.round() as i32;
            }
        });
    }
}
