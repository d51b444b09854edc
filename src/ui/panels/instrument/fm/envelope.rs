//! An operator's envelope in its box, with corners to drag. Its height is in dB, and each stage has its own stretch.

use eframe::egui::{Color32, Id, Pos2, Rect, Shape, Stroke, Ui, pos2, remap_clamp};
use keyon_bank::{Field, Operator};

use crate::ui::widgets::{area_under, chart, round_as_typed};

const TOP_DB: f32 = 0.0;
const BOTTOM_DB: f32 = -66.0;
/// The attack, the decay, the fade and the release share the width.
const STAGES: f32 = 4.0;
/// The time that fills a stage's stretch. Short times get more than their share of it.
const LONGEST_SECONDS: f32 = 8.0;
const TIME_EXPONENT: f32 = 3.0;
/// How long the drawn note fades before it is released.
const FADE_SECONDS: f32 = 1.0;
/// What a decay takes at the least, so that its corner does not hide the peak's.
const LEAST_DECAY_WIDTH: f32 = 7.0;

/// Where times and levels lie in a box.
struct EnvelopeScale {
    rect: Rect,
}

impl EnvelopeScale {
    fn stage_width(&self) -> f32 {
        (self.rect.width() - LEAST_DECAY_WIDTH) / STAGES
    }

    fn width_of(&self, seconds: f32) -> f32 {
        self.stage_width() * (seconds / LONGEST_SECONDS).min(1.0).powf(1.0 / TIME_EXPONENT)
    }

    fn seconds_of(&self, field: Field, width: f32) -> f32 {
        round_as_typed(field, LONGEST_SECONDS * (width / self.stage_width()).clamp(0.0, 1.0).powf(TIME_EXPONENT))
    }

    fn y_of(&self, db: f32) -> f32 {
        remap_clamp(db, BOTTOM_DB..=TOP_DB, self.rect.bottom()..=self.rect.top())
    }

    fn db_at(&self, place: Pos2) -> f32 {
        remap_clamp(place.y, self.rect.bottom()..=self.rect.top(), BOTTOM_DB..=TOP_DB)
    }
}

/// `name` is the operator's, and comes first in the names of the corners.
pub fn show(ui: &Ui, parent: Id, name: &str, rect: Rect, operator: &mut Operator, color: Color32) {
    let scale = EnvelopeScale { rect };
    let sustain_db = operator.level_db + operator.sustain_db;
    let faded_db = sustain_db - operator.fade_db_per_second * FADE_SECONDS;

    let peak = pos2(rect.left() + scale.width_of(operator.attack_seconds), scale.y_of(operator.level_db));
    let decay_start_x = peak.x + LEAST_DECAY_WIDTH;
    let sustain = pos2(decay_start_x + scale.width_of(operator.decay_seconds), scale.y_of(sustain_db));
    let key_off = pos2(rect.right() - scale.stage_width(), scale.y_of(faded_db));
    let end = pos2(key_off.x + scale.width_of(operator.release_seconds), rect.bottom());
    let corners = [rect.left_bottom(), peak, sustain, key_off, end];
    ui.painter().add(area_under(corners, rect.bottom(), color.gamma_multiply(0.16)));
    ui.painter().add(Shape::line(corners.to_vec(), Stroke::new(1.2, color)));

    let handle = |corner: &str, place| chart::small_handle(ui, parent, &format!("{name} {corner}"), place, color);
    if let Some(place) = handle("fade corner", key_off) {
        operator.fade_db_per_second = round_as_typed(Operator::FADE, (sustain_db - scale.db_at(place)) / FADE_SECONDS);
    }
    if let Some(place) = handle("release corner", end) {
        operator.release_seconds = scale.seconds_of(Operator::RELEASE, place.x - key_off.x);
    }
    if let Some(place) = handle("decay corner", sustain) {
        operator.decay_seconds = scale.seconds_of(Operator::DECAY, place.x - decay_start_x);
        operator.sustain_db = round_as_typed(Operator::SUSTAIN, scale.db_at(place) - operator.level_db);
    }
    if let Some(place) = handle("peak", peak) {
        operator.attack_seconds = scale.seconds_of(Operator::ATTACK, place.x - rect.left());
        operator.level_db = round_as_typed(Operator::LEVEL, scale.db_at(place));
    }
}
