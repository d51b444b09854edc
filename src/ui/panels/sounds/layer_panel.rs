//! The controls of the current layer.

use crate::ui::menus;
use crate::ui::panels::sounds::SoundsView;
use eframe::egui::{Button, Color32, ScrollArea, Ui};
use keyon_bank::{CurveTarget, Field, Jump, Parameters, Placement, Timing, Tone, limits};
use keyon_session::Session;
use keyon_session::commands::Command;

use super::sound_panel;
use crate::ui::panels::instrument::{envelope, filter, wave};
use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Curves, Sound, SoundLayer, rounded};
use keyon_session::edit::Editor;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Tone,
    Motion,
    Effects,
    Wave,
    Sound,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let layer = format!("Layer {}", session.editor.cursor.layer + 1);
    let tabs = [
        (Tab::Tone, layer.as_str()),
        (Tab::Motion, "Motion"),
        (Tab::Effects, "Effects"),
        (Tab::Wave, "Wave"),
        (Tab::Sound, "Whole sound"),
    ];
    ui.horizontal(|ui| widgets::tabs(ui, &mut view.tab, tabs));
    let room = ui.available_height();
    ScrollArea::vertical().id_salt("layer").auto_shrink(false).show(ui, |ui| match view.tab {
        Tab::Tone => tone(ui, session, room),
        Tab::Motion => motion(ui, &mut session.editor),
        Tab::Effects => effects(ui, &mut session.editor),
        Tab::Wave => own_wave(ui, session),
        Tab::Sound => sound_panel::show(ui, session),
    });
}

fn tone(ui: &mut Ui, session: &mut Session, room: f32) {
    let (project, rate_hz) = (session.editor.project().clone(), session.devices.rate_hz());
    let color = Colors::of(ui.ctx()).channel(session.editor.cursor.layer);
    session.editor.adjust_layer("change tone", |layer| {
        ui.horizontal_top(|ui| {
            let mut duty = layer.tone.duty_percent;
            wave::choice(ui, &project, &mut layer.generators[0], duty);
            widgets::knob(ui, "Layer", Tone::GAIN, &mut layer.tone.gain_db, color);
            widgets::knob(ui, "Layer", Placement::PAN, &mut layer.placement.pan, color);
            if wave::duty_knob(ui, "Layer", &layer.generators, &mut duty, color) {
                layer.shift_curve(CurveTarget::Duty, layer.tone.duty_percent, duty);
            }
        });
    });
    session.editor.adjust_layer("change timing", |layer| {
        let Timing { start_seconds, length_seconds, phase, .. } = &mut layer.timing;
        numbers(ui, "Layer", [(Timing::START, start_seconds), (Sound::LENGTH, length_seconds), (Timing::PHASE, phase)]);
    });
    let height = ((room - 248.0) / 2.0).clamp(84.0, 190.0);
    session.editor.adjust_layer("change envelope", |layer| envelope::show(ui, &mut layer.envelope, height));
    session.editor.adjust_layer("change filter", |layer| {
        let before = layer.filter;
        filter::show(ui, &mut layer.filter, rate_hz, height);
        match (before, layer.filter) {
            (Some(before), Some(now))
                if now.cutoff_hz != before.cutoff_hz && layer.curve_for(CurveTarget::Cutoff).is_some() =>
            {
                layer.shift_curve(CurveTarget::Cutoff, before.cutoff_hz, now.cutoff_hz);
            }
            (_, None) => layer.curves[CurveTarget::Cutoff as usize] = None,
            _ => {}
        }
    });
}

pub fn numbers<'a>(ui: &mut Ui, group: &str, fields: impl IntoIterator<Item = (Field, &'a mut f32)>) {
    ui.horizontal(|ui| {
        fields.into_iter().for_each(|(field, value)| _ = widgets::labelled_number(ui, group, field, value, 74.0))
    });
}

fn knobs<P: Parameters>(
    ui: &mut Ui,
    editor: &mut Editor,
    name: &str,
    color: Color32,
    group: fn(&mut SoundLayer) -> &mut P,
) {
    widgets::caption(ui, name);
    editor.adjust_layer(&format!("change {}", name.to_lowercase()), |layer| {
        _ = widgets::knobs(ui, name, group(layer), color)
    });
    ui.separator();
}

fn motion(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());
    knobs(ui, editor, "Vibrato", colors.effect, |layer| &mut layer.vibrato);
    knobs(ui, editor, "Punch", colors.volume, |layer| &mut layer.punch);
    widgets::caption(ui, "Repeat");
    ui.horizontal(|ui| {
        editor.adjust_layer("change repeat", |layer| {
            _ = widgets::knob(ui, "Layer", Timing::REPEAT, &mut layer.timing.repeat_seconds, colors.accent)
        });
        widgets::remark(ui, "Jumps and curves that end within this time start again. 0 is never.");
    });
    ui.separator();
    widgets::caption(ui, "Pitch jumps");
    editor.adjust_layer("change jumps", |layer| jumps(ui, layer));
}

fn jumps(ui: &mut Ui, layer: &mut SoundLayer) {
    let (mut number, repeats) = (0, layer.timing.repeat_seconds > 0.0);
    layer.jumps.retain_mut(|jump| {
        number += 1;
        let row = ui.horizontal(|ui| {
            for (field, value) in jump.fields() {
                ui.weak(field.key);
                widgets::number(ui, &format!("Jump {number} {}", field.key), field, value, 64.0);
            }
            ui.add_enabled_ui(repeats, |ui| {
                ui.checkbox(&mut jump.once, "Once").on_hover_text("It stays when the layer repeats")
            });
            ui.button("Remove").accessible_name(format!("Remove jump {number}")).clicked()
        });
        !row.inner
    });
    if ui.add_enabled(layer.jumps.len() < limits::JUMPS, Button::new("Add a jump")).clicked() {
        let after = layer.jumps.last().map_or(0.0, |last| last.seconds);
        layer
            .jumps
            .push(Jump { seconds: Jump::AT.clamp(rounded((after + Jump::AT.default).into(), 3)), ..Jump::default() });
    }
}

fn effects(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());
    knobs(ui, editor, "Flanger", colors.effect, |layer| &mut layer.flanger);
    knobs(ui, editor, "Crush", colors.error, |layer| &mut layer.crush);
    knobs(ui, editor, "Low cut", colors.instrument, |layer| &mut layer.low_cut);
    widgets::caption(ui, "Sends");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        editor.adjust_layer("change sends", |layer| {
            let sends = layer.placement.fields().filter(|(field, _)| *field != Placement::PAN);
            sends.for_each(|(field, value)| _ = widgets::knob(ui, "Layer", field, value, colors.volume));
        });
        ui.add_space(6.0);
        widgets::remark(ui, "The echo and the reverb are set under Whole sound.");
    });
}

fn own_wave(ui: &mut Ui, session: &mut Session) {
    let Some(layer) = session.editor.layer().cloned() else { return };
    let mut name = layer.generators[0].clone();
    if wave::editor(ui, session, &mut name, layer.tone.duty_percent) {
        session.editor.add_layer_wave();
    } else if name != layer.generators[0] {
        session.editor.adjust_layer("choose wave", |layer| layer.generators[0] = name);
    }
    menus::button(ui, session, "Add a sample as a layer…", Command::AddSampleLayer);
}
