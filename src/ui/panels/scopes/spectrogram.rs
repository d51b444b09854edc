//! The spectrum over the last few seconds.

use std::collections::VecDeque;

use eframe::egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use egui_plot::{PlotImage, PlotPoint};

use super::spectrum::{FLOOR_DB, pitch_text};
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{Axis, Chart};
use keyon_session::audio::scope::{MASTER_FRAMES, Scope};
use keyon_session::audio::spectrum::{Analyzer, HIGHEST_HZ, LOWEST_HZ};

const COLUMNS: usize = 256;
const BANDS: usize = 144;
const WINDOW_FRAMES: usize = 2048;
const HOP_FRAMES: usize = 1024;

pub struct Spectrogram {
    analyzer: Analyzer,
    /// Oldest first; dBFS from the lowest band up.
    columns: VecDeque<Vec<f32>>,
    frames_seen: u64,
    texture: Option<TextureHandle>,
}

impl Default for Spectrogram {
    fn default() -> Self {
        let columns = vec![vec![FLOOR_DB; BANDS]; COLUMNS].into();
        Self { analyzer: Analyzer::new(WINDOW_FRAMES), columns, frames_seen: 0, texture: None }
    }
}

pub fn heat(colors: &Colors, db: f32) -> Color32 {
    let stops = [colors.inset, colors.selection, colors.instrument, colors.accent, colors.note];
    let place = (1.0 - (db + 12.0) / (FLOOR_DB + 12.0)).clamp(0.0, 0.999).powf(1.5) * (stops.len() - 1) as f32;
    stops[place as usize].lerp_to_gamma(stops[place as usize + 1], place.fract())
}

impl Spectrogram {
    fn catch_up(&mut self, scope: &Scope, rate_hz: u32) {
        self.frames_seen =
            self.frames_seen.max(scope.frames_taken.saturating_sub((MASTER_FRAMES - WINDOW_FRAMES) as u64));
        while self.frames_seen + HOP_FRAMES as u64 <= scope.frames_taken {
            self.frames_seen += HOP_FRAMES as u64;
            let end = MASTER_FRAMES - (scope.frames_taken - self.frames_seen) as usize;
            self.columns.pop_front();
            self.columns.push_back(
                self.analyzer.analyze(&scope.master[..end], rate_hz).bands(BANDS).map(|(_, db)| db).collect(),
            );
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scope: &Scope, rate_hz: u32, size: Vec2) {
        self.catch_up(scope, rate_hz);
        let colors = Colors::of(ui.ctx());
        let pixels =
            (0..BANDS).rev().flat_map(|band| self.columns.iter().map(move |column| heat(&colors, column[band])));
        let image = ColorImage::new([COLUMNS, BANDS], pixels.collect());
        let texture = self
            .texture
            .get_or_insert_with(|| ui.ctx().load_texture("spectrogram", image.clone(), TextureOptions::LINEAR));
        texture.set(image, TextureOptions::LINEAR);

        let (seconds, [low, high]) =
            ((COLUMNS * HOP_FRAMES) as f32 / rate_hz as f32, [LOWEST_HZ, HIGHEST_HZ].map(f32::log10));
        let picture = PlotImage::new(
            "",
            texture.id(),
            PlotPoint::new(-seconds / 2.0, (low + high) / 2.0),
            vec2(seconds, high - low),
        );
        let ticks = (1..5).map(|fifth| -(seconds * fifth as f32 / 5.0).round()).filter(|&tick| tick < 0.0);
        let axes = [Axis::new(-seconds..=0.0, ticks, |seconds| format!("{seconds} s")), Axis::frequency()];
        let chart = Chart::show(ui, "Spectrogram plot", size, axes, |plot| plot.image(picture));
        if let Some([_, log_hz]) = chart.hovered() {
            chart.note(&pitch_text(10f32.powf(log_hz)));
        }
    }
}
