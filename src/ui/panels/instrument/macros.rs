//! An instrument's Macros tab: each macro as text, and the open one also as bars.

use eframe::egui::{Button, TextEdit, TextStyle, Ui, Vec2, vec2};
use keyon_bank::{Macro, MacroTarget, Voice};
use keyon_project::macro_text::MacroTextError;
use keyon_project::macro_text::{format_macro, parse_macro};
use keyon_project::{Name, plays_fm};

use super::macro_steps;
use crate::ui::widgets;

const NAME_SIZE: Vec2 = vec2(76.0, 19.0);

pub fn show(ui: &mut Ui, voice: &mut Voice<Name>, open: &mut MacroTarget) {
    let offered: Vec<_> = MacroTarget::ALL.into_iter().filter(|&target| is_offered(voice, target)).collect();
    if !offered.contains(open) {
        *open = MacroTarget::Volume;
    }
    for target in offered {
        ui.horizontal(|ui| text_row(ui, &mut voice.macros[target as usize], target, open));
    }
    ui.add_space(4.0);
    macro_steps::show(ui, &mut voice.macros[*open as usize], *open, voice.generators.len());
}

/// Whether the voice has the macro, or has what that would move.
fn is_offered(voice: &Voice<Name>, target: MacroTarget) -> bool {
    let applies = match MacroTarget::OPERATORS.iter().position(|&operator| operator == target) {
        Some(index) => plays_fm(voice) && !voice.fm.operators[index].is_off(),
        None if target == MacroTarget::Brightness => plays_fm(voice),
        None if target == MacroTarget::Sync => voice.has_sync(),
        None => true,
    };
    applies || voice.macro_for(target).is_some()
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
        MacroTarget::Brightness
        | MacroTarget::Operator1
        | MacroTarget::Operator2
        | MacroTarget::Operator3
        | MacroTarget::Operator4 => "dB, like 6 3 0 -3",
        MacroTarget::Sync => "semitones, like 12 7 3 0",
    };
    edit.font(TextStyle::Monospace).hint_text(example)
}
