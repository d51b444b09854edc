//! A voice's audio-rate work: oscillator, flanger, filter, low cut, bitcrusher and envelope, in that order.

use fearless_simd::Simd;
use keyon_bank::{Filter, Voice};

use crate::dsp::SampleRate;
use crate::dsp::adsr::Adsr;
use crate::dsp::crush::Crusher;
use crate::dsp::filter::FilterTuning;
use crate::dsp::low_cut::LowCutFilter;
use crate::dsp::ramp::Declick;
use crate::dsp::state_space::StateSpaceFilter;
use crate::synth::block::Buffer;
use crate::synth::wave::flanger::FlangerTap;
use crate::synth::wave::loaded::LoadedWave;
use crate::synth::wave::modulation::VoiceControls;
use crate::synth::wave::oscillator::Oscillator;

/// How long a chain has for following its new controls.
#[derive(Clone, Copy)]
pub struct ControlTiming {
    pub rate: SampleRate,
    /// The frames between two updates while anything moves.
    pub interval_frames: u32,
    /// The length of ramps. It is 0 for a new note, which takes its values at once.
    pub ramp_frames: u32,
}

/// The blocks that make one voice's mono signal. Every call takes the `waves` of that voice's layer.
#[derive(Clone, Default)]
pub struct SignalChain {
    /// Which of the layer's waves is playing.
    wave_index: usize,
    oscillator: Oscillator,
    flanger: FlangerTap,
    /// The settings that `filter` is tuned to. With none it is bypassed.
    filter_settings: Option<Filter>,
    filter: StateSpaceFilter,
    low_cut: LowCutFilter,
    crusher: Crusher,
    /// Hides the jump when the wave changes, or the filter comes or goes.
    declick: Declick,
}

impl SignalChain {
    /// A chain whose oscillator starts at `phase`, from 0 to 1.
    pub fn new(phase: f32) -> Self {
        Self { oscillator: Oscillator::starting_at(phase), ..Self::default() }
    }

    pub fn tune(&mut self, layer: &Voice, waves: &[LoadedWave], controls: &VoiceControls, timing: ControlTiming) {
        let ControlTiming { rate, interval_frames, ramp_frames } = timing;

        if controls.wave_index != self.wave_index {
            self.wave_index = controls.wave_index;
            self.oscillator.rewind();
            self.declick.expect_jump(ramp_frames);
        }
        self.oscillator.tune(&waves[self.wave_index], controls.hz, rate);
        self.oscillator.set_duty(controls.duty, ramp_frames);

        self.flanger.tune(controls.flanger, &self.oscillator, interval_frames, rate);
        self.tune_filter(controls.filter, timing);
        self.low_cut.tune(controls.low_cut_hz, rate);
        self.crusher.tune(layer.crush, rate);
    }

    fn tune_filter(&mut self, settings: Option<Filter>, timing: ControlTiming) {
        if settings.is_some() != self.filter_settings.is_some() {
            // A filter that comes under a sounding note would ring if its low-pass state began at zero.
            self.filter.restart_from([0.0, self.declick.last_sample()]);
            self.declick.expect_jump(timing.ramp_frames);
        }
        if settings != self.filter_settings
            && let Some(settings) = settings
        {
            self.filter.tune(FilterTuning::new(settings, timing.rate).state_space());
        }
        self.filter_settings = settings;
        self.filter.flush_to_zero();
    }

    /// Whether the oscillator is silent because its pitch is too high to play.
    pub fn is_too_high(&self, waves: &[LoadedWave]) -> bool {
        self.oscillator.is_too_high(&waves[self.wave_index])
    }

    /// Whether the layer's only wave is a recording, and that has ended.
    pub fn has_run_out(&self, waves: &[LoadedWave]) -> bool {
        matches!(waves, [wave] if self.oscillator.has_run_out(wave))
    }

    /// Makes the first `frames` of `buffer`.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        waves: &[LoadedWave],
        adsr: &mut Adsr,
        buffer: &mut Buffer,
        frames: usize,
    ) {
        let wave = &waves[self.wave_index];
        self.oscillator.render(simd, wave, buffer, frames);

        let samples = &mut buffer[..frames];
        self.flanger.add_to(simd, wave, samples);
        if self.filter_settings.is_some() {
            self.filter.process(simd, samples);
        }
        self.low_cut.process(samples);
        self.declick.process(samples);
        self.crusher.sample_and_hold(samples);
        adsr.apply(samples);
        self.crusher.quantise(samples);
    }

    /// Lets `frames` pass without making their samples.
    pub fn skip(&mut self, frames: usize) {
        self.oscillator.skip(frames);
        self.flanger = FlangerTap::default();
    }
}
