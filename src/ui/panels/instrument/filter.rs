//! The filter's response as the engine computes it, dragged by its corner.

use eframe::egui::{Align, Color32, Layout, PointerButton, Ui, Vec2, vec2};
use keyon_bank::{Filter, FilterMode, Slope};
use keyon_engine::authoring::filter_response_db;
use keyon_session::audio::spectrum::hz_at;

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, round_as_typed};

const CURVE_POINTS: usize = 200;
const FLOOR_DB: f32 = -42.0;
const CEILING_DB: f32 = 30.0;
const TICKS_DB: [f32; 3] = [-24.0, 0.0, 24.0];
/// The curve ends at this share of the sample rate, just under the Nyquist frequency.
const HIGHEST_SHARE_OF_RATE: f32 = 0.499;
const FILL_ALPHA: f32 = 0.14;
const NUMBER_WIDTH: f32 = 62.0;

pub fn show(ui: &mut Ui, filter: &mut Option<Filter>, rate_hz: u32, height: f32) {
    let color = Colors::of(ui.ctx()).instrument;
    ui.horizontal(|ui| {
        widgets::caption(ui, "Filter");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| mode_buttons(ui, filter));
    });

    let axes = [Axis::frequency(), Axis::decibels(FLOOR_DB..=CEILING_DB, TICKS_DB)];
    let points = curve(*filter, rate_hz);
    let chart = Chart::show(ui, "Filter plot", vec2(ui.available_width(), height), axes, |plot| {
        plot.line(chart::line(points, color).fill(FLOOR_DB).fill_alpha(FILL_ALPHA));
    });

    chart.response.context_menu(|ui| mode_buttons(ui, filter));
    if let Some([log_hz, db]) = dragged_corner(ui, &chart, *filter, rate_hz, color) {
        let filter = filter.get_or_insert_default();
        filter.cutoff_hz = round_as_typed(Filter::CUTOFF, 10f32.powf(log_hz));
        if filter.slope != Slope::OnePole {
            filter.resonance = resonance_for(*filter, db, rate_hz);
        }
    }

    if let Some(filter) = filter {
        ui.horizontal(|ui| numbers(ui, filter));
    } else {
        chart.annotate("Drag to add a filter");
    }
}

/// Returns the points of the filter's response: x is the logarithm of the frequency in Hz, and y the gain in dB.
pub fn curve(filter: Option<Filter>, rate_hz: u32) -> Vec<[f32; 2]> {
    let mut frequencies: Vec<_> = (0..=CURVE_POINTS).map(|point| hz_at(point as f32 / CURVE_POINTS as f32)).collect();
    if let Some(filter) = filter {
        // A sharp peak could fall between two points.
        frequencies.push(filter.cutoff_hz);
    }
    frequencies.sort_by(f32::total_cmp);
    frequencies.retain(|&hz| hz < HIGHEST_SHARE_OF_RATE * rate_hz as f32);

    let gain_db = |hz: f32| filter.map_or(0.0, |filter| filter_response_db(filter, hz, rate_hz));
    frequencies.into_iter().map(|hz| [hz.log10(), gain_db(hz).max(FLOOR_DB)]).collect()
}

/// Draws the corner's handle. Returns where the corner is dragged to, by that handle or from anywhere on the plot.
fn dragged_corner(ui: &Ui, chart: &Chart, filter: Option<Filter>, rate_hz: u32, color: Color32) -> Option<[f32; 2]> {
    if let Some(filter) = filter {
        let corner = [filter.cutoff_hz.log10(), corner_db(filter, rate_hz)];
        if let Some(dragged) = chart.dragged_point(ui, "Filter corner", corner, color) {
            return Some(dragged);
        }
    }
    if !chart.response.dragged_by(PointerButton::Primary) || chart.response.drag_delta() == Vec2::ZERO {
        return None;
    }
    chart.response.interact_pointer_pos().map(|pointer| chart.point_at(pointer))
}

/// Returns the height of the corner's handle. A band-pass stays at 0 dB, so every handle rises as a low-pass's would.
fn corner_db(filter: Filter, rate_hz: u32) -> f32 {
    const ANY_CUTOFF_HZ: f32 = 1000.0;
    let low_pass = Filter { mode: FilterMode::LowPass, cutoff_hz: ANY_CUTOFF_HZ, ..filter };
    filter_response_db(low_pass, ANY_CUTOFF_HZ, rate_hz)
}

/// Finds the resonance, in whole percent, whose corner is nearest to `db`.
fn resonance_for(filter: Filter, db: f32, rate_hz: u32) -> f32 {
    let error_db = |resonance: f32| (corner_db(Filter { resonance, ..filter }, rate_hz) - db).abs();
    let resonances = (0..=100).map(|percent| percent as f32 / 100.0);
    resonances.min_by(|&a, &b| error_db(a).total_cmp(&error_db(b))).unwrap_or(0.0)
}

/// Draws the choice of mode, from right to left.
fn mode_buttons(ui: &mut Ui, filter: &mut Option<Filter>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    mode_button(ui, filter, FilterMode::BandPass, "Band-pass");
    mode_button(ui, filter, FilterMode::HighPass, "High-pass");
    mode_button(ui, filter, FilterMode::LowPass, "Low-pass");
    if ui.selectable_label(filter.is_none(), "Off").clicked() {
        *filter = None;
    }
}

fn mode_button(ui: &mut Ui, filter: &mut Option<Filter>, mode: FilterMode, label: &str) {
    let is_chosen = filter.is_some_and(|filter| filter.mode == mode);
    if ui.selectable_label(is_chosen, label).clicked() {
        filter.get_or_insert_default().mode = mode;
    }
}

fn numbers(ui: &mut Ui, filter: &mut Filter) {
    ui.spacing_mut().item_spacing.x = 3.0;
    widgets::labelled_number(ui, "Filter", Filter::CUTOFF, &mut filter.cutoff_hz, NUMBER_WIDTH);
    ui.add_enabled_ui(filter.slope != Slope::OnePole, |ui| {
        widgets::labelled_number(ui, "Filter", Filter::RESONANCE, &mut filter.resonance, NUMBER_WIDTH);
    });
    widgets::labelled_number(ui, "Filter", Filter::DRIVE, &mut filter.drive, NUMBER_WIDTH);

    ui.with_layout(Layout::right_to_left(Align::Max), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for slope in Slope::ALL.into_iter().rev() {
            let db = 6 * slope.poles();
            let text = if slope == Slope::FourPoles { format!("{db} dB") } else { db.to_string() };
            let name = format!("{db} dB/oct");
            ui.selectable_value(&mut filter.slope, slope, text).accessible_name(&name).on_hover_text(name);
        }
    });
}
