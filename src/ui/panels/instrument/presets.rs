//! The built-in library: presets to hear, to try on the current instrument, and to add.

use eframe::egui::{Button, Label, ScrollArea, TextEdit, Ui};
use keyon_project::{Key, Name};
use keyon_session::Session;
use keyon_session::edit::preset_search::{self, CHIP_TAGS, ROLE_TAGS, has_tag};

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
    /// The tags that a preset must have: one of a chip, and one of a role.
    tags: [Option<&'static str>; 2],
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut PresetsView) {
    session.piano.tried_preset = view.chosen;

    let search =
        TextEdit::singleline(&mut view.search).hint_text("Search, like bass or C64").desired_width(f32::INFINITY);
    ui.add(search).accessible_name("Search the presets");
    ui.horizontal_wrapped(|ui| tag_buttons(ui, &CHIP_TAGS, &mut view.tags[0], str::to_uppercase));
    ui.horizontal_wrapped(|ui| tag_buttons(ui, &ROLE_TAGS, &mut view.tags[1], widgets::capitalised));
    ui.horizontal(|ui| buttons(ui, session));
    ui.weak(if session.editor.is_trying_preset() {
        "Click another to try that instead"
    } else {
        "Click to hear, double-click to add"
    });

    ScrollArea::vertical().id_salt("presets").auto_shrink(false).show(ui, |ui| rows(ui, session, view));
}

/// Draws a button for each tag. A second click on the chosen one lets go of it.
fn tag_buttons(
    ui: &mut Ui,
    tags: &[(&'static str, &str)],
    chosen: &mut Option<&'static str>,
    title: fn(&str) -> String,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for &(tag, _) in tags {
        let is_chosen = *chosen == Some(tag);
        if ui.add(Button::new(title(tag)).selected(is_chosen)).accessible_name(format!("Tag {tag}")).clicked() {
            *chosen = (!is_chosen).then_some(tag);
        }
    }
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

    let mut last_category = "";

    for (index, (name, instrument)) in presets.instruments.iter().enumerate() {
        let has_tags = view.tags.iter().flatten().all(|tag| has_tag(name, tag));
        if !has_tags || !preset_search::matches(name, &view.search) {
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
            let key = if has_tag(name, "bass") { BASS_KEY } else { USUAL_KEY };
            let first_drum = instrument.kit.as_ref().and_then(|kit| kit.keys().next());
            let_hear(session, first_drum.or(Key::from_midi(key)));
        }
        response.context_menu(|ui| buttons(ui, session));
    }

    if last_category.is_empty() {
        ui.weak("No preset fits that.");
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
