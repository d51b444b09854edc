//! The controls that the panels are made of.

mod bars;
pub mod chart;
mod icon;
mod meter;
mod number;
mod progress;
mod quantity;

use eframe::egui::{
    Align2, Color32, FontId, Id, Painter, Rect, Response, RichText, Sense, Shape, Stroke, TextEdit, Ui, pos2, vec2,
};
use eframe::egui::{Role, WidgetInfo};

use super::theme::Colors;
pub use bars::bars;
pub use icon::{Icon, icon_button, letter_switch};
pub use meter::{clip_light, meter};
pub use number::{KNOB_WIDTH, count, fader, knob, knobs, labelled_number, number};
pub use progress::export_progress;
pub use quantity::{capitalised, shown, tidy};

/// For a screen reader, as what is painted by hand says nothing of itself.
pub fn named(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

pub fn tabs<'a, T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, tabs: impl IntoIterator<Item = (T, &'a str)>) {
    let colors = Colors::of(ui.ctx());
    for (tab, name) in tabs {
        let text = ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(13.0), Color32::PLACEHOLDER);
        let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 10.0, 21.0), Sense::click());
        let is_current = *current == tab;
        let color = if is_current || response.hovered() { colors.text } else { colors.dim };
        ui.painter().galley(rect.center() - text.size() / 2.0 - vec2(0.0, 1.0), text, color);
        if is_current {
            ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom() - 1.0, Stroke::new(2.0, colors.accent));
        }
        if named(response, Role::Tab, name).clicked() {
            *current = tab;
        }
    }
}

pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak())
}

pub fn remark(ui: &mut Ui, text: &str) {
    ui.add(eframe::egui::Label::new(RichText::new(text).weak()).wrap());
}

/// A field for text that is made from the project. While it has the focus it keeps what was typed.
///
/// `accept` gets each change, and may say what is wrong with it.
pub fn text_field(
    ui: &mut Ui,
    name: &str,
    mut edit: impl FnMut(TextEdit) -> TextEdit,
    current: String,
    accept: impl FnOnce(&str) -> Result<(), String>,
) -> Response {
    let id = Id::unique(("text field", name));
    let typed = ui
        .data(|data| data.get_temp::<(String, Option<String>)>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let (mut text, mut problem) = typed.unwrap_or((current, None));
    let response =
        ui.add(edit(TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY))).accessible_name(name);
    if response.changed() {
        problem = accept(&text).err();
    }
    if let Some(problem) = &problem {
        ui.painter().rect_stroke(
            response.rect,
            3.0,
            (1.0, ui.visuals().error_fg_color),
            eframe::egui::StrokeKind::Inside,
        );
        response.show_tooltip_text(RichText::new(problem).color(ui.visuals().error_fg_color));
    }
    ui.data_mut(|data| data.insert_temp(id, (text, problem)));
    response
}

/// Levels from -1 to 1, across the whole of `rect`.
pub fn trace(painter: &Painter, rect: Rect, levels: &[f32], stroke: Stroke) {
    let points = (2.0 * rect.width()).max(2.0).min(levels.len() as f32) as usize;
    let point = |index: usize| {
        let level = levels[index * levels.len() / points].clamp(-1.0, 1.0);
        pos2(
            rect.left() + rect.width() * index as f32 / (points - 1).max(1) as f32,
            rect.center().y - level * rect.height() / 2.0,
        )
    };
    painter.add(Shape::line((0..points).map(point).collect(), stroke));
}

/// Left-aligned, and ended with an ellipsis if it does not fit.
pub fn fitted_text(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) {
    let mut job = eframe::egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = eframe::egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = painter.layout_job(job);
    painter.galley(Align2::LEFT_CENTER.anchor_size(rect.left_center(), galley.size()).min, galley, color);
}

/// As in 12,345.
pub fn with_commas(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

/// As in 1:05.3.
pub fn clock_time(seconds: f64) -> String {
    let tenths = (10.0 * seconds).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
