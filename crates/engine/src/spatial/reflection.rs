//! A source as one wall returns it: later, quieter, and from its mirror image.

use std::ops::Range;

use fearless_simd::Simd;

use super::ears::{Ears, LONGEST_STEP_FRAMES, Pair, Way, direction_of};
use super::glide::Glide;
use super::kemar::Head;
use super::past::{LATEST_SECONDS, Past};
use super::pose::length;
use super::scene::{Scene, Source};
use crate::dsp::SampleRate;
use crate::dsp::ramp::Ramp;

const METRES_PER_SECOND: f32 = 343.0;
/// The interpolation looks this far ahead.
const EARLIEST_FRAMES: f32 = 2.0;
/// In frames a frame. A delay that changes faster is a jump, and is faded across, not swept.
const FASTEST_SWEEP: f32 = 0.25;

pub struct Reflection {
    /// The direction's x, y and z, the gain, and the delay in frames.
    glide: Glide<5>,
    gain: Ramp,
    delay_frames: Ramp,
    /// The direction, the detail and the occlusion that the filters were made for.
    shape: Option<[f32; 5]>,
    ears: Ears,
    /// Steps until the ears have heard the last of it.
    steps_left: usize,
}

impl Reflection {
    pub fn new(head: &Head) -> Self {
        let (gain, delay_frames) = (Ramp::at(0.0), Ramp::at(EARLIEST_FRAMES));
        let glide = Glide::at([0.0, 0.0, 0.0, 0.0, EARLIEST_FRAMES]);
        Self { glide, gain, delay_frames, shape: None, ears: Ears::new(head), steps_left: 0 }
    }

    /// `gain` is that of the direct sound.
    pub fn aim(&mut self, wall: usize, source: &Source, scene: &Scene, gain: f32, rate: SampleRate) {
        let mut target = self.glide.target();
        target[3] = 0.0;
        if let Some(room) = scene.room.filter(|room| room.holds(scene.listener) && room.holds(source.pose.position)) {
            let image = scene.view.apply(room.mirrored(source.pose.position, wall));
            let ([x, y, z], direct, around) = (direction_of(image), scene.metres_to(source), length(image));
            let seconds = ((around - direct) / METRES_PER_SECOND).min(LATEST_SECONDS);
            let gain = gain
                * room.reflectivity
                * source.gain_toward(room.mirrored(scene.listener, wall))
                * (direct.max(1.0) / around.max(1.0))
                * (10.0 * (1.0 - seconds / LATEST_SECONDS)).min(1.0);
            if around.is_finite() {
                target = [x, y, z, gain, (seconds * rate.0 as f32).max(EARLIEST_FRAMES)];
            }
        }
        if self.is_over() {
            self.glide = Glide::at([target[0], target[1], target[2], 0.0, target[4]]);
            self.glide.pass(u32::MAX as usize);
        }
        self.glide.head_for(target, rate);
    }

    /// To where it is heading, with nothing of the past.
    pub fn jump(&mut self) {
        let target = self.glide.target();
        (self.glide, self.gain, self.delay_frames) = (Glide::at(target), Ramp::at(target[3]), Ramp::at(target[4]));
        (self.shape, self.steps_left) = (None, 0);
        self.ears.history.clear();
    }

    pub fn end(&mut self) {
        self.glide = Glide::at([0.0, 0.0, 0.0, 0.0, EARLIEST_FRAMES]);
        self.jump();
    }

    pub fn is_over(&self) -> bool {
        self.steps_left == 0 && self.glide.target()[3] == 0.0 && self.glide.value()[3] == 0.0
    }

    pub fn delay_frames(&self) -> usize {
        if self.is_over() { 0 } else { self.delay_frames.target() as usize }
    }

    #[inline(always)]
    pub fn begin_step<S: Simd>(&mut self, simd: S, head: &Head, detail: f32, occlusion: f32, scratch: &mut [f32]) {
        let ([x, y, z, gain, delay_frames], frames) = (self.glide.step(), head.step_frames as u32);
        let is_jump = (delay_frames - self.delay_frames.value()).abs() > FASTEST_SWEEP * frames as f32;
        if !is_jump || self.gain.value() == 0.0 {
            self.delay_frames.head_for(delay_frames, if is_jump { 0 } else { frames });
        }
        self.gain.head_for(if is_jump { 0.0 } else { gain }, frames);
        self.steps_left =
            if gain > 0.0 { 3 + head.reach() / frames as usize } else { self.steps_left.saturating_sub(1) };

        let before = self.shape.replace([x, y, z, detail, occlusion]);
        if before != self.shape {
            self.ears.depart();
            let way = Way { direction: [x, y, z], blend: 1.0, detail, placed_gain: 1.0, plain_gains: [0.0; 2] };
            way.add_to(simd, &mut self.ears, head, scratch);
            self.ears.occlude(occlusion, head);
        }
        if before == self.shape || before.is_none() {
            self.ears.arrive();
        }
    }

    /// These frames of the step are the last that `past` has taken.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, past: &Past, frames: Range<usize>, step_frames: usize, sum: &mut Pair) {
        let (mut signal, count) = ([0.0; LONGEST_STEP_FRAMES], frames.len());
        for (frame, sample) in signal[..count].iter_mut().enumerate() {
            *sample = past.between(count - frame, self.delay_frames.advance());
        }
        self.gain.scale(&mut signal[..count]);
        self.ears.hear(simd, &signal[..count], frames, step_frames, sum);
    }

    pub fn pass(&mut self, frames: usize) {
        self.glide.pass(frames);
    }

    /// Whether it has a step to render.
    pub fn is_sounding(&self) -> bool {
        self.steps_left > 0
    }
}
