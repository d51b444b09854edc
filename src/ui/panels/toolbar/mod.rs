//! The top of the window: the menus, and the controls that are always in view.

mod controls;
mod menu_bar;

use eframe::egui::Ui;
use eframe::egui::containers::menu::MenuBar;
use keyon_session::Session;
use keyon_session::commands::Command;

/// In a narrower window the menus get a row of their own.
const LEAST_WIDTH_FOR_ONE_ROW: f32 = 1260.0;
/// The room kept for the menus. The workspaces have different ones, and the controls must not move under the pointer.
const MENUS_WIDTH: f32 = 398.0;
const ROW_HEIGHT: f32 = 22.0;

/// Shows the toolbar. `shown_panels` has the commands of the panels that are open, which their menu marks.
pub fn show(ui: &mut Ui, session: &mut Session, shown_panels: &[Command]) {
    let has_one_row = ui.available_width() >= LEAST_WIDTH_FOR_ONE_ROW;
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(ROW_HEIGHT);
        menu_bar::show(ui, session, shown_panels);
        if has_one_row {
            ui.add_space((MENUS_WIDTH - ui.cursor().left()).max(0.0));
            ui.reset_style();
            ui.separator();
            controls::show(ui, session);
        }
    });
    if !has_one_row {
        ui.horizontal_wrapped(|ui| controls::show(ui, session));
    }
}
