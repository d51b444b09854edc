//! The built-in library: a click plays a preset, a double click adds it.

use eframe::egui::{Button, ScrollArea, Ui};
use keyon_project::{Key, Name};
use keyon_session::Session;

use super::list;
use crate::ui::widgets;

/// The MIDI number of C-4, at which a click plays most presets.
const USUAL_KEY: i32 = 60;
/// The MIDI number of C-2, at which a click plays a bass.
const BASS_KEY: i32 = 36;
const GAP_BEFORE_CATEGORY: f32 = 6.0;

/// What the presets panel remembers between frames.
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
    ScrollArea::vertical().id_salt("presets").auto_shrink(false).show(ui, |ui| rows(ui, session, view));
}

fn rows(ui: &mut Ui, session: &mut Session, view: &mut PresetsView) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let presets = session.presets();
    let mut last_category = "";

    for (index, (name, instrument)) in presets.instruments.iter().enumerate() {
        let category = category_of(name);
        if category != last_category {
            last_category = category;
            ui.add_space(GAP_BEFORE_CATEGORY);
            widgets::caption(ui, category);
        }

        let is_tried = session.tried_preset() == Some(index);
        let response = list::row(ui, presets, instrument, "", name, is_tried);
        if response.double_clicked() && is_tried {
            session.add_tried_preset();
        } else if response.clicked() {
            view.chosen = Some(index);
            session.piano.tried_preset = view.chosen;
            let key = if category == "bass" { BASS_KEY } else { USUAL_KEY };
            let first_drum = instrument.kit.as_ref().and_then(|kit| kit.keys().next());
            session.click_key(first_drum.or(Key::from_midi(key)));
        }
    }
}

/// Returns the first word of a preset's name.
fn category_of(name: &Name) -> &str {
    name.as_str().split('-').next().unwrap_or_default()
}
