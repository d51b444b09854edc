/// A value on a straight way to a target.
///
/// It is worked out from the frames left, not added up, so it lands exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp {
    target: f32,
    step: f32,
    frames_left: u32,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { target: value, step: 0.0, frames_left: 0 }
    }

    /// With no frames it jumps.
    pub fn head_for(&mut self, target: f32, frames: u32) {
        let step = (target - self.value()) / frames.max(1) as f32;
        *self = Self { target, step, frames_left: frames };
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

    pub fn skip(&mut self, frames: usize) {
        self.frames_left = self.frames_left.saturating_sub(frames as u32);
    }

    pub fn advance(&mut self) -> f32 {
        self.skip(1);
        self.value()
    }

    /// What the next calls of [`Self::advance`] would give.
    #[inline(always)]
    pub fn ahead<const N: usize>(&self) -> [f32; N] {
        std::array::from_fn(|frame| {
            self.target - self.step * (self.frames_left as i32 - 1 - frame as i32).max(0) as f32
        })
    }

    /// Moves on by `frames`. Returns how many of them still move, and the values of those.
    #[inline(always)]
    fn take(&mut self, frames: usize) -> (usize, impl Fn(usize) -> f32 + use<>) {
        let Self { target, step, frames_left } = *self;
        self.skip(frames);
        let moving = if step == 0.0 { 0 } else { frames.min(frames_left as usize) };
        // Signed, as that is what vector instructions convert.
        (moving, move |frame| target - step * (frames_left as i32 - 1 - frame as i32) as f32)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn scale(&mut self, samples: &mut [f32]) {
        let (moving, value) = self.take(samples.len());
        samples[..moving].iter_mut().enumerate().for_each(|(frame, sample)| *sample *= value(frame));
        if self.target != 1.0 {
            samples[moving..].iter_mut().for_each(|sample| *sample *= self.target);
        }
    }

    /// Adds `input`, scaled, to the start of `sum`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn mix(&mut self, input: &[f32], sum: &mut [f32]) {
        let (moving, value) = self.take(input.len());
        for (frame, (sum, sample)) in sum[..moving].iter_mut().zip(&input[..moving]).enumerate() {
            *sum += sample * value(frame);
        }
        if self.target != 0.0 {
            for (sum, sample) in sum[moving..].iter_mut().zip(&input[moving..]) {
                *sum += sample * self.target;
            }
        }
    }
}

/// Hides a jump in a signal by adding the jump's opposite and fading that out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declick {
    last_sample: f32,
    offset: Ramp,
    pending_frames: Option<u32>,
}

impl Declick {
    /// The next sample does not follow from the last.
    pub fn expect_jump(&mut self, fade_frames: u32) {
        self.pending_frames = Some(fade_frames);
    }

    pub fn is_resting(&self) -> bool {
        self.last_sample == 0.0 && self.offset.frames_left() == 0 && self.pending_frames.is_none()
    }

    pub fn process(&mut self, samples: &mut [f32]) {
        let Some(&first) = samples.first() else { return };
        if let Some(frames) = self.pending_frames.take() {
            self.offset = Ramp::at(self.last_sample - first);
            self.offset.head_for(0.0, frames);
        }
        let fading = self.offset.frames_left() as usize;
        samples.iter_mut().take(fading).for_each(|sample| *sample += self.offset.advance());
        self.last_sample = samples[samples.len() - 1];
    }
}
