//! The Song panel's form: groups of rows, with a label on the left and controls on the right.

use eframe::egui::{ComboBox, Grid, Ui};
use keyon_project::Meter;

use crate::ui::widgets;

pub const LABEL_WIDTH: f32 = 104.0;
pub const NUMBER_WIDTH: f32 = 64.0;

/// Shows rows under a title, such as `Channel bass`.
pub fn group(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    ui.separator();
    widgets::caption(ui, title);

    // The rest of the title changes with the cursor, and the widgets' ids must not.
    let first_word = title.split(' ').next();
    Grid::new(first_word).num_columns(2).min_col_width(LABEL_WIDTH).show(ui, rows);
}

/// Shows one row, and returns what `controls` returns.
pub fn row<T>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    ui.label(label);
    let outcome = ui.horizontal(controls).inner;
    ui.end_row();
    outcome
}

/// Shows a row whose value is the song's, `inherited`, unless its box is ticked.
pub fn override_row<T: Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    inherited: T,
    control: impl FnOnce(&mut Ui, &mut T),
) {
    let mut is_overridden = value.is_some();
    ui.checkbox(&mut is_overridden, label);

    let mut shown = value.unwrap_or(inherited);
    ui.horizontal(|ui| ui.add_enabled_ui(is_overridden, |ui| control(ui, &mut shown)));
    *value = is_overridden.then_some(shown);
    ui.end_row();
}

/// Shows a time signature's two numbers. `name` is the upper one's.
pub fn meter_field(ui: &mut Ui, name: &str, meter: &mut Meter) {
    const UNIT_WIDTH: f32 = 40.0;

    widgets::whole_number(ui, name, &mut meter.count, Meter::COUNT.min as usize..=Meter::COUNT.max as usize);
    ui.label("/");
    let units = ComboBox::from_id_salt(name).width(UNIT_WIDTH).selected_text(meter.unit.to_string());
    let response = units.show_ui(ui, |ui| {
        for unit in Meter::UNITS {
            ui.selectable_value(&mut meter.unit, unit, unit.to_string());
        }
    });
    response.response.accessible_name(format!("Unit of {name}"));
}
