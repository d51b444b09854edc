//! The spectrum: the output's level against frequency.

use eframe::egui::{Ui, Vec2};
use keyon_project::Key;
use keyon_session::audio::scope::{MASTER_FRAMES, Scope};
use keyon_session::audio::spectrum::{Analyzer, Spectrum};

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};

/// The lowest level that a plot shows.
pub const FLOOR_DB: f32 = -96.0;
const CEILING_DB: f32 = 6.0;
/// The width of one band of frequencies on the screen.
const BAND_WIDTH: f32 = 1.5;
const LEAST_BANDS: usize = 16;
const A4_HZ: f32 = 440.0;
const A4_MIDI_KEY: f32 = 69.0;

/// Measures the spectrum of all the output that a [`Scope`] holds.
pub struct MasterAnalyzer(Analyzer);

impl Default for MasterAnalyzer {
    fn default() -> Self {
        Self(Analyzer::new(MASTER_FRAMES))
    }
}

impl MasterAnalyzer {
    pub fn analyze(&self, scope: &Scope, rate_hz: u32) -> Spectrum {
        self.0.analyze(&scope.master, rate_hz)
    }
}

pub fn show(ui: &mut Ui, spectrum: &Spectrum, size: Vec2) {
    let color = Colors::of(ui.ctx()).instrument;
    let points = points(spectrum, size.x);
    let axes = [Axis::frequency(), Axis::decibels(FLOOR_DB..=CEILING_DB, [-72.0, -48.0, -24.0, 0.0])];
    let chart = Chart::show(ui, "Spectrum", size, axes, |plot| {
        plot.line(chart::line(points.iter().copied(), color).width(1.2).fill(FLOOR_DB).fill_alpha(0.2));
    });

    match chart.hovered_point() {
        Some([log_hz, _]) => {
            let db = level_at(&points, log_hz);
            chart.annotate(&format!("{}, {db:.0} dBFS", pitch_text(10f32.powf(log_hz))));
        }
        None => chart.annotate("Spectrum, dBFS"),
    }
}

/// Returns the points for a plot of this width. Each is the logarithm of a frequency in Hz, and a level in dBFS.
pub fn points(spectrum: &Spectrum, width: f32) -> Vec<[f32; 2]> {
    let band_count = ((width / BAND_WIDTH) as usize).max(LEAST_BANDS);
    spectrum.band_peaks(band_count).map(|peak| [peak.hz.log10(), peak.level_db.max(FLOOR_DB)]).collect()
}

/// Writes a frequency with its nearest key, as in `440 Hz, A-4`.
pub(super) fn pitch_text(hz: f32) -> String {
    let midi_key = A4_MIDI_KEY + 12.0 * (hz / A4_HZ).log2();
    match Key::from_midi(midi_key.round() as i32) {
        Some(key) => format!("{hz:.0} Hz, {key}"),
        None => format!("{hz:.0} Hz"),
    }
}

/// Returns the level of the first point at or above a frequency, or else of the last point.
fn level_at(points: &[[f32; 2]], log_hz: f32) -> f32 {
    let index = points.partition_point(|&[point_log_hz, _]| point_log_hz < log_hz);
    let [_, db] = points[index.min(points.len() - 1)];
    db
}
