//! Paints the order lanes: the channels' names, their entries and the selection.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, StrokeKind, Ui, vec2};
use keyon_project::Entry;
use keyon_session::edit::{Editor, OrderBlock, Selection};

use super::geometry::LanesGeometry;
use super::pointer::DropTarget;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const FONT_SIZE: f32 = 11.5;
/// The width of the stripe in its pattern's colour that begins an entry.
const STRIPE_WIDTH: f32 = 3.0;
const TEXT_INDENT: f32 = 6.0;
const TRANSPOSITION_GAP: f32 = 2.0;

/// Paints everything below the ruler. `drop_target` is where the entries that are being dragged would land.
pub fn lanes(ui: &Ui, geometry: &LanesGeometry, editor: &Editor, drop_target: Option<DropTarget>) {
    let colors = Colors::of(ui.ctx());
    let painter = ui.painter_at(geometry.visible);
    let channels = &editor.song().channels;
    let cursor = editor.cursor;

    let cursor_position = OrderBlock { positions: cursor.position..cursor.position + 1, channels: 0..channels.len() };
    painter.rect_filled(geometry.block(&cursor_position).expand2(vec2(0.0, 2.0)), 0.0, colors.cursor_row);

    for (index, channel) in channels.iter().enumerate() {
        let name_rect = geometry.name(index);
        let name_painter = ui.painter_at(geometry.visible.with_min_x(name_rect.left()));
        let color = if index == cursor.channel { colors.text } else { colors.dim };
        widgets::fitted_text(&name_painter, name_rect, channel.name.as_str(), font_for(name_rect), color);
        entries(&painter, &colors, geometry, editor, index);
    }

    let has_selection = matches!(editor.selection, Selection::Order { .. });
    let outline = if has_selection { (2.0, colors.accent) } else { (1.0, colors.text) };
    painter.rect_stroke(geometry.block(&editor.order_block()), 3.0, outline, StrokeKind::Inside);

    match drop_target {
        Some(DropTarget::Over(block)) => {
            let fill = colors.accent.gamma_multiply(0.25);
            painter.rect(geometry.block(&block), 3.0, fill, (1.0, colors.accent), StrokeKind::Inside);
        }
        Some(DropTarget::Before(position)) => {
            painter.line_segment(
                [geometry.corner(position, 0), geometry.corner(position, channels.len())],
                (4.0, colors.note),
            );
        }
        None => {}
    }
}

/// Paints the entries of one lane. A follower shows its leader's, in outline.
fn entries(painter: &Painter, colors: &Colors, geometry: &LanesGeometry, editor: &Editor, channel: usize) {
    let song = editor.song();
    let follow = song.channels[channel].follow.as_ref();

    let source = &song.channels[song.played_channel(channel)];
    let text_color = if follow.is_some() { colors.dim } else { colors.text };

    for position in geometry.visible_positions(song.positions.len()) {
        let rect = geometry.entry(position, channel).shrink(1.0);
        let (Some(entry), Some(pattern)) = (&source.order[position], source.pattern_at(position)) else {
            painter.rect_filled(rect, 2.0, colors.ground);
            continue;
        };

        let color = colors.pattern(&entry.pattern, pattern);
        if follow.is_some() {
            painter.rect(rect, 2.0, colors.ground, (1.0, colors.tinted(color)), StrokeKind::Inside);
        } else {
            painter.rect_filled(rect, 2.0, colors.tinted(color));
            painter.rect_filled(rect.with_max_x(rect.left() + STRIPE_WIDTH), 1.0, color);
        }
        let text_rect = rect.with_min_x(rect.left() + TEXT_INDENT);
        entry_text(painter, text_rect, entry, text_color);
    }
}

/// Paints an entry's pattern and transposition. Where there is no room for both, it is the name that is shortened.
fn entry_text(painter: &Painter, mut rect: Rect, entry: &Entry, color: Color32) {
    if entry.transpose_semitones != 0 {
        let right = rect.right_center() - vec2(TRANSPOSITION_GAP, 0.0);
        let shown = painter.text(
            right,
            Align2::RIGHT_CENTER,
            format!("{:+}", entry.transpose_semitones),
            font_for(rect),
            color,
        );
        rect.set_right(shown.left() - TRANSPOSITION_GAP);
    }
    widgets::fitted_text(painter, rect, entry.pattern.as_str(), font_for(rect), color);
}

/// The usual font, or a smaller one in a lane that has shrunk.
fn font_for(rect: Rect) -> FontId {
    FontId::proportional(FONT_SIZE.min(rect.height().round() + 1.0))
}
