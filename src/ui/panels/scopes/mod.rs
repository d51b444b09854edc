//! The scopes: the sound as it leaves the engine, and the records that make it.

mod records;
mod spectrogram;
pub mod spectrum;
mod waveform;

use eframe::egui::{Rect, Ui, UiBuilder, Vec2, vec2};
use keyon_session::Session;
use keyon_session::audio::scope::Scope;
use keyon_session::audio::spectrum::Spectrum;

use records::RecordList;
use spectrogram::Spectrogram;
pub use spectrogram::heat;
use spectrum::MasterAnalyzer;

const MOST_RECORDS_WIDTH: f32 = 236.0;
/// The share of the two plots' width that the waveform takes, beside the records.
const WAVEFORM_SHARE: f32 = 0.42;
/// The room right of each plot.
const PLOT_GAP: Vec2 = vec2(8.0, 0.0);

/// What the scopes keep from one frame to the next.
#[derive(Default)]
pub struct ScopesView {
    analyzer: MasterAnalyzer,
    spectrogram: Spectrogram,
    records: RecordList,
}

impl ScopesView {
    /// Measures the spectrum of the latest output.
    pub fn analyze(&self, scope: &Scope, rate_hz: u32) -> Spectrum {
        self.analyzer.analyze(scope, rate_hz)
    }
}

/// How the scopes show the sound's frequencies.
#[derive(Clone, Copy)]
pub enum FrequencyPlot {
    Spectrum,
    Spectrogram,
}

/// Shows the waveform, the frequencies and the song's records side by side.
pub fn show(ui: &mut Ui, session: &Session, view: &mut ScopesView, plot: FrequencyPlot) {
    let scope = &session.live.scope;
    let rate_hz = session.devices.rate_hz();
    let area = ui.available_rect_before_wrap();
    let records_width = MOST_RECORDS_WIDTH.min(area.width() / 2.5);
    let (plots, list) = area.split_left_right_at_x(area.right() - records_width);
    let (left, right) = plots.split_left_right_at_fraction(WAVEFORM_SHARE);

    waveform::show(&mut child(ui, left), scope, rate_hz, left.size() - PLOT_GAP);
    let size = right.size() - PLOT_GAP;
    match plot {
        FrequencyPlot::Spectrum => spectrum::show(&mut child(ui, right), &view.analyze(scope, rate_hz), size),
        FrequencyPlot::Spectrogram => view.spectrogram.show(&mut child(ui, right), scope, rate_hz, size),
    }
    view.records.show(&mut child(ui, list), session);
    ui.advance_cursor_after_rect(area);
}

/// Shows only the waveform and the spectrum, for where more than one song may play.
pub fn show_plots(ui: &mut Ui, session: &Session, view: &mut ScopesView) {
    let scope = &session.live.scope;
    let rate_hz = session.devices.rate_hz();
    let size = ui.available_size() * vec2(0.5, 1.0) - PLOT_GAP;
    ui.columns(2, |columns| {
        waveform::show(&mut columns[0], scope, rate_hz, size);
        spectrum::show(&mut columns[1], &view.analyze(scope, rate_hz), size);
    });
}

fn child(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect))
}
