//! The Stage's log of calls, events and errors.

use eframe::egui::{Frame, Label, RichText, ScrollArea, Ui};
use keyon_session::Session;
use keyon_session::stage::log::LogLine;

use crate::ui::theme::Colors;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        widgets::caption(ui, "Calls and events");
        let reload =
            ui.button("Reload the bank").on_hover_text("As a game does after a build. An undo here does it too");
        if reload.clicked() {
            session.reload_stage();
        }
    });

    let colors = Colors::of(ui.ctx());
    Frame::new().fill(colors.inset).corner_radius(3).inner_margin(6).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            for line in session.stage.log.lines() {
                ui.add(Label::new(text_of(line, &colors).monospace().size(11.0)).wrap());
            }
        });
    });
}

fn text_of(line: &LogLine, colors: &Colors) -> RichText {
    match line {
        LogLine::Call(call) => RichText::new(format!("handle.{call}")).color(colors.text),
        LogLine::Event(event) => RichText::new(format!("  {event}")).color(colors.accent),
        LogLine::Error(error) => RichText::new(format!("  {error}")).color(colors.error),
    }
}
