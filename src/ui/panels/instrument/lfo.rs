//! A voice's LFO: its wave, its speed, and how far it moves each thing.

use eframe::egui::{Align, ComboBox, Layout, Painter, Stroke, Ui, Vec2, vec2};
use keyon_bank::{Lfo, LfoShape, Voice};
use keyon_project::{Name, plays_fm};

use super::voice::{NO_DUTY_HINT, has_duty};
use crate::ui::theme::Colors;
use crate::ui::widgets;

const GROUP: &str = "LFO";
const SHAPE_SIZE: Vec2 = vec2(34.0, 19.0);
const SHAPE_POINTS: usize = 60;
/// The lengths of a cycle that are offered, in beats. 0 is a rate in Hz.
const BEATS: [f32; 11] = [0.0, 0.125, 0.25, 0.333_333, 0.5, 0.75, 1.0, 2.0, 4.0, 8.0, 16.0];

pub fn show(ui: &mut Ui, voice: &mut Voice<Name>) {
    let color = Colors::of(ui.ctx()).accent;
    let is_fm = plays_fm(voice);
    let has_duty = voice.generators.iter().any(has_duty);
    let has_filter = voice.filter.is_some();
    let has_sync = voice.has_sync();
    let lfo = &mut voice.lfo;

    ui.horizontal(|ui| {
        widgets::caption(ui, GROUP);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| shapes(ui, &mut lfo.shape));
    });
    widgets::knob_row(ui, |ui| {
        ui.add_enabled_ui(lfo.beats == 0.0, |ui| widgets::knob(ui, GROUP, Lfo::RATE, &mut lfo.rate_hz, color));
        widgets::knob(ui, GROUP, Lfo::FADE_IN, &mut lfo.fade_in_seconds, color);
        if is_fm {
            widgets::knob(ui, GROUP, Lfo::BRIGHTNESS, &mut lfo.brightness_db, color);
        } else if has_sync {
            widgets::knob(ui, GROUP, Lfo::SYNC, &mut lfo.sync_semitones, color);
        }
        ui.add_space(10.0);
        ui.vertical(|ui| {
            ui.add_space(14.0);
            beats(ui, &mut lfo.beats);
            ui.checkbox(&mut lfo.is_free, "Runs on").on_hover_text("It does not restart with each note");
        });
    });

    let depths = [
        (Lfo::PITCH, &mut lfo.pitch_cents, None),
        (Lfo::VOLUME, &mut lfo.volume, None),
        (Lfo::PAN, &mut lfo.pan, None),
        (Lfo::CUTOFF, &mut lfo.cutoff_semitones, (!has_filter).then_some("It moves the cutoff once there is a filter")),
        (Lfo::DUTY, &mut lfo.duty_percent, (!has_duty).then_some(NO_DUTY_HINT)),
    ];
    widgets::knob_row(ui, |ui| {
        for (field, depth, why_not) in depths {
            let knob = ui.add_enabled_ui(why_not.is_none(), |ui| widgets::knob(ui, GROUP, field, depth, color));
            knob.response.on_disabled_hover_text(why_not.unwrap_or_default());
        }
    });
}

/// Draws a button for each shape, from right to left.
fn shapes(ui: &mut Ui, chosen: &mut LfoShape) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for shape in LfoShape::ALL.into_iter().rev() {
        let cycles = if shape == LfoShape::Random { 6.0 } else { 2.0 };
        let level_at = |point: usize| shape.value(cycles * point as f64 / SHAPE_POINTS as f64);
        let levels: Vec<f32> = (0..SHAPE_POINTS).map(level_at).collect();
        let paint = |painter: &Painter, rect, ink| widgets::trace(painter, rect, &levels, Stroke::new(1.2, ink));
        if widgets::picture_button(ui, &format!("{shape:?} LFO"), SHAPE_SIZE, shape == *chosen, paint).clicked() {
            *chosen = shape;
        }
    }
}

fn beats(ui: &mut Ui, chosen: &mut f32) {
    let shown = ComboBox::from_id_salt("lfo beats").width(96.0).selected_text(beats_text(*chosen)).show_ui(ui, |ui| {
        for beats in BEATS {
            ui.selectable_value(chosen, beats, beats_text(beats));
        }
    });
    shown.response.accessible_name("LFO beats");
}

fn beats_text(beats: f32) -> String {
    let in_a_beat = 1.0 / beats;
    match beats {
        0.0 => "Rate in Hz".into(),
        1.0 => "1 beat".into(),
        ..1.0 if (in_a_beat - in_a_beat.round()).abs() < 1e-3 => format!("1/{in_a_beat:.0} beat"),
        _ => format!("{beats} beats"),
    }
}
