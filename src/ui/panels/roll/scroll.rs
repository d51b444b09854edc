//! Scrolls and zooms the piano roll: by the wheel, its bars and commands, and after the cursor.

use eframe::egui::{CursorIcon, Id, PointerButton, Rangef, Rect, Role, Sense, Ui, Vec2};
use keyon_bank::Tick;
use keyon_project::{Key, Name, Row};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::{Editor, Selection};

use super::geometry::{RollGeometry, RollViewport};
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, ScrollBar};

const MOST_BEAT_WIDTH: f32 = 640.0;
const KEY_HEIGHTS: Rangef = Rangef { min: 5.0, max: 28.0 };
const ZOOM_STEP: f32 = 1.4;
/// The time after the song's end that can be scrolled to, where drawing adds a position.
const SPARE_BEATS: f64 = 8.0;
/// The share of the width that is left before a cursor which has been brought into view.
const LEAD_SHARE: f64 = 0.05;
/// The share of the pointer's distance beyond an edge by which a drag scrolls in a second.
const EDGE_SCROLL_SPEED: f32 = 8.0;
/// The length of each end of the time bar's thumb, which zooms.
const THUMB_END_LENGTH: f32 = 7.0;

pub struct RollScroll {
    viewport: RollViewport,
    /// What the view was last brought to.
    revealed: Option<Revealed>,
    asked_zoom: Option<Command>,
    /// The number of rows that were in view in the last frame.
    visible_rows: f32,
}

/// The cursor, and whose rows it is on.
#[derive(PartialEq)]
struct Revealed {
    song: Name,
    channel: Name,
    has_kit: bool,
    tick: Tick,
    key: Key,
}

impl Default for RollScroll {
    fn default() -> Self {
        let viewport = RollViewport { left_beats: 0.0, beat_width: 52.0, rows_above: 0.0, key_height: 13.0 };
        Self { viewport, revealed: None, asked_zoom: None, visible_rows: 0.0 }
    }
}

impl RollScroll {
    pub fn ask_for_zoom(&mut self, command: Command) {
        if matches!(command, Command::RollZoomIn | Command::RollZoomOut | Command::RollZoomToSong) {
            self.asked_zoom = Some(command);
        }
    }

    /// Follows this frame's input, and lays the roll out. While `is_dragging`, the view does not jump to the cursor.
    pub fn update(&mut self, ui: &Ui, area: Rect, session: &Session, is_dragging: bool) -> RollGeometry {
        let editor = &session.editor;
        let mut geometry = RollGeometry::new(area, editor, self.viewport);
        // The middle row stays in the middle when the roll's height changes.
        self.viewport.rows_above += (self.visible_rows - geometry.visible_rows()) / 2.0;

        if ui.rect_contains_pointer(area) {
            self.follow_wheel(ui, &geometry);
        }
        if is_dragging {
            self.scroll_at_edges(ui, &geometry);
        }
        self.follow_command(&geometry, editor);
        self.reveal_cursor(&geometry, session, is_dragging);

        let song_beats = editor.notes().clock.end().beats() + SPARE_BEATS;
        let least_beat_width = (geometry.body.width() / song_beats as f32).min(8.0);
        let viewport = &mut self.viewport;
        viewport.beat_width = viewport.beat_width.clamp(least_beat_width, MOST_BEAT_WIDTH);
        viewport.left_beats =
            viewport.left_beats.min(song_beats - f64::from(geometry.body.width() / viewport.beat_width)).max(0.0);

        if geometry.kit.is_none() {
            geometry.row_height = viewport.key_height;
        }
        viewport.rows_above = viewport.rows_above.min(geometry.keys.len() as f32 - geometry.visible_rows()).max(0.0);
        geometry.viewport = *viewport;
        self.visible_rows = geometry.visible_rows();
        geometry
    }

    /// The wheel scrolls, and with Ctrl zooms: the keys over the piano, and else the time. Its button drags the view.
    fn follow_wheel(&mut self, ui: &Ui, geometry: &RollGeometry) {
        let Some(pointer) = ui.input(|input| input.pointer.hover_pos()) else { return };
        let zoom = ui.input(|input| input.zoom_delta());
        let mut motion = ui.input(|input| input.smooth_scroll_delta);
        if let Some(touch) = ui.input(|input| input.multi_touch()) {
            motion += touch.translation_delta;
        } else if ui.input(|input| input.pointer.button_down(PointerButton::Middle)) {
            motion += ui.input(|input| input.pointer.delta());
        } else if geometry.visible_rows() >= geometry.keys.len() as f32 || !geometry.body.y_range().contains(pointer.y)
        {
            // There is only time to scroll through here.
            motion = Vec2::new(motion.x + motion.y, 0.0);
        }
        self.scroll_by(-motion, geometry);

        if zoom != 1.0 && pointer.x < geometry.body.left() {
            let before = self.viewport.key_height;
            self.viewport.key_height = KEY_HEIGHTS.clamp(before * zoom);
            let depth = pointer.y - geometry.body.top();
            self.viewport.rows_above += depth / before - depth / self.viewport.key_height;
        } else if zoom != 1.0 {
            self.zoom_time(zoom, pointer.x - geometry.body.left());
        }
    }

    fn scroll_by(&mut self, points: Vec2, geometry: &RollGeometry) {
        self.viewport.left_beats += f64::from(points.x / self.viewport.beat_width);
        self.viewport.rows_above += points.y / geometry.row_height;
    }

    /// Zooms about the time that is so far from the left edge.
    fn zoom_time(&mut self, factor: f32, fixed_x: f32) {
        let before = self.viewport.beat_width;
        self.viewport.beat_width = (before * factor).min(MOST_BEAT_WIDTH);
        self.viewport.left_beats += f64::from(fixed_x / before - fixed_x / self.viewport.beat_width);
    }

    fn scroll_at_edges(&mut self, ui: &Ui, geometry: &RollGeometry) {
        let (Some(pointer), Some(origin)) =
            ui.input(|input| (input.pointer.interact_pos(), input.pointer.press_origin()))
        else {
            return;
        };
        let mut beyond = pointer - geometry.body.clamp(pointer);
        if !geometry.body.contains(origin) {
            beyond.y = 0.0;
        }
        if beyond != Vec2::ZERO {
            self.scroll_by(beyond * EDGE_SCROLL_SPEED * ui.input(|input| input.stable_dt).min(0.1), geometry);
            ui.ctx().request_repaint();
        }
    }

    fn follow_command(&mut self, geometry: &RollGeometry, editor: &Editor) {
        let Some(command) = self.asked_zoom.take() else { return };
        let cursor_x = geometry.body.x_range().clamp(geometry.x_of(editor.roll_tick())) - geometry.body.left();
        match command {
            Command::RollZoomIn => self.zoom_time(ZOOM_STEP, cursor_x),
            Command::RollZoomOut => self.zoom_time(1.0 / ZOOM_STEP, cursor_x),
            _ => {
                self.viewport.beat_width = geometry.body.width() / editor.notes().clock.end().beats() as f32;
                self.viewport.left_beats = 0.0;
            }
        }
    }

    /// Brings a cursor that has moved into view, and the notes of a channel that has just come to be shown.
    fn reveal_cursor(&mut self, geometry: &RollGeometry, session: &Session, is_dragging: bool) {
        let editor = &session.editor;
        let now = Revealed {
            song: editor.song_name().clone(),
            channel: editor.channel().name.clone(),
            has_kit: geometry.kit.is_some(),
            tick: editor.roll_tick(),
            key: editor.roll.key,
        };
        let before = self.revealed.take();
        let visible = geometry.visible_ticks();

        // A view that the user has scrolled away from a playing song stays where it is.
        let has_moved = before.as_ref().is_none_or(|before| {
            let was_left_behind = session.is_following()
                && before.tick < now.tick
                && now.tick - before.tick < Tick::BEAT
                && !visible.contains(&before.tick);
            before.tick != now.tick && !was_left_behind
        });

        // A position that has been picked needs room for more than its first step.
        let starts_position =
            editor.cursor.row == Row::FIRST && editor.selection != Selection::Notes && !session.is_following();
        let is_at_edge =
            starts_position && geometry.x_of(now.tick) > geometry.body.right() - geometry.body.width() / 4.0;
        if has_moved && !is_dragging && (is_at_edge || !visible.contains(&now.tick)) {
            let at_song_end = editor.notes().clock.end().beats() - (1.0 - 2.0 * LEAD_SHARE) * geometry.visible_beats();
            self.viewport.left_beats = (now.tick.beats() - LEAD_SHARE * geometry.visible_beats()).min(at_song_end);
        }

        match before {
            Some(before)
                if before.song == now.song && before.channel == now.channel && before.has_kit == now.has_kit =>
            {
                if let Some(row) = geometry.row_of(now.key).filter(|_| before.key != now.key && !is_dragging) {
                    let rows_above = &mut self.viewport.rows_above;
                    *rows_above = rows_above.max(row as f32 + 1.0 - geometry.visible_rows()).min(row as f32);
                }
            }
            _ => self.centre_notes(geometry, editor),
        }
        self.revealed = Some(now);
    }

    fn centre_notes(&mut self, geometry: &RollGeometry, editor: &Editor) {
        let notes = editor.notes();
        let mut rows: Vec<usize> = notes.notes.iter().filter_map(|note| geometry.row_of(note.key)).collect();
        rows.sort_unstable();

        // A few stray notes do not count.
        let strays = rows.len() / 20;
        let middle = match rows.get(strays) {
            Some(highest) => (highest + rows[rows.len() - 1 - strays]) / 2,
            None => geometry.row_of(editor.roll.key).unwrap_or(geometry.keys.len()),
        };
        self.viewport.rows_above = middle as f32 + 0.5 - geometry.visible_rows() / 2.0;
    }

    /// Shows a scroll bar for the time, whose ends zoom, and one for the keys.
    pub fn show_bars(&mut self, ui: &Ui, geometry: &RollGeometry, editor: &Editor) {
        let song_beats = (editor.notes().clock.end().beats() + SPARE_BEATS).max(geometry.visible_beats());
        let time = ScrollBar {
            name: "Scroll the time",
            track: geometry.time_bar(),
            axis: 0,
            start_share: (geometry.viewport.left_beats / song_beats) as f32,
            visible_share: (geometry.visible_beats() / song_beats) as f32,
        };
        self.viewport.left_beats += f64::from(time.show(ui)) * song_beats;

        let thumb = time.thumb();
        let ends = [
            ("Zoom from the start", thumb.with_max_x(thumb.left() + THUMB_END_LENGTH), geometry.body.width(), -1.0),
            ("Zoom from the end", thumb.with_min_x(thumb.right() - THUMB_END_LENGTH), 0.0, 1.0),
        ];
        for (name, rect, fixed_x, outwards) in ends {
            let response =
                ui.interact(rect, Id::unique(name), Sense::DRAG).on_hover_cursor(CursorIcon::ResizeHorizontal);
            ui.painter().circle_filled(rect.center(), 1.5, Colors::of(ui.ctx()).panel);
            let growth = outwards * response.drag_delta().x;
            if growth != 0.0 {
                self.zoom_time(thumb.width() / (thumb.width() + growth).max(THUMB_END_LENGTH), fixed_x);
            }
            widgets::with_accessible_name(response, Role::Splitter, name).on_hover_text("Drag to zoom");
        }

        let rows = geometry.keys.len() as f32;
        if geometry.visible_rows() < rows {
            let keys = ScrollBar {
                name: "Scroll the keys",
                track: geometry.key_bar(),
                axis: 1,
                start_share: geometry.viewport.rows_above / rows,
                visible_share: geometry.visible_rows() / rows,
            };
            self.viewport.rows_above += keys.show(ui) * rows;
        }
    }
}
