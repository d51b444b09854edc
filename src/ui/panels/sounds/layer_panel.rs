//! The side panel: the controls of the current layer, in tabs.

use eframe::egui::{Button, Color32, ScrollArea, Ui};
use keyon_bank::{CurveTarget, Jump, Parameters, Placement, Timing, limits};
use keyon_project::{Curves, Sound, SoundLayer, plays_fm, rounded};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::Editor;

use super::{side_number, sound_panel};
use crate::ui::panels::instrument::fm::FmView;
use crate::ui::panels::instrument::wave::{self, WaveChoice};
use crate::ui::panels::instrument::{envelope, filter, lfo, source, voice};
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

/// The start of the accessible names of a layer's own controls.
const KNOB_GROUP: &str = "Layer";
/// The height of all that the Tone tab holds besides its two plots.
const TONE_CONTROLS_HEIGHT: f32 = 248.0;
const JUMP_NUMBER_WIDTH: f32 = 64.0;

/// A tab of the side panel.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LayerTab {
    #[default]
    Tone,
    Motion,
    Effects,
    Wave,
    WholeSound,
}

impl LayerTab {
    const ALL: [Self; 5] = [Self::Tone, Self::Motion, Self::Effects, Self::Wave, Self::WholeSound];

    fn title(self, layer_name: &str, is_fm: bool) -> &str {
        match self {
            Self::Tone => layer_name,
            Self::Motion => "Motion",
            Self::Effects => "Effects",
            Self::Wave if is_fm => "FM",
            Self::Wave => "Wave",
            Self::WholeSound => "Whole sound",
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, open_tab: &mut LayerTab, fm_view: &mut FmView) {
    let is_fm = session.editor.layer().is_some_and(plays_fm);
    let layer_name = format!("Layer {}", session.editor.cursor.layer + 1);
    let titles = LayerTab::ALL.map(|tab| (tab, tab.title(&layer_name, is_fm)));
    ui.horizontal(|ui| widgets::tabs(ui, open_tab, titles));

    let plot_height = voice::plot_height(ui.available_height() - TONE_CONTROLS_HEIGHT);
    ScrollArea::vertical().id_salt("layer").auto_shrink(false).show(ui, |ui| match open_tab {
        LayerTab::Tone => tone_tab(ui, &mut session.editor, session.devices.rate_hz(), plot_height),
        LayerTab::Motion => motion_tab(ui, &mut session.editor),
        LayerTab::Effects => effects_tab(ui, &mut session.editor),
        LayerTab::Wave => wave_tab(ui, session, fm_view),
        LayerTab::WholeSound => sound_panel::show(ui, session),
    });
}

fn tone_tab(ui: &mut Ui, editor: &mut Editor, rate_hz: u32, plot_height: f32) {
    let project = editor.project().clone();
    let color = Colors::of(ui.ctx()).channel(editor.cursor.layer);
    editor.adjust_layer("change tone", |layer| {
        let new_duty = voice::tone_row(ui, &project, layer, KNOB_GROUP, color, |ui, layer| {
            widgets::knob(ui, KNOB_GROUP, Placement::PAN, &mut layer.placement.pan, color);
        });
        if let Some(duty_percent) = new_duty {
            layer.shift_curve(CurveTarget::Duty, layer.tone.duty_percent, duty_percent);
        }
    });
    editor.adjust_layer("change timing", |layer| timing_numbers(ui, &mut layer.timing));
    editor.adjust_layer("change envelope", |layer| envelope::show(ui, layer, plot_height));
    editor.adjust_layer("change filter", |layer| layer_filter(ui, layer, rate_hz, plot_height));
}

fn timing_numbers(ui: &mut Ui, timing: &mut Timing) {
    ui.horizontal(|ui| {
        side_number(ui, KNOB_GROUP, Timing::START, &mut timing.start_seconds);
        side_number(ui, KNOB_GROUP, Sound::LENGTH, &mut timing.length_seconds);
        side_number(ui, KNOB_GROUP, Timing::PHASE, &mut timing.phase);
    });
}

/// Edits a layer's filter. The cutoff's curve moves with the cutoff, and goes when the filter does.
fn layer_filter(ui: &mut Ui, layer: &mut SoundLayer, rate_hz: u32, plot_height: f32) {
    let before = layer.filter;
    filter::show(ui, &mut layer.filter, rate_hz, plot_height);

    let Some(after) = layer.filter else {
        layer.curves[CurveTarget::Cutoff as usize] = None;
        return;
    };
    if let Some(before) = before
        && after.cutoff_hz != before.cutoff_hz
        && layer.curve_for(CurveTarget::Cutoff).is_some()
    {
        layer.shift_curve(CurveTarget::Cutoff, before.cutoff_hz, after.cutoff_hz);
    }
}

/// Draws a caption and the knobs of one of the layer's groups of parameters.
fn knob_section<P: Parameters>(
    ui: &mut Ui,
    editor: &mut Editor,
    title: &str,
    color: Color32,
    group_of: fn(&mut SoundLayer) -> &mut P,
) {
    widgets::caption(ui, title);
    editor.adjust_layer(&format!("change {}", title.to_lowercase()), |layer| {
        widgets::knobs(ui, title, group_of(layer), color);
    });
    ui.separator();
}

fn motion_tab(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());
    knob_section(ui, editor, "Vibrato", colors.effect, |layer| &mut layer.vibrato);
    knob_section(ui, editor, "Punch", colors.volume, |layer| &mut layer.punch);

    widgets::caption(ui, "Repeat");
    ui.horizontal(|ui| {
        editor.adjust_layer("change repeat", |layer| {
            widgets::knob(ui, KNOB_GROUP, Timing::REPEAT, &mut layer.timing.repeat_seconds, colors.accent);
        });
        widgets::remark(ui, "Jumps and curves that end within this time start again. 0 is never.");
    });
    ui.separator();

    widgets::caption(ui, "Pitch jumps");
    editor.adjust_layer("change jumps", |layer| jumps(ui, layer));
    ui.separator();

    editor.adjust_layer("change LFO", |layer| lfo::show(ui, layer));
}

fn jumps(ui: &mut Ui, layer: &mut SoundLayer) {
    let layer_repeats = layer.timing.repeat_seconds > 0.0;
    let mut removed = None;
    for (index, jump) in layer.jumps.iter_mut().enumerate() {
        let number = index + 1;
        ui.horizontal(|ui| {
            jump_controls(ui, jump, number, layer_repeats);
            if ui.button("Remove").accessible_name(format!("Remove jump {number}")).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        layer.jumps.remove(index);
    }

    if ui.add_enabled(layer.jumps.len() < limits::JUMPS, Button::new("Add a jump")).clicked() {
        let last_seconds = layer.jumps.last().map_or(0.0, |last| last.seconds);
        let seconds = rounded((last_seconds + Jump::AT.default).into(), 3);
        layer.jumps.push(Jump { seconds: Jump::AT.clamp(seconds), ..Jump::default() });
    }
}

fn jump_controls(ui: &mut Ui, jump: &mut Jump, number: usize, layer_repeats: bool) {
    for (field, value) in jump.fields() {
        ui.weak(field.key);
        widgets::number(ui, &format!("Jump {number} {}", field.key), field, value, JUMP_NUMBER_WIDTH);
    }
    ui.add_enabled_ui(layer_repeats, |ui| {
        ui.checkbox(&mut jump.once, "Once").on_hover_text("It stays when the layer repeats");
    });
}

fn effects_tab(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());
    knob_section(ui, editor, "Flanger", colors.effect, |layer| &mut layer.flanger);
    knob_section(ui, editor, "Crush", colors.error, |layer| &mut layer.crush);
    knob_section(ui, editor, "Low cut", colors.instrument, |layer| &mut layer.low_cut);

    widgets::caption(ui, "Sends");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        editor.adjust_layer("change sends", |layer| {
            let sends = layer.placement.fields().filter(|(field, _)| *field != Placement::PAN);
            for (field, value) in sends {
                widgets::knob(ui, KNOB_GROUP, field, value, colors.volume);
            }
        });
        ui.add_space(6.0);
        widgets::remark(ui, "The echo and the reverb are set under Whole sound.");
    });
}

fn wave_tab(ui: &mut Ui, session: &mut Session, fm_view: &mut FmView) {
    let Some(layer) = session.editor.layer().cloned() else { return };
    match wave::show(ui, session, &layer, 0) {
        Some(WaveChoice::DrawNew) => session.editor.add_layer_wave(),
        Some(WaveChoice::Existing(name)) => {
            session.editor.adjust_layer("choose wave", |layer| layer.generators[0] = name);
        }
        None => {}
    }

    let age_seconds = session.playhead_seconds().map(|seconds| (seconds - layer.timing.start_seconds).max(0.0));
    if let Some(generator) = session.editor.project().wave(&layer.generators[0]) {
        session.editor.adjust_layer("shape wave", |layer| source::show(ui, layer, &generator, fm_view, age_seconds));
    }
    menus::button(ui, session, "Add a sample as a layer…", Command::AddSampleLayer);
}
