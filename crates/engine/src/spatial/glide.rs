//! Turns a game's updates, which come in jumps, into smooth motion.

use std::array::from_fn;

use crate::dsp::SampleRate;

/// Updates further apart than this are single moves, not a motion.
const LONGEST_INTERVAL_SECONDS: f32 = 0.1;
const SINGLE_MOVE_SECONDS: f32 = 0.05;
const SHORTEST_SECONDS: f32 = 0.005;
/// What each of two low-passes takes of its gap in one step. They round the corners of the path.
const ROUNDING: f32 = 0.55;
const ARRIVED: f32 = 1e-6;

/// Goes to each target in as long as the last one stood. So steady updates, at any rate, give a steady speed.
pub struct Glide<const N: usize> {
    from: [f32; N],
    target: [f32; N],
    length_frames: u32,
    elapsed_frames: u32,
    rounded: [[f32; N]; 2],
}

impl<const N: usize> Glide<N> {
    pub fn at(value: [f32; N]) -> Self {
        Self { from: value, target: value, length_frames: 1, elapsed_frames: 0, rounded: [value; 2] }
    }

    pub fn target(&self) -> [f32; N] {
        self.target
    }

    pub fn value(&self) -> [f32; N] {
        self.rounded[1]
    }

    pub fn head_for(&mut self, target: [f32; N], rate: SampleRate) {
        if target != self.target && self.elapsed_frames > 0 {
            self.from = self.on_the_line();
            self.length_frames = match std::mem::take(&mut self.elapsed_frames) {
                frames if frames > rate.frames(LONGEST_INTERVAL_SECONDS) => rate.frames(SINGLE_MOVE_SECONDS),
                frames => frames.max(rate.frames(SHORTEST_SECONDS)),
            };
        }
        self.target = target;
    }

    pub fn pass(&mut self, frames: usize) {
        self.elapsed_frames = self.elapsed_frames.saturating_add(frames as u32);
    }

    fn on_the_line(&self) -> [f32; N] {
        let left = self.length_frames.saturating_sub(self.elapsed_frames) as f32 / self.length_frames as f32;
        from_fn(|it| self.target[it] + left * (self.from[it] - self.target[it]))
    }

    #[inline(always)]
    pub fn step(&mut self) -> [f32; N] {
        let mut leader = self.on_the_line();
        for follower in &mut self.rounded {
            *follower = from_fn(|it| match leader[it] - follower[it] {
                gap if gap.abs() <= ARRIVED * leader[it].abs().max(1.0) => leader[it],
                gap => follower[it] + ROUNDING * gap,
            });
            leader = *follower;
        }
        leader
    }
}
