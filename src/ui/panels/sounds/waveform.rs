//! The lane with the sound's waveform.

use eframe::egui::{Ui, lerp, vec2};
use egui_plot::VLine;
use keyon_session::Session;
use keyon_session::commands::CommandGroup;

use super::curves::RIGHT_MARGIN;
use super::picture::SoundPicture;
use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};

/// The axis reaches the first of these levels that holds the sound's peak.
const TOP_LEVELS: [f32; 5] = [0.05, 0.1, 0.25, 0.5, 1.0];
const HEADROOM: f32 = 1.25;

pub fn show(ui: &mut Ui, session: &mut Session, picture: &SoundPicture, height: f32) {
    let colors = Colors::of(ui.ctx());
    let top = TOP_LEVELS.into_iter().find(|&level| level >= picture.peak).unwrap_or(1.0);
    let level_axis = Axis::new(-HEADROOM * top..=HEADROOM * top, [-top, 0.0, top], |level| level.to_string());

    let mut points = Vec::with_capacity(2 * picture.outline.len());
    for (column, extremes) in picture.outline.iter().enumerate() {
        let seconds =
            lerp(picture.seconds.start..=picture.seconds.end, (column as f32 + 0.5) / picture.outline.len() as f32);
        points.push([seconds, extremes.low]);
        points.push([seconds, extremes.high]);
    }

    let size = vec2(ui.available_width() - RIGHT_MARGIN, height);
    let chart = Chart::show(ui, "Waveform of the sound", size, [picture.time_axis(), level_axis], |plot| {
        plot.line(chart::line(points, colors.instrument).width(1.0));
        if let Some(seconds) = session.playhead_seconds() {
            plot.vline(VLine::new("", seconds).color(colors.text).allow_hover(false));
        }
    });
    chart.annotate("Waveform");

    if chart.response.clicked() {
        session.play_sound_once();
    }
    chart.response.context_menu(|ui| menus::section_items(ui, session, CommandGroup::Sound, 2..3));
}
