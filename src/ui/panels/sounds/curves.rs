//! A layer's curves, with points to drag: frequencies over the spectrogram, levels over the waveform.

use crate::ui::panels::sounds::SoundsView;
use eframe::egui::{Align, Color32, Layout, Rangef, Ui, Vec2, vec2};
use egui_plot::{LineStyle, PlotImage, PlotPoint, PlotUi, VLine};
use keyon_bank::{Curve, CurveTarget, Point, limits, units};
use keyon_session::Session;

use super::picture::Picture;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, capitalised, tidy};
use keyon_project::{Curves, Key, Sound, SoundLayer, rounded};
use keyon_session::audio::spectrum::{HIGHEST_HZ, LOWEST_HZ};

pub const HEADER_HEIGHT: f32 = 30.0;
const LINE_POINTS: usize = 360;
/// Low noise has its pitch below hearing.
const LOWEST_SHOWN_HZ: f32 = 10.0;

pub struct CurveEditor {
    target: CurveTarget,
    /// The one whose numbers are shown.
    point: usize,
    shows_notes: bool,
}

/// With repeats and jumps.
pub fn heard_value(layer: &SoundLayer, target: CurveTarget, seconds: f32) -> f32 {
    let value = layer.curve_value(target, seconds.into()).unwrap_or_else(|| layer.curve(target).points[0].value);
    if target == CurveTarget::Pitch { value * (layer.jumped_semitones(seconds.into()) / 12.0).exp2() } else { value }
}

fn height_of(target: CurveTarget, value: f32) -> f32 {
    if target.is_frequency() { value.max(LOWEST_SHOWN_HZ).log10() } else { value }
}

fn key_of(hz: f32) -> f32 {
    69.0 + 12.0 * (hz / 440.0).log2()
}

fn applies(layer: &SoundLayer, target: CurveTarget) -> bool {
    match target {
        CurveTarget::Cutoff => layer.filter.is_some(),
        CurveTarget::Duty => matches!(layer.generators[0].as_str(), "square" | "triangle"),
        CurveTarget::Pitch | CurveTarget::Volume => true,
    }
}

fn partner(target: CurveTarget) -> CurveTarget {
    match target {
        CurveTarget::Pitch => CurveTarget::Cutoff,
        CurveTarget::Cutoff => CurveTarget::Pitch,
        CurveTarget::Volume => CurveTarget::Duty,
        CurveTarget::Duty => CurveTarget::Volume,
    }
}

/// Returns where the plot lies from left to right.
pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    view: &mut SoundsView,
    picture: &Picture,
    editor_index: usize,
    height: f32,
) -> Rangef {
    let (playhead, index) = (session.playhead_seconds(), session.editor.cursor.layer);
    let editor = &mut view.editors[editor_index];
    let mut across = ui.max_rect().x_range();
    session.editor.adjust_sound(&format!("change {}", editor.target.field().key), |sound| {
        editor.header(ui, &mut sound.layers[index]);
        let name = format!("{} plot", capitalised(editor.target.field().key));
        let axes = [Axis::seconds(0.0..=picture.seconds), editor.axis()];
        let colors = Colors::of(ui.ctx());
        let chart = Chart::show(ui, &name, vec2(ui.available_width() - 4.0, height), axes, |plot| {
            editor.draw_picture(plot, picture, &colors);
            editor.draw_curves(plot, sound, index, &colors);
            playhead
                .into_iter()
                .for_each(|seconds| plot.vline(VLine::new("", seconds).color(colors.text).allow_hover(false)));
        });
        across = chart.frame().x_range();
        editor.handle_points(ui, &chart, &mut sound.layers[index], colors.channel(index));
    });
    across
}

impl CurveEditor {
    pub fn new(target: CurveTarget) -> Self {
        Self { target, point: 0, shows_notes: false }
    }

    fn value_at(&self, height: f32) -> f32 {
        let (field, hz) = (self.target.field(), 10f32.powf(height));
        match self.target.is_frequency() {
            true if self.shows_notes => field.clamp(rounded(units::key_hz(key_of(hz).round().into()), 5)),
            true => tidy(field, hz),
            false => tidy(field, height),
        }
    }

    fn axis(&self) -> Axis {
        let frequencies = LOWEST_SHOWN_HZ.log10()..=HIGHEST_HZ.log10();
        match self.target {
            CurveTarget::Volume => Axis::decibels(-63.0..=15.0, [-48.0, -24.0, 0.0]),
            CurveTarget::Duty => Axis::new(-4.0..=104.0, [12.5, 50.0, 87.5], |percent| format!("{percent}%")),
            _ if self.shows_notes => {
                let octaves =
                    (0..=8).step_by(2).map(|octave| (units::key_hz(f64::from(12 * octave + 12)) as f32).log10());
                Axis::new(frequencies, octaves, |height| {
                    format!("C-{}", (key_of(10f32.powf(height)) / 12.0).round() - 1.0)
                })
            }
            _ => Axis::frequency().over(frequencies),
        }
    }

    fn header(&mut self, ui: &mut Ui, layer: &mut SoundLayer) {
        ui.horizontal(|ui| {
            let first = if self.target.is_frequency() { CurveTarget::Pitch } else { CurveTarget::Volume };
            let names = [first, partner(first)].map(|target| capitalised(target.field().key));
            widgets::tabs(ui, &mut self.target, [(first, names[0].as_str()), (partner(first), names[1].as_str())]);
            if self.target.is_frequency() {
                ui.add_space(8.0);
                ui.checkbox(&mut self.shows_notes, "Notes").on_hover_text("Shows notes, and snaps points to them");
            }
            if applies(layer, self.target) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.typed_point(ui, layer));
            }
        });
    }

    /// From right to left.
    fn typed_point(&mut self, ui: &mut Ui, layer: &mut SoundLayer) {
        let (mut curve, field) = (layer.curve(self.target), self.target.field());
        let (name, count) = (capitalised(field.key), curve.points.len());
        self.point = self.point.min(count - 1);
        let mut point = curve.points[self.point];
        ui.add_space(4.0);
        let mut is_changed = widgets::number(ui, &format!("{name} value"), field, &mut point.value, 84.0);
        if count > 1 {
            is_changed |= widgets::number(ui, &format!("{name} time"), Point::TIME, &mut point.seconds, 72.0);
        }
        if is_changed {
            move_point(&mut curve, self.point, point);
            layer.set_curve(self.target, curve);
        }
        let key = key_of(point.value);
        let note = Key::from_midi(key.round() as i32).filter(|_| self.target.is_frequency());
        let note = note
            .map_or(String::new(), |note| format!(", {note} {:+.0} ct", (100.0 * (key - key.round())).round() + 0.0));
        ui.add(
            eframe::egui::Label::new(
                eframe::egui::RichText::new(format!("Point {} of {count}{note}", self.point + 1)).weak(),
            )
            .truncate(),
        );
    }

    fn draw_picture(&self, plot: &mut PlotUi, picture: &Picture, colors: &Colors) {
        if self.target.is_frequency() {
            let [low, high] = [LOWEST_HZ, HIGHEST_HZ].map(f32::log10);
            let centre = PlotPoint::new(picture.seconds / 2.0, (low + high) / 2.0);
            return plot.image(PlotImage::new("", picture.spectrogram.id(), centre, vec2(picture.seconds, high - low)));
        }
        // The axis belongs to the curve, so the waveform just fills the plot.
        let heights = self.axis().range();
        let (middle, reach) = ((heights.start() + heights.end()) / 2.0, 0.45 * (heights.end() - heights.start()));
        let points = picture.outline.iter().enumerate().flat_map(|(column, levels)| {
            let seconds = (column as f32 + 0.5) / picture.outline.len() as f32 * picture.seconds;
            levels.map(|level| [seconds, middle + reach * level / picture.peak.max(0.01)])
        });
        plot.line(chart::line(points, colors.instrument.lerp_to_gamma(colors.inset, 0.55)).width(1.0));
    }

    fn draw_curves(&self, plot: &mut PlotUi, sound: &Sound, current: usize, colors: &Colors) {
        let heard = |layer: &SoundLayer, target: CurveTarget, color: Color32| {
            let start = layer.timing.start_seconds;
            let life = sound.release_starts_seconds(layer) + layer.envelope.release_seconds - start;
            let times = (0..=LINE_POINTS).map(|point| life * point as f32 / LINE_POINTS as f32);
            let points = times.map(|seconds| [start + seconds, height_of(target, heard_value(layer, target, seconds))]);
            chart::line(points.filter(|_| applies(layer, target)), color)
        };
        for (index, other) in sound.layers.iter().enumerate().filter(|(index, _)| *index != current) {
            plot.line(heard(other, self.target, colors.channel(index).gamma_multiply(0.6)).width(1.0));
        }
        let (layer, color) = (&sound.layers[current], colors.channel(current));
        if self.target.is_frequency() {
            plot.line(heard(layer, partner(self.target), color).width(1.0).style(LineStyle::dashed_loose()));
        }
        // The points as placed, which differs from what is heard where the layer jumps or has ended.
        let placed = layer.curve(self.target).points.into_iter().filter(|_| applies(layer, self.target));
        let placed =
            placed.map(|point| [layer.timing.start_seconds + point.seconds, height_of(self.target, point.value)]);
        plot.line(chart::line(placed, color).width(1.0).style(LineStyle::dotted_dense()));
        plot.line(heard(layer, self.target, colors.inset).width(4.5));
        plot.line(heard(layer, self.target, color).width(2.0));
        for seconds in [sound.playback.loop_start_seconds, sound.playback.loop_end_seconds] {
            if sound.playback.loops() {
                plot.vline(
                    VLine::new("", seconds).color(colors.accent).style(LineStyle::dashed_dense()).allow_hover(false),
                );
            }
        }
    }

    fn handle_points(&mut self, ui: &Ui, chart: &Chart, layer: &mut SoundLayer, color: Color32) {
        let (target, start, is_live) = (self.target, layer.timing.start_seconds, applies(layer, self.target));
        if !is_live && target == CurveTarget::Duty {
            return chart.note("Only a square or a triangle has a duty");
        }
        chart.note(match chart.response.hovered() {
            _ if !is_live => "Click to add a filter",
            true => "Click adds a point, right click removes one, Shift+drag moves them all",
            false => "",
        });
        let (mut curve, moves_all) = (layer.curve(target), ui.input(|input| input.modifiers.shift));
        let mut held = chart.response.clone();
        for (index, point) in curve.points.clone().into_iter().enumerate().filter(|_| is_live) {
            let (name, place) = (
                format!("{} point {}", capitalised(target.field().key), index + 1),
                [start + point.seconds, height_of(target, point.value)],
            );
            let grip = chart.grip(ui, &name, place, color, index == self.point);
            if (grip.secondary_clicked() || grip.double_clicked()) && curve.points.len() > 1 {
                curve.points.remove(index);
                return layer.set_curve(target, curve);
            }
            if grip.is_pointer_button_down_on() {
                (self.point, held) = (index, grip);
            }
        }
        let Some(pointer) = held.interact_pointer_pos() else { return };
        let [seconds, height] = chart.point(pointer);
        let point = Point { seconds: tidy(Point::TIME, seconds - start), value: self.value_at(height) };
        let is_on_plot = held.id == chart.response.id;
        if moves_all && is_live {
            let moved = chart.point(pointer - held.drag_delta())[1];
            let value_of = |height: f32| if target.is_frequency() { 10f32.powf(height) } else { height };
            if held.drag_delta().y != 0.0 {
                layer.shift_curve(target, value_of(moved), value_of(height));
            }
        } else if is_on_plot && (held.clicked() || held.drag_started_by(eframe::egui::PointerButton::Primary)) {
            self.point = if is_live { curve.points.partition_point(|other| other.seconds <= point.seconds) } else { 0 };
            match curve.points.len() {
                _ if !is_live => curve = Curve::level(point.value),
                limits::CURVE_POINTS => self.point = self.point.saturating_sub(1),
                _ => curve.points.insert(self.point, point),
            }
            layer.set_curve(target, curve);
        } else if held.dragged_by(eframe::egui::PointerButton::Primary) && held.drag_delta() != Vec2::ZERO {
            move_point(&mut curve, self.point, point);
            layer.set_curve(target, curve);
        }
    }
}

/// It stays between its neighbours.
fn move_point(curve: &mut Curve, index: usize, to: Point) {
    let index = index.min(curve.points.len() - 1);
    let earliest = curve.points[..index].last().map_or(0.0, |before| before.seconds);
    let latest = curve.points.get(index + 1).map_or(Point::TIME.max, |after| after.seconds);
    curve.points[index] = Point { seconds: to.seconds.clamp(earliest, latest), ..to };
}
