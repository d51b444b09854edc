//! An instrument's Wave tab: its slots, and the wave in the open one.

use eframe::egui::{Button, Ui};
use keyon_bank::limits;
use keyon_project::{Instrument, Name};
use keyon_session::Session;

use super::wave::{self, WaveChoice};
use super::{InstrumentView, source};
use crate::ui::widgets;

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    mut instrument: Instrument,
    view: &mut InstrumentView,
    age_seconds: Option<f32>,
) {
    let open_slot = &mut view.open_slot;
    let waves = &mut instrument.voice.generators;
    *open_slot = (*open_slot).min(waves.len() - 1);
    ui.horizontal_wrapped(|ui| slot_buttons(ui, waves, open_slot));
    // The last slot may just have been removed.
    let slot = (*open_slot).min(waves.len() - 1);
    session.editor.adjust_instrument("choose wave", instrument.clone());

    let voice = &mut instrument.voice;
    match wave::show(ui, session, voice, slot) {
        Some(WaveChoice::DrawNew) => session.editor.add_wave(slot),
        Some(WaveChoice::Existing(name)) => {
            wave::choose(voice, slot, name);
            session.editor.adjust_instrument("choose wave", instrument);
        }
        None => {
            if let Some(generator) = session.editor.project().wave(&voice.generators[slot]) {
                source::show(ui, voice, &generator, &mut view.fm, age_seconds);
                session.editor.adjust_instrument("shape wave", instrument);
            }
        }
    }
}

fn slot_buttons(ui: &mut Ui, waves: &mut Vec<Name>, open_slot: &mut usize) {
    widgets::caption(ui, "Slots").on_hover_text("The wave macro and Vxx switch between them");
    for slot in 0..waves.len() {
        ui.selectable_value(open_slot, slot, slot.to_string());
    }
    if ui.add_enabled(waves.len() < limits::WAVES_IN_A_LAYER, Button::new("Add slot")).clicked() {
        waves.push(waves[*open_slot].clone());
        *open_slot = waves.len() - 1;
    }
    if ui.add_enabled(waves.len() > 1, Button::new("Remove slot")).clicked() {
        waves.remove(*open_slot);
    }
}
