//! Converts a stream between two fixed sample rates, through a polyphase filter.
//!
//! On the way up the rate is first doubled. The steep filter then has only two phases, and the polyphase one is short.

mod doubler;
mod kernel;

use fearless_simd::{Simd, dispatch};

use super::silence::is_silence;
use super::vectors;
use doubler::Doubler;
use kernel::Conversion;
pub use kernel::PolyphaseKernel;

/// A mono sample-rate converter. It reads its input ahead, so it adds no delay. Equal rates pass through untouched.
pub struct RateConverter {
    /// The stage that makes the input of the rest, if the rate goes up.
    doubler: Option<Doubler>,
    is_bypassed: bool,
    /// This many input frames last as long as `output_frames` do.
    input_frames: u64,
    output_frames: u64,
    taps: usize,
    /// The input, from the first tap of the next output frame on. It never outgrows its capacity.
    history: Vec<f32>,
    /// How far the next output frame lies past an input frame, where `output_frames` is a whole frame.
    remainder: u64,
}

impl RateConverter {
    /// A converter that can render up to `most_frames` at a time without allocating.
    pub fn new(from_hz: u32, to_hz: u32, most_frames: usize) -> Self {
        let Conversion { is_doubled, input_frames, output_frames, taps, .. } = Conversion::new(from_hz, to_hz);
        let input_frames = u64::from(input_frames);
        let output_frames = u64::from(output_frames);
        let most_input_frames = (most_frames as u64 * input_frames / output_frames) as usize;
        let history = Vec::with_capacity(taps + 2 + most_input_frames);
        let doubler = is_doubled.then(|| Doubler::new(history.capacity()));

        let is_bypassed = from_hz == to_hz;
        let mut converter = Self { doubler, is_bypassed, input_frames, output_frames, taps, history, remainder: 0 };
        converter.clear();
        converter
    }

    /// Converts a whole recording, to the nearest whole number of frames.
    #[cfg(any(test, feature = "authoring"))]
    pub fn convert(samples: impl ExactSizeIterator<Item = f32>, from_hz: u32, to_hz: u32) -> impl Iterator<Item = f32> {
        const FRAMES_AT_ONCE: usize = 256;
        let length = (samples.len() as u64 * u64::from(to_hz) + u64::from(from_hz / 2)) / u64::from(from_hz);
        let kernel = PolyphaseKernel::new(from_hz, to_hz);
        let mut converter = Self::new(from_hz, to_hz, FRAMES_AT_ONCE);
        let mut samples = samples.fuse();

        let blocks = std::iter::repeat_with(move || {
            let mut block = [0.0; FRAMES_AT_ONCE];
            converter.render(&kernel, &mut block, |input| {
                for slot in input {
                    *slot = samples.next().unwrap_or(0.0);
                }
            });
            block
        });
        blocks.flatten().take(length as usize)
    }

    /// The most input frames that [`Self::render`] asks for at once.
    pub fn most_pulled(&self) -> usize {
        self.doubler.as_ref().map_or(self.history.capacity(), Doubler::most_pulled)
    }

    /// Whether the converter holds only silence.
    pub fn is_empty(&self) -> bool {
        is_silence(&self.history) && self.doubler.as_ref().is_none_or(Doubler::is_empty)
    }

    /// Starts a new stream, with silence before it.
    pub fn clear(&mut self) {
        self.history.clear();
        // This puts the first input frame under the filter's centre.
        let lead_frames = self.taps / 2 - 1;
        match &mut self.doubler {
            Some(doubler) => doubler.restart(lead_frames),
            None => self.history.resize(lead_frames, 0.0),
        }
        self.remainder = 0;
    }

    /// Fills `out`, which is not empty. `pull` is called once at most, to fill in just the input that this needs.
    pub fn render(&mut self, kernel: &PolyphaseKernel, out: &mut [f32], pull: impl FnOnce(&mut [f32])) {
        if self.is_bypassed {
            pull(out);
            return;
        }

        let held_frames = self.history.len();
        let needed_frames = (self.position_of(out.len() - 1) / self.output_frames) as usize + self.taps;
        if needed_frames > held_frames {
            if let Some(doubler) = &mut self.doubler {
                self.history.resize(held_frames + (needed_frames - held_frames).next_multiple_of(2), 0.0);
                doubler.render(&kernel.doubling, &mut self.history[held_frames..], pull);
            } else {
                self.history.resize(needed_frames, 0.0);
                pull(&mut self.history[held_frames..]);
            }
        }
        dispatch!(vectors::best(), simd => self.filter(simd, kernel, out));

        let next_position = self.position_of(out.len());
        self.history.drain(..(next_position / self.output_frames) as usize);
        self.remainder = next_position % self.output_frames;
    }

    /// Where a coming output frame's taps start in the history, where `output_frames` is a whole frame.
    fn position_of(&self, output_frame: usize) -> u64 {
        self.remainder + output_frame as u64 * self.input_frames
    }

    /// Makes `out` from the history. For speed it steps along in 32 bits, and does not call [`Self::position_of`].
    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, kernel: &PolyphaseKernel, out: &mut [f32]) {
        let output_frames = self.output_frames as u32;
        let whole_step = (self.input_frames / self.output_frames) as usize;
        let remainder_step = (self.input_frames % self.output_frames) as u32;

        let mut first_tap = 0;
        let mut remainder = self.remainder as u32;
        for sample in out {
            let input = &self.history[first_tap..][..self.taps];
            *sample = if kernel.phases == output_frames {
                kernel.convolve(simd, remainder, input)
            } else {
                let scaled_remainder = remainder * kernel.phases;
                let phase = scaled_remainder / output_frames;
                let share = (scaled_remainder % output_frames) as f32 / output_frames as f32;
                let before = kernel.convolve(simd, phase, input);
                before + (kernel.convolve(simd, phase + 1, input) - before) * share
            };

            remainder += remainder_step;
            let carries = remainder >= output_frames;
            remainder -= if carries { output_frames } else { 0 };
            first_tap += whole_step + usize::from(carries);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// The peak error of a converted tone: against the ideal one, or against silence if the new rate cannot hold it.
    fn error_db(tone_hz: f64, from_hz: u32, to_hz: u32) -> f64 {
        let tone = |frame: usize, rate_hz: u32| (TAU * tone_hz * frame as f64 / f64::from(rate_hz)).sin();
        let input = (0..from_hz as usize / 4).map(|frame| tone(frame, from_hz) as f32);
        let output: Vec<_> = RateConverter::convert(input, from_hz, to_hz).collect();

        let fits = 2.0 * tone_hz < f64::from(to_hz);
        let ideal = |frame| if fits { tone(frame, to_hz) } else { 0.0 };
        let steady_frames = output.len() / 4..output.len() / 2;
        let errors = steady_frames.map(|frame| (f64::from(output[frame]) - ideal(frame)).abs());
        20.0 * errors.fold(0.0, f64::max).log10()
    }

    #[test]
    fn a_tone_comes_out_in_time_and_with_nothing_else() {
        for (from_hz, to_hz, tone_hz) in [
            (22_050, 48_000, 440.0),
            (22_050, 44_100, 9_900.0),
            (22_050, 191_999, 7_000.0),
            (22_050, 8_000, 3_500.0),
            (22_050, 8_000, 4_050.0),
            (96_000, 22_050, 11_100.0),
        ] {
            let error_db = error_db(tone_hz, from_hz, to_hz);
            println!("Rate conversion of {tone_hz} Hz from {from_hz} to {to_hz} Hz: {error_db:.1} dB");
            assert!(error_db < -85.0, "{tone_hz} Hz from {from_hz} to {to_hz} Hz is off by {error_db:.1} dB");
        }
    }
}
