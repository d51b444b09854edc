//! The editor of a drawn wave: by its steps, from a shape, by its harmonics or as typed numbers.
//!
//! Each function returns the new steps if the user changed them.

use eframe::egui::{TextStyle, Ui};
use keyon_session::edit::wave_shapes::{self, STEP_COUNTS, WaveShape};

use crate::ui::theme::Colors;
use crate::ui::widgets;

const MOST_HARMONICS: usize = 16;
const STEPS_HEIGHT: f32 = 150.0;
const HARMONICS_HEIGHT: f32 = 70.0;

pub fn show(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    let drawn = step_bars(ui, steps);
    let refilled = ui.horizontal(|ui| length_and_shape(ui, steps)).inner;
    let rebalanced = harmonic_bars(ui, steps);
    let typed = typed_values(ui, steps);
    typed.or(rebalanced).or(refilled).or(drawn)
}

fn step_bars(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    let color = Colors::of(ui.ctx()).accent;
    let range = f32::from(i8::MIN)..=f32::from(i8::MAX);
    let mut levels: Vec<_> = steps.iter().map(|&step| f32::from(step)).collect();
    let bars = widgets::bars(ui, "Wave steps", STEPS_HEIGHT, &mut levels, range, color);
    bars.changed().then(|| levels.iter().map(|&level| level as i8).collect())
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

fn typed_values(ui: &mut Ui, steps: &[i8]) -> Option<Vec<i8>> {
    widgets::caption(ui, "Values, -128 to 127");
    let numbers: Vec<_> = steps.iter().map(i8::to_string).collect();

    let mut typed = None;
    let accept = |text: &str| -> Result<(), wave_shapes::WaveTextError> {
        typed = Some(wave_shapes::parse_steps(text)?);
        Ok(())
    };
    widgets::text_field(ui, "Wave values", |edit| edit.font(TextStyle::Monospace), numbers.join(" "), accept);
    typed
}
