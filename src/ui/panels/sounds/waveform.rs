//! The lane with the sound's waveform, and the recording's behind it.

use eframe::egui::{Color32, Ui, lerp, vec2};
use egui_plot::{Line, VLine};
use keyon_session::Session;
use keyon_session::commands::CommandGroup;

use super::curves::RIGHT_MARGIN;
use super::picture::{SignalPicture, SoundPicture};
use super::reference;
use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};

/// The axis reaches the first of these levels that holds the sound's peak.
const TOP_LEVELS: [f32; 5] = [0.05, 0.1, 0.25, 0.5, 1.0];
const HEADROOM: f32 = 1.25;

pub fn show(ui: &mut Ui, session: &mut Session, picture: &SoundPicture, height: f32) {
    let colors = Colors::of(ui.ctx());
    let recorded = picture.reference.iter().flat_map(|reference| &reference.outline);
    let peak = recorded.map(|extremes| extremes.peak()).fold(picture.peak, f32::max);
    let top = TOP_LEVELS.into_iter().find(|&level| level >= peak).unwrap_or(1.0);
    let level_axis = Axis::new(-HEADROOM * top..=HEADROOM * top, [-top, 0.0, top], |level| level.to_string());

    let size = vec2(ui.available_width() - RIGHT_MARGIN, height);
    let chart = Chart::show(ui, "Waveform of the sound", size, [picture.time_axis(), level_axis], |plot| {
        if let Some(recording) = &picture.reference {
            plot.line(outline_line(recording, reference::color(&colors).gamma_multiply(0.7)));
        }
        plot.line(outline_line(&picture.sound, colors.instrument));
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

fn outline_line<'a>(signal: &SignalPicture, color: Color32) -> Line<'a> {
    let mut points = Vec::with_capacity(2 * signal.outline.len());
    for (column, extremes) in signal.outline.iter().enumerate() {
        let seconds =
            lerp(signal.seconds.start..=signal.seconds.end, (column as f32 + 0.5) / signal.outline.len() as f32);
        points.push([seconds, extremes.low]);
        points.push([seconds, extremes.high]);
    }
    chart::line(points, color).width(1.0)
}
