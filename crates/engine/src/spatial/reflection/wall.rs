//! A source as one wall returns it: later, quieter, and from the direction of its mirror image.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::dsp::SampleRate;
use crate::dsp::ramp::Ramp;
use crate::dsp::vectors::LANES;
use crate::spatial::binaural::{
    BinauralFilter, EarBuffers, HrirScratch, SoundPath, direction_of, longest_filter_frames,
};
use crate::spatial::fir::{LONGEST_STEP_FRAMES, StepPart};
use crate::spatial::glide::{Components, Glide};
use crate::spatial::kemar::Hrtf;
use crate::spatial::pose::vector::{Vector, length};
use crate::spatial::scene::{Scene, Source};
use crate::spatial::source_delay::{LONGEST_DELAY_SECONDS, SourceDelayLine};

const SOUND_METRES_PER_SECOND: f32 = 343.0;
/// The delay line's interpolation looks this far ahead.
const SHORTEST_DELAY_FRAMES: f32 = 2.0;
/// The most frames by which a delay is swept in one frame. A faster change is a jump, and is faded across.
const FASTEST_SWEEP: f32 = 0.25;
/// A reflection fades out over the last tenth of the longest delay.
const LATE_FADE_SLOPE: f32 = 10.0;
/// The steps that a reflection runs on after its gain's glide has ended, besides those that its filters ring for.
const FADING_STEPS: usize = 3;

/// A source's mirror image in a wall, as the listener hears it.
#[derive(Clone, Copy)]
struct ImageSource {
    direction: Vector,
    gain: f32,
    /// How far the reflection lags the direct sound.
    delay_frames: f32,
}

impl ImageSource {
    const SILENT: Self = Self { direction: [0.0; 3], gain: 0.0, delay_frames: SHORTEST_DELAY_FRAMES };

    /// The image in one wall. There is none unless both the source and the listener are in a room.
    fn in_wall(wall: usize, source: &Source, scene: &Scene, direct_gain: f32, rate: SampleRate) -> Option<Self> {
        let room = scene.room?;
        if !room.contains(scene.listener) || !room.contains(source.pose.position) {
            return None;
        }
        let position = scene.view.transform_point(room.mirrored(source.pose.position, wall));
        let direct_metres = scene.metres_to(source);
        let reflected_metres = length(position);
        if !reflected_metres.is_finite() {
            return None;
        }

        let delay_seconds = ((reflected_metres - direct_metres) / SOUND_METRES_PER_SECOND).min(LONGEST_DELAY_SECONDS);
        // The sound leaves the source toward the listener's own mirror image.
        let directivity_gain = source.gain_toward(room.mirrored(scene.listener, wall));
        let detour_gain = direct_metres.max(1.0) / reflected_metres.max(1.0);
        let late_gain = (LATE_FADE_SLOPE * (1.0 - delay_seconds / LONGEST_DELAY_SECONDS)).min(1.0);
        Some(Self {
            direction: direction_of(position),
            gain: direct_gain * room.reflectivity * directivity_gain * detour_gain * late_gain,
            delay_frames: (delay_seconds * rate.0 as f32).max(SHORTEST_DELAY_FRAMES),
        })
    }

    fn muted(self) -> Self {
        Self { gain: 0.0, ..self }
    }
}

impl Components<5> for ImageSource {
    #[inline(always)]
    fn to_components(self) -> [f32; 5] {
        let [x, y, z] = self.direction;
        [x, y, z, self.gain, self.delay_frames]
    }

    #[inline(always)]
    fn from_components([x, y, z, gain, delay_frames]: [f32; 5]) -> Self {
        Self { direction: [x, y, z], gain, delay_frames }
    }
}

/// All that a reflection's filters are designed from.
#[derive(Clone, Copy, PartialEq)]
struct ReflectionDesign {
    direction: Vector,
    detail: f32,
    occlusion: f32,
}

/// The reflection off one wall: a tap on the source's delay line, heard through a binaural filter of its own.
pub struct WallReflection {
    image: Glide<ImageSource, 5>,
    /// The tap's gain, which follows the image's from step to step.
    gain: Ramp,
    /// The tap's delay, which follows the image's likewise.
    delay_frames: Ramp,
    filter: BinauralFilter,
    /// What the filter was last designed from. With none, its next design applies at once.
    design: Option<ReflectionDesign>,
    /// The steps until the ears have heard the last of the reflection.
    steps_left: usize,
}

impl WallReflection {
    pub fn new(hrtf: &Hrtf) -> Self {
        Self {
            image: Glide::at(ImageSource::SILENT),
            gain: Ramp::at(0.0),
            delay_frames: Ramp::at(SHORTEST_DELAY_FRAMES),
            filter: BinauralFilter::new(hrtf),
            design: None,
            steps_left: 0,
        }
    }

    /// Heads for the source's image in `wall`. If there is none, the reflection fades out where it is.
    pub fn aim(&mut self, wall: usize, source: &Source, scene: &Scene, direct_gain: f32, rate: SampleRate) {
        let target = ImageSource::in_wall(wall, source, scene, direct_gain, rate);
        let target = target.unwrap_or(self.image.target().muted());
        // A new reflection fades in at its place, and does not fly there.
        if self.is_over() {
            self.image = Glide::settled_at(target.muted());
        }
        self.image.head_for(target, rate);
    }

    /// Jumps to where the reflection is heading, and forgets what it has played.
    pub fn jump_to_target(&mut self) {
        let target = self.image.target();
        self.image.jump_to_target();
        self.gain = Ramp::at(target.gain);
        self.delay_frames = Ramp::at(target.delay_frames);
        self.filter.input.clear();
        self.design = None;
        self.steps_left = 0;
    }

    /// Silences the reflection at once.
    pub fn stop(&mut self) {
        self.image = Glide::at(ImageSource::SILENT);
        self.jump_to_target();
    }

    /// Whether the reflection is silent and will stay so.
    pub fn is_over(&self) -> bool {
        self.steps_left == 0 && self.image.target().gain == 0.0 && self.image.value().gain == 0.0
    }

    /// How far the reflection lags the direct sound, or 0 once it is over.
    pub fn delay_frames(&self) -> usize {
        if self.is_over() { 0 } else { self.delay_frames.target() as usize }
    }

    #[inline(always)]
    pub fn begin_step<S: Simd>(
        &mut self,
        simd: S,
        hrtf: &Hrtf,
        detail: f32,
        occlusion: f32,
        scratch: &mut HrirScratch,
    ) {
        let image = self.image.step();
        self.move_tap(image, hrtf.step_frames as u32);
        self.steps_left = if image.gain > 0.0 {
            FADING_STEPS + longest_filter_frames(hrtf) / hrtf.step_frames
        } else {
            self.steps_left.saturating_sub(1)
        };

        let design = ReflectionDesign { direction: image.direction, detail, occlusion };
        let is_first = self.design.is_none();
        let has_changed = self.design != Some(design);
        self.design = Some(design);
        if has_changed {
            let path =
                SoundPath { direction: image.direction, blend: 1.0, detail, placed_gain: 1.0, plain_gains: [0.0; 2] };
            self.filter.begin_morph();
            path.add_to(simd, &mut self.filter, hrtf, scratch);
            self.filter.occlude(occlusion, hrtf);
        }
        if is_first || !has_changed {
            self.filter.end_morph();
        }
    }

    /// Ramps the tap to `image` over a step. For a jump it first fades out, and changes its delay in the silence.
    #[inline(always)]
    fn move_tap(&mut self, image: ImageSource, step_frames: u32) {
        let is_jump = (image.delay_frames - self.delay_frames.value()).abs() > FASTEST_SWEEP * step_frames as f32;
        if is_jump {
            if self.gain.value() == 0.0 {
                self.delay_frames.head_for(image.delay_frames, 0);
            }
            self.gain.head_for(0.0, step_frames);
        } else {
            self.delay_frames.head_for(image.delay_frames, step_frames);
            self.gain.head_for(image.gain, step_frames);
        }
    }

    /// Adds the reflection for `part` to `sums`. That part is the last that `played` has taken.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, played: &SourceDelayLine, part: StepPart, sums: &mut EarBuffers) {
        let frames = part.frames();
        self.image.skip(frames);
        if self.steps_left == 0 {
            return;
        }

        let mut groups = [[0.0; LANES]; LONGEST_STEP_FRAMES / LANES];
        let mut delay_frames = self.delay_frames;
        for (first_frame, group) in (0..frames).step_by(LANES).zip(&mut groups) {
            let delays = f32x8::from_slice(simd, &delay_frames.peek::<LANES>());
            played.read_delayed(frames - first_frame, delays).store_slice(group);
            delay_frames.skip(LANES);
        }
        self.delay_frames.skip(frames);

        let signal = &mut groups.as_flattened_mut()[..frames];
        self.gain.scale(signal);
        self.filter.process(simd, signal, part, sums);
    }
}
