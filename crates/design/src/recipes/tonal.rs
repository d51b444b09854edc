//! Recipes for the sounds that are one pitched layer.

use keyon_bank::CurveTarget::{Cutoff, Duty, Pitch};
use keyon_bank::{Flanger, Punch, Vibrato};
use keyon_project::{Sound, SoundLayer};

use super::parts::{LayerLength, Sweep, arpeggio, chip_layer, draw_curve, hold, plain_layer, point, sweep};
use crate::random::{SeededRandom, three_digits};

/// Makes a high note that steps up once or twice and rings out.
pub fn coin(rng: &mut SeededRandom) -> Sound {
    const INTERVALS: [&[f32]; 7] = [&[5.0], &[7.0], &[4.0], &[12.0], &[5.0], &[4.0, 3.0], &[7.0, 5.0]];
    let intervals = rng.pick(&INTERVALS);
    let step_seconds = rng.uniform(0.04, 0.085);
    let length = LayerLength {
        hold_seconds: step_seconds * intervals.len() as f32 + 0.03,
        release_seconds: rng.log_uniform(0.12, 0.4),
    };

    let mut layer = chip_layer(rng, length);
    hold(&mut layer, Pitch, rng.log_uniform(700.0, 1500.0));
    arpeggio(&mut layer, step_seconds, intervals);
    layer.punch = Punch { gain_db: rng.uniform(1.0, 5.0), seconds: layer.timing.length_seconds };
    if rng.chance(0.25) {
        layer.placement.echo_send = rng.uniform(0.1, 0.25);
    }
    Sound::of(vec![layer])
}

/// Makes a high note that falls by octaves, fastest at its start.
pub fn laser(rng: &mut SeededRandom) -> Sound {
    let length = LayerLength { hold_seconds: rng.uniform(0.04, 0.14), release_seconds: rng.uniform(0.06, 0.2) };
    let end_seconds = length.total_seconds();
    let mut layer = chip_or_sine_layer(rng, length);

    let start_hz = rng.log_uniform(1100.0, 3600.0);
    let fall_ratio = rng.log_uniform(5.0, 14.0);
    let knee = point(end_seconds * rng.uniform(0.25, 0.5), start_hz / fall_ratio.powf(0.55));
    draw_curve(&mut layer, Pitch, &[point(0.0, start_hz), knee, point(end_seconds, start_hz / fall_ratio)]);

    if layer.generators[0].as_str() == "square" && rng.chance(0.5) {
        sweep(&mut layer, Duty, Sweep { from: rng.uniform(12.0, 50.0), to: rng.uniform(12.0, 50.0) });
    }
    if rng.chance(0.3) {
        layer.flanger = Flanger {
            mix: rng.uniform(0.4, 0.8),
            from_milliseconds: 0.0,
            to_milliseconds: rng.uniform(0.5, 2.5),
            seconds: three_digits(end_seconds),
        };
    }
    Sound::of(vec![layer])
}

/// Makes a long climb, either as a repeated arpeggio or with a wide vibrato.
pub fn power_up(rng: &mut SeededRandom) -> Sound {
    const INTERVALS: [&[f32]; 5] = [&[4.0, 3.0], &[4.0, 3.0, 5.0], &[7.0, 5.0], &[5.0, 4.0], &[7.0]];
    let length = LayerLength { hold_seconds: rng.uniform(0.25, 0.55), release_seconds: rng.uniform(0.1, 0.25) };
    let mut layer = chip_layer(rng, length);
    let start_hz = rng.log_uniform(200.0, 480.0);

    if rng.chance(0.65) {
        let intervals = rng.pick(&INTERVALS);
        let step_seconds = rng.pick(&[0.025, 0.03, 0.035, 0.04]);
        arpeggio(&mut layer, step_seconds, intervals);
        layer.timing.repeat_seconds = three_digits(step_seconds * (intervals.len() + 1) as f32);
        sweep(&mut layer, Pitch, Sweep { from: start_hz, to: start_hz * rng.log_uniform(2.8, 4.5) });
    } else {
        sweep(&mut layer, Pitch, Sweep { from: start_hz, to: start_hz * rng.log_uniform(3.0, 6.0) });
        layer.vibrato =
            Vibrato { depth_cents: rng.uniform(100.0, 300.0), rate_hz: rng.uniform(12.0, 24.0), delay_seconds: 0.0 };
    }
    if rng.chance(0.3) {
        layer.placement.echo_send = rng.uniform(0.1, 0.25);
    }
    Sound::of(vec![layer])
}

/// Makes a short note that rises by an octave or two.
pub fn jump(rng: &mut SeededRandom) -> Sound {
    let length = LayerLength { hold_seconds: rng.uniform(0.07, 0.16), release_seconds: rng.uniform(0.06, 0.16) };
    let end_seconds = length.total_seconds();
    let mut layer = chip_layer(rng, length);

    let start_hz = rng.log_uniform(170.0, 440.0);
    let rise_ratio = rng.log_uniform(1.9, 3.6);
    let knee_seconds = end_seconds * rng.uniform(0.3, 0.6);
    let knee_hz = start_hz * rise_ratio.powf(rng.uniform(0.45, 0.7));
    let pitch = [point(0.0, start_hz), point(knee_seconds, knee_hz), point(end_seconds, start_hz * rise_ratio)];
    draw_curve(&mut layer, Pitch, &pitch);

    if rng.chance(0.4) {
        hold(&mut layer, Cutoff, rng.log_uniform(2500.0, 7000.0));
    }
    Sound::of(vec![layer])
}

/// Makes a very short note, or two.
pub fn blip(rng: &mut SeededRandom) -> Sound {
    let length = LayerLength { hold_seconds: rng.uniform(0.03, 0.07), release_seconds: rng.uniform(0.01, 0.05) };
    let mut layer = chip_or_sine_layer(rng, length);
    hold(&mut layer, Pitch, rng.log_uniform(420.0, 1800.0));

    if rng.chance(0.3) {
        let interval = rng.pick(&[-5.0, 5.0, 7.0, 12.0]);
        arpeggio(&mut layer, length.hold_seconds / 2.0, &[interval]);
    }
    Sound::of(vec![layer])
}

#[derive(Clone, Copy)]
enum AlarmStyle {
    Siren,
    Whoop,
    TwoTones,
    Beeps,
}

/// Makes a loop that moves between two pitches, or beeps.
pub fn alarm(rng: &mut SeededRandom) -> Sound {
    let period_seconds = rng.log_uniform(0.25, 0.9);
    let middle_seconds = period_seconds / 2.0;
    let low_hz = rng.log_uniform(480.0, 1100.0);
    let high_hz = low_hz * rng.log_uniform(1.25, 1.8);
    let mut layer = chip_layer(rng, LayerLength { hold_seconds: period_seconds, release_seconds: 0.04 });

    match rng.pick(&[AlarmStyle::Siren, AlarmStyle::Whoop, AlarmStyle::TwoTones, AlarmStyle::Beeps]) {
        AlarmStyle::Siren => {
            let pitch = [point(0.0, low_hz), point(middle_seconds, high_hz), point(period_seconds, low_hz)];
            draw_curve(&mut layer, Pitch, &pitch);
        }
        AlarmStyle::Whoop => {
            let pitch = [point(0.0, low_hz), point(period_seconds, high_hz)];
            draw_curve(&mut layer, Pitch, &pitch);
        }
        AlarmStyle::TwoTones => {
            let pitch = [point(0.0, high_hz), point(middle_seconds, high_hz), point(middle_seconds, low_hz)];
            draw_curve(&mut layer, Pitch, &pitch);
        }
        AlarmStyle::Beeps => {
            hold(&mut layer, Pitch, high_hz);
            layer.timing.length_seconds = three_digits(period_seconds * rng.uniform(0.4, 0.6));
            layer.envelope.release_seconds = 0.01;
        }
    }

    let mut sound = Sound::of(vec![layer]);
    sound.playback.loop_end_seconds = period_seconds;
    sound
}

fn chip_or_sine_layer(rng: &mut SeededRandom, length: LayerLength) -> SoundLayer {
    if rng.chance(0.2) { plain_layer("sine", length) } else { chip_layer(rng, length) }
}
