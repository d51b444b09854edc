//! What each ear hears of a click at the chosen source, without the room.

use crate::ui::panels::stage::StageView;
use std::cell::RefCell;

use eframe::egui::{Color32, RichText, Ui, vec2};
use keyon_engine::authoring::spatial::{Emitter, Head, Scene};
use realfft::{RealFftPlanner, RealToComplex};

use super::{Controls, NAMES};
use crate::ui::theme::Colors;
use crate::ui::widgets;
use crate::ui::widgets::chart::{Axis, Chart, line};

const RATE_HZ: u32 = 48_000;
const FRAMES: usize = 128;
const BINS: usize = 512;
const SECONDS: f32 = 0.002;

struct Probe {
    head: Head,
    emitter: Emitter,
    fft: std::sync::Arc<dyn RealToComplex<f32>>,
}

thread_local! {
    static PROBE: RefCell<Probe> = {
        let head = Head::new(RATE_HZ);
        Probe { emitter: Emitter::new(&head), head, fft: RealFftPlanner::new().plan_fft_forward(2 * BINS) }.into()
    };
}

pub fn ear_colors(colors: &Colors) -> [Color32; 2] {
    [colors.instrument, colors.error]
}

impl Probe {
    fn responses(&mut self, space: &Controls) -> [[f32; FRAMES]; 2] {
        let (source, scene) = (space.source(space.chosen).0, Scene::default().with_listener(space.listener()));
        let (mut ears, click) =
            ([[0.0; FRAMES]; 2], std::array::from_fn::<_, FRAMES, _>(|frame| f32::from(frame == 0)));
        self.emitter.reset();
        self.emitter.set_detail(!space.has_speakers);
        self.emitter.aim(&self.head, &source, &scene, scene.distance_gain(&source));
        self.emitter.render(&self.head, [&click; 2], ears.each_mut().map(|ear| &mut ear[..]), &mut [0.0; FRAMES]);
        ears
    }

    fn levels(&self, response: &[f32; FRAMES]) -> Vec<[f32; 2]> {
        let (mut padded, mut bins) = (self.fft.make_input_vec(), self.fft.make_output_vec());
        padded[..FRAMES].copy_from_slice(response);
        self.fft.process(&mut padded, &mut bins).expect("the buffers are the plan's own");
        let hz = |bin: usize| (bin as f32 * RATE_HZ as f32 / (2 * BINS) as f32).max(1.0);
        bins.iter().enumerate().map(|(bin, value)| [hz(bin).log10(), 20.0 * value.norm().max(1e-5).log10()]).collect()
    }
}

pub fn show(ui: &mut Ui, view: &StageView) {
    let (space, colors) = (&view.space, ear_colors(&Colors::of(ui.ctx())));
    let (responses, levels) = PROBE.with_borrow_mut(|probe| {
        let responses = probe.responses(space);
        (responses, responses.each_ref().map(|response| probe.levels(response)))
    });
    ui.horizontal(|ui| {
        widgets::caption(ui, &format!("A click at {}, in each ear", NAMES[space.chosen]));
        ["Left", "Right"]
            .into_iter()
            .zip(colors)
            .for_each(|(name, color)| _ = ui.label(RichText::new(name).color(color)));
    });
    let size = vec2(ui.available_width(), (ui.available_height() - ui.spacing().item_spacing.y) / 2.0);
    let axes = [Axis::frequency().over(2.0..=4.3), Axis::decibels(-48.0..=14.0, [0.0, -20.0, -40.0])];
    Chart::show(ui, "Levels at the ears", size, axes, |plot| {
        levels.into_iter().zip(colors).for_each(|(points, color)| plot.line(line(points, color)));
    });
    let peak = responses.as_flattened().iter().fold(1e-3, |peak: f32, sample| peak.max(sample.abs()));
    let axes = [Axis::seconds(0.0..=SECONDS), Axis::new(-1.1..=1.1, [0.0], |_| "0".into())];
    Chart::show(ui, "Arrival at the ears", size, axes, |plot| {
        for (response, color) in responses.iter().zip(colors) {
            let points =
                response.iter().enumerate().map(|(frame, sample)| [frame as f32 / RATE_HZ as f32, sample / peak]);
            plot.line(line(points, color));
        }
    });
}
