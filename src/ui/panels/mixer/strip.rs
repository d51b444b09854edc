//! A channel's strip in the mixer: its fader, meter, mute and solo, above its numbers.

use eframe::egui::{FontId, Rect, Role, Sense, Ui, vec2};
use keyon_bank::{Parameters, Strip};
use keyon_session::edit::Editor;

use super::{BOTTOM_MARGIN, NUMBER_HEIGHT};
use crate::ui::panels::grid;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const WIDTH: f32 = 58.0;
const LEGEND_WIDTH: f32 = 38.0;
const TITLE_HEIGHT: f32 = 15.0;
const FADER_WIDTH: f32 = 17.0;
const METER_WIDTH: f32 = 4.0;
/// How many fields a [`Strip`] has.
const NUMBER_COUNT: usize = 4;

/// Names the rows of numbers, left of the first strip.
pub fn legend(ui: &mut Ui, height: f32) {
    let color = Colors::of(ui.ctx()).dim;
    let (rect, _) = ui.allocate_exact_size(vec2(LEGEND_WIDTH, height - BOTTOM_MARGIN), Sense::hover());
    for (row, (field, _)) in Strip::default().fields().enumerate() {
        let top = rect.bottom() - NUMBER_HEIGHT * (NUMBER_COUNT - row) as f32;
        let line = Rect::from_x_y_ranges(rect.x_range(), top..=top + NUMBER_HEIGHT);
        widgets::fitted_text(ui.painter(), line, &widgets::capitalised(field.key), FontId::proportional(11.0), color);
    }
}

/// Shows the strip of the channel at `index`, whose meter stands at `peak`.
pub fn show(ui: &mut Ui, editor: &mut Editor, index: usize, peak: f32, height: f32) {
    let colors = Colors::of(ui.ctx());
    let name = editor.song().channels[index].name.clone();
    let current = editor.song().channels[index].strip;
    let mut strip = current;

    let upper_height = height - NUMBER_COUNT as f32 * NUMBER_HEIGHT - BOTTOM_MARGIN;
    let (upper, response) = ui.allocate_exact_size(vec2(WIDTH, upper_height), Sense::CLICK);
    widgets::with_accessible_name(response, Role::Group, &format!("Strip of {name}")).context_menu(|ui| {
        if ui.button("Reset the strip").clicked() {
            strip = Strip::default();
        }
        if ui.button("Hear all channels").clicked() {
            editor.hear_all_channels();
        }
    });
    let (title, below_title) = upper.split_top_bottom_at_y(upper.top() + TITLE_HEIGHT);
    let (fader, beside) = below_title.split_left_right_at_x(below_title.left() + FADER_WIDTH);
    let meter = Rect::from_min_size(beside.min + vec2(0.0, 3.0), vec2(METER_WIDTH, beside.height() - 6.0));
    let switches = Rect::from_min_max(beside.left_bottom() + vec2(7.0, -18.0), beside.max - vec2(0.0, 3.0));

    widgets::fitted_text(ui.painter(), title, name.as_str(), FontId::proportional(11.5), colors.text);
    widgets::fader(ui, fader, &format!("{name} fader"), Strip::GAIN, &mut strip.gain_db, colors.channel(index));
    widgets::meter(ui.painter(), meter, peak);
    grid::mute_and_solo(ui, editor, index, switches);
    for (field, value) in strip.fields() {
        widgets::number(ui, &format!("{name} {}", field.key), field, value, WIDTH);
    }

    if strip != current {
        editor.set("change mix", |draft| draft.channel(index).strip = strip);
    }
}
