//! What makes a voice's raw signal: one oscillator, a pair of them, or FM operators.

use fearless_simd::Simd;
use keyon_bank::Voice;

use super::flanger::FlangerTap;
use super::fm::FmOscillator;
use super::loaded::{LoadedPair, LoadedSource};
use super::modulation::{ControlTiming, VoiceControls};
use super::oscillator::Oscillator;
use super::pair::OscillatorPair;
use crate::dsp::vectors::{STRIDE_FRAMES, Stride};
use crate::synth::block::Buffer;

/// A running [`LoadedSource`]. It must be tuned for the one that it renders.
#[derive(Clone)]
pub enum Source {
    Plain(Oscillator, FlangerTap),
    Pair(OscillatorPair, Leftover),
    Fm(FmOscillator, Leftover),
}

impl Source {
    /// A source whose wave starts `turns` into its cycle, from 0 to 1.
    pub fn starting_at(turns: f32) -> Self {
        Self::Plain(Oscillator::starting_at(turns), FlangerTap::default())
    }

    /// How far into its cycle a single oscillator is, from 0 to 1.
    pub fn turns(&self) -> Option<f32> {
        match self {
            Self::Plain(oscillator, _) => Some(oscillator.turns()),
            Self::Pair(..) | Self::Fm(..) => None,
        }
    }

    /// Prepares for a change of wave: a cycle keeps its phase, and a recording starts again.
    pub fn rewind(&mut self) {
        if let Self::Plain(oscillator, _) = self {
            oscillator.rewind();
        }
    }

    /// Leaves out as much of a recording as the layer and the channel's effect ask.
    pub fn skip_start(&mut self, loaded: &LoadedSource, layer: &Voice, controls: &VoiceControls) {
        if let (Self::Plain(oscillator, _), LoadedSource::Plain(wave)) = (self, loaded) {
            oscillator.skip_start(wave, layer.tone.offset_seconds, controls.offset_frames);
        }
    }

    /// Takes up new controls at a pitch of `hz`. A source of the wrong kind for `loaded` starts afresh.
    pub fn tune(
        &mut self,
        loaded: &LoadedSource,
        layer: &Voice,
        hz: f64,
        controls: &VoiceControls,
        timing: ControlTiming,
    ) {
        let ControlTiming { rate, interval_frames, ramp_frames } = timing;
        match (&mut *self, loaded) {
            (Self::Plain(oscillator, flanger), LoadedSource::Plain(wave)) => {
                oscillator.tune(wave, hz, rate);
                oscillator.set_duty(controls.duty, ramp_frames);
                flanger.tune(controls.flanger, oscillator, interval_frames, rate);
            }
            (Self::Pair(oscillators, _), LoadedSource::Pair(pair)) => {
                oscillators.tune(pair, hz, controls.pair, ramp_frames, rate);
                oscillators.set_duty(controls.duty, ramp_frames);
            }
            (Self::Fm(operators, _), LoadedSource::Fm) => operators.tune(&layer.fm, hz, &controls.fm, rate),
            _ => {
                *self = match loaded {
                    LoadedSource::Plain(_) => Self::starting_at(layer.timing.phase),
                    LoadedSource::Pair(_) => {
                        Self::Pair(OscillatorPair::starting_at(layer.timing.phase), Leftover::default())
                    }
                    LoadedSource::Fm => {
                        Self::Fm(FmOscillator::new(&layer.fm, hz, &controls.fm, rate), Leftover::default())
                    }
                };
                self.tune(loaded, layer, hz, controls, ControlTiming { ramp_frames: 0, ..timing });
            }
        }
    }

    /// Whether the source is silent because its pitch is too high to play.
    pub fn is_too_high(&self, loaded: &LoadedSource) -> bool {
        match (self, loaded) {
            (Self::Plain(oscillator, _), LoadedSource::Plain(wave)) => oscillator.is_too_high(wave),
            (Self::Pair(oscillators, _), _) => oscillators.is_too_high(),
            _ => false,
        }
    }

    /// Whether a recording has ended, or an FM note has died away.
    pub fn has_run_out(&self, loaded: &LoadedSource, layer: &Voice) -> bool {
        match (self, loaded) {
            (Self::Plain(oscillator, _), LoadedSource::Plain(wave)) => oscillator.has_run_out(wave),
            (Self::Fm(operators, _), _) => operators.has_died(&layer.fm),
            _ => false,
        }
    }

    /// Makes the first `frames` of the buffer. It may write on past them.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn render<S: Simd>(&mut self, simd: S, loaded: &LoadedSource, buffer: &mut Buffer, frames: usize) {
        match (self, loaded) {
            (Self::Plain(oscillator, flanger), LoadedSource::Plain(wave)) => {
                oscillator.render(simd, wave, buffer, frames);
                flanger.add_to(simd, wave, &mut buffer[..frames]);
            }
            (Self::Pair(oscillators, leftover), LoadedSource::Pair(pair)) => {
                render_pair(simd, oscillators, pair, leftover, &mut buffer[..frames]);
            }
            (Self::Fm(operators, leftover), _) => render_fm(simd, operators, leftover, &mut buffer[..frames]),
            _ => buffer.fill(0.0),
        }
    }

    /// Lets `frames` pass without making their samples.
    pub fn skip(&mut self, frames: usize) {
        match self {
            Self::Plain(oscillator, flanger) => {
                oscillator.skip(frames);
                *flanger = FlangerTap::default();
            }
            Self::Pair(oscillators, leftover) => leftover.skip(frames, || oscillators.skip_stride()),
            Self::Fm(operators, leftover) => leftover.skip(frames, || operators.skip_stride()),
        }
    }
}

// These two stay out of line, so that plain waves do not pay for their code.

#[inline(never)]
fn render_pair<S: Simd>(
    simd: S,
    oscillators: &mut OscillatorPair,
    pair: &LoadedPair,
    leftover: &mut Leftover,
    samples: &mut [f32],
) {
    simd.vectorize(
        #[inline(always)]
        || {
            leftover.fill(
                samples,
                #[inline(always)]
                || oscillators.next_stride(simd, pair),
            )
        },
    );
}

#[inline(never)]
fn render_fm<S: Simd>(simd: S, operators: &mut FmOscillator, leftover: &mut Leftover, samples: &mut [f32]) {
    simd.vectorize(
        #[inline(always)]
        || {
            leftover.fill(
                samples,
                #[inline(always)]
                || operators.next_stride(simd, |_, _| {}),
            )
        },
    );
}

/// The end of the last stride, which no buffer has taken yet.
#[derive(Clone, Copy, Default)]
pub struct Leftover {
    stride: Stride,
    frames: usize,
}

impl Leftover {
    #[inline(always)]
    fn fill(&mut self, mut samples: &mut [f32], mut next_stride: impl FnMut() -> Stride) {
        while !samples.is_empty() {
            if self.frames == 0 {
                self.stride = next_stride();
                if let Some(whole) = samples.split_off_mut(..STRIDE_FRAMES) {
                    whole.copy_from_slice(self.stride.as_flattened());
                    continue;
                }
                self.frames = STRIDE_FRAMES;
            }
            let (taken, rest) = samples.split_at_mut(self.frames.min(samples.len()));
            taken.copy_from_slice(&self.stride.as_flattened()[STRIDE_FRAMES - self.frames..][..taken.len()]);
            self.frames -= taken.len();
            samples = rest;
        }
    }

    fn skip(&mut self, frames: usize, mut skip_stride: impl FnMut()) {
        while self.frames < frames {
            skip_stride();
            self.frames += STRIDE_FRAMES;
        }
        self.frames -= frames;
    }
}
