//! A text field for a value of the project, which shows what is wrong with the text as it is typed.

use std::fmt::Display;

use eframe::egui::{Id, Response, RichText, StrokeKind, TextEdit, Ui};

/// What a field holds between frames.
#[derive(Clone)]
struct TypedText {
    text: String,
    problem: Option<String>,
}

/// Shows the `current` text, or what the user has typed for as long as the field has the focus.
///
/// `customise` may change the field's look. `accept` gets each change, and may say what is wrong with it.
pub fn text_field<Problem: Display>(
    ui: &mut Ui,
    name: &str,
    mut customise: impl FnMut(TextEdit) -> TextEdit,
    current: String,
    accept: impl FnOnce(&str) -> Result<(), Problem>,
) -> Response {
    let id = Id::unique(("text field", name));
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut typed = match ui.data(|data| data.get_temp::<TypedText>(id)) {
        Some(typed) if has_focus => typed,
        _ => TypedText { text: current, problem: None },
    };

    let field = TextEdit::singleline(&mut typed.text).id(id).desired_width(f32::INFINITY);
    let response = ui.add(customise(field)).accessible_name(name);
    if response.changed() {
        typed.problem = accept(&typed.text).err().map(|problem| problem.to_string());
    }
    if let Some(problem) = &typed.problem {
        show_problem(ui, &response, problem);
    }

    ui.data_mut(|data| data.insert_temp(id, typed));
    response
}

fn show_problem(ui: &Ui, field: &Response, problem: &str) {
    let color = ui.visuals().error_fg_color;
    ui.painter().rect_stroke(field.rect, 3.0, (1.0, color), StrokeKind::Inside);
    field.show_tooltip_text(RichText::new(problem).color(color));
}
