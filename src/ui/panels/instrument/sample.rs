//! A sample's root note and loop.

use eframe::egui::{DragValue, Ui, vec2};
use egui_plot::VLine;
use keyon_bank::Sample;

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, with_commas};
use keyon_project::Key;

const COLUMNS: usize = 280;
/// Of a long recording, each column looks at no more frames than this.
const FRAMES_A_COLUMN: usize = 256;

/// Returns the sample if it was changed.
pub fn show(ui: &mut Ui, original: &Sample) -> Option<Sample> {
    let (colors, mut sample) = (Colors::of(ui.ctx()), original.clone());
    let (length, rate) = (sample.frames.len().max(1) as u32, sample.rate_hz as f32);
    let size = (length as usize).div_ceil(COLUMNS);
    let outline = sample.frames.chunks(size).enumerate().flat_map(|(column, frames)| {
        let looked_at = || frames.iter().step_by(size.div_ceil(FRAMES_A_COLUMN));
        [looked_at().min(), looked_at().max()]
            .map(|level| [(column * size) as f32 / rate, level.map_or(0.0, |&it| f32::from(it) / 32768.0)])
    });
    let axes =
        [Axis::seconds(0.0..=length as f32 / rate), Axis::new(-1.1..=1.1, [-1.0, 0.0, 1.0], |level| level.to_string())];
    let chart = Chart::show(ui, "Sample plot", vec2(ui.available_width() - 6.0, 150.0), axes, |plot| {
        plot.line(chart::line(outline, colors.instrument).width(1.0));
        let ends = original.loop_frames.iter().flat_map(|frames| [frames.start, frames.end]);
        ends.for_each(|frame| plot.vline(VLine::new("", frame as f32 / rate).color(colors.accent)));
    });
    ui.weak(format!("{} frames at {} Hz", with_commas(length as usize), with_commas(sample.rate_hz as usize)));
    ui.horizontal(|ui| {
        ui.weak("Root note");
        let root = Key::from_midi(sample.root_key.into()).map(|key| key.to_string()).unwrap_or_default();
        let accept = |text: &str| text.trim().parse().map(|key: Key| sample.root_key = key.midi());
        widgets::text_field(ui, "Root note", |edit| edit.desired_width(44.0), root, accept);
    });
    ui.horizontal(|ui| {
        let mut is_looped = sample.loop_frames.is_some();
        ui.checkbox(&mut is_looped, "Loop");
        sample.loop_frames = is_looped.then(|| sample.loop_frames.clone().unwrap_or(0..length));
        let Some(frames) = &mut sample.loop_frames else { return };
        let (start, end) = (frames.start, frames.end);
        for (name, frame, range, level) in [
            ("Loop start", &mut frames.start, 0..=end - 1, 0.9),
            ("Loop end", &mut frames.end, start + 1..=length, -0.9),
        ] {
            if let Some([seconds, _]) =
                chart.handle(ui, &format!("{name} handle"), [*frame as f32 / rate, level], colors.accent)
            {
                *frame = (seconds * rate).round() as u32;
            }
            ui.add(DragValue::new(frame).range(range).update_while_editing(false)).accessible_name(name);
        }
        ui.weak("frames");
    });
    // Not the frames: there may be millions to compare.
    Some(sample).filter(|it| (it.root_key, &it.loop_frames) != (original.root_key, &original.loop_frames))
}
