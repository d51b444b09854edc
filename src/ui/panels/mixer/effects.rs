//! The knobs of the song's echo, reverb and gain.

use eframe::egui::{Label, RichText, Ui, Vec2, vec2};
use keyon_bank::{Field, GAIN};
use keyon_session::edit::Editor;

use crate::ui::theme::Colors;
use crate::ui::widgets;

/// The room to leave for the effects: three knobs, and a title with the separators.
pub const WIDTH: f32 = 3.0 * 64.0 + 80.0;
const TITLE_SIZE: Vec2 = vec2(46.0, 60.0);
const SONG_GAIN: Field = Field { key: "song gain", ..GAIN };

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());

    ui.horizontal_top(|ui| {
        title(ui, "Echo");
        let mut echo = editor.song().echo;
        if widgets::knobs(ui, "Echo", &mut echo, colors.instrument) {
            editor.set("change echo", |draft| draft.song().echo = echo);
        }
    });

    ui.horizontal_top(|ui| {
        title(ui, "Reverb");
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut reverb = editor.song().reverb;
        if widgets::knobs(ui, "Reverb", &mut reverb, colors.effect) {
            editor.set("change reverb", |draft| draft.song().reverb = reverb);
        }

        let mut gain_db = editor.song().gain_db;
        if widgets::knob(ui, "Song", SONG_GAIN, &mut gain_db, colors.accent) {
            editor.set("change song gain", |draft| draft.song().gain_db = gain_db);
        }
    });
}

fn title(ui: &mut Ui, text: &str) {
    ui.add_sized(TITLE_SIZE, Label::new(RichText::new(text).size(11.5)));
}
