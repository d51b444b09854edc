//! The recipe for a sound of no particular kind.

use keyon_bank::CurveTarget::{Cutoff, Duty, Pitch};
use keyon_bank::{Crush, Filter, FilterMode, Flanger, Vibrato};
use keyon_project::{Sound, SoundLayer};

use super::parts::{LayerLength, Sweep, arpeggio, draw_curve, plain_layer, point, sweep};
use crate::random::{SeededRandom, three_digits};

/// Makes up to three unrelated layers, of which the first is the earliest and the loudest.
pub fn sound(rng: &mut SeededRandom) -> Sound {
    let layer_count = rng.pick(&[1, 1, 2, 2, 3]);
    let mut layers: Vec<SoundLayer> = (0..layer_count).map(|_| any_layer(rng)).collect();
    for layer in &mut layers[1..] {
        layer.timing.start_seconds = rng.uniform(0.0, 0.06);
        layer.tone.gain_db = rng.uniform(-9.0, -2.0);
    }
    Sound::of(layers)
}

fn any_layer(rng: &mut SeededRandom) -> SoundLayer {
    let wave = rng.pick(&["square", "square", "saw", "triangle", "sine", "noise", "metallic"]);
    let length = LayerLength { hold_seconds: rng.log_uniform(0.08, 0.5), release_seconds: rng.log_uniform(0.05, 0.5) };
    let mut layer = plain_layer(wave, length);

    add_pitch_movement(&mut layer, length, rng);
    if wave == "square" {
        sweep(&mut layer, Duty, Sweep { from: rng.uniform(15.0, 50.0), to: rng.uniform(15.0, 50.0) });
    }
    add_effects(&mut layer, length, rng);
    layer
}

/// Draws a pitch curve of three points, which may repeat and may have a jump.
fn add_pitch_movement(layer: &mut SoundLayer, length: LayerLength, rng: &mut SeededRandom) {
    let mut end_seconds = length.total_seconds();
    if rng.chance(0.35) {
        end_seconds = three_digits(length.hold_seconds * rng.uniform(0.2, 0.6));
        layer.timing.repeat_seconds = end_seconds;
    }

    let start_hz = rng.log_uniform(90.0, 1800.0);
    let knee_hz = rng.log_uniform(90.0, 1800.0);
    let end_hz = rng.log_uniform(90.0, 1800.0);
    let knee_seconds = end_seconds * rng.uniform(0.2, 0.8);
    draw_curve(layer, Pitch, &[point(0.0, start_hz), point(knee_seconds, knee_hz), point(end_seconds, end_hz)]);

    if rng.chance(0.3) {
        let interval = rng.pick(&[-12.0, -5.0, 3.0, 7.0, 12.0]);
        arpeggio(layer, end_seconds / 2.0, &[interval]);
    }
}

/// Adds each of vibrato, a filter, a flanger and crush by chance.
fn add_effects(layer: &mut SoundLayer, length: LayerLength, rng: &mut SeededRandom) {
    if rng.chance(0.35) {
        let depth_cents = rng.log_uniform(30.0, 600.0);
        let rate_hz = rng.log_uniform(5.0, 40.0);
        layer.vibrato = Vibrato { depth_cents, rate_hz, delay_seconds: 0.0 };
    }
    if rng.chance(0.4) {
        let resonance = rng.pick(&[0.0, 0.2, 0.4]);
        layer.filter = Some(Filter { mode: FilterMode::LowPass, resonance, ..Filter::default() });
        sweep(layer, Cutoff, Sweep { from: rng.log_uniform(1800.0, 9000.0), to: rng.log_uniform(600.0, 9000.0) });
    }
    if rng.chance(0.2) {
        let seconds = three_digits(length.total_seconds());
        layer.flanger = Flanger { mix: rng.uniform(0.4, 0.9), seconds, ..Flanger::default() };
    }
    if rng.chance(0.2) {
        layer.crush = Crush { bits: rng.pick(&[3.0, 4.0, 6.0]), rate_hz: rng.log_uniform(3000.0, 12_000.0) };
    }
}
