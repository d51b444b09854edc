//! The sound as it leaves the engine, and the records that make it.

mod records;
mod spectrogram;
pub mod spectrum;

use eframe::egui::{Ui, UiBuilder, Vec2, vec2};
use keyon_session::Session;

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use keyon_session::audio::scope::{MASTER_FRAMES, Scope, triggered};
use keyon_session::audio::spectrum::{Analyzer, Spectrum};
use spectrogram::Spectrogram;
pub use spectrogram::heat;

const WAVEFORM_SECONDS: f32 = 0.025;
const RECORDS_WIDTH: f32 = 236.0;

pub struct Scopes {
    analyzer: Analyzer,
    spectrogram: Spectrogram,
    /// The record that the list last scrolled to.
    revealed_record: Option<usize>,
}

impl Default for Scopes {
    fn default() -> Self {
        Self { analyzer: Analyzer::new(MASTER_FRAMES), spectrogram: Spectrogram::default(), revealed_record: None }
    }
}

impl Scopes {
    pub fn analyze(&self, scope: &Scope, rate_hz: u32) -> Spectrum {
        self.analyzer.analyze(&scope.master, rate_hz)
    }
}

/// How the scopes show the sound's frequencies.
#[derive(Clone, Copy)]
pub enum FrequencyPlot {
    Spectrum,
    Spectrogram,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut Scopes, plot: FrequencyPlot) {
    let (area, rate_hz) = (ui.available_rect_before_wrap(), session.devices.rate_hz());
    let (plots, list) = area.split_left_right_at_x(area.right() - RECORDS_WIDTH.min(area.width() / 2.5));
    let (left, right) = plots.split_left_right_at_fraction(0.42);
    let child = |ui: &mut Ui, rect| ui.new_child(UiBuilder::new().max_rect(rect));
    let gap = vec2(8.0, 0.0);
    waveform(&mut child(ui, left), &session.live.scope, rate_hz, left.size() - gap);
    match plot {
        FrequencyPlot::Spectrogram => {
            view.spectrogram.show(&mut child(ui, right), &session.live.scope, rate_hz, right.size() - gap)
        }
        FrequencyPlot::Spectrum => {
            spectrum::show(&mut child(ui, right), &view.analyze(&session.live.scope, rate_hz), right.size() - gap)
        }
    }
    records::show(&mut child(ui, list), session, view);
    ui.advance_cursor_after_rect(area);
}

/// Without the records, which are of one song.
pub fn show_plots(ui: &mut Ui, session: &mut Session, view: &mut Scopes) {
    let (size, rate_hz) = (ui.available_size() * vec2(0.5, 1.0) - vec2(8.0, 0.0), session.devices.rate_hz());
    ui.columns(2, |columns| {
        waveform(&mut columns[0], &session.live.scope, rate_hz, size);
        spectrum::show(&mut columns[1], &view.analyze(&session.live.scope, rate_hz), size);
    });
}

fn waveform(ui: &mut Ui, scope: &Scope, rate_hz: u32, size: Vec2) {
    let length = ((WAVEFORM_SECONDS * rate_hz as f32) as usize).min(MASTER_FRAMES / 2);
    let points = triggered(&scope.master, length)
        .iter()
        .enumerate()
        .map(|(frame, &level)| [frame as f32 / rate_hz as f32, level]);
    let reach = if scope.master_peaks.iter().any(|&peak| peak > 0.6) { 1.0 } else { 0.5 };
    let levels = Axis::new(-1.2 * reach..=1.2 * reach, [-reach, 0.0, reach], |level| level.to_string());
    let color = Colors::of(ui.ctx()).volume;
    let axes = [Axis::seconds(0.0..=length as f32 / rate_hz as f32), levels];
    Chart::show(ui, "Waveform", size, axes, |plot| plot.line(chart::line(points, color).width(1.2))).note("Waveform");
}
