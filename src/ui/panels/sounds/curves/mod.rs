//! A layer's curves, with points to drag: frequencies over the spectrogram, and levels.

mod axis;
mod plot;
mod points;

use eframe::egui::{Align, Label, Layout, Rangef, RichText, Ui, vec2};
use egui_plot::{PlotUi, VLine};
use keyon_bank::{CurveTarget, Point};
use keyon_project::{Curves, Key, SoundLayer, plays_fm};
use keyon_session::Session;
use keyon_session::designer::Reference;

use super::heard::is_heard;
use super::picture::SoundPicture;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::Chart;
use crate::ui::widgets::{self, capitalised};
use axis::CurveAxis;

/// The height of the row above each plot.
pub const HEADER_HEIGHT: f32 = 30.0;
pub const RIGHT_MARGIN: f32 = 4.0;
const VALUE_WIDTH: f32 = 84.0;
const TIME_WIDTH: f32 = 72.0;

/// One plot with its header, and what it remembers between frames.
pub struct CurveEditor {
    axis: CurveAxis,
    /// The index of the point whose numbers the header shows.
    chosen_point: usize,
}

impl CurveEditor {
    pub fn new(target: CurveTarget) -> Self {
        Self { axis: CurveAxis { target, shows_notes: false }, chosen_point: 0 }
    }

    /// Edits the current layer's curve. Returns where the plot lies from left to right.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, picture: &SoundPicture, height: f32) -> Rangef {
        let colors = Colors::of(ui.ctx());
        let playhead_seconds = session.playhead_seconds();
        let layer_index = session.editor.cursor.layer;
        let step_name = format!("change {}", self.axis.target.field().key);

        let reference = session.designer.reference.as_ref();
        let mut x_range = ui.max_rect().x_range();
        session.editor.adjust_sound(&step_name, |sound| {
            ui.horizontal(|ui| self.header(ui, &mut sound.layers[layer_index]));

            let chart = self.chart(ui, picture, height, |plot| {
                plot::draw_backdrop(plot, self.axis.target, picture, reference, &colors);
                plot::draw_curves(plot, self.axis.target, sound, layer_index, &colors);
                if let Some(seconds) = playhead_seconds {
                    plot.vline(VLine::new("", seconds).color(colors.text).allow_hover(false));
                }
            });
            x_range = chart.frame().x_range();

            self.edit_points(ui, &chart, &mut sound.layers[layer_index], colors.channel(layer_index));
        });
        x_range
    }

    /// Shows the recording alone, while there is no sound to edit.
    pub fn show_reference(&self, ui: &mut Ui, reference: &Reference, picture: &SoundPicture, height: f32) {
        let colors = Colors::of(ui.ctx());
        let target = if self.axis.target.is_frequency() { CurveTarget::Pitch } else { CurveTarget::Volume };
        let draw = |plot: &mut PlotUi| plot::draw_backdrop(plot, target, picture, Some(reference), &colors);
        Self::new(target).chart(ui, picture, height, draw).annotate(&title(target));
    }

    fn chart(&self, ui: &mut Ui, picture: &SoundPicture, height: f32, draw: impl FnOnce(&mut PlotUi)) -> Chart {
        let name = format!("{} plot", title(self.axis.target));
        let size = vec2(ui.available_width() - RIGHT_MARGIN, height);
        Chart::show(ui, &name, size, [picture.time_axis(), self.axis.for_chart()], draw)
    }

    fn header(&mut self, ui: &mut Ui, layer: &mut SoundLayer) {
        let is_frequency = self.axis.target.is_frequency();
        let has_tab = |&target: &CurveTarget| target.is_frequency() == is_frequency && is_offered(layer, target);
        let targets: Vec<_> = CurveTarget::ALL.into_iter().filter(has_tab).collect();
        if !targets.contains(&self.axis.target) {
            self.axis.target = targets[0];
        }
        let titles: Vec<_> = targets.iter().copied().map(title).collect();
        let tabs = targets.into_iter().zip(titles.iter().map(String::as_str));
        widgets::tabs(ui, &mut self.axis.target, tabs);

        if is_frequency {
            ui.add_space(8.0);
            ui.checkbox(&mut self.axis.shows_notes, "Notes").on_hover_text("Shows notes, and snaps points to them");
        }
        if is_heard(layer, self.axis.target) {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.point_numbers(ui, layer));
        }
    }

    /// Draws the chosen point's value, time and description, from right to left.
    fn point_numbers(&mut self, ui: &mut Ui, layer: &mut SoundLayer) {
        let target = self.axis.target;
        let name = title(target);
        let mut curve = layer.curve(target);
        let count = curve.points.len();
        self.chosen_point = self.chosen_point.min(count - 1);
        let mut point = curve.points[self.chosen_point];

        ui.add_space(RIGHT_MARGIN);
        let value_name = format!("{name} value");
        let mut is_changed = widgets::number(ui, &value_name, target.field(), &mut point.value, VALUE_WIDTH);
        if count > 1 {
            is_changed |= widgets::number(ui, &format!("{name} time"), Point::TIME, &mut point.seconds, TIME_WIDTH);
        }
        if is_changed {
            points::move_point(&mut curve, self.chosen_point, point);
            layer.set_curve(target, curve);
        }

        let mut description = format!("Point {} of {count}", self.chosen_point + 1);
        if target.is_frequency()
            && let Some(note) = nearest_note(point.value)
        {
            description = format!("{description}, {note}");
        }
        ui.add(Label::new(RichText::new(description).weak()).truncate());
    }
}

/// Whether a target has a tab. The cutoff and a plain wave's duty always do, so that they can be found.
fn is_offered(layer: &SoundLayer, target: CurveTarget) -> bool {
    is_heard(layer, target) || target == CurveTarget::Cutoff || (target == CurveTarget::Duty && !plays_fm(layer))
}

fn title(target: CurveTarget) -> String {
    capitalised(target.field().key)
}

/// Describes a frequency as a note and the cents from it, like `A-4 +12 ct`.
fn nearest_note(hz: f32) -> Option<String> {
    let exact_key = axis::key_of(hz);
    let key = Key::from_midi(exact_key.round() as i32)?;
    // Adding zero turns -0 into +0.
    let cents = (100.0 * (exact_key - exact_key.round())).round() + 0.0;
    Some(format!("{key} {cents:+.0} ct"))
}
