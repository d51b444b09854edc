//! A voice's audio-rate work: source, unison, filter, low cut, bitcrusher and envelope, in that order.

use fearless_simd::Simd;
use keyon_bank::Voice;

use super::filter::VoiceFilter;
use crate::dsp::adsr::Adsr;
use crate::dsp::crush::Crusher;
use crate::dsp::low_cut::LowCutFilter;
use crate::dsp::ramp::Declick;
use crate::synth::block::{BLOCK_FRAMES, Buffer};
use crate::synth::wave::loaded::LoadedSource;
use crate::synth::wave::modulation::{ControlTiming, VoiceControls};
use crate::synth::wave::source::Source;

/// The blocks that make one voice's mono signal. Every call takes the `waves` of that voice's layer.
#[derive(Clone)]
pub struct SignalChain {
    /// Which of the layer's waves is playing.
    wave_index: usize,
    /// Whether that wave has yet to be tuned.
    is_wave_new: bool,
    source: Source,
    unison: Option<UnisonCopy>,
    filter: VoiceFilter,
    low_cut: LowCutFilter,
    crusher: Crusher,
    /// Hides the jump when the wave changes, or the filter comes or goes.
    declick: Declick,
}

#[derive(Clone)]
struct UnisonCopy {
    source: Source,
    /// The copy's part in the sum.
    share: f32,
}

impl SignalChain {
    /// A chain whose oscillator starts at `phase`, from 0 to 1.
    pub fn new(phase: f32) -> Self {
        Self {
            wave_index: 0,
            is_wave_new: true,
            source: Source::starting_at(phase),
            unison: None,
            filter: VoiceFilter::default(),
            low_cut: LowCutFilter::default(),
            crusher: Crusher::default(),
            declick: Declick::default(),
        }
    }

    pub fn turns(&self) -> Option<f32> {
        self.source.turns()
    }

    pub fn tune(&mut self, layer: &Voice, waves: &[LoadedSource], controls: &VoiceControls, timing: ControlTiming) {
        if controls.wave_index != self.wave_index {
            self.wave_index = controls.wave_index;
            self.is_wave_new = true;
            self.source.rewind();
            self.unison = None;
            self.declick.expect_jump(timing.ramp_frames);
        }
        self.tune_sources(layer, &waves[self.wave_index], controls, timing);

        if controls.filter.is_some() != self.filter.is_on() {
            self.filter.restart_from(self.declick.last_sample());
            self.declick.expect_jump(timing.ramp_frames);
        }
        self.filter.tune(controls.filter, timing.rate);
        self.low_cut.tune(controls.low_cut_hz, timing.rate);
        self.crusher.tune(layer.crush, timing.rate);
    }

    fn tune_sources(&mut self, layer: &Voice, wave: &LoadedSource, controls: &VoiceControls, timing: ControlTiming) {
        let share = layer.unison.mix / (1.0 + layer.unison.mix);
        let detuned_hz = |part: f32| controls.hz * libm::exp2(f64::from(part * layer.unison.detune_cents) / 1_200.0);

        let hz = if share > 0.0 { detuned_hz(-share) } else { controls.hz };
        self.source.tune(wave, layer, hz, controls, timing);
        if std::mem::take(&mut self.is_wave_new) {
            self.source.skip_start(wave, layer, controls);
        }

        if share > 0.0 {
            let copy = self.unison.get_or_insert_with(|| UnisonCopy { source: self.source.clone(), share });
            copy.share = share;
            copy.source.tune(wave, layer, detuned_hz(1.0 - share), controls, timing);
        } else {
            self.unison = None;
        }
    }

    /// Whether the source is silent because its pitch is too high to play.
    pub fn is_too_high(&self, waves: &[LoadedSource]) -> bool {
        self.source.is_too_high(&waves[self.wave_index])
    }

    /// Whether the layer has only one wave, and that has ended.
    pub fn has_run_out(&self, layer: &Voice, waves: &[LoadedSource]) -> bool {
        matches!(waves, [wave] if self.source.has_run_out(wave, layer))
    }

    /// Makes the first `frames` of `buffer`.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        waves: &[LoadedSource],
        adsr: &mut Adsr,
        buffer: &mut Buffer,
        frames: usize,
    ) {
        let wave = &waves[self.wave_index];
        self.source.render(simd, wave, buffer, frames);

        let samples = &mut buffer[..frames];
        if let Some(copy) = &mut self.unison {
            copy.mix_into(simd, wave, samples);
        }
        self.filter.process(simd, samples);
        self.low_cut.process(samples);
        self.declick.process(samples);
        self.crusher.sample_and_hold(samples);
        adsr.apply(samples);
        self.crusher.quantise(samples);
    }

    /// Lets `frames` pass without making their samples.
    pub fn skip(&mut self, frames: usize) {
        self.source.skip(frames);
        if let Some(copy) = &mut self.unison {
            copy.source.skip(frames);
        }
    }
}

impl UnisonCopy {
    #[inline(never)]
    fn mix_into<S: Simd>(&mut self, simd: S, wave: &LoadedSource, samples: &mut [f32]) {
        let mut detuned = [0.0; BLOCK_FRAMES];
        simd.vectorize(
            #[inline(always)]
            || self.source.render(simd, wave, &mut detuned, samples.len()),
        );
        for (sample, detuned) in samples.iter_mut().zip(&detuned) {
            *sample += self.share * (detuned - *sample);
        }
    }
}
