//! The fade of a sound between being only panned and going through the HRTF.

use crate::spatial::kemar::Hrtf;

/// How long the fade takes, in either direction.
const FADE_SECONDS: f32 = 0.06;

#[derive(Clone, Copy)]
pub struct DetailFade {
    pub is_wanted: bool,
    /// How far the sound has come from being only panned, at 0, to going through the HRTF, at 1.
    progress: f32,
}

impl DetailFade {
    pub const FULL: Self = Self { is_wanted: true, progress: 1.0 };

    /// Starts again from a pan.
    pub fn restart(&mut self) {
        self.progress = 0.0;
    }

    pub fn jump_to_target(&mut self) {
        self.progress = f32::from(self.is_wanted);
    }

    /// Moves on by a step, and returns the share of the sound that goes through the HRTF.
    #[inline(always)]
    pub fn step(&mut self, hrtf: &Hrtf) -> f32 {
        let target = f32::from(self.is_wanted);
        if self.progress != target {
            let most_change = hrtf.step_frames as f32 / hrtf.rate.frames(FADE_SECONDS) as f32;
            self.progress = target.clamp(self.progress - most_change, self.progress + most_change);
        }
        // The share is eased, as a change of delay that starts at once is a step in pitch.
        self.progress * self.progress * (3.0 - 2.0 * self.progress)
    }
}
