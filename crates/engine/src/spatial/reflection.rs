//! A source's early reflections in a box-shaped room: one off each wall, by the image-source method.

mod wall;

use fearless_simd::Simd;

use super::binaural::{EarBuffers, HrirScratch};
use super::fir::StepPart;
use super::kemar::Hrtf;
use super::scene::{Room, Scene, Source};
use super::source_delay::SourceDelayLine;
use crate::dsp::SampleRate;
use wall::WallReflection;

/// The reflections of one source.
pub struct EarlyReflections {
    walls: Box<[WallReflection; Room::WALLS]>,
    is_active: bool,
}

impl EarlyReflections {
    pub fn new(hrtf: &Hrtf) -> Self {
        Self { walls: Box::new(std::array::from_fn(|_| WallReflection::new(hrtf))), is_active: false }
    }

    /// Whether any reflection is sounding, or about to. While none is, they cost nothing.
    #[inline(always)]
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    fn update_activity(&mut self) {
        self.is_active = !self.walls.iter().all(WallReflection::is_over);
    }

    /// How far the latest reflection lags the direct sound.
    pub fn longest_delay_frames(&self) -> usize {
        if !self.is_active {
            return 0;
        }
        self.walls.iter().map(WallReflection::delay_frames).fold(0, usize::max)
    }

    /// Heads for the reflections that `source` has in `scene`. With no room they fade out.
    pub fn aim(&mut self, source: &Source, scene: &Scene, direct_gain: f32, rate: SampleRate) {
        if scene.room.is_none() && !self.is_active {
            return;
        }
        for (wall, reflection) in self.walls.iter_mut().enumerate() {
            reflection.aim(wall, source, scene, direct_gain, rate);
        }
        self.update_activity();
    }

    /// Jumps to where the reflections are heading, and forgets what they have played.
    pub fn jump_to_target(&mut self) {
        for reflection in self.walls.iter_mut() {
            reflection.jump_to_target();
        }
    }

    /// Silences the reflections at once.
    pub fn stop(&mut self) {
        for reflection in self.walls.iter_mut() {
            reflection.stop();
        }
    }

    /// Designs the filters for the step that begins, with this `detail` and the direct sound's `occlusion`.
    #[inline(always)]
    pub fn begin_step<S: Simd>(
        &mut self,
        simd: S,
        hrtf: &Hrtf,
        detail: f32,
        occlusion: f32,
        scratch: &mut HrirScratch,
    ) {
        if !self.is_active {
            return;
        }
        for reflection in self.walls.iter_mut() {
            if !reflection.is_over() {
                reflection.begin_step(simd, hrtf, detail, occlusion, scratch);
            }
        }
        self.update_activity();
    }

    /// Adds the reflections for `part` to `sums`. That part is the last that `played` has taken.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, played: &SourceDelayLine, part: StepPart, sums: &mut EarBuffers) {
        for reflection in self.walls.iter_mut() {
            reflection.render(simd, played, part, sums);
        }
    }
}
