//! The effects that stay on, and which of them a row needs.

use keyon_bank::{WIDE_VIBRATO, units};
use keyon_project::{Effect, EffectKind};

use super::row::{ChannelRow, Oscillation};

const HIGHEST_DIGIT: f64 = 15.0;
const CENTRE: u8 = 0x80;
/// A fine pitch is written in steps of this, about 3 cents, so that it changes less often.
const FINE_PITCH_STEP: f64 = 4.0 / 128.0;
/// A vibrato may be this much faster or deeper than `4xy` reaches, before it takes a `Yxy`.
const VIBRATO_LEEWAY: f64 = 1.1;

/// The last value of each lasting effect in a channel.
#[derive(Default)]
pub struct LastingEffects {
    effects: Vec<Effect>,
}

impl LastingEffects {
    pub fn has(&self, effect: Effect) -> bool {
        match self.effects.iter().find(|other| is_same_setting(other.kind, effect.kind)) {
            Some(&current) => current == effect,
            None => {
                effect.value == if matches!(effect.kind, EffectKind::Pan | EffectKind::FinePitch) { CENTRE } else { 0 }
            }
        }
    }

    pub fn set(&mut self, effect: Effect) {
        self.effects.retain(|other| !is_same_setting(other.kind, effect.kind));
        self.effects.push(effect);
    }
}

pub fn is_same_setting(one: EffectKind, other: EffectKind) -> bool {
    let setting = |kind| if kind == EffectKind::WideVibrato { EffectKind::Vibrato } else { kind };
    setting(one) == setting(other)
}

/// The part of a detuning that the fine pitch gives.
pub fn fine_semitones(row: &ChannelRow) -> f64 {
    (row.detune_semitones.clamp(-1.0, 1.0) / FINE_PITCH_STEP).round() * FINE_PITCH_STEP
}

/// The effects that must be on while the row's note sounds, but for its glide and its pan.
pub fn wanted_effects(row: &ChannelRow) -> impl Iterator<Item = Effect> {
    let effect = |kind, value| Effect { kind, value };
    let tremolo = row.tremolo.map_or(0, |tremolo| digits(tremolo, units::lfo_hz(0x11), units::tremolo_depth(0x11)));
    let always = [
        effect(EffectKind::Arpeggio, row.arpeggio),
        vibrato_effect(row.vibrato),
        effect(EffectKind::Tremolo, tremolo),
        effect(EffectKind::FinePitch, units::bipolar_value(fine_semitones(row) as f32)),
        effect(EffectKind::Timbre, row.timbre),
        effect(EffectKind::Cutoff, row.cutoff),
        effect(EffectKind::Resonance, row.resonance),
    ];
    always.into_iter().chain((row.arpeggio != 0).then(|| effect(EffectKind::ArpeggioSpeed, row.arpeggio_speed)))
}

/// Whether a vibrato is faster or deeper than any that Keyon has.
pub fn is_beyond_reach(vibrato: Oscillation) -> bool {
    is_beyond(vibrato, WIDE_VIBRATO + 0xFF)
}

fn is_beyond(vibrato: Oscillation, setting: i16) -> bool {
    vibrato.hz > VIBRATO_LEEWAY * f64::from(units::vibrato_hz(setting))
        || vibrato.depth > VIBRATO_LEEWAY * f64::from(units::vibrato_semitones(setting))
}

fn vibrato_effect(vibrato: Option<Oscillation>) -> Effect {
    let Some(vibrato) = vibrato else { return Effect { kind: EffectKind::Vibrato, value: 0 } };
    let (kind, one_step) = if is_beyond(vibrato, 0xFF) {
        (EffectKind::WideVibrato, WIDE_VIBRATO + 0x11)
    } else {
        (EffectKind::Vibrato, 0x11)
    };
    Effect { kind, value: digits(vibrato, units::vibrato_hz(one_step), units::vibrato_semitones(one_step)) }
}

/// The `xy` of an oscillation, from what one step of each digit is worth.
fn digits(oscillation: Oscillation, step_hz: f32, step_depth: f32) -> u8 {
    let digit = |value: f64, step: f32| (value / f64::from(step)).round().clamp(1.0, HIGHEST_DIGIT) as u8;
    (digit(oscillation.hz, step_hz) << 4) | digit(oscillation.depth, step_depth)
}
