//! Renders one source binaurally: its direct sound, its early reflections, and its send to the reverb.
//!
//! A stereo input is taken as its mid and its side signal. A fully placed point has no use for the side.

mod detail;
mod direct;
mod reverb_tap;

use fearless_simd::{Level, Simd, dispatch};
use keyon_bank::units::gain_from_db;

use super::binaural::{EarBuffers, HrirScratch, direction_of, longest_filter_frames};
use super::fir::{LONGEST_STEP_FRAMES, StepPart};
use super::glide::Glide;
use super::kemar::Hrtf;
use super::reflection::EarlyReflections;
use super::scene::{SPREAD, Scene, Source};
use super::source_delay::SourceDelayLine;
use crate::dsp::ramp::Ramp;
use crate::dsp::vectors;
use detail::DetailFade;
use direct::{DirectSound, Propagation};
use reverb_tap::ReverbTap;

/// The change in level at full occlusion.
const OCCLUDED_DB: f32 = -12.0;
/// -80 dB, below which a source is silent.
const QUIETEST_GAIN: f32 = 1e-4;
/// A copy this late is unlike the sound, but not yet an echo. It decorrelates the two halves of a wide mono source.
const WIDENING_SECONDS: f32 = 0.009;

type StepBuffer = [f32; LONGEST_STEP_FRAMES];

/// An emitter's scratch space. It is kept, as clearing it for each part would cost more than some filters do.
struct StepBuffers {
    mid: StepBuffer,
    side: StepBuffer,
    /// What each ear hears, where a [`ReverbTap`] needs that apart from other sources.
    heard: [StepBuffer; 2],
}

/// The renderer of one source.
pub struct Emitter {
    vectors: Level,
    propagation: Glide<Propagation, { Propagation::COMPONENTS }>,
    direct_detail: DetailFade,
    reflected_detail: DetailFade,
    frames_into_step: usize,
    /// The mid signal so far.
    played: SourceDelayLine,
    /// How much of a late copy of the mid signal is added to the side.
    widening: Ramp,
    direct: DirectSound,
    reflections: EarlyReflections,
    /// The gain from each ear's direct sound to the reverb.
    direct_send: Ramp,
    /// The gain from each ear's reflections to the reverb.
    reflected_send: Ramp,
    scratch: HrirScratch,
    buffers: Box<StepBuffers>,
}

impl Emitter {
    /// A silent emitter. Its other calls must be given the same head.
    pub fn new(hrtf: &Hrtf) -> Self {
        let silence = [0.0; LONGEST_STEP_FRAMES];
        Self {
            vectors: vectors::best(),
            propagation: Glide::at(Propagation::default()),
            direct_detail: DetailFade::FULL,
            reflected_detail: DetailFade::FULL,
            frames_into_step: 0,
            played: SourceDelayLine::new(hrtf.rate),
            widening: Ramp::default(),
            direct: DirectSound::new(hrtf),
            reflections: EarlyReflections::new(hrtf),
            direct_send: Ramp::default(),
            reflected_send: Ramp::default(),
            scratch: HrirScratch::new(hrtf),
            buffers: Box::new(StepBuffers { mid: silence, side: silence, heard: [silence; 2] }),
        }
    }

    /// The same emitter, kept to the instructions that every processor of this kind has. It is for a benchmark.
    #[cfg(feature = "authoring")]
    pub fn without_wide_vectors(self) -> Self {
        Self { vectors: Level::baseline(), ..self }
    }

    /// Forgets what has been played. The next render starts at the target, with no glide.
    pub fn reset(&mut self) {
        self.played.stop();
        self.direct.reset();
        self.frames_into_step = 0;
    }

    /// Whether all that the emitter was given has come out.
    pub fn is_resting(&self, hrtf: &Hrtf) -> bool {
        let delay_frames = self.reflections.longest_delay_frames().max(widening_frames(hrtf));
        self.direct.silent_frames() > delay_frames + longest_filter_frames(hrtf) + hrtf.step_frames
    }

    /// The gain that the direct sound is heading for.
    pub fn gain(&self) -> f32 {
        self.propagation.target().loudest_gain()
    }

    /// The part of [`Self::gain`] that the HRTF would shape.
    pub fn placed_gain(&self) -> f32 {
        self.propagation.target().placed_gain
    }

    /// Whether nothing that the emitter is given would come out.
    pub fn is_inaudible(&self) -> bool {
        self.gain() == 0.0 && self.direct.is_muted() && !self.reflections.is_active()
    }

    /// Whether the direct sound is to go through the HRTF.
    pub fn wants_detail(&self) -> bool {
        self.direct_detail.is_wanted
    }

    /// Chooses between the HRTF and, without detail, a cheaper pan: for the direct sound and for the reflections.
    pub fn set_detail(&mut self, for_direct_sound: bool, for_reflections: bool) {
        self.direct_detail.is_wanted = for_direct_sound;
        self.reflected_detail.is_wanted = for_reflections;
    }

    /// Starts as plain stereo, to glide from there: for a sound that is already being heard.
    pub fn start_plain(&mut self, hrtf: &Hrtf) {
        self.propagation = Glide::settled_at(Propagation::plain());
        self.direct_detail.restart();
        self.reflected_detail.restart();
        self.widening = Ramp::default();
        self.direct_send = Ramp::default();
        self.reflected_send = Ramp::default();
        self.direct.jump_to_plain();
        self.reflections.stop();
        self.played.start(true, hrtf.rate);
    }

    /// Heads for the way that `source` is heard in `scene`, where its distance leaves it `distance_gain`.
    pub fn aim(&mut self, hrtf: &Hrtf, source: &Source, scene: &Scene, distance_gain: f32) {
        let occlusion_gain = if source.occlusion > 0.0 { gain_from_db(OCCLUDED_DB * source.occlusion) } else { 1.0 };
        let carried_gain = occlusion_gain * source.blend * distance_gain;
        let carried_gain = if carried_gain >= QUIETEST_GAIN { carried_gain } else { 0.0 };
        let plain_gain = occlusion_gain * (1.0 - source.blend);
        // Pan turns down the side that it points away from.
        let balance = |away: f32| 1.0 - away.max(0.0);

        let target = Propagation {
            direction: direction_of(scene.view.transform_point(source.pose.position)),
            placed_gain: carried_gain * source.gain_toward(scene.listener),
            plain_gains: [plain_gain * balance(source.pan), plain_gain * balance(-source.pan)],
            blend: source.blend,
            spread: source.spread_degrees / SPREAD.max,
            occlusion: source.occlusion,
            direct_send: source.reverb,
            reflected_send: source.reverb + scene.room.map_or(0.0, |room| room.reverb),
        };
        self.propagation.head_for(target, hrtf.rate);
        self.reflections.aim(source, scene, carried_gain, hrtf.rate);
    }

    /// Adds to both ears and to the reverb's send, as many frames as the input has. For mono, give one slice twice.
    pub fn render(&mut self, hrtf: &Hrtf, input: [&[f32]; 2], mut ears: [&mut [f32]; 2], send: &mut [f32]) {
        let frames = input[0].len();
        let mut done = 0;
        while done < frames {
            let end = frames.min(done + hrtf.step_frames - self.frames_into_step);
            let input = input.map(|side| &side[done..end]);
            let ears = ears.each_mut().map(|ear| &mut ear[done..end]);
            dispatch!(self.vectors, simd => self.render_part(simd, hrtf, input, ears, &mut send[done..end]));
            done = end;
        }
    }

    /// Renders frames that lie within one step.
    #[inline(always)]
    fn render_part<S: Simd>(
        &mut self,
        simd: S,
        hrtf: &Hrtf,
        [left, right]: [&[f32]; 2],
        mut ears: EarBuffers,
        send: &mut [f32],
    ) {
        if self.frames_into_step == 0 {
            self.begin_step(simd, hrtf);
        }
        let frames = left.len();
        let start = self.frames_into_step;
        let part = StepPart { start, end: start + frames, step_frames: hrtf.step_frames };

        let is_mono = std::ptr::eq(left, right);
        let is_widened = !self.widening.stays_zero();
        let has_side = !is_mono || is_widened || self.direct.is_side_ringing();
        let StepBuffers { mid, side, heard } = &mut *self.buffers;
        let side = &mut side[..frames];
        if has_side {
            encode_mid_side([left, right], mid, side);
        }
        let mid = if is_mono { left } else { &mid[..frames] };
        self.played.push(mid);
        if is_widened {
            let first_frames_ago = frames + widening_frames(hrtf);
            for (frame, side) in side.iter_mut().enumerate() {
                *side += self.widening.advance() * self.played.read(first_frames_ago - frame);
            }
        }

        let mut tap = ReverbTap::new(heard, &mut ears, &mut self.direct_send, frames);
        self.direct.render(simd, mid, has_side.then_some(side), part, &mut tap.sums());
        tap.finish(send);

        if self.reflections.is_active() {
            let mut tap = ReverbTap::new(heard, &mut ears, &mut self.reflected_send, frames);
            self.reflections.render(simd, &self.played, part, &mut tap.sums());
            tap.finish(send);
        } else {
            self.reflected_send.skip(frames);
        }

        self.propagation.skip(frames);
        self.frames_into_step = part.end % part.step_frames;
    }

    /// Moves the glides on, and sets the filters and the ramps for the step that begins.
    #[inline(always)]
    fn begin_step<S: Simd>(&mut self, simd: S, hrtf: &Hrtf) {
        let is_first_step = !self.direct.has_begun();
        let ramp_frames = if is_first_step { 0 } else { hrtf.step_frames as u32 };
        if is_first_step {
            self.propagation.jump_to_target();
            self.reflections.jump_to_target();
            self.direct_detail.jump_to_target();
            self.reflected_detail.jump_to_target();
        }

        let propagation = self.propagation.step();
        let direct_detail = self.direct_detail.step(hrtf);
        let reflected_detail = self.reflected_detail.step(hrtf);
        self.direct.begin_step(simd, hrtf, propagation, direct_detail, &mut self.scratch);
        self.reflections.begin_step(simd, hrtf, reflected_detail, propagation.occlusion, &mut self.scratch);

        // The halves are fully decorrelated from half the widest spread on.
        self.widening.head_for(propagation.blend * (2.0 * propagation.spread).min(1.0), ramp_frames);
        // The reverb takes the mean of the two ears.
        self.direct_send.head_for(propagation.direct_send / 2.0, ramp_frames);
        self.reflected_send.head_for(propagation.reflected_send / 2.0, ramp_frames);

        if self.reflections.is_active() || !self.widening.stays_zero() {
            let is_mid_sound = self.direct.mid_silent_frames() < hrtf.step_frames;
            self.played.start(is_mid_sound, hrtf.rate);
        } else {
            self.played.stop();
        }
    }
}

#[inline(always)]
fn widening_frames(hrtf: &Hrtf) -> usize {
    hrtf.rate.frames(WIDENING_SECONDS) as usize
}

#[inline(always)]
fn encode_mid_side([left, right]: [&[f32]; 2], mid: &mut [f32], side: &mut [f32]) {
    for (((mid, side), left), right) in mid.iter_mut().zip(side).zip(left).zip(right) {
        *mid = (left + right) / 2.0;
        *side = (left - right) / 2.0;
    }
}
