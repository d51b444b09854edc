//! Linear ramps, which keep changes of a parameter or of a signal from clicking.

use super::vectors;

/// A value that moves to a target in a straight line, and then stays there.
///
/// The value is worked out from the frames left, not added up, so it lands exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp {
    target: f32,
    /// The change in one frame.
    step: f32,
    frames_left: u32,
}

impl Ramp {
    /// A ramp that rests at `value`.
    pub fn at(value: f32) -> Self {
        Self { target: value, step: 0.0, frames_left: 0 }
    }

    /// A ramp that goes from `start` to `target` in `frames`.
    pub fn between(start: f32, target: f32, frames: u32) -> Self {
        let step = (target - start) / frames.max(1) as f32;
        Self { target, step, frames_left: frames }
    }

    /// Goes from the present value to `target` in `frames`. With no frames it jumps.
    pub fn head_for(&mut self, target: f32, frames: u32) {
        *self = Self::between(self.value(), target, frames);
    }

    pub fn value(&self) -> f32 {
        self.target - self.step * self.frames_left as f32
    }

    pub fn target(&self) -> f32 {
        self.target
    }

    pub fn frames_left(&self) -> u32 {
        self.frames_left
    }

    /// Whether the ramp has frames left, even if it is already at its target.
    pub fn is_moving(&self) -> bool {
        self.frames_left > 0
    }

    /// Whether the ramp is at 0 and heading nowhere else, so that what it scales need not be made.
    #[cfg(feature = "spatial")]
    #[inline(always)]
    pub fn stays_zero(&self) -> bool {
        self.value() == 0.0 && self.target == 0.0
    }

    /// Lets `frames` pass.
    pub fn skip(&mut self, frames: usize) {
        self.frames_left = self.frames_left.saturating_sub(frames as u32);
    }

    /// Lets one frame pass, and returns the value for it.
    pub fn advance(&mut self) -> f32 {
        self.skip(1);
        self.value()
    }

    /// What the next `N` calls of [`Self::advance`] would return.
    #[inline(always)]
    pub fn peek<const N: usize>(&self) -> [f32; N] {
        std::array::from_fn(|frame| self.target - self.step * self.frames_left_after(frame).max(0) as f32)
    }

    /// Multiplies `samples` by the ramp's next values.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn scale(&mut self, samples: &mut [f32]) {
        let start = *self;
        self.skip(samples.len());

        let (sloped, level) = samples.split_at_mut(start.sloped_frames(samples.len()));
        for (frame, sample) in sloped.iter_mut().enumerate() {
            *sample *= start.sloped_value(frame);
        }
        if start.target != 1.0 {
            for sample in level {
                *sample *= start.target;
            }
        }
    }

    /// Adds `input`, multiplied by the ramp's next values, to the start of `sum`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn mix(&mut self, input: &[f32], sum: &mut [f32]) {
        let start = *self;
        self.skip(input.len());

        let sloped = start.sloped_frames(input.len());
        for (frame, (sum, sample)) in sum[..sloped].iter_mut().zip(&input[..sloped]).enumerate() {
            *sum += sample * start.sloped_value(frame);
        }
        if start.target != 0.0 {
            vectors::add_scaled(&input[sloped..], start.target, &mut sum[sloped..input.len()]);
        }
    }

    /// In how many of the next `frames` the value changes.
    #[inline(always)]
    fn sloped_frames(&self, frames: usize) -> usize {
        if self.step == 0.0 { 0 } else { frames.min(self.frames_left as usize) }
    }

    /// The value for one of the [`Self::sloped_frames`], counting from 0.
    #[inline(always)]
    fn sloped_value(&self, frame: usize) -> f32 {
        self.target - self.step * self.frames_left_after(frame) as f32
    }

    /// The frames left after a coming frame. The count is signed, as that is what vector instructions convert.
    #[inline(always)]
    fn frames_left_after(&self, frame: usize) -> i32 {
        self.frames_left as i32 - 1 - frame as i32
    }
}

/// Hides a jump in a signal by adding the jump's opposite and fading that out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declick {
    last_sample: f32,
    offset: Ramp,
    /// The length of the fade for a jump that is expected at the next sample.
    pending_fade_frames: Option<u32>,
}

impl Declick {
    /// Says that the next sample does not follow from the last.
    pub fn expect_jump(&mut self, fade_frames: u32) {
        self.pending_fade_frames = Some(fade_frames);
    }

    pub fn last_sample(&self) -> f32 {
        self.last_sample
    }

    /// Whether processing silence would change nothing.
    pub fn is_resting(&self) -> bool {
        self.last_sample == 0.0 && !self.offset.is_moving() && self.pending_fade_frames.is_none()
    }

    pub fn process(&mut self, samples: &mut [f32]) {
        let Some(&first) = samples.first() else { return };
        if let Some(fade_frames) = self.pending_fade_frames.take() {
            self.offset = Ramp::between(self.last_sample - first, 0.0, fade_frames);
        }

        let fading_frames = self.offset.frames_left() as usize;
        for sample in samples.iter_mut().take(fading_frames) {
            *sample += self.offset.advance();
        }
        self.last_sample = samples[samples.len() - 1];
    }
}
