//! What a curve's plot shows: the sound's picture, and over it the lines of every layer.

use eframe::egui::{Color32, vec2};
use egui_plot::{Line, LineStyle, PlotImage, PlotPoint, PlotUi, VLine};
use keyon_bank::CurveTarget;
use keyon_project::{Curves, Sound, SoundLayer};
use keyon_session::audio::spectrum::{HIGHEST_HZ, LOWEST_HZ};
use keyon_session::designer::Reference;

use super::axis::height_of;
use crate::ui::panels::sounds::heard::{heard_value, is_heard};
use crate::ui::panels::sounds::picture::{SignalPicture, SoundPicture};
use crate::ui::panels::sounds::reference::draw_trace;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart;

const LINE_POINTS: usize = 360;
const THIN_WIDTH: f32 = 1.0;
const EDITED_WIDTH: f32 = 2.0;
/// The width of the line in the background's colour that sets the edited curve off from the picture.
const HALO_WIDTH: f32 = 4.5;

/// Draws what lies behind a target's curves: the spectrogram of what is heard, and the recording's trace.
pub fn draw_backdrop(
    plot: &mut PlotUi,
    target: CurveTarget,
    picture: &SoundPicture,
    reference: Option<&Reference>,
    colors: &Colors,
) {
    if target.is_frequency() {
        let recording = picture.reference.as_ref().filter(|_| reference.is_some_and(|reference| reference.is_chosen));
        draw_spectrogram(plot, recording.unwrap_or(&picture.sound));
    }
    if let Some(reference) = reference {
        draw_trace(plot, target, reference, colors);
    }
}

fn draw_spectrogram(plot: &mut PlotUi, signal: &SignalPicture) {
    let bottom = LOWEST_HZ.log10();
    let top = HIGHEST_HZ.log10();
    let centre = PlotPoint::new(signal.seconds.start.midpoint(signal.seconds.end), (bottom + top) / 2.0);
    let size = vec2(signal.seconds.end - signal.seconds.start, top - bottom);
    plot.image(PlotImage::new("", signal.spectrogram.id(), centre, size));
}

/// Draws the target's curve of every layer, with the current layer's on top, and then the ends of the loop.
pub fn draw_curves(plot: &mut PlotUi, target: CurveTarget, sound: &Sound, current_index: usize, colors: &Colors) {
    for (index, layer) in sound.layers.iter().enumerate() {
        if index != current_index {
            let color = colors.channel(index).gamma_multiply(0.6);
            plot.line(heard_line(sound, layer, target, color).width(THIN_WIDTH));
        }
    }

    let layer = &sound.layers[current_index];
    let color = colors.channel(current_index);
    if let Some(other) = other_on_same_axis(target) {
        plot.line(heard_line(sound, layer, other, color).width(THIN_WIDTH).style(LineStyle::dashed_loose()));
    }
    plot.line(placed_line(layer, target, color).width(THIN_WIDTH).style(LineStyle::dotted_dense()));
    plot.line(heard_line(sound, layer, target, colors.inset).width(HALO_WIDTH));
    plot.line(heard_line(sound, layer, target, color).width(EDITED_WIDTH));

    if sound.playback.loops() {
        for seconds in [sound.playback.loop_start_seconds, sound.playback.loop_end_seconds] {
            let line = VLine::new("", seconds).color(colors.accent).style(LineStyle::dashed_dense());
            plot.vline(line.allow_hover(false));
        }
    }
}

fn other_on_same_axis(target: CurveTarget) -> Option<CurveTarget> {
    match target {
        CurveTarget::Pitch => Some(CurveTarget::Cutoff),
        CurveTarget::Cutoff => Some(CurveTarget::Pitch),
        _ => None,
    }
}

/// Returns the line of what is heard, from the layer's start to the end of its release.
fn heard_line<'a>(sound: &Sound, layer: &SoundLayer, target: CurveTarget, color: Color32) -> Line<'a> {
    if !is_heard(layer, target) {
        return chart::line([], color);
    }
    let start_seconds = layer.timing.start_seconds;
    let life_seconds = sound.release_starts_seconds(layer) + layer.envelope.release_seconds - start_seconds;
    let points = (0..=LINE_POINTS).map(|point| {
        let seconds = life_seconds * point as f32 / LINE_POINTS as f32;
        [start_seconds + seconds, height_of(target, heard_value(layer, target, seconds))]
    });
    chart::line(points, color)
}

/// Returns the line through the points as placed. It differs from what is heard where the layer jumps or has ended.
fn placed_line<'a>(layer: &SoundLayer, target: CurveTarget, color: Color32) -> Line<'a> {
    if !is_heard(layer, target) {
        return chart::line([], color);
    }
    let points = layer.curve(target).points.into_iter();
    chart::line(points.map(|point| [layer.timing.start_seconds + point.seconds, height_of(target, point.value)]), color)
}
