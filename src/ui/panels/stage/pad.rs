//! The controls that the Stage's songs and sounds have in common.

use eframe::egui::{Button, Response, Ui, vec2};
use keyon_bank::Field;
use keyon_engine::authoring::controls::VOLUME;

/// The range of a volume control, which only turns down.
pub const LEVEL: Field = Field { max: 1.0, ..VOLUME };
pub const LEVEL_WIDTH: f32 = 44.0;

/// A large button for a song, a section, a layer or a sound. A screen reader says its `kind` before its name.
pub fn pad(ui: &mut Ui, kind: &str, name: &str, is_lit: bool) -> Response {
    let button = Button::selectable(is_lit, name).frame_when_inactive(true).min_size(vec2(84.0, 28.0));
    ui.add(button).accessible_name(format!("{kind} {name}"))
}
