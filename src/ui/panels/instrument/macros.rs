//! An instrument's Macros tab: each macro as text, and the open one also as bars.

use eframe::egui::{Button, TextEdit, TextStyle, Ui, Vec2, vec2};
use keyon_bank::{Macro, MacroTarget, Voice};
use keyon_project::Name;
use keyon_project::macro_text::MacroTextError;
use keyon_project::macro_text::{format_macro, parse_macro};

use super::macro_steps;
use crate::ui::widgets;

const NAME_SIZE: Vec2 = vec2(70.0, 19.0);

pub fn show(ui: &mut Ui, voice: &mut Voice<Name>, open: &mut MacroTarget) {
    for target in MacroTarget::ALL {
        ui.horizontal(|ui| text_row(ui, &mut voice.macros[target as usize], target, open));
    }
    ui.add_space(4.0);
    macro_steps::show(ui, &mut voice.macros[*open as usize], *open, voice.generators.len());
}

/// Draws a macro's name and text. A click on either opens the macro.
fn text_row(ui: &mut Ui, sequence: &mut Option<Macro>, target: MacroTarget, open: &mut MacroTarget) {
    let name = widgets::capitalised(target.field().key);
    let button = ui.add_sized(NAME_SIZE, Button::selectable(*open == target, &name));

    let text = sequence.as_ref().map(format_macro).unwrap_or_default();
    let accept = |text: &str| -> Result<(), MacroTextError> {
        *sequence = parse_macro(text, target)?;
        Ok(())
    };
    let field = widgets::text_field(ui, &format!("{name} macro"), |edit| styled(edit, target), text, accept);

    if button.clicked() || field.gained_focus() {
        *open = target;
    }
}

fn styled(edit: TextEdit<'_>, target: MacroTarget) -> TextEdit<'_> {
    let example = match target {
        MacroTarget::Volume => "0 to 15, like 15 12 | 8 / 4",
        MacroTarget::Arpeggio => "semitones or notes, like | 0 4 7",
        MacroTarget::Pitch => "cents, like 200 100 0",
        MacroTarget::Duty => "percent, like 12.5 25 50",
        MacroTarget::Wave => "the Wave tab's slots, like | 0 1",
        MacroTarget::Cutoff => "semitones, like 24 12 0",
    };
    edit.font(TextStyle::Monospace).hint_text(example)
}
