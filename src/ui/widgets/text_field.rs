//! A text field for a value of the project, which shows what is wrong with the text as it is typed.

use std::fmt::Display;

use eframe::egui::{Id, Response, RichText, StrokeKind, TextEdit, Ui};
use keyon_project::{Name, NameError};

const NAME_WIDTH: f32 = 132.0;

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

/// Shows a text field for a name. Spaces become hyphens, and an empty field means no name.
pub fn name_field(ui: &mut Ui, label: &str, hint: &str, name: &mut Option<Name>) {
    let current = name.as_ref().map(Name::to_string).unwrap_or_default();
    let accept = |text: &str| -> Result<(), NameError> {
        let text = text.trim().replace(' ', "-");
        if text.is_empty() {
            *name = None;
        } else {
            *name = Some(Name::new(&text)?);
        }
        Ok(())
    };
    text_field(
        ui,
        label,
        |edit| edit.hint_text(RichText::new(hint).italics()).desired_width(NAME_WIDTH),
        current,
        accept,
    );
}
