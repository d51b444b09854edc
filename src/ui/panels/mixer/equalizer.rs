//! The master EQ: its curve over the live spectrum, with a handle and two numbers for each band.

use eframe::egui::{Ui, Vec2, vec2};
use keyon_bank::{Equalizer, Field};
use keyon_engine::authoring::equalizer_response_db;
use keyon_session::audio::spectrum::{Spectrum, hz_at};
use keyon_session::edit::Editor;

use super::{BOTTOM_MARGIN, NUMBER_HEIGHT};
use crate::ui::panels::scopes::spectrum::{self, FLOOR_DB};
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, round_as_typed};

/// The plot reaches so far above and below 0 dB.
const RANGE_DB: f32 = 21.0;
const CURVE_SEGMENTS: usize = 120;
/// The curve ends at this share of the sample rate, just short of the Nyquist frequency.
const HIGHEST_RATE_SHARE: f32 = 0.499;
/// The numbers start under the plot's area, right of its axis.
const NUMBERS_INDENT: f32 = 38.0;
/// The width that the gaps between the bands' numbers take together.
const NUMBER_GAPS_WIDTH: f32 = 10.0;

/// The two settings of one band, with their ranges.
struct BandControls<'a> {
    gain: Field,
    db: &'a mut f32,
    frequency: Field,
    hz: &'a mut f32,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, spectrum: &Spectrum, rate_hz: u32, size: Vec2) {
    let current = editor.project().equalizer;
    let plot_size = vec2(size.x, size.y - 2.0 * NUMBER_HEIGHT - BOTTOM_MARGIN);
    let chart = plot(ui, current, spectrum, rate_hz, plot_size);

    let mut equalizer = current;
    chart.response.context_menu(|ui| {
        if ui.button("Flatten").clicked() {
            equalizer = Equalizer::default();
        }
    });
    let bands = bands(&mut equalizer);
    let number_width = ((size.x - (NUMBERS_INDENT + NUMBER_GAPS_WIDTH)) / bands.len() as f32).floor();
    ui.horizontal_top(|ui| {
        ui.add_space(NUMBERS_INDENT);
        for band in bands {
            band.show(ui, &chart, number_width);
        }
    });

    if equalizer != current {
        editor.set("change EQ", |draft| draft.project.equalizer = equalizer);
    }
}

fn plot(ui: &mut Ui, equalizer: Equalizer, spectrum: &Spectrum, rate_hz: u32, size: Vec2) -> Chart {
    let colors = Colors::of(ui.ctx());
    let curve = (0..=CURVE_SEGMENTS)
        .map(|point| hz_at(point as f32 / CURVE_SEGMENTS as f32))
        .filter(|&hz| hz < HIGHEST_RATE_SHARE * rate_hz as f32)
        .map(|hz| [hz.log10(), equalizer_response_db(equalizer, hz, rate_hz)]);

    // The spectrum has its own scale, stretched over the plot's height.
    let stretch = |[log_hz, db]: [f32; 2]| [log_hz, RANGE_DB * (1.0 - 2.0 * db / FLOOR_DB)];
    let levels = spectrum::points(spectrum, size.x).into_iter().map(stretch);

    let axes = [Axis::frequency(), Axis::decibels(-RANGE_DB..=RANGE_DB, [-12.0, 0.0, 12.0])];
    let chart = Chart::show(ui, "Equalizer plot", size, axes, |plot| {
        plot.line(chart::line(levels, colors.dim.gamma_multiply(0.5)).width(1.0).fill(-RANGE_DB).fill_alpha(0.15));
        plot.line(chart::line(curve, colors.accent));
    });
    chart.annotate("Master EQ");
    chart
}

fn bands(equalizer: &mut Equalizer) -> [BandControls<'_>; 3] {
    let Equalizer { bass_db, bass_hz, middle_db, middle_hz, treble_db, treble_hz } = equalizer;
    [
        BandControls { gain: Equalizer::BASS, db: bass_db, frequency: Equalizer::BASS_HZ, hz: bass_hz },
        BandControls { gain: Equalizer::MIDDLE, db: middle_db, frequency: Equalizer::MIDDLE_HZ, hz: middle_hz },
        BandControls { gain: Equalizer::TREBLE, db: treble_db, frequency: Equalizer::TREBLE_HZ, hz: treble_hz },
    ]
}

impl BandControls<'_> {
    /// Shows the band's handle on the chart, and its numbers in `ui`.
    fn show(self, ui: &mut Ui, chart: &Chart, number_width: f32) {
        let name = widgets::capitalised(self.gain.key);
        let color = Colors::of(ui.ctx()).accent;
        let point = [self.hz.log10(), *self.db];
        if let Some([log_hz, db]) = chart.dragged_point(ui, &format!("{name} handle"), point, color) {
            *self.hz = round_as_typed(self.frequency, 10f32.powf(log_hz));
            *self.db = round_as_typed(self.gain, db);
        }

        ui.vertical(|ui| {
            widgets::number(ui, &format!("{name} gain"), self.gain, self.db, number_width);
            widgets::number(ui, &format!("{name} frequency"), self.frequency, self.hz, number_width);
        });
    }
}
