//! The filter's response as the engine computes it, dragged by its corner.

use eframe::egui::{Align, Layout, Ui, Vec2, vec2};
use keyon_bank::{Filter, FilterMode};
use keyon_engine::authoring::filter_response_db;

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, tidy};
use keyon_session::audio::spectrum::hz_at;

const CURVE_POINTS: usize = 200;
const FLOOR_DB: f32 = -42.0;
const CEILING_DB: f32 = 30.0;

/// The logarithm of Hz, and dB.
pub fn curve(filter: Option<Filter>, rate_hz: u32) -> Vec<[f32; 2]> {
    let mut frequencies: Vec<_> = (0..=CURVE_POINTS).map(|point| hz_at(point as f32 / CURVE_POINTS as f32)).collect();
    // A sharp peak could fall between two points.
    frequencies.extend(filter.map(|filter| filter.cutoff_hz));
    frequencies.sort_by(f32::total_cmp);
    frequencies.retain(|&hz| hz < 0.499 * rate_hz as f32);
    frequencies
        .into_iter()
        .map(|hz| [hz.log10(), filter.map_or(0.0, |filter| filter_response_db(filter, hz, rate_hz)).max(FLOOR_DB)])
        .collect()
}

/// The resonance at which a low-pass peaks nearest to `db`.
fn resonance_for(db: f32, rate_hz: u32) -> f32 {
    let miss = |resonance: &f32| (corner_db(Filter { resonance: *resonance, ..Filter::default() }, rate_hz) - db).abs();
    (0..=100).map(|percent| percent as f32 / 100.0).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0.0)
}

/// A band-pass stays at 0 dB, so its handle rises as a low-pass's would.
fn corner_db(filter: Filter, rate_hz: u32) -> f32 {
    filter_response_db(Filter { mode: FilterMode::LowPass, cutoff_hz: 1000.0, ..filter }, 1000.0, rate_hz)
}

pub fn show(ui: &mut Ui, filter: &mut Option<Filter>, rate_hz: u32, height: f32) {
    let color = Colors::of(ui.ctx()).instrument;
    ui.horizontal(|ui| {
        widgets::caption(ui, "Filter");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| modes(ui, filter));
    });
    let axes = [Axis::frequency(), Axis::decibels(FLOOR_DB..=CEILING_DB, [-24.0, 0.0, 24.0])];
    let points = curve(*filter, rate_hz);
    let chart = Chart::show(ui, "Filter plot", vec2(ui.available_width(), height), axes, |plot| {
        plot.line(chart::line(points, color).fill(FLOOR_DB).fill_alpha(0.14));
    });
    let by_handle =
        filter.and_then(|it| chart.handle(ui, "Filter corner", [it.cutoff_hz.log10(), corner_db(it, rate_hz)], color));
    let by_plot = chart.response.interact_pointer_pos().filter(|_| chart.response.drag_delta() != Vec2::ZERO);
    if let Some([log_hz, db]) = by_handle.or(by_plot.map(|screen| chart.point(screen))) {
        let filter = filter.get_or_insert_default();
        filter.cutoff_hz = tidy(Filter::CUTOFF, 10f32.powf(log_hz));
        filter.resonance = if filter.one_pole { filter.resonance } else { resonance_for(db, rate_hz) };
    }
    let Some(filter) = filter else { return chart.note("Drag to add a filter") };
    ui.horizontal(|ui| {
        widgets::labelled_number(ui, "Filter", Filter::CUTOFF, &mut filter.cutoff_hz, 75.0);
        ui.add_enabled_ui(!filter.one_pole, |ui| {
            widgets::labelled_number(ui, "Filter", Filter::RESONANCE, &mut filter.resonance, 75.0)
        });
        ui.with_layout(Layout::right_to_left(Align::Max), |ui| {
            ui.selectable_value(&mut filter.one_pole, false, "12 dB/oct");
            ui.selectable_value(&mut filter.one_pole, true, "6 dB/oct");
        });
    });
}

fn modes(ui: &mut Ui, filter: &mut Option<Filter>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let modes = [(FilterMode::BandPass, "Band"), (FilterMode::HighPass, "High"), (FilterMode::LowPass, "Low")];
    for (mode, name) in modes {
        if ui.selectable_label(filter.is_some_and(|it| it.mode == mode), format!("{name}-pass")).clicked() {
            filter.get_or_insert_default().mode = mode;
        }
    }
    if ui.selectable_label(filter.is_none(), "Off").clicked() {
        *filter = None;
    }
}
