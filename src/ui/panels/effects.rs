//! The list of the effects that the current song's module has.

use eframe::egui::text::LayoutJob;
use eframe::egui::{FontId, Label, RichText, ScrollArea, TextFormat, Ui};
use keyon_project::EffectKind;
use keyon_session::Session;

use crate::ui::theme::Colors;
use crate::ui::widgets;

const CODE_WIDTH: f32 = 30.0;

pub fn show(ui: &mut Ui, session: &Session) {
    let module = session.editor.song().module;
    let cell = session.editor.cell().cloned().unwrap_or_default();

    ScrollArea::vertical().id_salt("effects").auto_shrink(false).show(ui, |ui| {
        widgets::remark(ui, "Type these into the grid's last field. Values are in hex. An effect that goes on stays until it is given 00 (80 for 8 and P).");
        for kind in EffectKind::ALL.into_iter().filter(|kind| kind.is_in(module)) {
            let is_at_cursor = cell.effects.iter().flatten().any(|effect| effect.kind == kind);
            ui.horizontal_top(|ui| row(ui, kind, is_at_cursor));
        }
    });
}

fn row(ui: &mut Ui, kind: EffectKind, is_at_cursor: bool) {
    let colors = Colors::of(ui.ctx());
    let code = RichText::new(kind.code()).font(FontId::monospace(13.0)).color(colors.effect);
    ui.add_sized([CODE_WIDTH, 16.0], Label::new(code));

    let mut text = LayoutJob::default();
    let name_color = if is_at_cursor { colors.accent } else { colors.text };
    text.append(kind.name(), 0.0, TextFormat::simple(FontId::proportional(13.0), name_color));
    text.append(kind.help(), 8.0, TextFormat::simple(FontId::proportional(11.5), colors.dim));
    ui.add(Label::new(text).wrap());
}
