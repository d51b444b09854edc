//! Picks a voice's wave, and opens the editor that suits it.

use std::sync::Arc;

use eframe::egui::{Button, ComboBox, Ui, vec2};
use keyon_bank::{Envelope, Generator, Table, Voice};
use keyon_project::{Name, Project, plays_fm};
use keyon_session::edit::Editor;
use keyon_session::question::{DeletedKind, ItemKind, Question};
use keyon_session::{Request, Session};

use super::{drawn_wave, sample, wave_picture};
use crate::ui::widgets;

const PICKER_WIDTH: f32 = 110.0;
const PICKER_MENU_HEIGHT: f32 = 320.0;
const BUILT_IN_PICTURE_HEIGHT: f32 = 96.0;

/// What the user wants a voice to play in place of its wave.
pub enum WaveChoice {
    Existing(Name),
    /// A new drawn wave, which starts from the present one.
    DrawNew,
}

/// Draws the picker and the buttons for the wave in a voice's `slot`, and under them the wave's editor.
pub fn show(ui: &mut Ui, session: &mut Session, voice: &Voice<Name>, slot: usize) -> Option<WaveChoice> {
    let name = &voice.generators[slot];
    let generator = session.editor.project().wave(name);
    let is_own = matches!(generator, Some(Generator::Table(Table::Drawn(_)) | Generator::Sample(_)));
    let choice = ui.horizontal(|ui| header(ui, session, name, is_own)).inner;
    edit(ui, &mut session.editor, name, generator, voice);
    choice
}

/// Puts a wave into a voice's slot. An instrument that turns to FM leaves the shape of its notes to the operators.
pub fn choose(voice: &mut Voice<Name>, slot: usize, wave: Name) {
    let was_fm = plays_fm(voice);
    voice.generators[slot] = wave;
    let is_instrument = voice.timing.length_seconds == 0.0;
    if is_instrument && voice.generators.len() == 1 && plays_fm(voice) && !was_fm {
        voice.envelope = Envelope::default();
    }
}

/// Draws a drop-down list of all the waves that the project can play.
pub fn picker(ui: &mut Ui, project: &Project, chosen: &mut Name, width: f32) {
    let combo = ComboBox::from_id_salt("wave").height(PICKER_MENU_HEIGHT).selected_text(chosen.as_str());
    let shown = widgets::drop_down(ui, combo, width, |ui| {
        for name in project.wave_names() {
            ui.selectable_value(chosen, name.clone(), name.as_str());
        }
    });
    shown.accessible_name("Choice of wave");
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

fn edit(ui: &mut Ui, editor: &mut Editor, name: &Name, generator: Option<Generator>, voice: &Voice<Name>) {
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
        Some(Generator::Fm) => {}
        _ => {
            let size = vec2(ui.available_width(), BUILT_IN_PICTURE_HEIGHT);
            wave_picture::show(ui, editor.project(), name, voice, size);
            ui.weak("This wave is built in. Draw new makes one that you can change.");
        }
    }
}
