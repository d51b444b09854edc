//! The editor of a drawn wave: by its steps, from a shape, by its harmonics or as typed numbers.
//!
//! Each function returns the new steps if the user changed them.

use eframe::egui::{Id, TextStyle, Ui};
use keyon_project::Name;
use keyon_session::edit::wave_shapes::{self, STEP_COUNTS, WaveShape};
use keyon_session::edit::wave_text::{WaveHeight, WaveNotation, WaveTextError};
use strum::IntoEnumIterator;

use crate::ui::theme::Colors;
use crate::ui::widgets;

const MOST_HARMONICS: usize = 16;
const STEPS_HEIGHT: f32 = 150.0;
const HARMONICS_HEIGHT: f32 = 70.0;

/// A button that changes a whole wave.
struct WaveTool {
    label: &'static str,
    hint: &'static str,
    apply: fn(&[i8]) -> Vec<i8>,
}

const TOOLS: [WaveTool; 5] = [
    WaveTool { label: "Normalise", hint: "Makes it as loud as it can be", apply: wave_shapes::normalised },
    WaveTool { label: "Smooth", hint: "Rounds its corners, for a duller sound", apply: wave_shapes::smoothed },
    WaveTool { label: "Invert", hint: "Turns it upside down", apply: wave_shapes::inverted },
    WaveTool { label: "Left", hint: "Shifts it by a step", apply: |steps| wave_shapes::shifted(steps, -1) },
    WaveTool { label: "Right", hint: "Shifts it by a step", apply: |steps| wave_shapes::shifted(steps, 1) },
];

pub fn show(ui: &mut Ui, name: &Name, steps: &[i8]) -> Option<Vec<i8>> {
    // The file has only steps, so a wave starts at the lowest height that holds them.
    let memory = Id::unique(("wave notation", name));
    let mut notation: WaveNotation =
        ui.data(|data| data.get_temp(memory)).unwrap_or(WaveNotation { height: WaveHeight::of(steps), is_hex: false });
    if notation.height.quantised(steps) != steps {
        notation.height = WaveHeight::Full;
    }
    let height_before = notation.height;

    let drawn = step_bars(ui, steps, notation.height);
    let refilled = ui.horizontal(|ui| length_and_shape(ui, steps)).inner;
    let reworked = ui.horizontal(|ui| tool_buttons(ui, steps)).inner;
    ui.horizontal(|ui| notation_buttons(ui, &mut notation));
    let typed = typed_values(ui, steps, notation);
    let rebalanced = harmonic_bars(ui, steps);
    ui.data_mut(|data| data.insert_temp(memory, notation));

    let lowered = (notation.height != height_before).then(|| steps.to_vec());
    let changed = typed.or(rebalanced).or(reworked).or(refilled).or(drawn).or(lowered)?;
    Some(notation.height.quantised(&changed))
}

fn step_bars(ui: &mut Ui, steps: &[i8], height: WaveHeight) -> Option<Vec<i8>> {
    let color = Colors::of(ui.ctx()).accent;
    let range = *height.values().start() as f32..=*height.values().end() as f32;
    let mut values: Vec<_> = steps.iter().map(|&step| height.value_of(step) as f32).collect();

    let bars = widgets::bars(ui, "Wave steps", STEPS_HEIGHT, &mut values, range, color);
    let mut changed = bars.changed().then(|| values.iter().map(|&value| height.step_of(value as i32)).collect());
    bars.context_menu(|ui| changed = tool_buttons(ui, steps));
    changed
}

fn tool_buttons(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    let mut changed = None;
    for tool in TOOLS {
        if ui.button(tool.label).on_hover_text(tool.hint).clicked() {
            changed = Some((tool.apply)(steps));
        }
    }
    changed
}

fn notation_buttons(ui: &mut Ui, notation: &mut WaveNotation) {
    ui.weak("Height");
    for height in WaveHeight::iter() {
        let hint = format!("Steps from {} to {}", height.values().start(), height.values().end());
        ui.selectable_value(&mut notation.height, height, height.to_string()).on_hover_text(hint);
    }
    ui.checkbox(&mut notation.is_hex, "Hex");
}

fn length_and_shape(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    let mut changed = None;
    let mut count = steps.len();
    ui.weak("Steps");
    if widgets::whole_number(ui, "Wave length", &mut count, STEP_COUNTS) {
        changed = Some(wave_shapes::resized(steps, count));
    }

    ui.menu_button("Fill with a shape", |ui| {
        for shape in WaveShape::ALL {
            if ui.button(shape.name).clicked() {
                changed = Some(shape.steps(steps.len()));
            }
        }
    });
    changed
}

fn harmonic_bars(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    let strengths = wave_shapes::harmonics(steps, MOST_HARMONICS);
    if strengths.is_empty() {
        return None;
    }

    widgets::caption(ui, &format!("Harmonics 1 to {}", strengths.len()));
    let color = Colors::of(ui.ctx()).instrument;
    let mut percents: Vec<_> = strengths.iter().map(|strength| 100.0 * strength).collect();
    if !widgets::bars(ui, "Wave harmonics", HARMONICS_HEIGHT, &mut percents, 0.0..=100.0, color).changed() {
        return None;
    }

    let new_strengths: Vec<_> = percents.iter().map(|percent| percent / 100.0).collect();
    Some(wave_shapes::with_harmonics(steps, &new_strengths))
}

fn typed_values(ui: &mut Ui, steps: &[i8], notation: WaveNotation) -> Option<Vec<i8>> {
    let mut typed = None;
    let accept = |text: &str| -> Result<(), WaveTextError> {
        typed = Some(notation.parse(text)?);
        Ok(())
    };

    widgets::text_field(ui, "Wave values", |edit| edit.font(TextStyle::Monospace), notation.write(steps), accept);
    typed
}
