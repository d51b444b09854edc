//! Where the on-screen piano's keys lie, and how they look. A kit has a named pad for each drum instead.

use eframe::egui::{Align2, FontId, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};
use keyon_project::{Key, KeyRange};
use keyon_session::edit::Editor;

use crate::ui::keyboard;
use crate::ui::theme::Colors;

const WHITE_WIDTH: f32 = 23.0;
const BLACK_SHARE: Vec2 = vec2(0.64, 0.58);
const MOST_PAD_WIDTH: f32 = 110.0;

/// A kit with more keys than this is shown as a piano.
const MOST_PADS: usize = 20;

/// The white keys that the computer's keyboard covers, rounded up to whole octaves.
const TYPED_WHITE_KEYS: usize = 21;

pub struct ShownKey {
    pub key: Key,
    pub rect: Rect,
    is_pad: bool,
}

/// Returns the keys in the order in which they are painted, so the black ones come last.
pub fn lay_out(editor: &Editor, area: Rect) -> Vec<ShownKey> {
    let drums: Vec<Key> = editor.current_kit().map(|kit| kit.keys().collect()).unwrap_or_default();
    if (1..=MOST_PADS).contains(&drums.len()) { pads(&drums, area) } else { piano(editor, area) }
}

fn pads(drums: &[Key], area: Rect) -> Vec<ShownKey> {
    let size = vec2((area.width() / drums.len() as f32).min(MOST_PAD_WIDTH), area.height());
    let pad = |(index, &key): (usize, &Key)| {
        let rect = Rect::from_min_size(area.min + vec2(index as f32 * size.x, 0.0), size);
        ShownKey { key, rect, is_pad: true }
    };
    drums.iter().enumerate().map(pad).collect()
}

/// As many keys as fit, around those that the computer's keyboard plays.
fn piano(editor: &Editor, area: Rect) -> Vec<ShownKey> {
    let all_whites: Vec<Key> = KeyRange::ALL.iter().filter(|key| !key.is_black()).collect();
    let count = ((area.width() / WHITE_WIDTH) as usize).clamp(1, all_whites.len());
    let octaves_below = (count + 7).saturating_sub(TYPED_WHITE_KEYS) / 14;
    let first = (7 * (editor.octave as usize).saturating_sub(octaves_below)).min(all_whites.len() - count);
    let size = vec2(area.width() / count as f32, area.height());

    let mut keys = Vec::new();
    for (index, &key) in all_whites[first..][..count].iter().enumerate() {
        let rect = Rect::from_min_size(area.min + vec2(index as f32 * size.x, 0.0), size);
        keys.push(ShownKey { key, rect, is_pad: false });

        if let Some(key) = key.transposed(-1).filter(|below| below.is_black() && index > 0) {
            let size = size * BLACK_SHARE;
            keys.push(ShownKey {
                key,
                rect: Rect::from_min_size(rect.min - vec2(size.x / 2.0, 0.0), size),
                is_pad: false,
            });
        }
    }

    keys.sort_by_key(|shown| shown.key.is_black());
    keys
}

impl ShownKey {
    pub fn paint(&self, painter: &Painter, editor: &Editor, is_lit: bool, is_hovered: bool) {
        let colors = Colors::of(painter.ctx());
        let (white, black) = colors.piano_keys();
        let lit = colors.channel(editor.cursor.channel);

        let (ground, ink) = if is_lit {
            (lit, black)
        } else if self.is_pad {
            (colors.control, colors.text)
        } else if self.key.is_black() {
            (black, white)
        } else {
            (white, black)
        };
        let ground = if is_hovered { ground.lerp_to_gamma(lit, 0.35) } else { ground };
        let rect = self.rect.shrink2(vec2(if self.is_pad { 2.0 } else { 0.5 }, 0.0));
        let edge = Stroke::new(if self.is_pad { 0.0 } else { 0.5 }, black);
        painter.rect(rect, 2.5, ground, edge, StrokeKind::Inside);

        let octave_start = editor.piano_key(0).map_or(0, |key| i32::from(key.midi()));
        if let Some(letter) = keyboard::piano_letter(i32::from(self.key.midi()) - octave_start) {
            let rise = if self.key.is_black() || self.is_pad { 3.0 } else { 10.0 };
            painter.text(
                rect.center_bottom() - vec2(0.0, rise),
                Align2::CENTER_BOTTOM,
                letter,
                FontId::monospace(11.0),
                ink,
            );
        }

        if self.is_pad {
            let name = editor.drum_name(editor.instrument_name(), self.key).unwrap_or_default();
            let place = rect.center_top() + vec2(0.0, 6.0);
            painter.with_clip_rect(rect).text(place, Align2::CENTER_TOP, name, FontId::proportional(12.0), ink);
        } else if self.key.midi().is_multiple_of(12) {
            painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, self.key, FontId::proportional(9.5), ink);
        }
    }
}
