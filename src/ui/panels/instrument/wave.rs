//! Picks a voice's wave, and opens the editor that suits it.

use std::sync::Arc;

use eframe::egui::{Button, ComboBox, Ui, vec2};
use keyon_bank::{Generator, Table};
use keyon_project::{Name, Project};
use keyon_session::edit::Editor;
use keyon_session::question::{DeletedKind, ItemKind, Question};
use keyon_session::{Request, Session};

use super::{drawn_wave, sample, wave_picture};

const PICKER_WIDTH: f32 = 110.0;
const PICKER_MENU_HEIGHT: f32 = 320.0;
const BUILT_IN_PICTURE_HEIGHT: f32 = 130.0;

/// What the user wants a voice to play in place of its wave.
pub enum WaveChoice {
    Existing(Name),
    /// A new drawn wave, which starts from the present one.
    DrawNew,
}

/// Draws the picker and the buttons for the wave called `name`, and under them the wave's editor.
pub fn show(ui: &mut Ui, session: &mut Session, name: &Name, duty_percent: f32) -> Option<WaveChoice> {
    let generator = session.editor.project().wave(name);
    let is_own = matches!(generator, Some(Generator::Table(Table::Drawn(_)) | Generator::Sample(_)));
    let choice = ui.horizontal(|ui| header(ui, session, name, is_own)).inner;
    edit(ui, &mut session.editor, name, generator, duty_percent);
    choice
}

/// Draws a drop-down list of all the waves that the project can play.
pub fn picker(ui: &mut Ui, project: &Project, chosen: &mut Name, width: f32) {
    let combo = ComboBox::from_id_salt("wave").width(width).height(PICKER_MENU_HEIGHT).truncate();
    let shown = combo.selected_text(chosen.as_str()).show_ui(ui, |ui| {
        for name in project.wave_names() {
            ui.selectable_value(chosen, name.clone(), name.as_str());
        }
    });
    shown.response.accessible_name("Choice of wave");
}

fn header(ui: &mut Ui, session: &mut Session, name: &Name, is_own: bool) -> Option<WaveChoice> {
    let mut picked = name.clone();
    picker(ui, session.editor.project(), &mut picked, PICKER_WIDTH);
    let mut choice = (picked != *name).then_some(WaveChoice::Existing(picked));

    if ui.button("Draw new").on_hover_text("Starts a drawn wave from this one").clicked() {
        choice = Some(WaveChoice::DrawNew);
    }
    if ui.add_enabled(is_own, Button::new("Rename")).accessible_name("Rename wave").clicked() {
        session.request(Request::Ask(Question::Rename(ItemKind::Wave, name.clone())));
    }
    if ui.add_enabled(is_own, Button::new("Delete")).accessible_name("Delete wave").clicked() {
        session.request(Request::Ask(Question::Delete(DeletedKind::Wave, name.clone())));
    }
    choice
}

fn edit(ui: &mut Ui, editor: &mut Editor, name: &Name, generator: Option<Generator>, duty_percent: f32) {
    match generator {
        Some(Generator::Table(Table::Drawn(steps))) => {
            if let Some(changed) = drawn_wave::show(ui, name, &steps) {
                editor.set("draw wave", |draft| {
                    draft.project.waves.insert(name.clone(), changed.into());
                });
            }
        }
        Some(Generator::Sample(recording)) => {
            if let Some(changed) = sample::show(ui, &recording) {
                editor.set("change sample", |draft| {
                    draft.project.samples.insert(name.clone(), Arc::new(changed));
                });
            }
        }
        _ => {
            let size = vec2(ui.available_width(), BUILT_IN_PICTURE_HEIGHT);
            wave_picture::show(ui, editor.project(), name, duty_percent, size);
            ui.weak("This wave is built in. Draw new makes one that you can change.");
        }
    }
}
