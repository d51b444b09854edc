//! A voice's pitch: the note, plus arpeggios, curves, detuning and vibrato.

use std::f32::consts::TAU;

use keyon_bank::{CurveTarget, MacroTarget, Setting, units};

use super::ModulationInputs;

/// The key of 0.1 Hz. Whatever the offsets add up to, the pitch goes no lower.
const LOWEST_KEY: f32 = -76.0;
/// The key of 34 kHz.
const HIGHEST_KEY: f32 = 144.0;
const CENTS_PER_SEMITONE: f32 = 100.0;
/// Keeps an arpeggio step that starts exactly on an update from being rounded into the step before.
const STEP_TOLERANCE: f64 = 1e-9;

impl ModulationInputs<'_> {
    /// The pitch as a MIDI key with a fraction. `vibrato_phase` is that of the channel's LFO, in radians.
    pub(super) fn key(&self, vibrato_phase: Option<f32>) -> f32 {
        let mut key = self.base_key();
        if let Some(hz) = self.curve_value(CurveTarget::Pitch) {
            key += 12.0 * libm::log2f(hz / CurveTarget::Pitch.field().default);
        }
        key += self.layer.jumped_semitones(self.time.along_curves);
        key += self.arpeggio_effect_semitones();
        key += units::bipolar(self.setting(Setting::FinePitch));

        let macro_cents = self.macro_value(MacroTarget::Pitch).unwrap_or(0.0);
        key += (self.channel.route.detune_cents + macro_cents) / CENTS_PER_SEMITONE;

        if let Some(phase) = vibrato_phase {
            key += units::vibrato_semitones(self.vibrato()) * libm::sinf(phase);
        }
        if let Some(semitones) = self.layer_vibrato_semitones() {
            key += semitones;
        }
        key += self.layer.lfo.pitch_cents / CENTS_PER_SEMITONE * self.lfo.swing;
        key.clamp(LOWEST_KEY, HIGHEST_KEY)
    }

    /// The channel's note after the layer's transposition and arpeggio macro. A fixed arpeggio ignores the note.
    fn base_key(&self) -> f32 {
        let played = self.channel.state.pitch.at(self.time.now) + self.layer.tone.transpose_semitones;
        let Some(arpeggio) = self.layer.macro_for(MacroTarget::Arpeggio) else { return played };
        let origin = if arpeggio.fixed { 0.0 } else { played };
        arpeggio.value(self.time.age, self.time.released_at) + origin
    }

    /// The offset from the channel's arpeggio effect, which cycles through the note and two above it.
    fn arpeggio_effect_semitones(&self) -> f32 {
        let (second, third) = units::digits(self.setting(Setting::Arpeggio));
        let offsets = [0, second, third];
        let speed = self.setting(Setting::ArpeggioSpeed);
        // An arpeggio with a speed starts afresh with each effect, and any other only with its note.
        let since_effect = self.time.now - self.channel.state.arpeggio_since_seconds;
        let seconds = if speed == 0 { self.time.age } else { self.time.age.min(since_effect) };
        let step = (seconds * units::arpeggio_rate(speed) + STEP_TOLERANCE) as usize;
        f32::from(offsets[step % units::arpeggio_steps(speed)])
    }

    /// The offset from the layer's own vibrato, once its delay has passed.
    fn layer_vibrato_semitones(&self) -> Option<f32> {
        let vibrato = self.layer.vibrato;
        let seconds = self.time.age - f64::from(vibrato.delay_seconds);
        if vibrato.depth_cents == 0.0 || seconds <= 0.0 {
            return None;
        }
        let turns = (seconds * f64::from(vibrato.rate_hz)).fract() as f32;
        Some(vibrato.depth_cents / CENTS_PER_SEMITONE * libm::sinf(TAU * turns))
    }
}
