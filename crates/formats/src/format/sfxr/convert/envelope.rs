//! Converts the sliders of the envelope: attack, sustain, punch and decay.

use keyon_bank::{CurveTarget, Envelope, Punch};
use keyon_project::{Sound, SoundLayer, rounded};

use super::curves;
use super::units::{CONTROL_HZ, decibels, fitted};
use crate::format::sfxr::sliders::Sliders;

/// A sound that ends less than this before its envelope does is not cut off.
const CUT_TOLERANCE_SECONDS: f64 = 1e-3;

/// The lengths of the envelope's three stages.
#[derive(Clone, Copy)]
pub struct EnvelopeTimes {
    attack_seconds: f64,
    sustain_seconds: f64,
    decay_seconds: f64,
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

    fn held_seconds(self) -> f64 {
        self.attack_seconds + self.sustain_seconds
    }
}

/// Sets the envelope of a sound that ends after `length_seconds`, which may be before its envelope does.
pub fn set_envelope(layer: &mut SoundLayer, sliders: &Sliders, times: EnvelopeTimes, length_seconds: f64) {
    layer.envelope.attack_seconds = fitted(Envelope::ATTACK, times.attack_seconds);
    if length_seconds < times.total_seconds() - CUT_TOLERANCE_SECONDS {
        cut_off(layer, times, length_seconds);
    } else {
        layer.timing.length_seconds = Sound::LENGTH.clamp(rounded(times.held_seconds(), 5));
        layer.envelope.release_seconds = rounded(times.decay_seconds, 5);
    }

    if sliders.p_env_punch != 0.0 {
        layer.punch = Punch {
            gain_db: fitted(Punch::GAIN, decibels(1.0 + 2.0 * sliders.p_env_punch)),
            seconds: fitted(Punch::TIME, times.sustain_seconds),
        };
    }
}

/// Ends the layer abruptly. A release cannot stop halfway, so any part of the decay that is heard becomes a curve.
fn cut_off(layer: &mut SoundLayer, times: EnvelopeTimes, length_seconds: f64) {
    layer.timing.length_seconds = Sound::LENGTH.clamp(rounded(length_seconds, 5));
    layer.envelope.release_seconds = 0.0;

    let held_seconds = times.held_seconds();
    if length_seconds > held_seconds {
        let level_db_at = |seconds: f64| decibels(1.0 - (seconds - held_seconds) / times.decay_seconds);
        let points = curves::trace(held_seconds, length_seconds, level_db_at);
        curves::set_unrepeated(layer, CurveTarget::Volume, curves::simplify(CurveTarget::Volume, &points));
    }
}
