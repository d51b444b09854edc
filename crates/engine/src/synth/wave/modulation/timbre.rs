//! A voice's timbre: its wave and duty cycle, its flanger and its filters.

use keyon_bank::{CurveTarget, Filter, FilterEnvelope, LowCut, MacroTarget, Setting, Tone, units};

use super::{ModulationInputs, NoteTime, progress};
use crate::synth::wave::flanger::FlangerControls;

impl ModulationInputs<'_> {
    /// Which of the layer's waves plays. Its macro wins over the channel's timbre effect.
    pub(super) fn wave_index(&self, wave_count: usize) -> usize {
        let index = match self.macro_value(MacroTarget::Wave) {
            Some(index) => index as usize,
            None => self.setting(Setting::Timbre).into(),
        };
        index.min(wave_count - 1)
    }

    /// The duty cycle, from 0 to 1. The timbre effect only sets it where there are not several waves to pick from.
    pub(super) fn duty(&self, wave_count: usize) -> f32 {
        let from_effect = if wave_count > 1 { None } else { units::duty_percent(self.setting(Setting::Timbre)) };
        let from_macro = self.macro_value(MacroTarget::Duty);
        let from_curve = self.curve_value(CurveTarget::Duty);
        let percent = from_macro.or(from_curve).or(from_effect).unwrap_or(self.layer.tone.duty_percent);
        let shift = self.channel.state.duty_shift.at(self.time.now) + self.layer.lfo.duty_percent * self.lfo.swing;
        if shift == 0.0 { percent / 100.0 } else { Tone::DUTY.clamp(percent + shift) / 100.0 }
    }

    /// The flanger, whose delay sweeps once in a straight line.
    pub(super) fn flanger(&self) -> Option<FlangerControls> {
        let flanger = self.layer.flanger;
        if flanger.mix <= 0.0 {
            return None;
        }
        let sweep_milliseconds = flanger.to_milliseconds - flanger.from_milliseconds;
        let progress = progress(self.time.along_curves as f32, flanger.seconds);
        let milliseconds = flanger.from_milliseconds + sweep_milliseconds * progress;
        Some(FlangerControls { delay_seconds: milliseconds.abs() / 1e3, mix: flanger.mix })
    }

    /// The filter's settings. The channel's cutoff effects give a low-pass to a layer that has no filter.
    pub(super) fn filter(&self) -> Option<Filter> {
        let effect_hz = units::cutoff_hz(self.setting(Setting::Cutoff));
        let slid_semitones = self.channel.state.cutoff_shift.at(self.time.now);
        let own = match self.layer.filter {
            Some(own) => own,
            None if effect_hz.is_some() || slid_semitones < 0.0 => Filter::open(),
            None => return None,
        };
        let base_hz = effect_hz.or(self.curve_value(CurveTarget::Cutoff)).unwrap_or(own.cutoff_hz);

        let envelope = self.layer.filter_envelope;
        let envelope_semitones = envelope.depth_semitones * envelope_level(envelope, self.time);
        let shift_semitones = slid_semitones + self.layer.lfo.cutoff_semitones * self.lfo.swing;
        let semitones = self.macro_value(MacroTarget::Cutoff).unwrap_or(0.0) + envelope_semitones + shift_semitones;

        Some(Filter {
            cutoff_hz: Filter::CUTOFF.clamp(base_hz * libm::exp2f(semitones / 12.0)),
            resonance: units::amount(self.setting(Setting::Resonance)).unwrap_or(own.resonance),
            ..own
        })
    }

    /// The low cut's frequency, if the layer has one.
    pub(super) fn low_cut_hz(&self) -> Option<f32> {
        let low_cut = self.layer.low_cut;
        if low_cut == LowCut::default() {
            return None;
        }
        let octaves = low_cut.octaves_per_second * self.time.along_curves as f32;
        Some(LowCut::CUTOFF.clamp(low_cut.cutoff_hz * libm::exp2f(octaves)))
    }
}

/// The level of a filter's ADSR envelope, from 0 to 1.
fn envelope_level(envelope: FilterEnvelope, time: NoteTime) -> f32 {
    let held_seconds = time.released_at.unwrap_or(time.age) as f32;
    let decay_seconds = held_seconds - envelope.attack_seconds;
    let held_level = if decay_seconds < 0.0 {
        held_seconds / envelope.attack_seconds
    } else {
        1.0 - (1.0 - envelope.sustain) * progress(decay_seconds, envelope.decay_seconds)
    };

    let Some(released_at) = time.released_at else { return held_level };
    let release_seconds = (time.age - released_at) as f32;
    held_level * (1.0 - progress(release_seconds, envelope.release_seconds))
}
