//! The names and colours that tell the sources and the ears apart.

use eframe::egui::Color32;
use keyon_session::stage::space::SOURCE_COUNT;

use crate::ui::theme::Colors;

pub const SOURCE_NAMES: [&str; SOURCE_COUNT] = ["A", "B", "C", "D"];

pub fn source_color(colors: &Colors, index: usize) -> Color32 {
    let by_source: [Color32; SOURCE_COUNT] = [colors.accent, colors.effect, colors.volume, colors.instrument];
    by_source[index]
}

/// The colours of the left ear and the right.
pub fn ear_colors(colors: &Colors) -> [Color32; 2] {
    [colors.instrument, colors.error]
}
