//! Turns a game's updates, which come in jumps, into smooth motion.

use std::array::from_fn;
use std::marker::PhantomData;

use crate::dsp::SampleRate;

/// Updates further apart than this are single moves, not a motion.
const LONGEST_INTERVAL_SECONDS: f32 = 0.1;
const SINGLE_MOVE_SECONDS: f32 = 0.05;
const SHORTEST_MOVE_SECONDS: f32 = 0.005;
/// How much of its gap each low-pass closes in one step.
const SMOOTHING: f32 = 0.55;
/// The relative gap at which a low-pass snaps to its input, so that filters can stop being designed anew.
const SNAPPING_GAP: f32 = 1e-6;

/// A value that is `N` numbers, each of which can glide by itself.
pub trait Components<const N: usize> {
    fn to_components(self) -> [f32; N];
    fn from_components(components: [f32; N]) -> Self;
}

/// A value that follows its target in straight lines, whose corners two one-pole low-passes then round.
///
/// It goes to each target in as long as the last one stood. So steady updates, at any rate, give a steady speed.
pub struct Glide<T, const N: usize> {
    /// The start of the present line.
    from: [f32; N],
    target: [f32; N],
    /// How long the line takes.
    length_frames: u32,
    /// The time since the target last changed.
    elapsed_frames: u32,
    /// The outputs of the two low-passes, which are in series.
    smoothed: [[f32; N]; 2],
    value_type: PhantomData<T>,
}

impl<T: Components<N>, const N: usize> Glide<T, N> {
    /// A glide that has just come to `value`.
    pub fn at(value: T) -> Self {
        let value = value.to_components();
        Self {
            from: value,
            target: value,
            length_frames: 1,
            elapsed_frames: 0,
            smoothed: [value; 2],
            value_type: PhantomData,
        }
    }

    /// A glide that has long been at `value`, so that its next target is a single move.
    pub fn settled_at(value: T) -> Self {
        Self { elapsed_frames: u32::MAX, ..Self::at(value) }
    }

    #[inline(always)]
    pub fn target(&self) -> T {
        T::from_components(self.target)
    }

    /// What [`Self::step`] last returned.
    #[inline(always)]
    pub fn value(&self) -> T {
        T::from_components(self.smoothed[1])
    }

    /// Starts a line to `target`. If no time has passed since the last one, this takes its place.
    pub fn head_for(&mut self, target: T, rate: SampleRate) {
        let target = target.to_components();
        if target != self.target && self.elapsed_frames > 0 {
            self.from = self.point_on_line();
            self.length_frames = if self.elapsed_frames > rate.frames(LONGEST_INTERVAL_SECONDS) {
                rate.frames(SINGLE_MOVE_SECONDS)
            } else {
                self.elapsed_frames.max(rate.frames(SHORTEST_MOVE_SECONDS))
            };
            self.elapsed_frames = 0;
        }
        self.target = target;
    }

    pub fn jump_to_target(&mut self) {
        *self = Self::at(self.target());
    }

    /// Lets `frames` pass.
    pub fn skip(&mut self, frames: usize) {
        self.elapsed_frames = self.elapsed_frames.saturating_add(frames as u32);
    }

    /// Runs the low-passes once, and returns the value for the step that begins.
    #[inline(always)]
    pub fn step(&mut self) -> T {
        let mut input = self.point_on_line();
        for output in &mut self.smoothed {
            *output = from_fn(|component| approach(output[component], input[component]));
            input = *output;
        }
        self.value()
    }

    fn point_on_line(&self) -> [f32; N] {
        let share_left = self.length_frames.saturating_sub(self.elapsed_frames) as f32 / self.length_frames as f32;
        from_fn(|component| self.target[component] + share_left * (self.from[component] - self.target[component]))
    }
}

/// One step of a low-pass.
#[inline(always)]
fn approach(output: f32, input: f32) -> f32 {
    let gap = input - output;
    if gap.abs() <= SNAPPING_GAP * input.abs().max(1.0) { input } else { output + SMOOTHING * gap }
}
