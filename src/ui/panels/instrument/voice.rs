//! What the Tone tabs of an instrument and of a sound's layer have in common.

use eframe::egui::{Color32, Ui, vec2};
use keyon_bank::{Fm, MacroTarget, Tone, Voice};
use keyon_project::{Name, Project, plays_fm};

use super::{wave, wave_picture};
use crate::ui::widgets;

pub const NO_DUTY_HINT: &str = "Only a square or a triangle has a duty";

const LEAST_PLOT_HEIGHT: f32 = 84.0;
const MOST_PLOT_HEIGHT: f32 = 190.0;
/// The width that the tone row keeps for its three knobs.
const KNOBS_WIDTH: f32 = 3.0 * widgets::KNOB_WIDTH + 2.0;
const GAP_BEFORE_KNOBS: f32 = 8.0;
const PICTURE_HEIGHT: f32 = 38.0;

/// Returns the height of each of the envelope's and the filter's plots, given the height that is free for both.
pub fn plot_height(free_height: f32) -> f32 {
    (free_height / 2.0).clamp(LEAST_PLOT_HEIGHT, MOST_PLOT_HEIGHT)
}

pub fn has_duty(wave: &Name) -> bool {
    matches!(wave.as_str(), "square" | "triangle")
}

/// Draws a voice's first wave and three knobs: the gain, the caller's `middle_knob`, and the duty or brightness.
///
/// A new duty is returned and not set, because a layer moves its duty curve along with it.
pub fn tone_row(
    ui: &mut Ui,
    project: &Project,
    voice: &mut Voice<Name>,
    group: &str,
    color: Color32,
    middle_knob: impl FnOnce(&mut Ui, &mut Voice<Name>),
) -> Option<f32> {
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.vertical(|ui| wave_choice(ui, project, voice));
        widgets::knob(ui, group, Tone::GAIN, &mut voice.tone.gain_db, color);
        middle_knob(ui, voice);
        if plays_fm(voice) {
            widgets::knob(ui, group, Fm::BRIGHTNESS, &mut voice.fm.brightness_db, color);
            return None;
        }
        duty_knob(ui, voice, group, color)
    });
    row.inner
}

fn wave_choice(ui: &mut Ui, project: &Project, voice: &mut Voice<Name>) {
    ui.set_width(ui.available_width() - KNOBS_WIDTH);
    let picture_size = vec2(ui.available_width() - GAP_BEFORE_KNOBS, PICTURE_HEIGHT);
    wave_picture::show(ui, project, &voice.generators[0], voice, picture_size);
    let mut picked = voice.generators[0].clone();
    wave::picker(ui, project, &mut picked, ui.available_width() - GAP_BEFORE_KNOBS);
    wave::choose(voice, 0, picked);
}

fn duty_knob(ui: &mut Ui, voice: &Voice<Name>, group: &str, color: Color32) -> Option<f32> {
    let mut percent = voice.tone.duty_percent;
    let has_macro = voice.macro_for(MacroTarget::Duty).is_some();
    let is_enabled = !has_macro && voice.generators.iter().any(has_duty);
    let knob = ui.add_enabled_ui(is_enabled, |ui| widgets::knob(ui, group, Tone::DUTY, &mut percent, color));
    knob.response.on_disabled_hover_text(if has_macro { "The duty macro sets it" } else { NO_DUTY_HINT });
    knob.inner.then_some(percent)
}
