//! The strip of recent candidates.

use crate::ui::panels::sounds::SoundsView;
use eframe::egui::{FontId, Role, ScrollArea, Sense, StrokeKind, Ui, vec2};
use keyon_session::Session;

use super::picture::thumbnail;
use crate::ui::theme::Colors;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    widgets::caption(ui, "Recent candidates");
    if session.editor.candidates.recent.is_empty() {
        ui.weak("Whatever you generate or mutate waits here, newest first. A click brings it back.");
    }
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| ui.horizontal(|ui| tiles(ui, session, view)));
}

fn tiles(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let colors = Colors::of(ui.ctx());
    let current = session.editor.sound().and_then(|sound| session.editor.candidates.index_of(sound));
    for (index, candidate) in session.editor.candidates.recent.clone().iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(84.0, 52.0), Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let is_current = current == Some(index);
        let edge = if is_current {
            colors.accent
        } else if response.hovered() {
            colors.dim
        } else {
            colors.line
        };
        ui.painter().rect(rect, 3.0, colors.inset, (1.0, edge), StrokeKind::Inside);
        let (picture, label) = rect.shrink2(vec2(6.0, 4.0)).split_top_bottom_at_fraction(0.7);
        thumbnail(ui.painter(), picture, session, view, &candidate.sound, is_current);
        widgets::fitted_text(ui.painter(), label, candidate.name.as_str(), FontId::proportional(11.0), colors.dim);
        if widgets::named(response, Role::Button, &format!("Candidate {}: {}", index + 1, candidate.name)).clicked() {
            session.editor.recall(index);
            session.play_sound_once();
        }
    }
}
