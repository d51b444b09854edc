//! Paints what lies behind the piano roll's notes: its rows, its lines or steps, and the uses of the cursor's pattern.

use eframe::egui::{Color32, Mesh, Rect};
use keyon_bank::Tick;
use keyon_project::Position;
use keyon_session::edit::roll::Snap;

use super::paint::{RollPainter, inset};

/// Lines of time that would be nearer than this are left out.
const LEAST_LINE_GAP: f32 = 6.0;

impl RollPainter<'_> {
    pub fn backdrop(&self) {
        self.rows();
        if self.geometry.kit.is_some() {
            self.steps();
        }
        self.time_lines();
        self.other_uses();
    }

    /// Paints a pad for each step of each drum. Those of every other beat are lighter.
    fn steps(&self) {
        let clock = &self.notes.clock;
        let snap = self.editor.roll.snap;
        let visible = self.geometry.visible_ticks();
        let mut mesh = Mesh::default();

        let mut start = snap.previous(clock, visible.start);
        while start < visible.end.min(clock.end()) {
            let end = snap.next(clock, start);
            let x = self.geometry.x_range(&(start..end));
            if self.geometry.x_range(&(start..start + snap.step(clock, start))).span() < LEAST_LINE_GAP {
                break;
            }
            let beat = (start - clock.position_ticks(clock.position_at(start)).start).whole_beats();
            let color = self.colors.inset.lerp_to_gamma(self.colors.text, if beat % 2 == 0 { 0.15 } else { 0.08 });
            for (_, y) in self.geometry.visible_keys() {
                mesh.add_colored_rect(inset(Rect::from_x_y_ranges(x, y), self.geometry.note_gap()), color);
            }
            start = end;
        }
        self.painter.add(mesh);
    }

    /// Shades the rows: those of the scale or else the white keys are light, and the root's are tinted.
    fn rows(&self) {
        let colors = &self.colors;
        let body = self.geometry.body;
        let scale = self.editor.song().scale.filter(|_| self.geometry.kit.is_none());
        let light = colors.inset.lerp_to_gamma(colors.text, 0.06);
        let is_dark_theme = colors.inset.intensity() < 0.5;
        let (inside, outside) = if is_dark_theme { (light, colors.inset) } else { (colors.inset, light) };

        self.painter.rect_filled(body, 0.0, colors.panel);
        for (key, y) in self.geometry.visible_keys() {
            let color = match scale {
                _ if self.geometry.kit.is_some() => colors.inset,
                Some(scale) if scale.is_root(key) => inside.lerp_to_gamma(colors.accent, 0.1),
                Some(scale) if scale.contains(key) => inside,
                None if !key.is_black() => inside,
                _ => outside,
            };
            self.painter.rect_filled(Rect::from_x_y_ranges(body.x_range(), y), 0.0, color);

            let has_strong_line = self.geometry.kit.is_some() || key.midi().is_multiple_of(12);
            self.painter.hline(
                body.x_range(),
                y.max,
                (1.0, colors.line.gamma_multiply(if has_strong_line { 0.8 } else { 0.2 })),
            );
        }

        let after_end = body.with_min_x(self.geometry.x_of(self.notes.clock.end()));
        self.painter.rect_filled(after_end, 0.0, colors.panel.gamma_multiply(0.9));
    }

    /// Draws a line at each step of the snap, and stronger ones at beats, bars and positions.
    fn time_lines(&self) {
        let clock = &self.notes.clock;
        let line = self.colors.text;
        for position in clock.positions_in(&self.geometry.visible_ticks()) {
            let x = self.geometry.x_range(&clock.position_ticks(position));
            if x.span() < LEAST_LINE_GAP {
                continue;
            }
            for (snap, strength) in [(self.editor.roll.snap, 0.04), (Snap::Quarter, 0.09), (Snap::Bar, 0.2)] {
                self.lines_in(position, snap.step_ticks(clock, position), line.gamma_multiply(strength));
            }
            self.time_line(x.max, self.colors.dim.gamma_multiply(0.7));
        }
    }

    fn lines_in(&self, position: Position, step_ticks: f64, color: Color32) {
        let gap = (step_ticks / Tick::BEAT.0 as f64) as f32 * self.geometry.viewport.beat_width;
        if gap < LEAST_LINE_GAP {
            return;
        }
        let x = self.geometry.x_range(&self.notes.clock.position_ticks(position));
        let first_step = ((self.geometry.body.left() - x.min) / gap).max(1.0) as usize;
        let lines = (first_step..).map(|step| x.min + step as f32 * gap);
        for line_x in lines.take_while(|&line_x| line_x < x.max.min(self.geometry.body.right()) - 0.5) {
            self.time_line(line_x, color);
        }
    }

    fn time_line(&self, x: f32, color: Color32) {
        self.painter.vline(x, self.geometry.rows_y(), (1.0, color));
    }

    /// Tints every position that plays the cursor's pattern, if there are several, as an edit changes them all.
    fn other_uses(&self) {
        let channel = self.editor.channel();
        let Some(entry) = self.editor.entry().filter(|entry| channel.uses_of(&entry.pattern) > 1) else { return };
        let color = self.colors.pattern(&entry.pattern, &channel.patterns[&entry.pattern]).gamma_multiply(0.07);

        for position in self.notes.clock.positions_in(&self.geometry.visible_ticks()) {
            if channel.order[position].as_ref().is_some_and(|other| other.pattern == entry.pattern) {
                let x = self.geometry.x_range(&self.notes.clock.position_ticks(position));
                self.painter.rect_filled(Rect::from_x_y_ranges(x, self.geometry.rows_y()), 0.0, color);
            }
        }
    }
}
