//! Labels, and the ways in which names and numbers are written in them.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, FontId, Label, Painter, Rect, Response, RichText, Ui};

/// Shows a small heading in capitals.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak())
}

/// Shows dim text that wraps.
pub fn remark(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).weak()).wrap());
}

/// Paints text at the left of `rect`, and ends it with an ellipsis if it does not fit.
pub fn fitted_text(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width());

    let galley = painter.layout_job(job);
    let text_rect = Align2::LEFT_CENTER.anchor_size(rect.left_center(), galley.size());
    painter.galley(text_rect.min, galley, color);
}

/// Writes a key of the project file as a label: `low_cut` becomes "Low cut".
pub fn capitalised(key: &str) -> String {
    let words = key.replace('_', " ");
    let mut characters = words.chars();
    let Some(first) = characters.next() else { return String::new() };
    first.to_uppercase().chain(characters).collect()
}

/// Writes a number with commas between its thousands, as in 12,345.
pub fn with_commas(number: usize) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

/// Writes a time in minutes, seconds and tenths, as in 1:05.3.
pub fn clock_time(seconds: f64) -> String {
    let tenths = (10.0 * seconds).round() as u64;
    let whole_seconds = tenths / 10;
    format!("{}:{:02}.{}", whole_seconds / 60, whole_seconds % 60, tenths % 10)
}
