//! What each ear hears of a click at the chosen source, without the room.

use std::sync::Arc;

use eframe::egui::{Color32, RichText, Ui, Vec2, vec2};
use keyon_engine::Source;
use keyon_engine::authoring::spatial::{Emitter, Hrtf, Scene};
use keyon_session::stage::space::StageSpace;
use realfft::{RealFftPlanner, RealToComplex};

use super::legend::{SOURCE_NAMES, ear_colors};
use crate::ui::theme::Colors;
use crate::ui::widgets;
use crate::ui::widgets::chart::{Axis, Chart, line};

const RATE_HZ: u32 = 48_000;
const RESPONSE_FRAMES: usize = 128;
const FFT_FRAMES: usize = 1024;
const SHOWN_SECONDS: f32 = 0.002;
/// The floor under a gain, which keeps its logarithm finite.
const LEAST_GAIN: f32 = 1e-5;
/// A response that is weaker than this is not scaled up to fill its plot.
const LEAST_PEAK: f32 = 1e-3;

/// What one ear hears of a click.
type ImpulseResponse = [f32; RESPONSE_FRAMES];

/// Measures the ears, with an emitter of its own.
pub struct EarProbe {
    hrtf: Hrtf,
    emitter: Emitter,
    fft: Arc<dyn RealToComplex<f32>>,
}

impl EarProbe {
    pub fn new() -> Self {
        let hrtf = Hrtf::new(RATE_HZ);
        let emitter = Emitter::new(&hrtf);
        Self { hrtf, emitter, fft: RealFftPlanner::new().plan_fft_forward(FFT_FRAMES) }
    }

    /// The responses of the left ear and the right to the chosen source.
    fn responses(&mut self, space: &StageSpace) -> [ImpulseResponse; 2] {
        let source = Source::from(space.sources[space.chosen].settings);
        let scene = Scene::default().with_listener(space.head.into());
        self.emitter.reset();
        self.emitter.set_detail(!space.has_speakers, false);
        self.emitter.aim(&self.hrtf, &source, &scene, scene.distance_gain(&source));

        let mut click = [0.0; RESPONSE_FRAMES];
        click[0] = 1.0;
        let mut left = [0.0; RESPONSE_FRAMES];
        let mut right = [0.0; RESPONSE_FRAMES];
        let mut reverb_send = [0.0; RESPONSE_FRAMES];
        self.emitter.render(&self.hrtf, [&click; 2], [&mut left, &mut right], &mut reverb_send);
        [left, right]
    }

    /// A response's spectrum as the points of a plot: the logarithm of the frequency, and the level in dB.
    fn levels(&self, response: &ImpulseResponse) -> Vec<[f32; 2]> {
        let mut padded = self.fft.make_input_vec();
        padded[..RESPONSE_FRAMES].copy_from_slice(response);
        let mut bins = self.fft.make_output_vec();
        self.fft.process(&mut padded, &mut bins).expect("the buffers are the plan's own");

        let mut points = Vec::with_capacity(bins.len());
        for (bin, value) in bins.iter().enumerate() {
            let hz = (bin as f32 * RATE_HZ as f32 / FFT_FRAMES as f32).max(1.0);
            let level_db = 20.0 * value.norm().max(LEAST_GAIN).log10();
            points.push([hz.log10(), level_db]);
        }
        points
    }
}

pub fn show(ui: &mut Ui, space: &StageSpace, probe: &mut EarProbe) {
    let colors = ear_colors(&Colors::of(ui.ctx()));
    ui.horizontal(|ui| {
        widgets::caption(ui, &format!("Source {} at each ear", SOURCE_NAMES[space.chosen]));
        for (name, color) in ["Left", "Right"].into_iter().zip(colors) {
            ui.label(RichText::new(name).color(color));
        }
    });

    let responses = probe.responses(space);
    let size = vec2(ui.available_width(), (ui.available_height() - ui.spacing().item_spacing.y) / 2.0);
    let axes = [Axis::frequency().over(2.0..=4.3), Axis::decibels(-48.0..=14.0, [0.0, -20.0, -40.0])];
    Chart::show(ui, "Levels at the ears", size, axes, |plot| {
        for (response, color) in responses.iter().zip(colors) {
            plot.line(line(probe.levels(response), color));
        }
    });
    arrival_chart(ui, size, &responses, colors);
}

/// Plots the responses over time, scaled to the louder one's peak.
fn arrival_chart(ui: &mut Ui, size: Vec2, responses: &[ImpulseResponse; 2], colors: [Color32; 2]) {
    let peak = responses.as_flattened().iter().fold(LEAST_PEAK, |peak, sample| peak.max(sample.abs()));
    let point = |(frame, sample): (usize, &f32)| [frame as f32 / RATE_HZ as f32, sample / peak];

    let axes = [Axis::seconds(0.0..=SHOWN_SECONDS), Axis::new(-1.1..=1.1, [0.0], |_| "0".into())];
    Chart::show(ui, "Arrival at the ears", size, axes, |plot| {
        for (response, color) in responses.iter().zip(colors) {
            plot.line(line(response.iter().enumerate().map(point), color));
        }
    });
}
