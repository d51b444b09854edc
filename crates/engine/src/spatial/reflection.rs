//! A source as one wall returns it: later, quieter, and from its mirror image.

use std::ops::Range;

use fearless_simd::Simd;

use super::ears::{Ears, LONGEST_STEP_FRAMES, Pair, Way, direction_of};
use super::fir::silent_frames_after;
use super::glide::Glide;
use super::kemar::Head;
use super::pose::length;
use super::scene::{Scene, Source};
use crate::dsp::SampleRate;
use crate::dsp::ramp::Ramp;

const METRES_PER_SECOND: f32 = 343.0;
/// After the direct sound: a detour of 51 m. The last tenth fades out.
const LATEST_SECONDS: f32 = 0.15;
/// The interpolation looks this far ahead.
const EARLIEST_FRAMES: f32 = 2.0;
/// In frames a frame. A delay that changes faster is a jump, and is faded across, not swept.
const FASTEST_SWEEP: f32 = 0.25;

/// What a source has played, as far back as a reflection reaches.
pub struct Past {
    ring: Box<[f32]>,
    next: usize,
    pub silent_frames: usize,
}

impl Past {
    pub fn new(rate: SampleRate) -> Self {
        let frames = (rate.frames(LATEST_SECONDS) as usize + 2 * LONGEST_STEP_FRAMES).next_power_of_two();
        Self { ring: vec![0.0; frames].into(), next: 0, silent_frames: usize::MAX }
    }

    pub fn is_silent(&self) -> bool {
        self.silent_frames >= self.ring.len()
    }

    pub fn clear(&mut self) {
        if !self.is_silent() {
            self.ring.fill(0.0);
            self.silent_frames = usize::MAX;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, samples: &[f32]) {
        let (before_wrap, after_wrap) = samples.split_at(samples.len().min(self.ring.len() - self.next));
        self.ring[self.next..][..before_wrap.len()].copy_from_slice(before_wrap);
        self.ring[..after_wrap.len()].copy_from_slice(after_wrap);
        self.next = (self.next + samples.len()) & (self.ring.len() - 1);
        self.silent_frames = silent_frames_after(self.silent_frames, samples);
    }

    /// The last frame that was pushed is 1 ago.
    #[inline(always)]
    pub fn ago(&self, frames: usize) -> f32 {
        self.ring[self.next.wrapping_sub(frames) & (self.ring.len() - 1)]
    }

    /// Through a Catmull-Rom spline.
    #[inline(always)]
    fn between(&self, frames: usize, delay_frames: f32) -> f32 {
        let whole = delay_frames as i32;
        let (t, frames) = (delay_frames - whole as f32, frames + whole as usize);
        let (a, b, c, d) = (self.ago(frames - 1), self.ago(frames), self.ago(frames + 1), self.ago(frames + 2));
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}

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
        let ([x, y, z, gain, delay_frames], frames) = (self.glide.step(), head.step_frames() as u32);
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
