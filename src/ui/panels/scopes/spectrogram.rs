//! The spectrogram: the spectrum over the last few seconds, as a picture.

use std::collections::VecDeque;

use eframe::egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions, Ui, Vec2, vec2};
use egui_plot::{PlotImage, PlotPoint};
use keyon_session::audio::scope::{MASTER_FRAMES, Scope};
use keyon_session::audio::spectrum::{Analyzer, HIGHEST_HZ, LOWEST_HZ};

use super::spectrum::{FLOOR_DB, pitch_text};
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{Axis, Chart};

const COLUMNS: usize = 256;
const BANDS: usize = 144;
/// How much of the output one column measures.
const WINDOW_FRAMES: usize = 2048;
/// How far each column is after the one before.
const HOP_FRAMES: usize = 1024;
/// The ticks of the time axis cut it into so many parts.
const TIME_DIVISIONS: usize = 5;
/// This level, and any above it, has the hottest colour.
const HOTTEST_DB: f32 = -12.0;
/// An exponent above 1 gives more of the levels to the cold colours.
const HEAT_EXPONENT: f32 = 1.5;

/// The recent spectra of the output, and their picture.
pub struct Spectrogram {
    analyzer: Analyzer,
    /// The spectra, oldest first. Each has a level in dBFS for every band, from the lowest up.
    columns: VecDeque<Vec<f32>>,
    /// The frame of the output at which the newest column ends.
    frames_seen: u64,
    texture: Option<TextureHandle>,
}

impl Default for Spectrogram {
    fn default() -> Self {
        let silence = vec![vec![FLOOR_DB; BANDS]; COLUMNS];
        Self { analyzer: Analyzer::new(WINDOW_FRAMES), columns: silence.into(), frames_seen: 0, texture: None }
    }
}

impl Spectrogram {
    pub fn show(&mut self, ui: &mut Ui, scope: &Scope, rate_hz: u32, size: Vec2) {
        self.catch_up(scope, rate_hz);
        let texture = self.update_texture(ui.ctx());

        let seconds = (COLUMNS * HOP_FRAMES) as f32 / rate_hz as f32;
        let bottom = LOWEST_HZ.log10();
        let top = HIGHEST_HZ.log10();
        let center = PlotPoint::new(-seconds / 2.0, (bottom + top) / 2.0);
        let picture = PlotImage::new("", texture, center, vec2(seconds, top - bottom));

        let axes = [time_axis(seconds), Axis::frequency()];
        let chart = Chart::show(ui, "Spectrogram plot", size, axes, |plot| plot.image(picture));
        if let Some([_, log_hz]) = chart.hovered_point() {
            chart.annotate(&pitch_text(10f32.powf(log_hz)));
        }
    }

    /// Adds a column for each hop of new output, but skips what the scope no longer holds.
    fn catch_up(&mut self, scope: &Scope, rate_hz: u32) {
        let earliest_end = scope.frames_taken.saturating_sub((MASTER_FRAMES - WINDOW_FRAMES) as u64);
        self.frames_seen = self.frames_seen.max(earliest_end);

        while self.frames_seen + HOP_FRAMES as u64 <= scope.frames_taken {
            self.frames_seen += HOP_FRAMES as u64;
            let newer_frames = (scope.frames_taken - self.frames_seen) as usize;
            let spectrum = self.analyzer.analyze(&scope.master[..MASTER_FRAMES - newer_frames], rate_hz);
            self.columns.pop_front();
            self.columns.push_back(spectrum.band_peaks(BANDS).map(|peak| peak.level_db).collect());
        }
    }

    fn update_texture(&mut self, context: &Context) -> TextureId {
        let colors = Colors::of(context);
        let mut pixels = Vec::with_capacity(COLUMNS * BANDS);
        for band in (0..BANDS).rev() {
            pixels.extend(self.columns.iter().map(|column| heat(&colors, column[band])));
        }
        let image = ColorImage::new([COLUMNS, BANDS], pixels);

        let load = || context.load_texture("spectrogram", image.clone(), TextureOptions::LINEAR);
        let texture = self.texture.get_or_insert_with(load);
        texture.set(image, TextureOptions::LINEAR);
        texture.id()
    }
}

/// Returns the colour that stands for a level in a spectrogram.
pub fn heat(colors: &Colors, db: f32) -> Color32 {
    let stops = [colors.inset, colors.selection, colors.instrument, colors.accent, colors.note];
    let loudness = 1.0 - (db - HOTTEST_DB) / (FLOOR_DB - HOTTEST_DB);

    // Staying under 1 leaves a next stop to blend towards.
    let place = loudness.clamp(0.0, 0.999).powf(HEAT_EXPONENT) * (stops.len() - 1) as f32;
    let index = place as usize;
    stops[index].lerp_to_gamma(stops[index + 1], place.fract())
}

/// Returns an axis over the last so many seconds, with ticks at whole ones.
fn time_axis(seconds: f32) -> Axis {
    let ticks = (1..TIME_DIVISIONS).map(|part| -(seconds * part as f32 / TIME_DIVISIONS as f32).round());
    Axis::new(-seconds..=0.0, ticks.filter(|&tick| tick < 0.0), |tick| format!("{tick} s"))
}
