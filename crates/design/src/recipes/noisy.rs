//! Recipes for impacts: a burst of noise over a falling tone.

use keyon_bank::CurveTarget::{Cutoff, Pitch, Volume};
use keyon_bank::{Crush, Flanger, Punch, Variation};
use keyon_project::{Sound, SoundLayer};

use super::parts::{LayerLength, Sweep, chip_layer, hold, plain_layer, sweep};
use crate::random::SeededRandom;

/// Makes a long blast of noise that grows duller, over a thump.
pub fn explosion(rng: &mut SeededRandom) -> Sound {
    let release_seconds = rng.log_uniform(0.4, 1.3);
    let hold_seconds = rng.uniform(0.04, 0.14);

    let mut blast = plain_layer("noise", LayerLength { hold_seconds, release_seconds });
    sweep(&mut blast, Pitch, Sweep { from: rng.log_uniform(120.0, 520.0), to: rng.log_uniform(25.0, 80.0) });
    sweep(&mut blast, Cutoff, Sweep { from: rng.log_uniform(3500.0, 10_000.0), to: rng.log_uniform(250.0, 900.0) });
    sweep(&mut blast, Volume, Sweep { from: 0.0, to: rng.uniform(-16.0, -6.0) });
    blast.punch = Punch { gain_db: rng.uniform(2.0, 5.0), seconds: rng.uniform(0.05, 0.12) };

    if rng.chance(0.3) {
        blast.crush = Crush { rate_hz: rng.log_uniform(2500.0, 9000.0), ..Crush::default() };
    } else if rng.chance(0.4) {
        blast.flanger = Flanger { mix: rng.uniform(0.5, 1.0), seconds: release_seconds, ..Flanger::default() };
    }
    if rng.chance(0.4) {
        blast.placement.reverb_send = rng.uniform(0.1, 0.3);
    }

    let mut body = thump(rng, 0.3 * release_seconds);
    body.tone.gain_db = rng.uniform(-10.0, -6.0);
    Sound::of(vec![blast, body])
}

/// Makes a short crack and a falling note, a little different each time it is played.
pub fn hit(rng: &mut SeededRandom) -> Sound {
    let wave = rng.pick(&["noise", "noise", "metallic"]);
    let length = LayerLength { hold_seconds: rng.uniform(0.01, 0.03), release_seconds: rng.uniform(0.05, 0.14) };
    let mut crack = plain_layer(wave, length);
    sweep(&mut crack, Pitch, Sweep { from: rng.log_uniform(250.0, 900.0), to: rng.log_uniform(40.0, 140.0) });

    let length = LayerLength { hold_seconds: rng.uniform(0.02, 0.05), release_seconds: rng.uniform(0.06, 0.15) };
    let mut body = chip_layer(rng, length);
    sweep(&mut body, Pitch, Sweep { from: rng.log_uniform(250.0, 700.0), to: rng.log_uniform(45.0, 100.0) });
    body.tone.gain_db = rng.uniform(-6.0, 0.0);

    let mut sound = Sound::of(vec![crack, body]);
    sound.variation = Variation { pitch_cents: 100.0, volume_db: 1.0 };
    sound
}

/// Makes two dull scuffs, of heel and toe, over a thump. It is different each time it is played.
pub fn footstep(rng: &mut SeededRandom) -> Sound {
    let heel = scuff(rng);
    let mut toe = scuff(rng);
    let mut body = thump(rng, 0.07);

    toe.timing.start_seconds = rng.uniform(0.035, 0.07);
    toe.tone.gain_db = rng.uniform(-8.0, -3.0);
    body.tone.gain_db = rng.uniform(-7.0, -2.0);

    let mut sound = Sound::of(vec![heel, toe, body]);
    sound.variation = Variation { pitch_cents: 250.0, volume_db: 2.0 };
    sound
}

/// Returns a brief layer of noise under a closing filter.
fn scuff(rng: &mut SeededRandom) -> SoundLayer {
    let length = LayerLength { hold_seconds: rng.uniform(0.012, 0.025), release_seconds: rng.uniform(0.04, 0.08) };
    let mut layer = plain_layer("noise", length);
    layer.envelope.attack_seconds = rng.pick(&[0.002, 0.004, 0.008]);
    hold(&mut layer, Pitch, rng.log_uniform(90.0, 320.0));
    sweep(&mut layer, Cutoff, Sweep { from: rng.log_uniform(900.0, 3200.0), to: rng.log_uniform(300.0, 800.0) });
    layer
}

/// Returns a low, falling layer like a bass drum.
fn thump(rng: &mut SeededRandom, release_seconds: f32) -> SoundLayer {
    let wave = rng.pick(&["sine", "triangle"]);
    let mut layer = plain_layer(wave, LayerLength { hold_seconds: rng.uniform(0.01, 0.03), release_seconds });
    sweep(&mut layer, Pitch, Sweep { from: rng.log_uniform(110.0, 220.0), to: rng.log_uniform(32.0, 55.0) });
    layer
}
