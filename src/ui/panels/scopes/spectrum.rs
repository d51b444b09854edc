//! Level against frequency.

use eframe::egui::{Ui, Vec2};

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use keyon_project::Key;
use keyon_session::audio::spectrum::Spectrum;

pub const FLOOR_DB: f32 = -96.0;

/// The logarithm of Hz, and dBFS, for a plot of this width.
pub fn points(spectrum: &Spectrum, width: f32) -> Vec<[f32; 2]> {
    spectrum.bands((width / 1.5).max(16.0) as usize).map(|(hz, db)| [hz.log10(), db.max(FLOOR_DB)]).collect()
}

/// As in `440 Hz, A-4`.
pub fn pitch_text(hz: f32) -> String {
    let key = Key::from_midi((69.0 + 12.0 * (hz / 440.0).log2()).round() as i32);
    format!("{hz:.0} Hz{}", key.map_or(String::new(), |key| format!(", {key}")))
}

pub fn show(ui: &mut Ui, spectrum: &Spectrum, size: Vec2) {
    let (points, color) = (points(spectrum, size.x), Colors::of(ui.ctx()).instrument);
    let axes = [Axis::frequency(), Axis::decibels(FLOOR_DB..=6.0, [-72.0, -48.0, -24.0, 0.0])];
    let chart = Chart::show(ui, "Spectrum", size, axes, |plot| {
        plot.line(chart::line(points.iter().copied(), color).width(1.2).fill(FLOOR_DB).fill_alpha(0.2));
    });
    let under_pointer = chart.hovered().map(|[log_hz, _]| {
        let level = points[points.partition_point(|point| point[0] < log_hz).min(points.len() - 1)][1];
        format!("{}, {level:.0} dBFS", pitch_text(10f32.powf(log_hz)))
    });
    chart.note(under_pointer.as_deref().unwrap_or("Spectrum, dBFS"));
}
