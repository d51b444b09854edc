//! The built-in library: presets to hear, to try on the current instrument, and to add.

use eframe::egui::{Label, ScrollArea, TextEdit, Ui};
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
    search: String,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut PresetsView) {
    session.piano.tried_preset = view.chosen;

    let search =
        TextEdit::singleline(&mut view.search).hint_text("Search, like bass or pad").desired_width(f32::INFINITY);
    ui.add(search).accessible_name("Search the presets");
    ui.horizontal(|ui| buttons(ui, session));
    ui.weak(if session.editor.is_trying_preset() {
        "Click another to try that instead"
    } else {
        "Click to hear, double-click to add"
    });

    ScrollArea::vertical().id_salt("presets").auto_shrink(false).show(ui, |ui| rows(ui, session, view));
}

fn buttons(ui: &mut Ui, session: &mut Session) {
    let instrument = session.editor.instrument_name().cloned();
    if let Some(name) = &instrument
        && session.editor.is_trying_preset()
    {
        if ui.add(widgets::primary_button(ui, "Keep")).clicked() {
            session.editor.keep_preset();
        }
        if ui.button("Undo").clicked() {
            session.editor.undo_preset();
        }
        ui.add(Label::new(format!("On trial in {name}")).truncate());
        return;
    }

    if session.tried_preset().is_none() {
        ui.disable();
    }
    if let Some(name) = instrument {
        let button = ui.button(format!("Try on {name}"));
        if button.on_hover_text("The song plays it in this instrument's place, until you keep or undo it").clicked() {
            session.try_preset_on_instrument();
        }
    }
    if ui.button("Add to project").clicked() {
        session.add_tried_preset();
    }
}

fn rows(ui: &mut Ui, session: &mut Session, view: &mut PresetsView) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let presets = session.presets();
    let search = view.search.to_lowercase();
    let mut last_category = "";

    for (index, (name, instrument)) in presets.instruments.iter().enumerate() {
        if !search.split_whitespace().all(|word| name.as_str().contains(word)) {
            continue;
        }

        let category = category_of(name);
        if category != last_category {
            last_category = category;
            ui.add_space(GAP_BEFORE_CATEGORY);
            widgets::caption(ui, category);
        }

        let is_chosen = session.tried_preset() == Some(index);
        let response = list::row(ui, presets, instrument, None, name, is_chosen);
        if response.clicked() || response.secondary_clicked() {
            view.chosen = Some(index);
            session.piano.tried_preset = view.chosen;
        }

        if response.double_clicked() && is_chosen && !session.editor.is_trying_preset() {
            session.add_tried_preset();
        } else if response.clicked() {
            let key = if category == "bass" { BASS_KEY } else { USUAL_KEY };
            let first_drum = instrument.kit.as_ref().and_then(|kit| kit.keys().next());
            let_hear(session, first_drum.or(Key::from_midi(key)));
        }
        response.context_menu(|ui| buttons(ui, session));
    }

    if last_category.is_empty() {
        ui.weak("No preset has that in its name.");
    }
}

/// Plays the chosen preset: in the song if a trial is on and the song plays, and else as one key.
fn let_hear(session: &mut Session, key: Option<Key>) {
    let is_trying = session.editor.is_trying_preset();
    if is_trying {
        session.try_preset_on_instrument();
    }
    if !is_trying || !session.is_playing() {
        session.click_key(key);
    }
}

/// Returns the first word of a preset's name.
fn category_of(name: &Name) -> &str {
    name.as_str().split('-').next().unwrap_or_default()
}
