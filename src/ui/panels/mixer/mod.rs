//! The mixer: a strip for each channel, the song's echo and reverb, and the master EQ.

mod effects;
mod equalizer;
mod strip;

use eframe::egui::{ScrollArea, Ui, vec2};
use keyon_session::Session;

use crate::ui::panels::scopes::spectrum::MasterAnalyzer;
use crate::ui::widgets;

/// The height of a number's box, with the gap below it.
const NUMBER_HEIGHT: f32 = 21.0;
/// The room that the strips and the EQ leave free below them.
const BOTTOM_MARGIN: f32 = 4.0;
const LEAST_EQUALIZER_WIDTH: f32 = 250.0;
const CONSOLE_REMARK: &str =
    "VGS has no mixer. Its levels are the volume column, times the master volume of the Song panel or of Mxx.";

/// What the mixer keeps from one frame to the next.
#[derive(Default)]
pub struct MixerView {
    /// Measures the spectrum behind the EQ's curve.
    analyzer: MasterAnalyzer,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut MixerView) {
    if session.editor.is_for_console() {
        widgets::remark(ui, CONSOLE_REMARK);
        ui.take_available_space();
        return;
    }

    let room = ui.available_size();
    let rate_hz = session.devices.rate_hz();
    let editor = &mut session.editor;
    let scope = &session.live.scope;
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            strip::legend(ui, room.y);
            for channel in 0..editor.song().channels.len() {
                ui.vertical(|ui| strip::show(ui, editor, channel, scope.channel_peaks[channel], room.y));
            }
            ui.separator();

            let spare_width = room.x - ui.min_rect().width() - effects::WIDTH;
            ui.vertical(|ui| effects::show(ui, editor));
            ui.separator();

            let size = vec2(spare_width.max(LEAST_EQUALIZER_WIDTH), room.y);
            let spectrum = view.analyzer.analyze(scope, rate_hz);
            ui.vertical(|ui| equalizer::show(ui, editor, &spectrum, rate_hz, size));
        });
    });
}
