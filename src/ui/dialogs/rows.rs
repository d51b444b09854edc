//! Commands on rows that need something typed.

use eframe::egui::{Grid, TextEdit, Ui};
use keyon_bank::Field;
use keyon_session::Session;

use super::{Dialog, Flow, buttons, confirm, first_field, problem};
use crate::ui::widgets;
use keyon_session::edit::find::{Fields, Scope};

pub struct Find;

fn fields_row(ui: &mut Ui, verb: &str, fields: &mut Fields) {
    ui.label(verb);
    let Fields { note, instrument, volume, effect } = fields;
    for (name, text, hint) in [
        ("note", note, "C-5"),
        ("instrument", instrument, "name or 01"),
        ("volume", volume, "7F"),
        ("effect", effect, "437 or 4"),
    ] {
        let name = format!("{verb} {name}");
        ui.allocate_ui([84.0, 20.0].into(), |ui| match name.as_str() {
            "Find note" => first_field(ui, &name, text, hint),
            _ => ui.add(TextEdit::singleline(text).hint_text(hint).return_key(None)).accessible_name(&name),
        });
    }
    ui.end_row();
}

impl Dialog for Find {
    fn title(&self) -> String {
        "Find and replace".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        let search = &mut session.search;
        Grid::new("find").min_col_width(60.0).show(ui, |ui| {
            ["", "Note", "Instrument", "Volume", "Effect"]
                .into_iter()
                .for_each(|title| _ = widgets::caption(ui, title));
            ui.end_row();
            fields_row(ui, "Find", &mut search.find);
            fields_row(ui, "Replace", &mut search.replace);
        });
        ui.weak("An empty field matches anything and changes nothing. A dot is an empty cell.");
        ui.horizontal(|ui| {
            for (scope, name) in [
                (Scope::Song, "In the song"),
                (Scope::Channel, "In this channel"),
                (Scope::Selection, "In the selection"),
            ] {
                ui.selectable_value(&mut search.scope, scope, name);
            }
        });
        match session.editor.matches(search) {
            _ if search.find == Fields::default() => _ = ui.label(""),
            Ok(spots) => _ = ui.label(format!("{} rows match", spots.len())),
            Err(cause) => problem(ui, Some(&cause.to_string())),
        }
        match buttons(ui, &["Find next", "Replace all", "Cancel"]) {
            Some("Find next") => session.editor.find_next(search),
            Some("Replace all") => session.editor.replace_all(search),
            Some(_) => {}
            None => return Flow::Stay,
        }
        Flow::Close
    }
}

pub struct ScaleVolume {
    first_percent: f32,
    last_percent: f32,
}

impl Default for ScaleVolume {
    fn default() -> Self {
        Self { first_percent: Self::SCALE.default, last_percent: Self::SCALE.default }
    }
}

impl ScaleVolume {
    const SCALE: Field = Field::new("scale", "%", 50.0, 0.0, 400.0);
}

impl Dialog for ScaleVolume {
    fn title(&self) -> String {
        "Scale volume".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        ui.horizontal(|ui| {
            let is_even = self.first_percent == self.last_percent;
            ui.label("From");
            if widgets::number(ui, "Scale on the first row", Self::SCALE, &mut self.first_percent, 60.0) && is_even {
                self.last_percent = self.first_percent;
            }
            ui.label("on the first row to");
            widgets::number(ui, "Scale on the last row", Self::SCALE, &mut self.last_percent, 60.0);
            ui.label("on the last");
        });
        confirm(ui, "Scale", || {
            session.editor.scale_volume(self.first_percent, self.last_percent);
            true
        })
    }
}
