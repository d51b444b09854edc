//! The current instrument's waves, and the editor for drawn ones.

use crate::ui::panels::instrument::InstrumentView;
use keyon_session::Session;
use keyon_session::request::DeletedKind;
use keyon_session::request::ItemKind;
use keyon_session::request::Question;
use keyon_session::request::Request;
use std::sync::Arc;

use eframe::egui::{Button, Color32, ComboBox, TextStyle, Ui};
use keyon_bank::{Generator, Table, Tone, limits};

use super::{list, sample};
use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Instrument, Name, Project};
use keyon_session::edit::wave_shapes::{self, SHAPES, STEP_COUNTS};

const HARMONICS: usize = 16;

fn picker(ui: &mut Ui, project: &Project, wave: &mut Name, width: f32) {
    let combo = ComboBox::from_id_salt("wave").width(width).height(320.0).truncate().selected_text(wave.as_str());
    let shown = combo.show_ui(ui, |ui| {
        project.wave_names().for_each(|name| _ = ui.selectable_value(wave, name.clone(), name.as_str()))
    });
    shown.response.accessible_name("Choice of wave");
}

/// A picture with a picker under it, at the left of a row of three knobs.
pub fn choice(ui: &mut Ui, project: &Project, wave: &mut Name, duty_percent: f32) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - 3.0 * widgets::KNOB_WIDTH - 2.0);
        list::wave_picture(ui, project, wave, duty_percent, [ui.available_width() - 8.0, 38.0].into());
        picker(ui, project, wave, ui.available_width() - 8.0);
    });
}

/// Returns whether it changed.
pub fn duty_knob(ui: &mut Ui, group: &str, waves: &[Name], percent: &mut f32, color: Color32) -> bool {
    let has_duty = waves.iter().any(|wave| matches!(wave.as_str(), "square" | "triangle"));
    let knob = ui.add_enabled_ui(has_duty, |ui| widgets::knob(ui, group, Tone::DUTY, percent, color));
    knob.response.on_disabled_hover_text("Only a square or a triangle has a duty");
    knob.inner
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView) {
    let Some(mut instrument) = session.editor.current_instrument().map(|it| Instrument::clone(it)) else { return };
    let slot = slots(ui, &mut instrument.voice.generators, &mut view.wave_slot);
    session.editor.adjust_instrument("choose wave", instrument.clone());
    let mut name = instrument.voice.generators[slot].clone();
    if editor(ui, session, &mut name, instrument.voice.tone.duty_percent) {
        session.editor.add_wave(slot);
    } else if name != instrument.voice.generators[slot] {
        instrument.voice.generators[slot] = name;
        session.editor.adjust_instrument("choose wave", instrument);
    }
}

/// Picks a wave, and edits it if it is the project's own. Returns whether a new drawn wave is asked for.
pub fn editor(ui: &mut Ui, session: &mut Session, chosen: &mut Name, duty_percent: f32) -> bool {
    let (name, mut wants_new) = (chosen.clone(), false);
    let wave = session.editor.project().wave(&name);
    ui.horizontal(|ui| {
        picker(ui, session.editor.project(), chosen, 110.0);
        wants_new = ui.button("Draw new").on_hover_text("Starts a drawn wave from this one").clicked();
        let is_own = matches!(wave, Some(Generator::Table(Table::Drawn(_)) | Generator::Sample(_)));
        if ui.add_enabled(is_own, Button::new("Rename")).accessible_name("Rename wave").clicked() {
            session.request(Request::Ask(Question::Rename(ItemKind::Wave, name.clone())));
        }
        if ui.add_enabled(is_own, Button::new("Delete")).accessible_name("Delete wave").clicked() {
            session.request(Request::Ask(Question::Delete(DeletedKind::Wave, name.clone())));
        }
    });
    match wave {
        Some(Generator::Table(Table::Drawn(steps))) => {
            if let Some(changed) = drawn(ui, &steps) {
                session.editor.set("draw wave", |draft| _ = draft.project.waves.insert(name, changed.into()));
            }
        }
        Some(Generator::Sample(recording)) => {
            if let Some(changed) = sample::show(ui, &recording) {
                session.editor.set("change sample", |draft| _ = draft.project.samples.insert(name, Arc::new(changed)));
            }
        }
        _ => {
            list::wave_picture(ui, session.editor.project(), &name, duty_percent, [ui.available_width(), 130.0].into());
            ui.weak("This wave is built in. Draw new makes one that you can change.");
        }
    }
    wants_new
}

/// Returns the one that is open.
fn slots(ui: &mut Ui, waves: &mut Vec<Name>, open: &mut usize) -> usize {
    *open = (*open).min(waves.len() - 1);
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "Slots").on_hover_text("The wave macro and Vxx switch between them");
        (0..waves.len()).for_each(|slot| _ = ui.selectable_value(open, slot, slot.to_string()));
        if ui.add_enabled(waves.len() < limits::WAVES_IN_A_LAYER, Button::new("Add slot")).clicked() {
            waves.push(waves[*open].clone());
            *open = waves.len() - 1;
        }
        if ui.add_enabled(waves.len() > 1, Button::new("Remove slot")).clicked() {
            waves.remove(*open);
        }
    });
    (*open).min(waves.len() - 1)
}

/// Returns the steps if they were changed.
fn drawn(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    let (colors, mut changed) = (Colors::of(ui.ctx()), None);
    let mut levels: Vec<_> = steps.iter().map(|&step| f32::from(step)).collect();
    if widgets::bars(ui, "Wave steps", 150.0, &mut levels, -128.0..=127.0, colors.accent).changed() {
        changed = Some(levels.iter().map(|&level| level as i8).collect());
    }
    ui.horizontal(|ui| {
        let mut count = steps.len();
        ui.weak("Steps");
        if widgets::count(ui, "Wave length", &mut count, STEP_COUNTS) {
            changed = Some(wave_shapes::resized(steps, count));
        }
        ui.menu_button("Fill with a shape", |ui| {
            for (name, _) in SHAPES.iter().filter(|(name, _)| ui.button(*name).clicked()) {
                changed = Some(wave_shapes::like(name, steps.len()));
            }
        });
    });
    let mut percents: Vec<_> =
        wave_shapes::harmonics(steps, HARMONICS).iter().map(|strength| 100.0 * strength).collect();
    if !percents.is_empty() {
        widgets::caption(ui, &format!("Harmonics 1 to {}", percents.len()));
        if widgets::bars(ui, "Wave harmonics", 70.0, &mut percents, 0.0..=100.0, colors.instrument).changed() {
            changed = Some(wave_shapes::with_harmonics(
                steps,
                &percents.iter().map(|percent| percent / 100.0).collect::<Vec<_>>(),
            ));
        }
    }
    widgets::caption(ui, "Values, -128 to 127");
    let text = steps.iter().map(i8::to_string).collect::<Vec<_>>().join(" ");
    let accept = |text: &str| wave_shapes::parse(text).map(|typed| changed = Some(typed));
    widgets::text_field(ui, "Wave values", |edit| edit.font(TextStyle::Monospace), text, accept);
    changed
}
