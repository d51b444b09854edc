//! The project's title, its artist and its list of songs.

use std::convert::Infallible;

use eframe::egui::{Grid, Ui};
use keyon_project::Name;
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::Editor;

use super::form::{LABEL_WIDTH, row};
use crate::ui::{menus, widgets};

pub fn show(ui: &mut Ui, session: &mut Session) {
    Grid::new("project").num_columns(2).min_col_width(LABEL_WIDTH).show(ui, |ui| {
        title_row(ui, &mut session.editor);
        artist_row(ui, &mut session.editor);
    });
    ui.horizontal_wrapped(|ui| song_list(ui, session));
    ui.horizontal(|ui| {
        menus::button(ui, session, "Add song", Command::AddSong);
        menus::button(ui, session, "Duplicate", Command::DuplicateSong);
        menus::button(ui, session, "Rename", Command::RenameSong);
        menus::button(ui, session, "Delete", Command::DeleteSong);
    });
}

fn title_row(ui: &mut Ui, editor: &mut Editor) {
    let current = editor.project().title.clone();
    let accept = |text: &str| -> Result<(), Infallible> {
        editor.set("change title", |draft| draft.project.title = text.to_owned());
        Ok(())
    };
    row(ui, "Project title", |ui| widgets::text_field(ui, "Title of the project", |edit| edit, current, accept));
}

fn artist_row(ui: &mut Ui, editor: &mut Editor) {
    let current = editor.project().artist.clone();
    let accept = |text: &str| -> Result<(), Infallible> {
        editor.set("change artist", |draft| draft.project.artist = text.to_owned());
        Ok(())
    };
    row(ui, "Artist", |ui| widgets::text_field(ui, "Artist", |edit| edit, current, accept));
}

fn song_list(ui: &mut Ui, session: &mut Session) {
    let names: Vec<Name> = session.editor.project().songs.keys().cloned().collect();
    for (index, name) in names.iter().enumerate() {
        let is_current = index == session.editor.cursor.song;
        let response = ui.selectable_label(is_current, name.as_str());
        if !is_current && (response.clicked() || response.secondary_clicked()) {
            session.editor.go_to_song(index);
        }
        response.context_menu(|ui| menus::section_items(ui, session, CommandGroup::Song, 0..1));
    }
}
