//! A drop-down list for names that users choose, which can be of any length.

use eframe::egui::{ComboBox, Response, Ui};

/// Shows `combo` at just this width. By itself it grows with its text, and pushes its neighbours out of the panel.
pub fn drop_down(ui: &mut Ui, combo: ComboBox, width: f32, add_choices: impl FnOnce(&mut Ui)) -> Response {
    let limited = ui.scope(|ui| {
        ui.set_max_width(width);
        combo.width(width).truncate().show_ui(ui, add_choices).response
    });
    limited.inner
}
