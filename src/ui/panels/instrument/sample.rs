//! A sample's waveform, with its trimming, its root note and its loop.

use std::ops::{Range, RangeInclusive};

use eframe::egui::{Button, Color32, DragValue, Id, Rect, Ui, vec2};
use egui_plot::VLine;
use keyon_bank::{LoopStyle, Sample};
use keyon_project::Key;
use keyon_project::KeyError;

use super::wave_picture::frame_level;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, with_commas};

const COLUMNS: usize = 280;
/// Of a long recording, each column looks at no more frames than this.
const MOST_FRAMES_PER_COLUMN: usize = 256;
const PLOT_HEIGHT: f32 = 150.0;
const PLOT_RIGHT_MARGIN: f32 = 6.0;
const ROOT_NOTE_WIDTH: f32 = 44.0;
/// The level of the loop start's handle. The end's is as far below zero, so that they never cover each other.
const HANDLE_LEVEL: f32 = 0.9;

/// Returns the sample if it was changed.
pub fn show(ui: &mut Ui, original: &Sample) -> Option<Sample> {
    // The trim's marks are forgotten when the frames change.
    let memory = Id::unique(("kept frames", original.frames.as_ptr().addr(), original.frames.len()));
    let whole = 0..frame_count(original);
    let mut kept = ui.data(|data| data.get_temp(memory)).unwrap_or(whole.clone());

    let chart = waveform(ui, original);
    shade(ui, &chart, original, &kept);
    let length = with_commas(frame_count(original) as usize);
    let mut sample = original.clone();
    ui.horizontal(|ui| {
        root_note(ui, &mut sample);
        ui.weak(format!("{length} frames at {} Hz", with_commas(original.rate_hz as usize)));
    });

    let is_trimmed = ui.horizontal(|ui| trim_controls(ui, &chart, &sample, &mut kept)).inner;
    ui.horizontal(|ui| loop_controls(ui, &chart, &mut sample));
    if sample.loop_frames.is_some() {
        ui.horizontal(|ui| loop_style(ui, &chart, &mut sample));
    }

    ui.data_mut(|data| data.insert_temp(memory, if is_trimmed { whole } else { kept.clone() }));
    if is_trimmed {
        return Some(sample.trimmed(kept));
    }
    // The frames are not compared: there may be millions.
    let is_changed = sample.root_key != original.root_key
        || sample.loop_frames != original.loop_frames
        || sample.loop_style != original.loop_style;
    is_changed.then_some(sample)
}

/// Dims what a trim would take away, and tints the two stretches that a crossfade mixes.
fn shade(ui: &Ui, chart: &Chart, sample: &Sample, kept: &Range<u32>) {
    let colors = Colors::of(ui.ctx());
    let x_of = |frame: u32| chart.to_screen([frame as f32 / sample.rate_hz as f32, 0.0]).x;
    let fill = |frames: Range<u32>, color: Color32| {
        let rect = Rect::from_x_y_ranges(x_of(frames.start)..=x_of(frames.end), chart.frame().y_range());
        ui.painter().rect_filled(rect, 0.0, color);
    };

    fill(0..kept.start, colors.panel.gamma_multiply(0.8));
    fill(kept.end..frame_count(sample), colors.panel.gamma_multiply(0.8));
    if let (Some(looped), LoopStyle::Crossfade { frames }) = (&sample.loop_frames, sample.loop_style) {
        let frames = frames.min(sample.most_crossfade_frames());
        fill(looped.start - frames..looped.start, colors.effect.gamma_multiply(0.2));
        fill(looped.end - frames..looped.end, colors.effect.gamma_multiply(0.2));
    }
}

/// Edits the frames that a trim would keep. Returns whether the trim is to be made.
fn trim_controls(ui: &mut Ui, chart: &Chart, sample: &Sample, kept: &mut Range<u32>) -> bool {
    let color = Colors::of(ui.ctx()).text;
    let length = frame_count(sample);
    ui.weak("Keep");
    let start = FramePoint { name: "Trim start", allowed_frames: 0..=kept.end - 1, handle_level: 0.0, color };
    start.show(ui, chart, &mut kept.start, sample.rate_hz);
    let end = FramePoint { name: "Trim end", allowed_frames: kept.start + 1..=length, handle_level: 0.0, color };
    end.show(ui, chart, &mut kept.end, sample.rate_hz);
    ui.add_enabled(*kept != (0..length), Button::new("Trim")).clicked()
}

/// Returns the sample's length, but at least 1, so that the plot has a width.
fn frame_count(sample: &Sample) -> u32 {
    sample.frames.len().max(1) as u32
}

fn waveform(ui: &mut Ui, sample: &Sample) -> Chart {
    let colors = Colors::of(ui.ctx());
    let seconds_of = |frame: u32| frame as f32 / sample.rate_hz as f32;
    let axes = [
        Axis::seconds(0.0..=seconds_of(frame_count(sample))),
        Axis::new(-1.1..=1.1, [-1.0, 0.0, 1.0], |level| level.to_string()),
    ];
    Chart::show(ui, "Sample plot", vec2(ui.available_width() - PLOT_RIGHT_MARGIN, PLOT_HEIGHT), axes, |plot| {
        plot.line(chart::line(outline(sample), colors.instrument).width(1.0));
        if let Some(Range { start, end }) = sample.loop_frames {
            plot.vline(VLine::new("", seconds_of(start)).color(colors.accent));
            plot.vline(VLine::new("", seconds_of(end)).color(colors.accent));
        }
    })
}

/// Returns the points of a line that zigzags between the lowest and the highest level of each column.
fn outline(sample: &Sample) -> Vec<[f32; 2]> {
    let column_frames = (frame_count(sample) as usize).div_ceil(COLUMNS);
    let stride = column_frames.div_ceil(MOST_FRAMES_PER_COLUMN);

    let mut points = Vec::new();
    for (column, frames) in sample.frames.chunks(column_frames).enumerate() {
        let seconds = (column * column_frames) as f32 / sample.rate_hz as f32;
        let looked_at = frames.iter().step_by(stride);
        points.push([seconds, frame_level(looked_at.clone().min())]);
        points.push([seconds, frame_level(looked_at.max())]);
    }
    points
}

fn root_note(ui: &mut Ui, sample: &mut Sample) {
    ui.weak("Root note");
    let text = Key::from_midi(sample.root_key.into()).map(|key| key.to_string()).unwrap_or_default();
    let accept = |text: &str| -> Result<(), KeyError> {
        sample.root_key = Key::parse(text.trim())?.midi();
        Ok(())
    };
    widgets::text_field(ui, "Root note", |edit| edit.desired_width(ROOT_NOTE_WIDTH), text, accept);
}

fn loop_controls(ui: &mut Ui, chart: &Chart, sample: &mut Sample) {
    let mut is_looped = sample.loop_frames.is_some();
    ui.checkbox(&mut is_looped, "Loop");
    if !is_looped {
        sample.loop_frames = None;
        sample.loop_style = LoopStyle::Jump;
        return;
    }

    let length = frame_count(sample);
    let rate_hz = sample.rate_hz;
    let color = Colors::of(ui.ctx()).accent;
    let frames = sample.loop_frames.get_or_insert(0..length);
    let start =
        FramePoint { name: "Loop start", allowed_frames: 0..=frames.end - 1, handle_level: HANDLE_LEVEL, color };
    start.show(ui, chart, &mut frames.start, rate_hz);
    let end =
        FramePoint { name: "Loop end", allowed_frames: frames.start + 1..=length, handle_level: -HANDLE_LEVEL, color };
    end.show(ui, chart, &mut frames.end, rate_hz);
    ui.weak("frames");
}

fn loop_style(ui: &mut Ui, chart: &Chart, sample: &mut Sample) {
    let mut is_back_and_forth = sample.loop_style == LoopStyle::BackAndForth;
    if ui.checkbox(&mut is_back_and_forth, "Back and forth").changed() {
        sample.loop_style = if is_back_and_forth { LoopStyle::BackAndForth } else { LoopStyle::Jump };
    }
    let Some(Range { end, .. }) = sample.loop_frames else { return };
    if is_back_and_forth {
        return;
    }

    let most = sample.most_crossfade_frames();
    let before = if let LoopStyle::Crossfade { frames } = sample.loop_style { frames.min(most) } else { 0 };
    let mut frames = before;
    ui.weak("Crossfade");
    let number = DragValue::new(&mut frames).range(0..=most).update_while_editing(false);
    let number = ui.add_enabled(most > 0, number).accessible_name("Crossfade");
    number.on_disabled_hover_text("It fades into what comes before the loop, so start the loop later");

    let rate_hz = sample.rate_hz as f32;
    let place = [(end - before) as f32 / rate_hz, HANDLE_LEVEL / 2.0];
    if most > 0
        && let Some([seconds, _]) =
            chart.dragged_small_point(ui, "Crossfade handle", place, Colors::of(ui.ctx()).effect)
    {
        frames = end.saturating_sub((seconds * rate_hz).round() as u32).min(most);
    }
    if frames != before {
        sample.loop_style = if frames == 0 { LoopStyle::Jump } else { LoopStyle::Crossfade { frames } };
    }
}

/// The controls of one place in the sample: a handle on the plot, and a number.
struct FramePoint {
    name: &'static str,
    allowed_frames: RangeInclusive<u32>,
    handle_level: f32,
    color: Color32,
}

impl FramePoint {
    fn show(self, ui: &mut Ui, chart: &Chart, frame: &mut u32, rate_hz: u32) {
        let place = [*frame as f32 / rate_hz as f32, self.handle_level];
        if let Some([seconds, _]) = chart.dragged_point(ui, &format!("{} handle", self.name), place, self.color) {
            *frame = (seconds * rate_hz as f32).round() as u32;
        }

        // This also brings a dragged frame back into its range.
        let number = DragValue::new(frame).range(self.allowed_frames).update_while_editing(false);
        ui.add(number).accessible_name(self.name);
    }
}
