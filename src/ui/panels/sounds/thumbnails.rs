//! Small pictures of sounds for lists: the level over time, with the first layer's pitch across it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::{Color32, Context, Painter, Rect, lerp, pos2};
use keyon_bank::CurveTarget;
use keyon_design::Previewer;
use keyon_project::{Project, Sound};
use keyon_session::Session;

use super::heard::heard_value;
use super::picture::outline;
use crate::ui::theme::Colors;

const COLUMNS: usize = 40;
const LONGEST_SECONDS: f32 = 4.0;
/// Levels are scaled up to the sound's peak, but to no less than this.
const LEAST_PEAK: f32 = 1e-4;
/// Silence is drawn as a line of twice this height.
const LEAST_HALF_HEIGHT: f32 = 0.4;
const LOWEST_PITCH_HZ: f32 = 40.0;
const PITCH_OCTAVES: f32 = 7.0;

struct Thumbnail {
    /// Keeps the sound alive, so that no other sound gets its address.
    _sound: Arc<Sound>,
    /// The level of each column, from 0 to 1.
    levels: Vec<f32>,
}

/// The thumbnails that have been rendered so far.
#[derive(Default)]
pub struct Thumbnails {
    by_address: HashMap<usize, Thumbnail>,
    /// Only one is rendered in a frame, so that a long list never holds up the window.
    is_frame_spent: bool,
    /// The editor's version when unused thumbnails were last dropped.
    pruned_version: u64,
}

impl Thumbnails {
    /// Allows the next rendering, and forgets the sounds that are gone.
    pub fn start_frame(&mut self, session: &Session) {
        let editor = &session.editor;
        // A frame with an edit has enough to do, and the next may bring another.
        self.is_frame_spent = self.pruned_version != editor.version();
        if !self.is_frame_spent {
            return;
        }
        self.pruned_version = editor.version();

        let candidates = editor.candidates.recent.iter().map(|candidate| &candidate.sound);
        let corners =
            session.designer.explorer.iter().flat_map(|explorer| &explorer.corners).map(|corner| &corner.sound);
        let in_use: HashSet<_> =
            editor.project().sounds.values().chain(candidates).chain(corners).map(address).collect();
        self.by_address.retain(|address, _| in_use.contains(address));
    }

    /// Paints a sound's thumbnail. Its levels may appear only in a later frame.
    pub fn paint(
        &mut self,
        painter: &Painter,
        rect: Rect,
        session: &mut Session,
        sound: &Arc<Sound>,
        is_current: bool,
    ) {
        self.render_if_due(painter.ctx(), sound, session.editor.project(), &mut session.designer.previewer);

        let colors = Colors::of(painter.ctx());
        if let Some(thumbnail) = self.by_address.get(&address(sound)) {
            let color = if is_current { colors.instrument } else { colors.dim };
            paint_levels(painter, rect, &thumbnail.levels, color.gamma_multiply(0.55));
        }
        paint_pitch(painter, rect, sound, if is_current { colors.accent } else { colors.text });
    }

    fn render_if_due(&mut self, ctx: &Context, sound: &Arc<Sound>, project: &Project, previewer: &mut Previewer) {
        // A sound that is being dragged is new in almost every frame.
        if self.by_address.contains_key(&address(sound)) || ctx.dragged_id().is_some() {
            return;
        }
        if !self.is_frame_spent {
            self.is_frame_spent = true;
            let levels = render_levels(sound, project, previewer);
            self.by_address.insert(address(sound), Thumbnail { _sound: Arc::clone(sound), levels });
        }
        ctx.request_repaint();
    }
}

/// Identifies a sound as it is now, since every edit makes a new one.
fn address(sound: &Arc<Sound>) -> usize {
    Arc::as_ptr(sound).addr()
}

fn render_levels(sound: &Sound, project: &Project, previewer: &mut Previewer) -> Vec<f32> {
    let rendering = previewer.render(sound, project, sound.seconds().min(LONGEST_SECONDS));
    let peak = rendering.peak.max(LEAST_PEAK);
    let columns = outline(&rendering.mono, rendering.mono.len(), COLUMNS);
    columns.map(|column| (column.high - column.low) / 2.0 / peak).collect()
}

fn column_x(rect: Rect, column: usize) -> f32 {
    lerp(rect.x_range(), column as f32 / COLUMNS as f32)
}

fn paint_levels(painter: &Painter, rect: Rect, levels: &[f32], color: Color32) {
    for (column, level) in levels.iter().enumerate() {
        let half_height = (level * rect.height() / 2.0).max(LEAST_HALF_HEIGHT);
        let x_range = column_x(rect, column)..=column_x(rect, column + 1);
        let y_range = rect.center().y - half_height..=rect.center().y + half_height;
        painter.rect_filled(Rect::from_x_y_ranges(x_range, y_range), 0.0, color);
    }
}

fn paint_pitch(painter: &Painter, rect: Rect, sound: &Sound, color: Color32) {
    let layer = &sound.layers[0];
    let points = (0..=COLUMNS).map(|column| {
        let seconds = sound.seconds() * column as f32 / COLUMNS as f32 - layer.timing.start_seconds;
        let hz = heard_value(layer, CurveTarget::Pitch, seconds.max(0.0));
        let height = ((hz / LOWEST_PITCH_HZ).log2() / PITCH_OCTAVES).clamp(0.0, 1.0);
        pos2(column_x(rect, column), lerp(rect.bottom()..=rect.top(), height))
    });
    painter.line(points.collect(), (1.0, color));
}
