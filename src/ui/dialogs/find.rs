//! Finds and replaces cells.

use eframe::egui::{Grid, TextEdit, Ui, Vec2, vec2};
use keyon_session::Session;
use keyon_session::edit::Editor;
use keyon_session::edit::find::{FieldTexts, FindRequest, FindScope};

use super::controls::{buttons, first_field, problem_label};
use super::modal::{Dialog, DialogOutcome};
use crate::ui::widgets;

const FIELD_SIZE: Vec2 = vec2(84.0, 20.0);

/// Edits the session's search, which outlives the dialog so that it can be repeated.
pub struct FindDialog;

#[derive(Clone, Copy)]
enum FindChoice {
    FindNext,
    ReplaceAll,
    Cancel,
}

/// The two rows of fields.
#[derive(Clone, Copy, PartialEq)]
enum SearchRow {
    Find,
    Replace,
}

impl Dialog for FindDialog {
    fn title(&self) -> String {
        "Find and replace".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        let search = &mut session.search;
        search_grid(ui, search);
        ui.weak("An empty field matches anything and changes nothing. A dot is an empty cell.");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut search.scope, FindScope::Song, "In the song");
            ui.selectable_value(&mut search.scope, FindScope::Channel, "In this channel");
            ui.selectable_value(&mut search.scope, FindScope::Selection, "In the selection");
        });
        match_count(ui, &session.editor, search);

        let choices = [
            (FindChoice::FindNext, "Find next"),
            (FindChoice::ReplaceAll, "Replace all"),
            (FindChoice::Cancel, "Cancel"),
        ];
        let Some(choice) = buttons(ui, &choices) else { return DialogOutcome::Stay };
        match choice {
            FindChoice::FindNext => session.editor.find_next(search),
            FindChoice::ReplaceAll => session.editor.replace_all(search),
            FindChoice::Cancel => {}
        }
        DialogOutcome::Close
    }
}

fn search_grid(ui: &mut Ui, search: &mut FindRequest) {
    Grid::new("find").min_col_width(60.0).show(ui, |ui| {
        for title in ["", "Note", "Instrument", "Volume", "Effect"] {
            widgets::caption(ui, title);
        }
        ui.end_row();

        fields_row(ui, SearchRow::Find, &mut search.find);
        fields_row(ui, SearchRow::Replace, &mut search.replace);
    });
}

fn fields_row(ui: &mut Ui, row: SearchRow, fields: &mut FieldTexts) {
    let verb = match row {
        SearchRow::Find => "Find",
        SearchRow::Replace => "Replace",
    };
    ui.label(verb);

    let note_name = format!("{verb} note");
    if row == SearchRow::Find {
        ui.allocate_ui(FIELD_SIZE, |ui| first_field(ui, &note_name, &mut fields.note, "C-5"));
    } else {
        search_field(ui, &note_name, &mut fields.note, "C-5");
    }
    search_field(ui, &format!("{verb} instrument"), &mut fields.instrument, "name or 01");
    search_field(ui, &format!("{verb} volume"), &mut fields.volume, "7F");
    search_field(ui, &format!("{verb} effect"), &mut fields.effect, "437 or 4");
    ui.end_row();
}

fn search_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) {
    let field = TextEdit::singleline(text).hint_text(hint).return_key(None);
    ui.allocate_ui(FIELD_SIZE, |ui| ui.add(field).accessible_name(name));
}

/// Says how many rows match, or what is wrong with the search.
fn match_count(ui: &mut Ui, editor: &Editor, search: &FindRequest) {
    if search.find == FieldTexts::default() {
        // An empty line keeps the buttons from moving when the user starts to type.
        ui.label("");
        return;
    }
    match editor.find_all(search) {
        Ok(cells) => {
            ui.label(format!("Found in {}", editor.count_rows(&cells)));
        }
        Err(error) => problem_label(ui, Some(error)),
    }
}
