//! The editor of an FM patch: what is heard, the algorithm, the operators as boxes, and the open one's numbers.

mod algorithms;
mod envelope;
mod numbers;
mod rack;

use eframe::egui::{Align2, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, remap_clamp, vec2};
use keyon_bank::Fm;
use keyon_engine::authoring::FmTrace;
use keyon_session::audio::spectrum::Analyzer;

use super::layout::{CORNER_RADIUS, share_of_row};
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// The pitch of the pictures. It is near C-4, with a cycle of whole frames, so that they stand still.
const PICTURED_HZ: f64 = 250.0;
const RATE_HZ: u32 = 48_000;
/// The frames of two cycles.
const PICTURED_FRAMES: usize = 384;
const SPECTRUM_FRAMES: usize = 4096;
/// How long after its attack a patch is pictured while no note plays.
const RESTING_AGE_SECONDS: f32 = 0.02;
/// The pictures follow a note for this long, as each takes longer the older the note is.
const OLDEST_AGE_SECONDS: f32 = 4.0;
const RESULT_HEIGHT: f32 = 62.0;
const SPECTRUM_TOP_HZ: f32 = 8_000.0;
const SPECTRUM_FLOOR_DB: f32 = -66.0;
const KNOB_GROUP: &str = "FM";

/// What the FM editor remembers between frames.
pub struct FmView {
    /// The operator whose numbers are shown.
    open_operator: usize,
    analyzer: Analyzer,
}

impl Default for FmView {
    fn default() -> Self {
        Self { open_operator: 0, analyzer: Analyzer::new(SPECTRUM_FRAMES) }
    }
}

/// `age_seconds` is that of a note that is playing, which the pictures then follow.
pub fn show(ui: &mut Ui, patch: &mut Fm, view: &mut FmView, age_seconds: Option<f32>) {
    let colors = Colors::of(ui.ctx());
    let trace = trace(patch, age_seconds, SPECTRUM_FRAMES);
    ui.horizontal(|ui| result(ui, &trace.output, &view.analyzer));

    widgets::knob_row(ui, |ui| {
        widgets::knob(ui, KNOB_GROUP, Fm::BRIGHTNESS, &mut patch.brightness_db, colors.accent);
        widgets::knob(ui, KNOB_GROUP, Fm::FEEDBACK, &mut patch.feedback, colors.effect);
        widgets::knob(ui, KNOB_GROUP, Fm::VELOCITY, &mut patch.velocity_db, colors.volume);
        ui.add_space(6.0);
        ui.vertical(|ui| algorithms::show(ui, &mut patch.algorithm));
    });

    rack::show(ui, patch, &trace, &mut view.open_operator);
    numbers::show(ui, patch, view.open_operator);
}

/// Two cycles of what is heard of a patch, at a level that fills a picture.
pub fn sketch(patch: &Fm) -> Vec<f32> {
    scaled_to(&trace(patch, None, PICTURED_FRAMES).output[..PICTURED_FRAMES], |_| 1.0)
}

fn trace(patch: &Fm, age_seconds: Option<f32>, frames: usize) -> FmTrace {
    let attack_seconds = patch.carriers().map(|carrier| carrier.attack_seconds).fold(0.0, f32::max);
    let age_seconds = age_seconds.unwrap_or(attack_seconds + RESTING_AGE_SECONDS).min(OLDEST_AGE_SECONDS);
    let picture_seconds = PICTURED_FRAMES as f32 / RATE_HZ as f32;
    FmTrace::new(patch, PICTURED_HZ, (age_seconds / picture_seconds).round() * picture_seconds, frames, RATE_HZ)
}

/// The samples with another peak, which `new_peak` makes from their own.
fn scaled_to(samples: &[f32], new_peak: impl Fn(f32) -> f32) -> Vec<f32> {
    let peak = samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
    let new_peak = new_peak(peak);
    samples.iter().map(|sample| sample / peak * new_peak).collect()
}

/// Two cycles of some samples. A quiet wave is drawn larger than it is, so that its shape still shows.
fn pictured(samples: &[f32]) -> Vec<f32> {
    scaled_to(&samples[..PICTURED_FRAMES], |peak| peak.powf(0.25).min(1.0))
}

/// Draws the wave that is heard, beside its spectrum.
fn result(ui: &mut Ui, output: &[f32], analyzer: &Analyzer) {
    let colors = Colors::of(ui.ctx());
    let size = vec2(share_of_row(ui, 2), RESULT_HEIGHT);
    let [wave, spectrum] = [size; 2].map(|size| ui.allocate_exact_size(size, Sense::hover()).0);
    let painter = ui.painter();
    painter.rect_filled(wave, CORNER_RADIUS, colors.inset);
    painter.rect_filled(spectrum, CORNER_RADIUS, colors.inset);

    widgets::trace(painter, wave.shrink(5.0), &pictured(output), Stroke::new(1.5, colors.accent));
    painter.extend(partials(output, analyzer, spectrum.shrink(5.0), Stroke::new(2.0, colors.instrument)));
    let corner = spectrum.right_top() + vec2(-4.0, 3.0);
    painter.text(corner, Align2::RIGHT_TOP, "to 8 kHz", FontId::proportional(10.0), colors.dim);
}

/// An upright line for each partial.
fn partials(output: &[f32], analyzer: &Analyzer, rect: Rect, stroke: Stroke) -> Vec<Shape> {
    let spectrum = analyzer.analyze(output, RATE_HZ);
    let shown = spectrum.peaks().filter(|peak| peak.hz < SPECTRUM_TOP_HZ && peak.level_db > SPECTRUM_FLOOR_DB);
    let line = |hz: f32, level_db: f32| {
        let x = remap_clamp(hz, 0.0..=SPECTRUM_TOP_HZ, rect.x_range());
        let y = remap_clamp(level_db, SPECTRUM_FLOOR_DB..=0.0, rect.bottom()..=rect.top());
        Shape::line_segment([pos2(x, rect.bottom()), pos2(x, y)], stroke)
    };
    shown.map(|peak| line(peak.hz, peak.level_db)).collect()
}
