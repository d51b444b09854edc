//! Says what to do in a song that has no notes.

use eframe::egui::{Align, Button, Frame, Id, Layout, Rect, Sense, Ui, UiBuilder, Vec2, vec2};
use keyon_session::Session;
use keyon_session::commands::Command;

use crate::ui::panels::PIANO;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const SIZE: Vec2 = vec2(400.0, 96.0);

pub fn show(ui: &mut Ui, session: &mut Session, body: Rect) {
    let mut patterns = session.editor.song().channels.iter().flat_map(|channel| channel.patterns.values());
    if patterns.any(|pattern| !pattern.cells.is_empty()) || body.width() < SIZE.x {
        return;
    }

    let colors = Colors::of(ui.ctx());
    let frame = Frame::new().fill(colors.panel).stroke((1.0, colors.line)).corner_radius(6).inner_margin(10);
    let area = Rect::from_center_size(body.center(), SIZE).intersect(body);

    // A press on the card is none on the grid under it.
    ui.interact(area, Id::unique("grid hint"), Sense::CLICK | Sense::DRAG);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::top_down(Align::Center)));

    frame.show(&mut ui, |ui| {
        if session.editor.is_editing {
            ui.heading("Play a note");
            widgets::remark(ui, "Click a key of the piano below, or press one of the Z and Q rows. It goes to the red row, and the cursor moves on.");
        } else {
            ui.heading("This song has no notes yet");
            ui.weak("Each column is a channel, and time runs down the rows.");
            ui.columns(2, |columns| choices(columns, session));
        }
    });
}

fn choices(columns: &mut [Ui], session: &mut Session) {
    let size = vec2(columns[0].available_width(), 26.0);
    let draw = widgets::primary_button(&columns[0], "Draw in the piano roll");
    if columns[0].add_sized(size, draw).clicked() {
        session.run(Command::ShowRoll);
    }
    if columns[1].add_sized(size, Button::new("Write here with a piano")).clicked() {
        session.run(Command::EditMode);
        PIANO.set_folded(columns[1].ctx(), false);
    }
}
