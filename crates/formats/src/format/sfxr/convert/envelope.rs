//! Converts the sliders of the envelope: attack, sustain, punch and decay.

use keyon_bank::{CurveTarget, Envelope, Punch};
use keyon_project::{Curves, Sound, SoundLayer, rounded};

use super::curves;
use super::units::{CONTROL_HZ, decibels, fitted};
use crate::format::sfxr::sliders::Sliders;

/// A sound that ends less than this before its envelope does is not cut off.
const CUT_TOLERANCE_SECONDS: f64 = 1e-3;

/// The lengths of the envelope's three stages.
#[derive(Clone, Copy)]
pub struct EnvelopeTimes {
    pub attack_seconds: f64,
    pub sustain_seconds: f64,
    pub decay_seconds: f64,
}

impl EnvelopeTimes {
    pub fn of(sliders: &Sliders) -> Self {
        let seconds = |slider: f64| (1e5 * slider * slider).floor() / CONTROL_HZ;
        Self {
            attack_seconds: seconds(sliders.p_env_attack),
            sustain_seconds: seconds(sliders.p_env_sustain),
            decay_seconds: seconds(sliders.p_env_decay),
        }
    }

    pub fn total_seconds(self) -> f64 {
        self.held_seconds() + self.decay_seconds
    }

    /// The level at a time, from 0 to 1, without the punch.
    pub fn level_at(self, seconds: f64) -> f64 {
        let attacked = if seconds < self.attack_seconds { seconds / self.attack_seconds } else { 1.0 };
        let left =
            if seconds > self.held_seconds() { (self.total_seconds() - seconds) / self.decay_seconds } else { 1.0 };
        attacked.min(left).max(0.0)
    }

    fn held_seconds(self) -> f64 {
        self.attack_seconds + self.sustain_seconds
    }
}

/// Sets the envelope of a sound that ends after `length_seconds`, which may be before its envelope does.
///
/// The sustain starts at `punch_level`, and falls to 1.
pub fn set_envelope(layer: &mut SoundLayer, punch_level: f64, times: EnvelopeTimes, length_seconds: f64) {
    layer.envelope.attack_seconds = fitted(Envelope::ATTACK, times.attack_seconds);
    if length_seconds < times.total_seconds() - CUT_TOLERANCE_SECONDS {
        cut_off(layer, times, length_seconds);
    } else {
        layer.timing.length_seconds = Sound::LENGTH.clamp(rounded(times.held_seconds(), 5));
        layer.envelope.release_seconds = rounded(times.decay_seconds, 5);
    }

    if punch_level != 1.0 {
        layer.punch = Punch {
            gain_db: fitted(Punch::GAIN, decibels(punch_level)),
            seconds: fitted(Punch::TIME, times.sustain_seconds),
        };
    }
}

/// Bends the envelope as raising each sample to `power` does, and multiplies it by `tremolo_at` a time.
pub fn compress(layer: &mut SoundLayer, times: EnvelopeTimes, power: f64, tremolo_at: impl Fn(f64) -> f64) {
    /// Nearer to silence than this, the envelope is left as it is, which saves points.
    const LOWEST_LEVEL: f64 = 0.03;
    layer.punch.gain_db = fitted(Punch::GAIN, power * f64::from(layer.punch.gain_db));

    let volume = layer.curve(CurveTarget::Volume);
    let volume_db_at = |seconds: f64| {
        let bend_db = (power - 1.0) * decibels(times.level_at(seconds).max(LOWEST_LEVEL));
        f64::from(volume.value(CurveTarget::Volume, seconds as f32)) + bend_db + power * decibels(tremolo_at(seconds))
    };
    let length_seconds = layer.timing.length_seconds + layer.envelope.release_seconds;
    let points = curves::trace(0.0, length_seconds.into(), volume_db_at);
    curves::set_unrepeated(layer, CurveTarget::Volume, curves::simplify(CurveTarget::Volume, &points));
}

/// Ends the layer abruptly. A release cannot stop halfway, so any part of the decay that is heard becomes a curve.
fn cut_off(layer: &mut SoundLayer, times: EnvelopeTimes, length_seconds: f64) {
    layer.timing.length_seconds = Sound::LENGTH.clamp(rounded(length_seconds, 5));
    layer.envelope.release_seconds = 0.0;

    let held_seconds = times.held_seconds();
    if length_seconds > held_seconds {
        let level_db_at = |seconds: f64| decibels(times.level_at(seconds));
        let points = curves::trace(held_seconds, length_seconds, level_db_at);
        curves::set_unrepeated(layer, CurveTarget::Volume, curves::simplify(CurveTarget::Volume, &points));
    }
}
