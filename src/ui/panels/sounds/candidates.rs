//! The strip of sounds that were recently generated or mutated.

use eframe::egui::{FontId, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};
use keyon_session::Session;

use super::thumbnails::Thumbnails;
use crate::ui::panels::instrument::layout::CORNER_RADIUS;
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// How many times wider than high a tile is.
const TILE_SHAPE: f32 = 1.6;
const TILE_MARGIN: Vec2 = vec2(6.0, 4.0);
/// The share of a tile's height that its thumbnail takes. The name has the rest.
const THUMBNAIL_SHARE: f32 = 0.7;

pub fn show(ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails) {
    widgets::caption(ui, "Recent candidates");
    if session.editor.candidates.recent.is_empty() {
        ui.weak("Whatever you generate, mutate or match waits here, newest first. A click brings it back.");
    }

    ui.style_mut().always_scroll_the_only_direction = true;
    let size = ui.available_height() * vec2(TILE_SHAPE, 1.0);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| tiles(ui, session, thumbnails, size));
    });
}

fn tiles(ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails, size: Vec2) {
    let colors = Colors::of(ui.ctx());
    let current = session.editor.sound().and_then(|sound| session.editor.candidates.index_of(sound));
    let candidates = session.editor.candidates.recent.clone();

    for (index, candidate) in candidates.iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            continue;
        }

        let is_current = current == Some(index);
        let edge_color = if is_current {
            colors.accent
        } else if response.hovered() {
            colors.dim
        } else {
            colors.line
        };
        ui.painter().rect(rect, CORNER_RADIUS, colors.inset, (1.0, edge_color), StrokeKind::Inside);

        let (thumbnail, label) = rect.shrink2(TILE_MARGIN).split_top_bottom_at_fraction(THUMBNAIL_SHARE);
        thumbnails.paint(ui.painter(), thumbnail, session, &candidate.sound, is_current);
        widgets::fitted_text(ui.painter(), label, candidate.name.as_str(), FontId::proportional(11.0), colors.dim);

        let name = format!("Candidate {}: {}", index + 1, candidate.name);
        if widgets::with_accessible_name(response, Role::Button, &name).clicked() {
            session.editor.recall(index);
            session.play_sound_once();
        }
    }
}
