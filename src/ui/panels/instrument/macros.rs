//! The six macros, each typed as text; the open one is also drawn.

use crate::ui::panels::instrument::InstrumentView;
use keyon_session::Session;
use std::ops::RangeInclusive;

use eframe::egui::{Align2, Button, FontId, Rect, TextStyle, Ui, lerp, pos2};
use keyon_bank::{Macro, MacroTarget, limits};

use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Instrument, macro_text};

const FIRST_LENGTH: usize = 8;
const MIDDLE_C: f32 = 60.0;

fn example(target: MacroTarget) -> &'static str {
    match target {
        MacroTarget::Volume => "0 to 15, like 15 12 | 8 / 4",
        MacroTarget::Arpeggio => "semitones or notes, like | 0 4 7",
        MacroTarget::Pitch => "cents, like 200 100 0",
        MacroTarget::Duty => "percent, like 12.5 25 50",
        MacroTarget::Wave => "the Wave tab's slots, like | 0 1",
        MacroTarget::Cutoff => "semitones, like 24 12 0",
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView, instrument: &mut Instrument) {
    let open = view.open_macro.get_or_insert(MacroTarget::Volume);
    for target in MacroTarget::ALL {
        let (sequence, name) =
            (&mut instrument.voice.macros[target as usize], widgets::capitalised(target.field().key));
        ui.horizontal(|ui| {
            let is_picked = ui.add_sized([70.0, 19.0], Button::selectable(*open == target, &name)).clicked();
            let text = sequence.as_ref().map(macro_text::format).unwrap_or_default();
            let accept = |text: &str| macro_text::parse(text, target).map(|typed| *sequence = typed);
            let field = widgets::text_field(
                ui,
                &format!("{name} macro"),
                |edit| edit.font(TextStyle::Monospace).hint_text(example(target)),
                text,
                accept,
            );
            if is_picked || field.gained_focus() {
                *open = target;
            }
        });
    }
    ui.add_space(4.0);
    let target = *open;
    let waves = instrument.voice.generators.len();
    draw(ui, &mut instrument.voice.macros[target as usize], target, waves);
    session.editor.adjust_instrument("change macro", instrument.clone());
}

/// What is usual for the target, widened to hold the steps.
fn drawn_range(sequence: &Macro, target: MacroTarget, waves: usize) -> RangeInclusive<f32> {
    let (low, high) = match target {
        MacroTarget::Arpeggio if sequence.fixed => (24.0, 96.0),
        MacroTarget::Arpeggio => (-12.0, 24.0),
        MacroTarget::Pitch => (-200.0, 200.0),
        MacroTarget::Cutoff => (-48.0, 48.0),
        MacroTarget::Wave => (0.0, waves.max(2) as f32 - 1.0),
        MacroTarget::Volume | MacroTarget::Duty => (target.field().min, target.field().max),
    };
    sequence.steps.iter().copied().fold(low, f32::min)..=sequence.steps.iter().copied().fold(high, f32::max)
}

fn draw(ui: &mut Ui, slot: &mut Option<Macro>, target: MacroTarget, waves: usize) {
    let (colors, field) = (Colors::of(ui.ctx()), target.field());
    let before = slot.clone().unwrap_or_else(|| Macro::new(vec![field.default; FIRST_LENGTH]));
    let mut sequence = before.clone();
    let range = drawn_range(&sequence, target, waves);
    widgets::caption(ui, &format!("{}, {} to {} {}", field.key, range.start(), range.end(), field.unit));
    let color = if slot.is_some() { colors.effect } else { colors.dim.gamma_multiply(0.5) };
    let rect = widgets::bars(ui, "Macro steps", 130.0, &mut sequence.steps, range, color).rect;
    if slot.is_none() {
        widgets::chart::label(
            ui.painter(),
            rect.center(),
            Align2::CENTER_CENTER,
            "Draw here, or type above",
            FontId::proportional(12.0),
            colors.dim,
        );
    }
    marker(ui, rect, sequence.loop_start, &sequence, "loop", 0.0);
    marker(ui, rect, sequence.release_start, &sequence, "release", 14.0);

    let mut length = sequence.steps.len();
    ui.horizontal(|ui| {
        ui.weak("Steps");
        widgets::count(ui, "Macro length", &mut length, 1..=limits::MACRO_STEPS);
        ui.weak("Rate");
        widgets::number(ui, "Macro rate", Macro::RATE, &mut sequence.rate_hz, 64.0);
        if target == MacroTarget::Arpeggio && ui.checkbox(&mut sequence.fixed, "Fixed notes").changed() {
            let (shift, keys) = (if sequence.fixed { MIDDLE_C } else { -MIDDLE_C }, limits::KEYS);
            let (low, high) = if sequence.fixed {
                (f32::from(*keys.start()), f32::from(*keys.end()))
            } else {
                (field.min, field.max)
            };
            sequence.steps.iter_mut().for_each(|step| *step = (*step + shift).round().clamp(low, high));
        }
    });
    sequence.steps.resize(length, sequence.steps[sequence.steps.len() - 1]);
    ui.horizontal(|ui| {
        point(ui, "Loop", &mut sequence.loop_start, 0..=length - 1);
        point(ui, "Release", &mut sequence.release_start, 1..=length - 1);
        if ui.add_enabled(slot.is_some(), Button::new("Remove")).clicked() {
            *slot = None;
        }
    });
    if sequence != before {
        *slot = Some(sequence);
    }
}

fn point(ui: &mut Ui, name: &str, step: &mut Option<usize>, range: RangeInclusive<usize>) {
    let mut is_set = step.is_some();
    ui.checkbox(&mut is_set, name);
    *step = (is_set && !range.is_empty()).then(|| step.unwrap_or(0).clamp(*range.start(), *range.end()));
    if let Some(step) = step {
        widgets::count(ui, &format!("{name} step"), step, range);
    }
}

fn marker(ui: &Ui, rect: Rect, step: Option<usize>, sequence: &Macro, name: &str, rise: f32) {
    if let Some(step) = step {
        let (x, color) = (lerp(rect.x_range(), step as f32 / sequence.steps.len() as f32), Colors::of(ui.ctx()).accent);
        let (anchor, gap) = if x < rect.center().x { (Align2::LEFT_BOTTOM, 5.0) } else { (Align2::RIGHT_BOTTOM, -5.0) };
        ui.painter().vline(x, rect.y_range(), (1.0, color));
        widgets::chart::label(
            ui.painter(),
            pos2(x + gap, rect.bottom() - 2.0 - rise),
            anchor,
            name,
            FontId::proportional(10.5),
            color,
        );
    }
}
