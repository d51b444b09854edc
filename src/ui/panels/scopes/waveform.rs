//! The waveform: the output's level against time.

use eframe::egui::{Ui, Vec2};
use keyon_session::audio::scope::{MASTER_FRAMES, Scope, triggered};

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};

const SHOWN_SECONDS: f32 = 0.025;
/// How far the plot reaches past its outer ticks, as a factor.
const HEADROOM: f32 = 1.2;
/// Up to this peak the plot is magnified, with its outer ticks at half of full scale.
const MOST_MAGNIFIED_PEAK: f32 = 0.6;

pub fn show(ui: &mut Ui, scope: &Scope, rate_hz: u32, size: Vec2) {
    let seconds_at = |frame: usize| frame as f32 / rate_hz as f32;
    let frames = ((SHOWN_SECONDS * rate_hz as f32) as usize).min(MASTER_FRAMES / 2);
    let samples = triggered(&scope.master, frames);
    let points = samples.iter().enumerate().map(|(frame, &level)| [seconds_at(frame), level]);

    let is_loud = scope.master_peaks.iter().any(|&peak| peak > MOST_MAGNIFIED_PEAK);
    let outer_tick = if is_loud { 1.0 } else { 0.5 };
    let reach = HEADROOM * outer_tick;
    let level_axis = Axis::new(-reach..=reach, [-outer_tick, 0.0, outer_tick], |level| level.to_string());
    let axes = [Axis::seconds(0.0..=seconds_at(frames)), level_axis];

    let color = Colors::of(ui.ctx()).volume;
    let chart = Chart::show(ui, "Waveform", size, axes, |plot| plot.line(chart::line(points, color).width(1.2)));
    chart.annotate("Waveform");
}
