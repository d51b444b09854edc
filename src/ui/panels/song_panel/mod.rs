//! The settings of the song, and of the position, channel and pattern under the cursor, and the samples.

mod channel;
mod form;
mod pattern;
mod position;
mod project;
mod samples;
mod song;

use eframe::egui::{ScrollArea, Ui};
use keyon_session::Session;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ScrollArea::vertical().id_salt("song").auto_shrink(false).show(ui, |ui| {
        project::show(ui, session);

        let editor = &mut session.editor;
        form::group(ui, &format!("Song {}", editor.song_name()), |ui| song::show(ui, editor));
        form::group(ui, &format!("Position {:02}", editor.cursor.position), |ui| position::show(ui, editor));
        form::group(ui, &format!("Channel {}", editor.channel().name), |ui| channel::show(ui, editor));
        if let Some(entry) = editor.entry()
            && editor.channel().follow.is_none()
        {
            form::group(ui, &format!("Pattern {}", entry.pattern), |ui| pattern::show(ui, editor));
        }
        if !editor.project().samples.is_empty() {
            form::group(ui, "Samples", |ui| samples::show(ui, session));
        }
    });
}
