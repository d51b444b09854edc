//! The layers, curves and arpeggios that the recipes are put together from.

use keyon_bank::{Curve, CurveTarget, Jump, Point};
use keyon_project::{Curves, Name, Sound, SoundLayer};

use crate::random::{SeededRandom, three_digits};

/// How long a layer is held, and how long it then takes to die away.
#[derive(Clone, Copy)]
pub struct LayerLength {
    pub hold_seconds: f32,
    pub release_seconds: f32,
}

impl LayerLength {
    pub fn total_seconds(self) -> f32 {
        self.hold_seconds + self.release_seconds
    }
}

/// A steady change of one property over the whole of a layer.
pub struct Sweep {
    pub from: f32,
    pub to: f32,
}

/// Returns a layer of the built-in `wave`.
pub fn plain_layer(wave: &str, length: LayerLength) -> SoundLayer {
    let mut layer = Sound::plain_layer(Name::from_any(wave));
    layer.timing.length_seconds = three_digits(length.hold_seconds);
    layer.envelope.release_seconds = three_digits(length.release_seconds);
    layer
}

/// Returns a layer of one of the classic chip waves, most often a square.
pub fn chip_layer(rng: &mut SeededRandom, length: LayerLength) -> SoundLayer {
    let wave = rng.pick(&["square", "square", "square", "saw", "triangle"]);
    let mut layer = plain_layer(wave, length);
    if wave == "square" {
        layer.tone.duty_percent = rng.pick(&[12.5, 25.0, 35.0, 50.0, 50.0]);
    }
    layer
}

pub fn point(seconds: f32, value: f32) -> Point {
    Point { seconds, value }
}

/// Makes `target` follow a curve through `points`, which are rounded and kept in range.
pub fn draw_curve(layer: &mut SoundLayer, target: CurveTarget, points: &[Point]) {
    let tidy = |exact: &Point| point(three_digits(exact.seconds), target.field().clamp(three_digits(exact.value)));
    layer.set_curve(target, Curve { points: points.iter().map(tidy).collect() });
}

/// Keeps `target` at `value` throughout.
pub fn hold(layer: &mut SoundLayer, target: CurveTarget, value: f32) {
    draw_curve(layer, target, &[point(0.0, value)]);
}

/// Moves `target` from the layer's start until it has died away.
pub fn sweep(layer: &mut SoundLayer, target: CurveTarget, sweep: Sweep) {
    let end_seconds = layer.timing.length_seconds + layer.envelope.release_seconds;
    draw_curve(layer, target, &[point(0.0, sweep.from), point(end_seconds, sweep.to)]);
}

/// Makes the pitch jump by each of `intervals` in turn, in semitones, one every `step_seconds`.
pub fn arpeggio(layer: &mut SoundLayer, step_seconds: f32, intervals: &[f32]) {
    for (index, &semitones) in intervals.iter().enumerate() {
        let seconds = three_digits((index + 1) as f32 * step_seconds);
        layer.jumps.push(Jump { seconds, semitones, once: false });
    }
}
