//! Sketches of waves: one cycle of a table, or the whole of a sample.

use eframe::egui::{Sense, Stroke, Ui, Vec2};
use keyon_bank::{Generator, HardSync, Table, Voice};
use keyon_project::{Name, Project};
use keyon_session::edit::wave_shapes;

use super::fm;
use super::layout::CORNER_RADIUS;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const POINTS: usize = 128;
const MARGIN: f32 = 5.0;
/// A square starts low for this share of its cycle, so that its rising edge shows.
const SQUARE_LEAD_IN: f32 = 0.02;
const NOISE_STAIRS: f32 = 24.0;
const METALLIC_STAIRS: f32 = 12.0;

pub fn show(ui: &mut Ui, project: &Project, wave: &Name, voice: &Voice<Name>, size: Vec2) {
    let colors = Colors::of(ui.ctx());
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, CORNER_RADIUS, colors.inset);

    let levels = levels(project, wave, voice);
    widgets::trace(ui.painter(), rect.shrink(MARGIN), &levels, Stroke::new(1.5, colors.accent));
}

/// Returns the levels, from -1 to 1, that sketch a wave as a voice plays it at the start of a note.
pub fn levels(project: &Project, wave: &Name, voice: &Voice<Name>) -> Vec<f32> {
    let generator = project.wave(wave);
    let is_paired = generator.as_ref().is_some_and(Generator::is_one_cycle) && (voice.has_sync() || voice.has_ring());
    let cycle = plain_levels(generator, wave, voice);
    if !is_paired {
        return cycle;
    }

    let ratio_of = |semitones: f32| (semitones / 12.0).exp2();
    let sync_ratio = ratio_of(HardSync::INTERVAL.clamp(voice.sync.interval_semitones + voice.sync.sweep_semitones));
    sketch(|phase| {
        let is_flipped = (phase * ratio_of(voice.ring.interval_semitones)).fract() >= 0.5;
        let ring_gain = if is_flipped { 1.0 - 2.0 * voice.ring.mix } else { 1.0 };
        ring_gain * cycle[(phase * sync_ratio * POINTS as f32) as usize % POINTS]
    })
}

fn plain_levels(generator: Option<Generator>, wave: &Name, voice: &Voice<Name>) -> Vec<f32> {
    let duty_percent = voice.tone.duty_percent;
    match generator {
        Some(Generator::Fm) => fm::sketch(&voice.fm),
        Some(Generator::ChipNoise) => sketch(|phase| scattered(phase, NOISE_STAIRS).signum()),
        Some(Generator::Table(Table::Drawn(steps))) => sketch(|phase| step_level(&steps, phase)),
        Some(Generator::Table(Table::Square)) => sketch(|phase| square(phase, duty_percent)),
        Some(Generator::Table(Table::Triangle)) => sketch(|phase| triangle(phase, duty_percent)),
        Some(Generator::Table(Table::Metallic | Table::GameBoyMetallic)) => {
            sketch(|phase| scattered(phase, METALLIC_STAIRS))
        }
        Some(Generator::Noise) => sketch(|phase| scattered(phase, NOISE_STAIRS)),
        Some(Generator::Sample(sample)) => sketch(|phase| {
            let index = (phase * sample.frames.len() as f32) as usize;
            frame_level(sample.frames.get(index))
        }),
        _ => {
            let steps = wave_shapes::steps_resembling(wave.as_str(), POINTS);
            sketch(|phase| step_level(&steps, phase))
        }
    }
}

/// Returns the level of a sample's frame, from -1 to 1. A missing frame is silent.
pub fn frame_level(frame: Option<&i16>) -> f32 {
    const FULL_SCALE: f32 = 32768.0;
    frame.map_or(0.0, |&frame| f32::from(frame) / FULL_SCALE)
}

fn sketch(level_at: impl Fn(f32) -> f32) -> Vec<f32> {
    (0..POINTS).map(|point| level_at(point as f32 / POINTS as f32)).collect()
}

fn step_level(steps: &[i8], phase: f32) -> f32 {
    const FULL_SCALE: f32 = 128.0;
    let index = (phase * steps.len() as f32) as usize;
    f32::from(steps[index]) / FULL_SCALE
}

fn square(phase: f32, duty_percent: f32) -> f32 {
    let is_high = phase > SQUARE_LEAD_IN && 100.0 * phase < duty_percent;
    if is_high { 1.0 } else { -1.0 }
}

fn triangle(phase: f32, duty_percent: f32) -> f32 {
    let rising_share = duty_percent / 100.0;
    let phase = (phase + rising_share / 2.0).fract();
    let rise = phase / rising_share;
    let fall = (1.0 - phase) / (1.0 - rising_share);
    2.0 * rise.min(fall) - 1.0
}

/// Returns a level that looks random but is the same in every frame.
fn scattered(phase: f32, stairs: f32) -> f32 {
    const INVERSE_GOLDEN_RATIO: f32 = 0.618;
    let stair = (phase * stairs).floor();
    (stair.powi(2) * INVERSE_GOLDEN_RATIO).fract() * 2.0 - 1.0
}
