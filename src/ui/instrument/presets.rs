//! The built-in library: a click plays a preset, a double click adds it.

use eframe::egui::{Button, ScrollArea, Ui};

use super::list;
use crate::ui::app::Side;
use crate::ui::{App, widgets};
use keyon_project::{Key, Project};
use keyon_session::edit::library::{CONSOLE_PRESETS, PRESETS};

/// C-4 and C-2: a click plays a preset where it is at home.
const USUAL_KEY: i32 = 60;
const BASS_KEY: i32 = 36;

impl App {
    /// Those that the current song can play.
    pub fn presets(&self) -> &'static Project {
        if self.editor.is_for_console() { &CONSOLE_PRESETS } else { &PRESETS }
    }

    /// The preset that the piano plays in place of the current instrument.
    pub fn tried_preset(&self) -> Option<usize> {
        self.instrument_view
            .preset
            .filter(|&index| index < self.presets().instruments.len() && self.side == Some(Side::Presets))
    }

    fn add_preset(&mut self) {
        let presets = self.presets();
        self.editor
            .import_instruments(presets, self.tried_preset().and_then(|index| presets.instruments.keys().nth(index)));
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.horizontal(|ui| {
        if ui.add_enabled(app.tried_preset().is_some(), Button::new("Add to project")).clicked() {
            app.add_preset();
        }
        ui.weak("Click to hear, double-click to add");
    });
    ScrollArea::vertical().id_salt("presets").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut last_category = "";
        for (index, (name, instrument)) in app.presets().instruments.iter().enumerate() {
            let category = name.as_str().split('-').next().unwrap_or_default();
            if std::mem::replace(&mut last_category, category) != category {
                ui.add_space(6.0);
                widgets::caption(ui, category);
            }
            let response =
                list::row(ui, app.presets(), instrument, "", name.as_str(), app.tried_preset() == Some(index));
            if response.double_clicked() && app.tried_preset() == Some(index) {
                app.add_preset();
            } else if response.clicked() {
                app.instrument_view.preset = Some(index);
                app.audition(Key::from_midi(if category == "bass" { BASS_KEY } else { USUAL_KEY }));
            }
        }
    });
}
