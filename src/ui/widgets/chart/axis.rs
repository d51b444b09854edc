//! The range and the labelled ticks of one side of a chart.

use std::ops::RangeInclusive;

use eframe::egui::FontId;
use egui_plot::{AxisHints, GridMark};
use keyon_bank::Envelope;
use keyon_session::audio::spectrum::{HIGHEST_HZ, LOWEST_HZ};

use crate::ui::theme::Colors;
use crate::ui::widgets::quantity::shown;

/// A time axis has no tick past this share of its length, where the label would be cut off.
const LAST_TICK_SHARE: f32 = 0.94;

/// One axis of a [`Chart`](super::Chart).
pub struct Axis {
    range: RangeInclusive<f32>,
    ticks: Vec<AxisTick>,
}

struct AxisTick {
    value: f32,
    label: String,
}

impl Axis {
    /// An axis with a grid line at each of `ticks`, which `label_of` labels.
    pub fn new(
        range: RangeInclusive<f32>,
        ticks: impl IntoIterator<Item = f32>,
        label_of: impl Fn(f32) -> String,
    ) -> Self {
        let ticks = ticks.into_iter().map(|value| AxisTick { value, label: label_of(value) });
        Self { range, ticks: ticks.collect() }
    }

    /// A time axis with about four ticks, at round times.
    pub fn seconds(range: RangeInclusive<f32>) -> Self {
        let start = range.start().max(0.0);
        let length = range.end() - start;
        let step = round_step(length);
        let first_count = (start / step) as usize + 1;
        let ticks = (first_count..)
            .map(|count| count as f32 * step)
            .take_while(|&tick| tick < start + LAST_TICK_SHARE * length);

        Self::new(range, ticks, |seconds| {
            let rounded_seconds = (seconds * 1e4).round() / 1e4;
            shown(Envelope::ATTACK, rounded_seconds)
        })
    }

    /// A frequency axis. Its coordinate is the logarithm of Hz, to base 10.
    pub fn frequency() -> Self {
        let tick = |value, label: &str| AxisTick { value, label: label.to_owned() };
        Self {
            range: LOWEST_HZ.log10()..=HIGHEST_HZ.log10(),
            ticks: vec![tick(2.0, "100 Hz"), tick(3.0, "1 kHz"), tick(4.0, "10 kHz")],
        }
    }

    pub fn decibels(range: RangeInclusive<f32>, ticks: impl IntoIterator<Item = f32>) -> Self {
        Self::new(range, ticks, |db| format!("{db} dB"))
    }

    /// The same ticks over another range.
    pub fn over(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    pub(super) fn plot_bounds(&self) -> RangeInclusive<f64> {
        f64::from(*self.range.start())..=f64::from(*self.range.end())
    }

    pub(super) fn grid_marks(&self) -> Vec<GridMark> {
        // The plot fades the lines of small steps, so each claims a step as long as the axis.
        let step_size = f64::from(self.range.end() - self.range.start());
        self.ticks.iter().map(|tick| GridMark { value: tick.value.into(), step_size }).collect()
    }

    /// Adds this axis's labels, and the theme's look, to `hints`.
    pub(super) fn labelled<'a>(&'a self, hints: AxisHints<'a>, colors: &Colors) -> AxisHints<'a> {
        hints
            .formatter(|mark, _| self.label_at(mark.value))
            .label_spacing(0.0..=1.0)
            .tick_label_color(colors.dim)
            .tick_label_font(FontId::proportional(10.0))
    }

    fn label_at(&self, value: f64) -> String {
        let tick = self.ticks.iter().find(|tick| f64::from(tick.value) == value);
        tick.map(|tick| tick.label.clone()).unwrap_or_default()
    }
}

/// A step of 1, 2 or 5 times a power of ten, of which `length` holds five at most.
fn round_step(length: f32) -> f32 {
    let decade = 10f32.powf((length / 4.0).log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|multiple| multiple * decade);
    steps.into_iter().find(|step| length / step <= 5.0).unwrap_or(length)
}
