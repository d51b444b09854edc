//! A source's direct sound: the filters for its mid and side signals, and what they are designed from.

use std::f32::consts::FRAC_PI_2;

use fearless_simd::Simd;

use crate::spatial::binaural::{BinauralFilter, EarBuffers, HrirScratch, SoundPath};
use crate::spatial::fir::StepPart;
use crate::spatial::glide::Components;
use crate::spatial::kemar::Hrtf;
use crate::spatial::pose::vector::Vector;

/// How a source's sound gets to the listener. All of it glides when the game moves something.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Propagation {
    /// Where the source is, in the head's coordinates.
    pub direction: Vector,
    /// The gain of the sound that is placed.
    pub placed_gain: f32,
    /// The left and right gains of the sound that stays plain stereo.
    pub plain_gains: [f32; 2],
    /// From 0, plain stereo, to 1, fully placed.
    pub blend: f32,
    /// From 0, a point, to 1, all around.
    pub spread: f32,
    pub occlusion: f32,
    /// How much of the direct sound goes to the reverb.
    pub direct_send: f32,
    /// How much of the reflections goes to the reverb.
    pub reflected_send: f32,
}

impl Propagation {
    pub const COMPONENTS: usize = 11;

    /// Stereo that passes unchanged.
    pub fn plain() -> Self {
        Self { plain_gains: [1.0; 2], ..Self::default() }
    }

    /// The placed gain and the louder side's plain gain together.
    pub fn loudest_gain(&self) -> f32 {
        self.placed_gain + self.plain_gains[0].max(self.plain_gains[1])
    }
}

impl Components<{ Propagation::COMPONENTS }> for Propagation {
    #[inline(always)]
    fn to_components(self) -> [f32; Self::COMPONENTS] {
        let Self { direction, placed_gain, plain_gains, blend, spread, occlusion, direct_send, reflected_send } = self;
        let [x, y, z] = direction;
        let [left, right] = plain_gains;
        [x, y, z, left, right, placed_gain, blend, spread, occlusion, direct_send, reflected_send]
    }

    #[inline(always)]
    fn from_components(components: [f32; Self::COMPONENTS]) -> Self {
        let [x, y, z, left, right, placed_gain, blend, spread, occlusion, direct_send, reflected_send] = components;
        let direction = [x, y, z];
        let plain_gains = [left, right];
        Self { direction, placed_gain, plain_gains, blend, spread, occlusion, direct_send, reflected_send }
    }
}

/// All that the direct sound's filters are designed from.
#[derive(Clone, Copy, PartialEq)]
struct DirectDesign {
    propagation: Propagation,
    detail: f32,
}

/// The binaural filters of a source's direct sound. Its left input is mid + side, and its right is mid - side.
pub struct DirectSound {
    mid: BinauralFilter,
    side: BinauralFilter,
    /// What the filters were last designed from. With none, their next design applies at once.
    design: Option<DirectDesign>,
}

impl DirectSound {
    pub fn new(hrtf: &Hrtf) -> Self {
        Self { mid: BinauralFilter::new(hrtf), side: BinauralFilter::new(hrtf), design: None }
    }

    /// Forgets what has been played, and how.
    pub fn reset(&mut self) {
        self.mid.input.clear();
        self.side.input.clear();
        self.design = None;
    }

    /// Makes the filters pass stereo unchanged, at once.
    pub fn jump_to_plain(&mut self) {
        self.mid.pass_through([1.0, 1.0]);
        self.side.pass_through([1.0, -1.0]);
        self.design = Some(DirectDesign { propagation: Propagation::plain(), detail: 0.0 });
    }

    /// Whether the filters have been designed since the last reset.
    pub fn has_begun(&self) -> bool {
        self.design.is_some()
    }

    /// Whether the filters, as last designed, pass nothing.
    pub fn is_muted(&self) -> bool {
        self.design.is_none_or(|design| design.propagation.loudest_gain() == 0.0)
    }

    /// How long both signals have been silent.
    pub fn silent_frames(&self) -> usize {
        self.mid_silent_frames().min(self.side.input.silent_frames())
    }

    /// How long the mid signal has been silent.
    pub fn mid_silent_frames(&self) -> usize {
        self.mid.input.silent_frames()
    }

    /// Whether the side's filter still holds some of its signal.
    pub fn is_side_ringing(&self) -> bool {
        !self.side.input.is_silent()
    }

    /// Sets the filters to morph over the step that begins, if anything has changed.
    #[inline(always)]
    pub fn begin_step<S: Simd>(
        &mut self,
        simd: S,
        hrtf: &Hrtf,
        propagation: Propagation,
        detail: f32,
        scratch: &mut HrirScratch,
    ) {
        let design = DirectDesign { propagation, detail };
        let is_first = self.design.is_none();
        let has_changed = self.design != Some(design);
        self.design = Some(design);
        if has_changed {
            self.design_filters(simd, hrtf, design, scratch);
        }
        if is_first || !has_changed {
            self.mid.end_morph();
            self.side.end_morph();
        }
    }

    /// A point is one path. A wide source is a left and a right half, which part until they are beside the two ears.
    #[inline(always)]
    fn design_filters<S: Simd>(&mut self, simd: S, hrtf: &Hrtf, design: DirectDesign, scratch: &mut HrirScratch) {
        let DirectDesign { propagation, detail } = design;
        let is_wide = propagation.spread > 0.0;
        // Each path is at -1 for the left, 1 for the right, or 0 for the centre.
        let offsets: &[f32] = if is_wide { &[-1.0, 1.0] } else { &[0.0] };
        let (spread_sin, spread_cos) = if is_wide { libm::sincosf(FRAC_PI_2 * propagation.spread) } else { (0.0, 1.0) };

        let share = 1.0 / offsets.len() as f32;
        let placed_gain = share * propagation.placed_gain;
        let [left, right] = propagation.plain_gains.map(|gain| share * gain);
        let [x, y, z] = propagation.direction.map(|coordinate| coordinate * spread_cos);

        self.mid.begin_morph();
        self.side.begin_morph();
        for &offset in offsets {
            let direction = [x + offset * spread_sin, y, z];
            let mid_path =
                SoundPath { direction, blend: propagation.blend, detail, placed_gain, plain_gains: [left, right] };
            let side_path = SoundPath { placed_gain: -offset * placed_gain, plain_gains: [left, -right], ..mid_path };
            // This is a loop so that the large `add_to` is inlined only once.
            for (filter, path) in [(&mut self.mid, mid_path), (&mut self.side, side_path)] {
                if path.placed_gain != 0.0 || path.plain_gains != [0.0; 2] {
                    path.add_to(simd, filter, hrtf, scratch);
                }
            }
        }
        self.mid.occlude(propagation.occlusion, hrtf);
        self.side.occlude(propagation.occlusion, hrtf);
    }

    /// Adds the direct sound for `part` to `sums`. A silent `side` may be left out, unless [`Self::is_side_ringing`].
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        mid: &[f32],
        side: Option<&[f32]>,
        part: StepPart,
        sums: &mut EarBuffers,
    ) {
        self.mid.process(simd, mid, part, sums);
        match side {
            Some(side) => self.side.process(simd, side, part, sums),
            None => self.side.input.skip_silence(part.frames()),
        }
    }
}
