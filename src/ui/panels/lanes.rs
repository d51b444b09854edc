//! The order: one lane for each channel, one block for each entry.

use crate::ui::menus;
use eframe::egui::{
    FontId, Painter, PointerButton, Pos2, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, pos2,
    vec2,
};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::commands::CommandGroup;

use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_session::audio::Extent;
use keyon_session::edit::{Editor, OrderBlock, Selection};

const NAMES_WIDTH: f32 = 70.0;
const RULER_HEIGHT: f32 = 19.0;
const LANE_HEIGHT: f32 = 17.0;
const ENTRY_WIDTHS: [f32; 2] = [52.0, 110.0];

#[derive(Default)]
pub struct LanesView {
    /// The position and channel that were last scrolled to.
    revealed: (usize, usize),
    /// While entries are being dragged: where in their block they were grabbed.
    grip: Option<(usize, usize)>,
}

impl LanesView {
    /// It shows whole lanes.
    pub fn height_within(editor: &Editor, room: f32) -> f32 {
        let whole = Self::height(editor);
        (whole - ((whole - room).max(0.0) / LANE_HEIGHT).ceil() * LANE_HEIGHT).max(RULER_HEIGHT + LANE_HEIGHT)
    }

    fn height(editor: &Editor) -> f32 {
        RULER_HEIGHT + LANE_HEIGHT * editor.song().channels.len() as f32 + 8.0
    }
}

struct Lanes {
    /// The top left corner of the first entry.
    origin: Pos2,
    entry_width: f32,
    /// What is not under the names or the ruler, which do not scroll.
    visible: Rect,
}

impl Lanes {
    fn block(&self, block: &OrderBlock) -> Rect {
        let corner = |position: usize, channel: usize| {
            self.origin + vec2(position as f32 * self.entry_width, channel as f32 * LANE_HEIGHT)
        };
        Rect::from_min_max(
            corner(block.positions.start, block.channels.start),
            corner(block.positions.end, block.channels.end),
        )
    }

    fn entry(&self, position: usize, channel: usize) -> Rect {
        self.block(&OrderBlock { positions: position..position + 1, channels: channel..channel + 1 })
    }

    fn position_at(&self, x: f32) -> usize {
        ((x - self.origin.x) / self.entry_width) as usize
    }

    fn channel_at(&self, y: f32) -> usize {
        ((y - self.origin.y) / LANE_HEIGHT) as usize
    }

    fn ruler(&self, position: usize) -> Rect {
        Rect::from_x_y_ranges(self.entry(position, 0).x_range(), self.visible.top() - RULER_HEIGHT..=self.visible.top())
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut LanesView) {
    let song = session.editor.song().clone();
    let (positions, outer) = (song.positions.len(), ui.available_rect_before_wrap());
    let entry_width =
        ((outer.width() - NAMES_WIDTH - 40.0) / positions as f32).floor().clamp(ENTRY_WIDTHS[0], ENTRY_WIDTHS[1]);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let size = vec2(NAMES_WIDTH + entry_width * positions as f32 + 36.0, LanesView::height(&session.editor) - 4.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let margin = vec2(NAMES_WIDTH, RULER_HEIGHT);
        let lanes = Lanes {
            origin: rect.min + margin,
            entry_width,
            visible: Rect::from_min_max(outer.min + margin, outer.max),
        };
        let landing = take_pointer(ui, &response, &lanes, session, view);
        widgets::named(response, Role::Table, "Order").context_menu(|ui| context_menu(ui, session));
        paint(ui, &lanes, session, landing);
        let add = Rect::from_min_size(lanes.entry(positions, 0).min + vec2(4.0, 1.0), vec2(22.0, LANE_HEIGHT - 2.0));
        menus::wire(session, widgets::letter_switch(ui, add, "+", "Add a position", None), Command::AddPosition);

        let here = (session.editor.cursor.position, session.editor.cursor.channel);
        if std::mem::replace(&mut view.revealed, here) != here {
            let entry = lanes.entry(here.0, here.1);
            ui.scroll_to_rect(Rect::from_min_max(entry.min - margin, entry.max + vec2(36.0, 0.0)), None);
        }
    });
}

fn context_menu(ui: &mut Ui, session: &mut Session) {
    ui.menu_button("Pattern", |ui| {
        let names: Vec<_> = session.editor.channel().patterns.keys().cloned().map(Some).chain([None]).collect();
        ScrollArea::vertical().show(ui, |ui| {
            for name in names {
                if ui.button(name.as_ref().map_or("(none)", |name| name.as_str())).clicked() {
                    session.editor.choose_pattern(name.as_ref());
                }
            }
        });
    });
    ui.separator();
    menus::items(ui, session, CommandGroup::Order);
}

/// Returns where dragged entries would land.
fn take_pointer(
    ui: &Ui,
    response: &Response,
    lanes: &Lanes,
    session: &mut Session,
    view: &mut LanesView,
) -> Option<OrderBlock> {
    let pointer = response.interact_pointer_pos()?;
    let (modifiers, origin, is_pressed) =
        ui.input(|input| (input.modifiers, input.pointer.press_origin(), input.pointer.any_pressed()));
    let (positions, channels) = (session.editor.song().positions.len(), session.editor.song().channels.len());
    let (position, channel) =
        (lanes.position_at(pointer.x).min(positions - 1), lanes.channel_at(pointer.y).min(channels - 1));
    let (block, editor) = (session.editor.order_block(), &mut session.editor);
    let is_on_ruler = origin.unwrap_or(pointer).y < lanes.visible.top();
    let select = |editor: &mut Editor, extends: bool| {
        if is_on_ruler && !extends {
            editor.select_entry(position, channels - 1, false);
        }
        editor.select_entry(position, if is_on_ruler { 0 } else { channel }, extends || is_on_ruler);
    };
    if is_pressed {
        let is_selected = matches!(editor.selection, Selection::Order { .. })
            && block.positions.contains(&position)
            && block.channels.contains(&channel);
        let is_grabbed = is_selected && !is_on_ruler && !modifiers.shift;
        view.grip = is_grabbed.then(|| (position - block.positions.start, channel - block.channels.start));
        if !is_grabbed {
            select(editor, modifiers.shift);
        }
    }
    if response.double_clicked() {
        session.run(if is_on_ruler { Command::ToggleLoopPoint } else { Command::RenamePattern });
    } else if response.clicked() && !modifiers.shift {
        select(editor, false);
        session.take_playback_along();
    } else if response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary) {
        let Some(grip) = view.grip else {
            return response.dragged().then(|| select(editor, true)).and(None);
        };
        let first = lanes.position_at(pointer.x).saturating_sub(grip.0).min(positions);
        let top = channel.saturating_sub(grip.1).min(channels - block.channels.len());
        if response.drag_stopped() {
            editor.drop_entries(first, top, modifiers.command || modifiers.alt);
        }
        return Some(OrderBlock {
            positions: first..first + block.positions.len(),
            channels: top..top + block.channels.len(),
        });
    }
    None
}

fn paint(ui: &Ui, lanes: &Lanes, session: &Session, landing: Option<OrderBlock>) {
    let (colors, editor, song) = (Colors::of(ui.ctx()), &session.editor, session.editor.song());
    let painter = ui.painter_at(lanes.visible);
    let shown = lanes.position_at(lanes.visible.left())
        ..(lanes.position_at(lanes.visible.right()) + 1).min(song.positions.len());
    let column =
        OrderBlock { positions: editor.cursor.position..editor.cursor.position + 1, channels: 0..song.channels.len() };
    painter.rect_filled(lanes.block(&column).expand2(vec2(0.0, 2.0)), 0.0, colors.cursor_row);
    for (index, channel) in song.channels.iter().enumerate() {
        let name = Rect::from_x_y_ranges(
            lanes.visible.left() - NAMES_WIDTH + 8.0..=lanes.visible.left() - 2.0,
            lanes.entry(0, index).y_range(),
        );
        let names = ui.painter_at(lanes.visible.with_min_x(name.left()));
        let ink = if index == editor.cursor.channel { colors.text } else { colors.dim };
        widgets::fitted_text(&names, name, channel.name.as_str(), FontId::proportional(11.5), ink);
        for position in shown.clone() {
            let rect = lanes.entry(position, index).shrink(1.0);
            let leader = channel.follow.as_ref().and_then(|follow| song.channel_index(&follow.leader));
            let source = leader.map_or(channel, |leader| &song.channels[leader]);
            let Some((entry, pattern)) = source.order[position].as_ref().zip(source.pattern_at(position)) else {
                painter.rect_filled(rect, 2.0, colors.ground);
                continue;
            };
            let color = colors.pattern(&entry.pattern, pattern);
            if leader.is_some() {
                painter.rect(rect, 2.0, colors.ground, (1.0, colors.tinted(color)), StrokeKind::Inside);
            } else {
                painter.rect_filled(rect, 2.0, colors.tinted(color));
                painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 1.0, color);
            }
            let ink = if leader.is_some() { colors.dim } else { colors.text };
            widgets::fitted_text(
                &painter,
                rect.with_min_x(rect.left() + 6.0),
                &entry.to_string(),
                FontId::proportional(11.5),
                ink,
            );
        }
    }
    let outline =
        if matches!(editor.selection, Selection::Order { .. }) { (2.0, colors.accent) } else { (1.0, colors.text) };
    painter.rect_stroke(lanes.block(&editor.order_block()), 3.0, outline, StrokeKind::Inside);
    if let Some(landing) = landing {
        painter.rect(
            lanes.block(&landing),
            3.0,
            colors.accent.gamma_multiply(0.25),
            (1.0, colors.accent),
            StrokeKind::Inside,
        );
    }
    paint_ruler(&ui.painter_at(lanes.visible.with_min_y(lanes.visible.top() - RULER_HEIGHT)), lanes, session, shown);
}

fn paint_ruler(painter: &Painter, lanes: &Lanes, session: &Session, shown: std::ops::Range<usize>) {
    let (colors, song) = (Colors::of(painter.ctx()), session.editor.song());
    for position in shown {
        let rect = lanes.ruler(position);
        if matches!(session.live.extent(), Some(Extent::Loop(looped)) if looped.contains(&position)) {
            painter.rect_filled(rect, 0.0, colors.play_row);
        }
        let tempo = song.positions[position].bpm.map_or(String::new(), |bpm| format!(" {bpm} bpm"));
        let is_marker = song.loop_position == Some(position);
        let section = song.positions[position].section.as_ref();
        let (name, ink) = match section {
            Some(section) => (format!(" {}", section.name), colors.instrument),
            None if is_marker => (" loop".into(), colors.accent),
            None => (tempo, colors.dim),
        };
        let room = rect.with_min_x(rect.left() + if is_marker { 10.0 } else { 4.0 });
        widgets::fitted_text(painter, room, &format!("{position:02}{name}"), FontId::proportional(10.5), ink);
        if section.is_some() {
            painter.vline(rect.left(), rect.y_range(), (1.5, colors.instrument));
        }
        if song.loop_position.is_some_and(|start| position >= start) {
            painter.hline(rect.x_range(), rect.bottom() - 2.0, (1.5, colors.accent));
        }
        if is_marker {
            let flag = [vec2(1.0, 4.0), vec2(8.0, 9.5), vec2(1.0, 15.0)].map(|corner| rect.min + corner);
            painter.add(Shape::convex_polygon(flag.into(), colors.accent, Stroke::NONE));
        }
    }
    if let Some(moment) = session.transport.moment.filter(|moment| moment.position < song.positions.len()) {
        let share = moment.tick_in_position as f32 / song.row_clock(moment.position).length_ticks as f32;
        let top = pos2(
            lanes.entry(moment.position, 0).left() + lanes.entry_width * share.min(1.0),
            lanes.visible.top() - 4.0,
        );
        painter.line_segment([top, pos2(top.x, lanes.entry(0, song.channels.len()).top())], (1.5, colors.note));
    }
}
