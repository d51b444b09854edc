//! The built-in library: a click plays a preset, a double click adds it.

use eframe::egui::{Button, ScrollArea, Ui};
use keyon_session::Session;

use super::list;
use crate::ui::widgets;
use keyon_project::Key;

/// C-4 and C-2: a click plays a preset where it is at home.
const USUAL_KEY: i32 = 60;
const BASS_KEY: i32 = 36;

#[derive(Default)]
pub struct PresetsView {
    /// The preset that was last clicked. The piano plays it while this panel shows.
    chosen: Option<usize>,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut PresetsView) {
    session.piano.tried_preset = view.chosen;
    ui.horizontal(|ui| {
        if ui.add_enabled(session.tried_preset().is_some(), Button::new("Add to project")).clicked() {
            session.add_tried_preset();
        }
        ui.weak("Click to hear, double-click to add");
    });
    ScrollArea::vertical().id_salt("presets").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut last_category = "";
        for (index, (name, instrument)) in session.presets().instruments.iter().enumerate() {
            let category = name.as_str().split('-').next().unwrap_or_default();
            if std::mem::replace(&mut last_category, category) != category {
                ui.add_space(6.0);
                widgets::caption(ui, category);
            }
            let response =
                list::row(ui, session.presets(), instrument, "", name.as_str(), session.tried_preset() == Some(index));
            if response.double_clicked() && session.tried_preset() == Some(index) {
                session.add_tried_preset();
            } else if response.clicked() {
                view.chosen = Some(index);
                session.piano.tried_preset = view.chosen;
                session.click_key(Key::from_midi(if category == "bass" { BASS_KEY } else { USUAL_KEY }));
            }
        }
    });
}
