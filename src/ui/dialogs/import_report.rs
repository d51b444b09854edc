//! Lists what the last import had to change or leave out, with a way to each place.

use eframe::egui::{RichText, Ui};
use keyon_formats::format::{Remark, RemarkPlace};
use keyon_session::Session;
use keyon_session::workspace::Workspace;

use super::controls::close_button;
use super::modal::{Dialog, DialogOutcome};
use crate::ui::widgets;

pub struct ImportReportDialog;

impl Dialog for ImportReportDialog {
    fn title(&self) -> String {
        "Import report".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        let report = &session.editor.import_report;
        if report.is_empty() {
            ui.label("No import into this project has had to change or leave out anything.");
            return close_button(ui);
        }
        widgets::remark(ui, "These things were changed or left out. File > Import report shows them again.");

        let names_song = session.editor.project().songs.len() > 1;
        let mut chosen = None;
        for remark in report {
            ui.separator();
            chosen = show_remark(ui, remark, names_song).or(chosen);
        }

        let Some(place) = chosen.cloned() else { return close_button(ui) };
        session.enter(Workspace::Song);
        session.editor.go_to_remark(&place);
        DialogOutcome::Close
    }
}

/// Returns the remark's place if it was clicked.
fn show_remark<'a>(ui: &mut Ui, remark: &'a Remark, names_song: bool) -> Option<&'a RemarkPlace> {
    let mut characters = remark.text.chars();
    let sentence: String = characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect();
    ui.label(RichText::new(sentence).strong());

    let place = remark.place.as_ref()?;
    let names = names_song.then_some(&place.song).into_iter().chain(&place.channel);
    let mut parts: Vec<String> = names.map(ToString::to_string).collect();
    parts.push(format!("position {}, row {}", place.position, place.row));
    ui.link(format!("Go to the first: {}", parts.join(", "))).clicked().then_some(place)
}
