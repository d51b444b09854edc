//! Paints the piano roll's body: the other channels, the notes, the cursor and the playhead.

use std::sync::Arc;

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, TextureHandle, pos2, vec2,
};
use keyon_bank::FULL_VOLUME;
use keyon_project::Key;
use keyon_session::Session;
use keyon_session::edit::Editor;
use keyon_session::edit::roll::{ChannelNotes, RollNote};

use super::geometry::RollGeometry;
use super::gesture::Preview;
use super::overview::Overview;
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// A narrower note is a bare rectangle.
const LEAST_ROUNDED_WIDTH: f32 = 8.0;
const LEAST_LABELLED_SIZE: [f32; 2] = [22.0, 11.0];
pub const NOTE_RADIUS: f32 = 2.5;
const SLIDE_DOT_RADIUS: f32 = 2.5;
const GHOST_OPACITY: f32 = 0.2;
/// The share of a note's colour that is left at no volume.
const SILENT_STRENGTH: f32 = 0.5;

/// Paints everything in the body, from back to front.
pub fn body(
    painter: &Painter,
    geometry: &RollGeometry,
    session: &Session,
    preview: &Preview,
    overview: &mut Option<TextureHandle>,
) {
    let notes = session.editor.notes();
    let roll =
        RollPainter { painter, geometry, editor: &session.editor, notes: &notes, colors: Colors::of(painter.ctx()) };

    roll.backdrop();
    roll.cursor();
    let ghosts = if session.options.ghosts && geometry.kit.is_none() { roll.other_channels() } else { Vec::new() };
    if geometry.is_overview() {
        roll.overview(&ghosts).paint(painter, overview);
    } else {
        roll.ghosts(&ghosts);
        roll.own_notes();
    }
    roll.preview(preview);
    roll.hint();

    if let Some(time) = session.transport.time {
        let x = geometry.x_of(notes.clock.tick_of_played(time));
        painter.vline(x, geometry.body.y_range(), (1.5, roll.colors.note));
    }
}

/// The colour of a channel's note, which is weaker the softer it is.
fn note_color(colors: &Colors, channel: usize, volume: u8) -> Color32 {
    let level = f32::from(volume) / f32::from(FULL_VOLUME);
    colors.ground.lerp_to_gamma(colors.channel(channel), SILENT_STRENGTH + (1.0 - SILENT_STRENGTH) * level)
}

pub struct RollPainter<'a> {
    pub painter: &'a Painter,
    pub geometry: &'a RollGeometry,
    pub editor: &'a Editor,
    pub notes: &'a ChannelNotes,
    pub colors: Colors,
}

impl RollPainter<'_> {
    fn other_channels(&self) -> Vec<Arc<ChannelNotes>> {
        let channels = self.editor.song().channels.iter().enumerate();
        let others = channels.filter(|(index, channel)| *index != self.notes.clock.channel && channel.follow.is_none());
        others.map(|(index, _)| self.editor.notes_of(index)).collect()
    }

    /// The faint colour of each of another channel's notes. Drums have none, as their keys are no pitches.
    fn ghost_colors(&self, notes: &ChannelNotes) -> impl Fn(&RollNote) -> Option<Color32> {
        let project = self.editor.project();
        let has_kits = project.instruments.values().any(|instrument| instrument.kit.is_some());
        let color = self.colors.channel(notes.clock.channel).gamma_multiply(GHOST_OPACITY);
        move |note| {
            let is_drum = has_kits && note.instrument.as_ref().is_some_and(|name| project.kit(name).is_some());
            (!is_drum).then_some(color)
        }
    }

    fn is_faded(&self) -> bool {
        self.editor.channel().follow.is_some() || self.editor.silenced_mask() & (1 << self.editor.cursor.channel) != 0
    }

    /// The colour of the cursor's channel at each volume.
    fn own_colors(&self) -> Vec<Color32> {
        let channel = self.editor.cursor.channel;
        let is_faded = self.is_faded();
        let color_at = |volume| if is_faded { self.colors.dim } else { note_color(&self.colors, channel, volume) };
        (0..=FULL_VOLUME).map(color_at).collect()
    }

    fn overview(&self, ghosts: &[Arc<ChannelNotes>]) -> Overview<'_> {
        let mut overview = Overview::new(self.geometry);
        for notes in ghosts {
            overview.add(notes, self.ghost_colors(notes));
        }
        let is_selected = self.editor.selection_test();
        let colors = self.own_colors();
        overview.add(self.notes, |note| {
            Some(if is_selected(note.address) { self.colors.note } else { colors[usize::from(note.volume)] })
        });
        overview
    }

    fn ghosts(&self, ghosts: &[Arc<ChannelNotes>]) {
        let mut mesh = Mesh::default();
        for notes in ghosts {
            let color_of = self.ghost_colors(notes);
            for (note, rect) in self.geometry.visible_notes(notes, self.editor) {
                if let Some(color) = color_of(note) {
                    mesh.add_colored_rect(inset(rect, 0.22 * rect.height()), color);
                }
            }
        }
        self.painter.add(mesh);
    }

    fn cursor(&self) {
        let roll = &self.editor.roll;
        let tick = self.editor.roll_tick();
        let x = self.geometry.x_range(&(tick..tick + roll.snap.step(&self.notes.clock, tick)));
        let band = if self.editor.is_editing { self.colors.edit_row } else { self.colors.cursor_row };
        self.painter.rect_filled(Rect::from_x_y_ranges(x, self.geometry.rows_y()), 0.0, band.gamma_multiply(0.6));

        if let Some(y) = self.geometry.key_y(roll.key).filter(|_| roll.has_focus) {
            let color = if self.editor.is_editing { self.colors.error } else { self.colors.accent };
            self.painter.rect_stroke(Rect::from_x_y_ranges(x, y), 2.0, (1.5, color), StrokeKind::Outside);
        }
    }

    fn own_notes(&self) {
        let is_selected = self.editor.selection_test();
        let colors = self.own_colors();
        let kit =
            self.geometry.kit.as_ref().filter(|_| !self.is_faded()).and_then(|name| self.editor.project().kit(name));
        let gap = self.geometry.note_gap();

        let mut mesh = Mesh::default();
        let mut sliding = Vec::new();
        for (note, rect) in self.geometry.visible_notes(self.notes, self.editor) {
            let zone = kit.and_then(|kit| kit.zones.iter().position(|zone| zone.keys.contains(note.key)));
            let color =
                zone.map_or(colors[usize::from(note.volume)], |zone| note_color(&self.colors, zone, note.volume));
            let rect = inset(rect, gap);
            if rect.width() < LEAST_ROUNDED_WIDTH {
                mesh.add_colored_rect(rect, if is_selected(note.address) { self.colors.note } else { color });
                continue;
            }
            self.note(note, rect, color, is_selected(note.address));
            if note.slides_from().is_some() {
                sliding.push(note);
            }
        }
        self.painter.add(mesh);
        for note in sliding {
            self.slide(note);
        }
    }

    fn note(&self, note: &RollNote, rect: Rect, color: Color32, is_selected: bool) {
        let outline = if is_selected { Stroke::new(1.5, self.colors.note) } else { Stroke::NONE };
        self.painter.rect(rect, NOTE_RADIUS, color, outline, StrokeKind::Middle);

        let ink = if color.intensity() > 0.45 { Color32::BLACK } else { Color32::WHITE };
        let [least_width, least_height] = LEAST_LABELLED_SIZE;
        let slide_end = self.slide_x(note).map_or(rect.left(), |x| x.max + SLIDE_DOT_RADIUS);
        let visible = rect.with_min_x(slide_end.max(self.geometry.body.left()));
        if self.geometry.kit.is_none() && visible.width() >= least_width && rect.height() >= least_height {
            // A note says whose it is, where that is not the current instrument.
            let other = note.instrument.as_ref().filter(|&name| Some(name) != self.editor.instrument_name());
            let text = other
                .filter(|_| visible.width() >= 2.5 * least_width)
                .map_or(note.key.to_string(), |name| format!("{} {name}", note.key));
            widgets::fitted_text(
                self.painter,
                visible.with_min_x(visible.left() + 2.5),
                &text,
                FontId::proportional(10.0),
                ink,
            );
        }
        if note.is_marked {
            let corner = rect.right_top();
            let size = rect.height().min(rect.width()).min(7.0);
            self.painter.add(Shape::convex_polygon(
                vec![corner - vec2(size, 0.0), corner, corner + vec2(0.0, size)],
                ink,
                Stroke::NONE,
            ));
        }
    }

    /// Draws the way that the pitch goes, from the end of the note before.
    fn slide(&self, note: &RollNote) {
        let from_y = note.slides_from().and_then(|key| self.geometry.key_y(key));
        if let (Some(x), Some(from_y), Some(to_y)) = (self.slide_x(note), from_y, self.geometry.key_y(note.key)) {
            self.slide_line(pos2(x.min, from_y.center()), pos2(x.max, to_y.center()));
        }
    }

    fn slide_x(&self, note: &RollNote) -> Option<Rangef> {
        let ticks = self.editor.slide_ticks(note)?.min(note.length());
        Some(self.geometry.x_range(&(note.ticks.start..note.ticks.start + ticks)))
    }

    fn slide_line(&self, from: Pos2, to: Pos2) {
        self.painter.line_segment([from, to], (2.0, self.colors.note));
        for end in [from, to] {
            self.painter.circle_filled(end, SLIDE_DOT_RADIUS, self.colors.note);
        }
    }

    fn preview(&self, preview: &Preview) {
        let y_of = |key: Key| self.geometry.key_y(key);
        match preview {
            Preview::Nothing => {}
            Preview::Notes { ticks, keys } => {
                let color = self.colors.channel(self.editor.cursor.channel);
                if let Some(&key) = keys.first().filter(|_| self.geometry.kit.is_none())
                    && let Some(rect) = self.geometry.rect_of(ticks, key)
                {
                    self.painter.text(
                        rect.left_center() - vec2(4.0, 0.0),
                        Align2::RIGHT_CENTER,
                        key,
                        FontId::proportional(10.5),
                        color,
                    );
                }
                for rect in keys.iter().filter_map(|&key| self.geometry.rect_of(ticks, key)) {
                    self.painter.rect(
                        inset(rect, 0.5),
                        NOTE_RADIUS,
                        color.gamma_multiply(0.15),
                        (1.0, color.gamma_multiply(0.7)),
                        StrokeKind::Inside,
                    );
                }
            }
            Preview::Box { ticks, keys } => {
                let (Some(top), Some(bottom)) = (y_of(keys.highest), y_of(keys.lowest)) else { return };
                let rect = Rect::from_x_y_ranges(self.geometry.x_range(ticks), Rangef::new(top.min, bottom.max));
                let accent = self.colors.accent;
                self.painter.rect(rect, 2.0, accent.gamma_multiply(0.12), (1.0, accent), StrokeKind::Inside);
            }
            Preview::Slide { from, to } => {
                if let Some(rect) = self.geometry.rect_of(&from.ticks, from.key) {
                    self.slide_line(rect.right_center(), *to);
                }
            }
        }
    }

    /// Says what to do in a channel that has no notes, or none of its own.
    fn hint(&self) {
        let text = match &self.editor.channel().follow {
            Some(follow) => format!("This channel follows {}, so write there", follow.leader),
            None if !self.notes.notes.is_empty() => return,
            None if self.geometry.kit.is_some() => "Click a step to switch it on or off. Drag to fill a row".to_owned(),
            None => "Click to draw a note, and drag to make it longer. A right click erases".to_owned(),
        };
        let place = self.geometry.body.center_top() + vec2(0.0, 16.0);
        widgets::chart::label(
            self.painter,
            place,
            Align2::CENTER_CENTER,
            &text,
            FontId::proportional(13.0),
            self.colors.dim,
        );
    }
}

/// A note's rectangle with `gap_y` above and below it, and with a gap before the next note if there is room.
pub fn inset(rect: Rect, gap_y: f32) -> Rect {
    rect.shrink2(vec2(if rect.width() > 4.0 { 0.75 } else { 0.0 }, gap_y))
}
