//! The fields, buttons and keys that dialogs share.

use std::fmt::Display;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Button, Grid, Id, Key, Layout, Modifiers, Response, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2,
};

use super::modal::DialogOutcome;
use crate::ui::widgets::{self, grid_id};

const LEAST_BUTTON_SIZE: Vec2 = vec2(70.0, 24.0);

/// Returns whether `key` was pressed with no modifier, and keeps that press from other controls.
pub fn consume_key(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Moves `index` through a list of `count` entries with the arrow keys. Returns whether an arrow was pressed.
pub fn move_with_arrows(ui: &Ui, index: &mut usize, count: usize) -> bool {
    let is_down = consume_key(ui, Key::ArrowDown);
    let is_up = consume_key(ui, Key::ArrowUp);
    let step = isize::from(is_down) - isize::from(is_up);

    let last = count.saturating_sub(1);
    *index = index.saturating_add_signed(step).min(last);
    step != 0
}

/// Shows a dialog's first text field. It takes the focus whenever nothing has it, with its text selected.
pub fn first_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let id = Id::unique(("first field", name));
    let focused = ui.memory(|memory| memory.focused());
    let is_focus_free = focused.is_none_or(|focused| focused == grid_id());
    if is_focus_free && !ui.ctx().any_popup_open() {
        focus_and_select_all(ui, id, text);
    }

    let field = TextEdit::singleline(text).id(id).hint_text(hint).return_key(None).desired_width(f32::INFINITY);
    ui.add(field).accessible_name(name)
}

fn focus_and_select_all(ui: &Ui, id: Id, text: &str) {
    ui.memory_mut(|memory| memory.request_focus(id));

    let whole_text = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(whole_text));
    state.store(ui.ctx(), id);
}

/// A scrolling area that keeps its height however few entries a filter leaves.
pub fn list_area(height: f32) -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height)
}

/// A grid to be filled by [`option_row`].
pub fn option_grid(name: &str) -> Grid {
    Grid::new(name).min_col_width(70.0).spacing([6.0, 6.0])
}

/// Shows one row of a grid: a label, and its controls side by side.
pub fn option_row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(controls);
    ui.end_row();
}

/// Shows what is wrong, if anything is.
pub fn problem_label(ui: &mut Ui, problem: Option<impl Display>) {
    if let Some(problem) = problem {
        let text = problem.to_string();
        // An error in a text goes on with its line and a mark, which only line up in a monospaced font.
        let text = if text.contains('\n') { RichText::new(text).monospace() } else { RichText::new(text) };
        ui.colored_label(ui.visuals().error_fg_color, text);
    }
}

/// Shows a button for each choice and its label, from right to left, and returns the choice that was made.
///
/// Enter makes the first choice, unless another button has the focus.
pub fn buttons<Choice: Copy>(ui: &mut Ui, choices: &[(Choice, &str)]) -> Option<Choice> {
    let mut chosen = None;

    ui.add_space(4.0);
    let row_size = vec2(ui.available_width(), LEAST_BUTTON_SIZE.y);
    ui.allocate_ui_with_layout(row_size, Layout::right_to_left(Align::Center), |ui| {
        for (index, &(choice, label)) in choices.iter().enumerate() {
            let button = if index == 0 { widgets::primary_button(ui, label) } else { Button::new(label) };
            if ui.add(button.min_size(LEAST_BUTTON_SIZE)).clicked() {
                chosen = Some(choice);
            }
        }
    });

    if chosen.is_none() && consume_key(ui, Key::Enter) {
        let (first_choice, _) = choices[0];
        return Some(first_choice);
    }
    chosen
}

#[derive(Clone, Copy)]
enum Confirmation {
    Act,
    Cancel,
}

/// Shows a button named `verb`, and Cancel. The first calls `try_action`, and the dialog stays if that returns false.
pub fn try_or_cancel(ui: &mut Ui, verb: &str, try_action: impl FnOnce() -> bool) -> DialogOutcome {
    let is_done = match buttons(ui, &[(Confirmation::Act, verb), (Confirmation::Cancel, "Cancel")]) {
        Some(Confirmation::Act) => try_action(),
        Some(Confirmation::Cancel) => true,
        None => false,
    };
    if is_done { DialogOutcome::Close } else { DialogOutcome::Stay }
}

/// Shows a button named `verb`, which calls `action`, and Cancel. Either closes the dialog.
pub fn act_or_cancel(ui: &mut Ui, verb: &str, action: impl FnOnce()) -> DialogOutcome {
    try_or_cancel(ui, verb, || {
        action();
        true
    })
}

pub fn close_button(ui: &mut Ui) -> DialogOutcome {
    match buttons(ui, &[((), "Close")]) {
        Some(()) => DialogOutcome::Close,
        None => DialogOutcome::Stay,
    }
}
