//! A sample's waveform, root note and loop.

use std::ops::{Range, RangeInclusive};

use eframe::egui::{DragValue, Ui, vec2};
use egui_plot::VLine;
use keyon_bank::Sample;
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
    let chart = waveform(ui, original);
    let length = with_commas(frame_count(original) as usize);
    ui.weak(format!("{length} frames at {} Hz", with_commas(original.rate_hz as usize)));

    let mut sample = original.clone();
    ui.horizontal(|ui| root_note(ui, &mut sample));
    ui.horizontal(|ui| loop_controls(ui, &chart, &mut sample));

    // The frames are not compared: there may be millions.
    let is_changed = sample.root_key != original.root_key || sample.loop_frames != original.loop_frames;
    is_changed.then_some(sample)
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
        return;
    }

    let length = frame_count(sample);
    let rate_hz = sample.rate_hz as f32;
    let frames = sample.loop_frames.get_or_insert(0..length);
    let start = LoopPoint { name: "Loop start", allowed_frames: 0..=frames.end - 1, handle_level: HANDLE_LEVEL };
    let end = LoopPoint { name: "Loop end", allowed_frames: frames.start + 1..=length, handle_level: -HANDLE_LEVEL };
    start.show(ui, chart, &mut frames.start, rate_hz);
    end.show(ui, chart, &mut frames.end, rate_hz);
    ui.weak("frames");
}

/// The controls of one end of the loop: a handle on the plot, and a number.
struct LoopPoint {
    name: &'static str,
    allowed_frames: RangeInclusive<u32>,
    handle_level: f32,
}

impl LoopPoint {
    fn show(self, ui: &mut Ui, chart: &Chart, frame: &mut u32, rate_hz: f32) {
        let color = Colors::of(ui.ctx()).accent;
        let place = [*frame as f32 / rate_hz, self.handle_level];
        if let Some([seconds, _]) = chart.dragged_point(ui, &format!("{} handle", self.name), place, color) {
            *frame = (seconds * rate_hz).round() as u32;
        }

        // This also brings a dragged frame back into its range.
        let number = DragValue::new(frame).range(self.allowed_frames).update_while_editing(false);
        ui.add(number).accessible_name(self.name);
    }
}
