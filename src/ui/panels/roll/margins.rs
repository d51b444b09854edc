//! What lies around the piano roll's body: the keys, the ruler, the marks, and the offer to make a pattern unique.

use eframe::egui::{
    Align, Align2, Color32, FontId, Frame, Id, Layout, Margin, Mesh, Painter, Rect, Role, Sense, Shape, Stroke, Ui,
    UiBuilder, pos2, vec2,
};
use keyon_project::{Key, Kit, Position};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::Editor;
use keyon_session::edit::roll::Mark;

use super::geometry::RollGeometry;
use crate::ui::panels::grid::header;
use crate::ui::panels::lanes;
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

const FONT: FontId = FontId::proportional(11.0);
/// The share of the piano's width that a black key has.
const BLACK_KEY_SHARE: f32 = 0.6;
const MARK_RADIUS: f32 = 3.5;
/// A narrower position has no name in the ruler.
const LEAST_NAMED_WIDTH: f32 = 22.0;
const OFFER_HEIGHT: f32 = 27.0;
const INVITATION_WIDTH: f32 = 96.0;

/// Shows the piano or the drums' names. A click plays a key, and a double click selects its notes.
pub fn keys(ui: &Ui, geometry: &RollGeometry, session: &mut Session) {
    let area = geometry.key_names();
    let response = ui.interact(area, Id::unique("roll keys"), Sense::CLICK | Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        let key = geometry.key_at(pointer.y);
        if key != session.editor.roll.key || ui.input(|input| input.pointer.any_pressed()) {
            session.editor.roll.has_focus = true;
            session.editor.roll.key = key;
            session.preview_keys(&[key]);
        }
        if response.double_clicked() {
            let notes = session.editor.notes();
            session.editor.select_notes(notes.notes.iter().filter(|note| note.key == key).map(|note| note.address));
        }
    }
    widgets::with_accessible_name(response, Role::List, "Keys of the roll")
        .context_menu(|ui| menus::lists(ui, session, &[header::MENU]));

    let painter = ui.painter_at(area);
    let sounding = session.lit_keys();
    match geometry.kit.as_ref().and_then(|name| session.editor.project().kit(name)) {
        Some(kit) => drum_names(&painter, geometry, &session.editor, kit, &sounding),
        None => piano(&painter, geometry, &session.editor, &sounding),
    }
}

fn piano(painter: &Painter, geometry: &RollGeometry, editor: &Editor, sounding: &[Key]) {
    let colors = Colors::of(painter.ctx());
    let area = geometry.key_names();
    let (white, black) = colors.piano_keys();
    let lit = colors.channel(editor.cursor.channel);

    painter.rect_filled(area, 0.0, white);
    for (key, y) in geometry.visible_keys() {
        let row = Rect::from_x_y_ranges(area.x_range(), y);
        let is_lit = sounding.contains(&key);
        let seam = Stroke::new(1.0, white.lerp_to_gamma(black, 0.35));
        if key.is_black() {
            painter.hline(area.x_range(), y.center(), seam);
            let rect = row.with_max_x(area.left() + BLACK_KEY_SHARE * area.width());
            painter.rect_filled(rect.shrink2(vec2(0.0, 0.5)), 1.5, if is_lit { lit } else { black });
        } else if is_lit {
            painter.rect_filled(row, 0.0, lit);
        }

        if !key.is_black() && key.transposed(-1).is_none_or(|below| !below.is_black()) {
            painter.hline(area.x_range(), y.max, seam);
        }
        if key.midi().is_multiple_of(12) {
            painter.text(
                row.right_bottom() - vec2(3.0, 0.0),
                Align2::RIGHT_BOTTOM,
                key.to_string(),
                FontId::proportional(10.0),
                black,
            );
        }
        if key == editor.roll.key {
            painter.rect_filled(row.with_min_x(area.right() - 2.0), 0.0, colors.accent);
        }
    }
}

fn drum_names(painter: &Painter, geometry: &RollGeometry, editor: &Editor, kit: &Kit, sounding: &[Key]) {
    let colors = Colors::of(painter.ctx());
    let area = geometry.key_names();
    painter.rect_filled(area, 0.0, colors.panel);

    for (key, y) in geometry.visible_keys() {
        let row = Rect::from_x_y_ranges(area.x_range(), y).shrink2(vec2(3.0, 1.0));
        let fill = if sounding.contains(&key) {
            colors.tinted(colors.channel(editor.cursor.channel))
        } else if key == editor.roll.key {
            colors.selection
        } else {
            colors.control
        };
        painter.rect_filled(row, 3.0, fill);

        let key_text = painter.text(
            row.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            key.to_string(),
            FontId::monospace(9.5),
            colors.dim,
        );
        let name_rect = row.with_min_x(row.left() + 5.0).with_max_x(key_text.left() - 2.0);
        let name = editor.drum_name(geometry.kit.as_ref(), key).unwrap_or_default();
        let color = if kit.zone_of(key).is_some() { colors.text } else { colors.error };
        widgets::fitted_text(painter, name_rect, name, FontId::proportional(12.0), color);
    }
}

/// Shows each position with its pattern. A click moves the cursor there, and a playing song with it.
pub fn ruler(ui: &mut Ui, geometry: &RollGeometry, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    let ruler = geometry.ruler();
    ui.painter().rect_filled(geometry.area.with_max_y(geometry.body.top()), 0.0, colors.panel);

    let notes = session.editor.notes();
    let response = ui.interact(ruler, Id::unique("roll ruler"), Sense::CLICK);
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.clicked() || response.secondary_clicked())
    {
        let editor = &mut session.editor;
        editor.roll.has_focus = true;
        editor.select_notes([]);
        editor.put_roll_cursor(editor.roll.snap.floor(&notes.clock, geometry.tick_at(pointer.x)), editor.roll.key);
        if response.clicked() && session.is_playing() {
            session.run(Command::PlayFromCursor);
        }
    }
    let response = widgets::with_accessible_name(response, Role::Table, "Ruler of the roll");
    response.context_menu(|ui| menus::items(ui, session, CommandGroup::Order));

    // The menu may have changed the order.
    let notes = session.editor.notes();
    let painter = ui.painter_at(ruler);
    for position in notes.clock.positions_in(&geometry.visible_ticks()) {
        let rect = Rect::from_x_y_ranges(geometry.x_range(&notes.clock.position_ticks(position)), ruler.y_range());
        position_block(&painter, &session.editor, position, rect.shrink(1.0));

        let button =
            Rect::from_center_size(rect.intersect(ruler).center(), vec2(lanes::REPEAT_WIDTH, ruler.height() - 5.0));
        if rect.intersect(ruler).width() > 2.5 * lanes::REPEAT_WIDTH {
            lanes::repeat_button(ui, session, button, position, session.editor.cursor.channel);
        }
    }
    let after_end = pos2(geometry.x_of(notes.clock.end()) + 6.0, ruler.center().y);
    if ruler.right() - after_end.x > INVITATION_WIDTH {
        painter.text(after_end, Align2::LEFT_CENTER, "Draw here to go on", FONT, colors.dim);
    }
}

fn position_block(painter: &Painter, editor: &Editor, position: Position, rect: Rect) {
    let colors = Colors::of(painter.ctx());
    let song = editor.song();
    let channel = &song.channels[song.played_channel(editor.cursor.channel)];
    let entry = channel.order[position].as_ref();

    let fill = entry.map_or(colors.ground, |entry| {
        colors.tinted(colors.pattern(&entry.pattern, &channel.patterns[&entry.pattern]))
    });
    painter.rect_filled(rect, 2.0, fill);
    if position == editor.cursor.position {
        painter.hline(rect.x_range(), rect.bottom(), (1.5, colors.accent));
    }

    let text_rect = rect.with_min_x(rect.left().max(painter.clip_rect().left()) + 5.0);
    if text_rect.width() >= LEAST_NAMED_WIDTH {
        let text = match entry.map(|entry| (entry, channel.uses_of(&entry.pattern))) {
            None => format!("{position:02}"),
            Some((entry, 1)) => format!("{position:02}  {entry}"),
            Some((entry, uses)) => format!("{position:02}  {entry}  ×{uses}"),
        };
        widgets::fitted_text(painter, text_rect, &text, FONT, if entry.is_some() { colors.text } else { colors.dim });
    }
}

/// Marks the cells that hold what the roll cannot show. The pointer gets their text, and a click shows them in the grid.
pub fn marks(ui: &Ui, geometry: &RollGeometry, session: &mut Session) {
    let strip = geometry.marks();
    let notes = session.editor.notes();
    let visible = geometry.visible_ticks();
    let shown = || notes.marks.iter().filter(|mark| visible.contains(&mark.tick));
    paint_marks(&ui.painter_at(strip.expand2(vec2(MARK_RADIUS, 0.0))), geometry, shown(), Colors::of(ui.ctx()).effect);

    let response = ui.interact(strip, Id::unique("roll marks"), Sense::CLICK);
    let response = widgets::with_accessible_name(response, Role::List, "Effects in the roll");
    let Some(pointer) = response.hover_pos() else { return };
    let distance = |mark: &&Mark| (geometry.x_of(mark.tick) - pointer.x).abs();
    let Some(mark) =
        shown().filter(|mark| distance(mark) <= 2.0 * MARK_RADIUS).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    else {
        return;
    };

    let text = format!("{}\nClick to edit it in the grid", session.editor.explain_cell(mark.address));
    if response.on_hover_text_at_pointer(text).clicked() {
        session.run(Command::ShowBoth);
        session.editor.roll.has_focus = false;
        session.editor.go_to(mark.address);
    }
}

fn paint_marks<'a>(painter: &Painter, geometry: &RollGeometry, marks: impl Iterator<Item = &'a Mark>, color: Color32) {
    let y = geometry.marks().center().y;
    let mut mesh = Mesh::default();
    let mut last_x = f32::MIN;
    for mark in marks {
        // Marks that would lie on each other are one.
        let x = geometry.x_of(mark.tick);
        if (x - last_x).abs() >= MARK_RADIUS {
            last_x = x;
            let first = mesh.vertices.len() as u32;
            for offset in [vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0)] {
                mesh.colored_vertex(pos2(x, y) + MARK_RADIUS * offset, color);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
    }
    painter.add(Shape::mesh(mesh));
}

/// After an edit of a pattern that plays in several positions, offers to keep it to the one where it was made.
pub fn sharing_offer(ui: &mut Ui, geometry: &RollGeometry, session: &mut Session) {
    let Some(position) = session.editor.position_of_shared_edit() else { return };
    let Some(entry) = &session.editor.channel().order[position] else { return };
    let text = format!(
        "That changed all {} uses of pattern {}.",
        session.editor.channel().uses_of(&entry.pattern),
        entry.pattern
    );

    // It lies over the ruler, where it is in the way of no note.
    let area = geometry.ruler().with_max_y(geometry.ruler().top() + OFFER_HEIGHT).translate(vec2(0.0, 1.0));
    let colors = Colors::of(ui.ctx());
    let frame = Frame::new()
        .fill(colors.panel)
        .stroke((1.0, colors.accent))
        .corner_radius(4)
        .inner_margin(Margin::symmetric(6, 2));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::right_to_left(Align::Center)));
    frame.show(&mut ui, |ui| {
        menus::button(ui, session, &format!("Change only position {position:02}"), Command::KeepEditHere);
        ui.label(text);
    });
}
