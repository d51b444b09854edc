//! One source's way to the ears: direct, and off the walls.

use std::f32::consts::FRAC_PI_2;

use fearless_simd::{Level, Simd, dispatch};

use super::ears::{Ears, LONGEST_STEP_FRAMES, Pair, Way, direction_of};
use super::glide::Glide;
use super::kemar::Head;
use super::past::Past;
use super::reflection::Reflection;
use super::scene::{Room, SPREAD, Scene, Source};
use crate::dsp::ramp::Ramp;
use crate::dsp::vectors;
use keyon_bank::units::gain_from_db;

const OCCLUDED_DB: f32 = -12.0;
/// -80 dB. Below it a source is silent.
const AUDIBLE_GAIN: f32 = 1e-4;
/// From panned to the head's filters, or back.
const DETAIL_SECONDS: f32 = 0.06;
/// A copy this late is unlike the sound, but not yet an echo. It tells the two halves of a wide mono source apart.
const WIDENING_SECONDS: f32 = 0.009;

/// All that the direct sound's filters are made from.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    direction: [f32; 3],
    placed_gain: f32,
    plain_gains: [f32; 2],
    blend: f32,
    /// From 0 to 1.
    spread: f32,
    occlusion: f32,
    direct_send: f32,
    reflected_send: f32,
}

impl Shape {
    fn to_array(self) -> [f32; 11] {
        let Self { direction: [x, y, z], plain_gains: [left, right], .. } = self;
        let Self { placed_gain, blend, spread, occlusion, direct_send, reflected_send, .. } = self;
        [x, y, z, left, right, placed_gain, blend, spread, occlusion, direct_send, reflected_send]
    }

    fn from_array(array: [f32; 11]) -> Self {
        let [x, y, z, left, right, placed_gain, blend, spread, occlusion, direct_send, reflected_send] = array;
        let (direction, plain_gains) = ([x, y, z], [left, right]);
        Self { direction, placed_gain, plain_gains, blend, spread, occlusion, direct_send, reflected_send }
    }

    fn loudest_gain(&self) -> f32 {
        self.placed_gain + self.plain_gains[0].max(self.plain_gains[1])
    }
}

type Step = [f32; LONGEST_STEP_FRAMES];

/// Kept, as clearing them for each part would cost more than some filters do.
struct Buffers {
    middle: Step,
    width: Step,
    heard: [Step; 2],
}

/// It takes stereo as its middle and its width. A fully placed point has no use for the width.
pub struct Emitter {
    vectors: Level,
    glide: Glide<11>,
    wants_detail: bool,
    detail: f32,
    /// What the filters were last made for. With none, the next step starts at the target.
    made_for: Option<(Shape, f32)>,
    /// Into the step.
    phase: usize,
    past: Past,
    middle: Ears,
    width: Ears,
    widening: Ramp,
    reflections: Box<[Reflection; Room::WALLS]>,
    /// Whether any of them is not over.
    is_reflected: bool,
    /// Of the direct sound and of the reflections.
    sends: [Ramp; 2],
    scratch: Box<[f32]>,
    buffers: Box<Buffers>,
}

impl Emitter {
    /// Its other calls take the same head.
    pub fn new(head: &Head) -> Self {
        let silence = [0.0; LONGEST_STEP_FRAMES];
        Self {
            vectors: vectors::best(),
            glide: Glide::at([0.0; 11]),
            wants_detail: true,
            detail: 1.0,
            made_for: None,
            phase: 0,
            past: Past::new(head.rate),
            middle: Ears::new(head),
            width: Ears::new(head),
            widening: Ramp::default(),
            reflections: [(); Room::WALLS].map(|()| Reflection::new(head)).into(),
            is_reflected: false,
            sends: Default::default(),
            scratch: head.scratch(),
            buffers: Buffers { middle: silence, width: silence, heard: [silence; 2] }.into(),
        }
    }

    /// Forgets what it has played. It will start at its target.
    pub fn reset(&mut self) {
        self.past.forget();
        [&mut self.middle, &mut self.width].into_iter().for_each(|ears| ears.history.clear());
        (self.made_for, self.phase) = (None, 0);
    }

    /// Whether all that it was given has come out.
    pub fn is_resting(&self, head: &Head) -> bool {
        let delays = self.reflections.iter().filter(|_| self.is_reflected).map(Reflection::delay_frames);
        let latest = delays.fold(head.rate.frames(WIDENING_SECONDS) as usize, usize::max);
        self.middle.history.silent_frames().min(self.width.history.silent_frames())
            > latest + head.reach() + head.step_frames
    }

    /// The gain that it is heading for.
    pub fn gain(&self) -> f32 {
        Shape::from_array(self.glide.target()).loudest_gain()
    }

    /// The part of that which the head's filters would shape.
    pub fn placed_gain(&self) -> f32 {
        Shape::from_array(self.glide.target()).placed_gain
    }

    /// Whether nothing that it is given would come out.
    pub fn is_inaudible(&self) -> bool {
        self.gain() == 0.0 && self.made_for.is_none_or(|(shape, _)| shape.loudest_gain() == 0.0) && !self.is_reflected
    }

    pub fn wants_detail(&self) -> bool {
        self.wants_detail
    }

    /// Without detail it only pans.
    pub fn set_detail(&mut self, wants_detail: bool) {
        self.wants_detail = wants_detail;
    }

    /// Starts as plain stereo, to glide from there: for a sound that is already being heard.
    pub fn start_plain(&mut self, head: &Head) {
        let plain = Shape { plain_gains: [1.0; 2], ..Shape::from_array([0.0; 11]) };
        (self.glide, self.made_for) = (Glide::at(plain.to_array()), Some((plain, 0.0)));
        self.glide.pass(u32::MAX as usize);
        (self.detail, self.widening, self.sends) = Default::default();
        for (ears, gains) in [(&mut self.middle, [1.0, 1.0]), (&mut self.width, [1.0, -1.0])] {
            ears.pass_through(gains);
        }
        self.reflections.iter_mut().for_each(Reflection::end);
        self.past.keep(true, head.rate);
    }

    pub fn aim(&mut self, head: &Head, source: &Source, scene: &Scene, distance_gain: f32) {
        let through = if source.occlusion > 0.0 { gain_from_db(OCCLUDED_DB * source.occlusion) } else { 1.0 };
        let carried = Some(through * source.blend * distance_gain).filter(|&gain| gain >= AUDIBLE_GAIN).unwrap_or(0.0);
        let shape = Shape {
            direction: direction_of(scene.view.apply(source.pose.position)),
            placed_gain: carried * source.gain_toward(scene.listener),
            plain_gains: [source.pan, -source.pan].map(|away| through * (1.0 - source.blend) * (1.0 - away.max(0.0))),
            blend: source.blend,
            spread: source.spread_degrees / SPREAD.max,
            occlusion: source.occlusion,
            direct_send: source.reverb,
            reflected_send: source.reverb + scene.room.map_or(0.0, |room| room.reverb),
        };
        self.glide.head_for(shape.to_array(), head.rate);
        if scene.room.is_some() || self.is_reflected {
            for (wall, reflection) in self.reflections.iter_mut().enumerate() {
                reflection.aim(wall, source, scene, carried, head.rate);
            }
            self.is_reflected = !self.reflections.iter().all(Reflection::is_over);
        }
    }

    /// Adds to both ears and to the reverb's send, as many frames as the input has. For mono, give one slice twice.
    pub fn render(&mut self, head: &Head, input: [&[f32]; 2], mut ears: [&mut [f32]; 2], send: &mut [f32]) {
        let mut done = 0;
        while done < input[0].len() {
            let part = done..input[0].len().min(done + head.step_frames - self.phase);
            let (input, ears) = (input.map(|it| &it[part.clone()]), ears.each_mut().map(|it| &mut it[part.clone()]));
            dispatch!(self.vectors, simd => self.render_part(simd, head, input, ears, &mut send[part.clone()]));
            done = part.end;
        }
    }

    #[inline(always)]
    fn render_part<S: Simd>(
        &mut self,
        simd: S,
        head: &Head,
        [left, right]: [&[f32]; 2],
        mut ears: [&mut [f32]; 2],
        send: &mut [f32],
    ) {
        if self.phase == 0 {
            self.begin_step(simd, head);
        }
        let (count, step_frames) = (left.len(), head.step_frames);
        let frames = self.phase..self.phase + count;
        let Buffers { middle, width, heard } = &mut *self.buffers;
        let (width, is_mono) = (&mut width[..count], std::ptr::eq(left, right));
        let is_widened = self.widening.value() != 0.0 || self.widening.target() != 0.0;
        let has_width = !is_mono || is_widened || !self.width.history.is_empty();
        if has_width {
            for (((middle, width), left), right) in middle.iter_mut().zip(&mut *width).zip(left).zip(right) {
                (*middle, *width) = ((left + right) / 2.0, (left - right) / 2.0);
            }
        }
        let middle = if is_mono { left } else { &middle[..count] };
        self.past.push(middle);
        if is_widened {
            let late = count + head.rate.frames(WIDENING_SECONDS) as usize;
            (0..count).for_each(|frame| width[frame] += self.widening.advance() * self.past.ago(late - frame));
        }

        let [direct_send, reflected_send] = &mut self.sends;
        let mut way = Delivery::new(heard, &mut ears, direct_send, count);
        self.middle.hear(simd, middle, frames.clone(), step_frames, &mut way.sums());
        match has_width {
            true => self.width.hear(simd, width, frames.clone(), step_frames, &mut way.sums()),
            false => self.width.history.pass_silence(count),
        }
        way.finish(send);
        if self.is_reflected {
            let mut way = Delivery::new(heard, &mut ears, reflected_send, count);
            for reflection in self.reflections.iter_mut().filter(|reflection| reflection.is_sounding()) {
                reflection.render(simd, &self.past, frames.clone(), step_frames, &mut way.sums());
            }
            way.finish(send);
            self.reflections.iter_mut().for_each(|reflection| reflection.pass(count));
        } else {
            reflected_send.skip(count);
        }
        self.glide.pass(count);
        self.phase = frames.end % step_frames;
    }

    #[inline(always)]
    fn begin_step<S: Simd>(&mut self, simd: S, head: &Head) {
        let (wanted_detail, mut frames) = (f32::from(self.wants_detail), head.step_frames as u32);
        if self.made_for.is_none() {
            (self.glide, self.detail, frames) = (Glide::at(self.glide.target()), wanted_detail, 0);
            self.reflections.iter_mut().for_each(Reflection::jump);
        }
        if self.detail != wanted_detail {
            let most = frames as f32 / head.rate.frames(DETAIL_SECONDS) as f32;
            self.detail = wanted_detail.clamp(self.detail - most, self.detail + most);
        }
        // Eased, as a change of delay that starts at once is a step in pitch.
        let (shape, detail) =
            (Shape::from_array(self.glide.step()), self.detail * self.detail * (3.0 - 2.0 * self.detail));

        let before = self.made_for.replace((shape, detail));
        let is_changed = before != Some((shape, detail));
        if is_changed {
            self.make_filters(simd, head, shape, detail);
        }
        if !is_changed || before.is_none() {
            [&mut self.middle, &mut self.width].into_iter().for_each(Ears::arrive);
        }
        self.widening.head_for(shape.blend * (2.0 * shape.spread).min(1.0), frames);
        self.sends[0].head_for(shape.direct_send / 2.0, frames);
        self.sends[1].head_for(shape.reflected_send / 2.0, frames);
        if self.is_reflected {
            for reflection in self.reflections.iter_mut().filter(|reflection| !reflection.is_over()) {
                reflection.begin_step(simd, head, detail, shape.occlusion, &mut self.scratch);
            }
            self.is_reflected = !self.reflections.iter().all(Reflection::is_over);
        }
        match self.is_reflected || self.widening.value() != 0.0 || self.widening.target() != 0.0 {
            true => self.past.keep(self.middle.history.silent_frames() < head.step_frames, head.rate),
            false => self.past.forget(),
        }
    }

    /// A wide source is two halves, which part until they are at the ears' two sides.
    #[inline(always)]
    fn make_filters<S: Simd>(&mut self, simd: S, head: &Head, shape: Shape, detail: f32) {
        let (halves, (apart, kept)): (&[f32], _) = if shape.spread > 0.0 {
            (&[-1.0, 1.0], libm::sincosf(FRAC_PI_2 * shape.spread))
        } else {
            (&[0.0], (0.0, 1.0))
        };
        [&mut self.middle, &mut self.width].into_iter().for_each(Ears::depart);
        for &side in halves {
            let ([x, y, z], share) = (shape.direction.map(|it| it * kept), 1.0 / halves.len() as f32);
            let (placed_gain, [left, right]) = (share * shape.placed_gain, shape.plain_gains.map(|gain| share * gain));
            let (direction, blend) = ([x + side * apart, y, z], shape.blend);
            for (ears, placed_gain, plain_gains) in
                [(&mut self.middle, placed_gain, [left, right]), (&mut self.width, -side * placed_gain, [left, -right])]
            {
                if placed_gain != 0.0 || plain_gains != [0.0; 2] {
                    Way { direction, blend, detail, placed_gain, plain_gains }.add_to(
                        simd,
                        ears,
                        head,
                        &mut self.scratch,
                    );
                }
            }
        }
        [&mut self.middle, &mut self.width].into_iter().for_each(|ears| ears.occlude(shape.occlusion, head));
    }
}

/// What is heard goes straight to the ears, unless the reverb needs it apart.
struct Delivery<'a, 'b> {
    apart: Option<Pair<'a>>,
    ears: &'a mut Pair<'b>,
    gain: &'a mut Ramp,
}

impl<'a, 'b> Delivery<'a, 'b> {
    #[inline(always)]
    fn new(heard: &'a mut [Step; 2], ears: &'a mut Pair<'b>, gain: &'a mut Ramp, frames: usize) -> Self {
        let mut apart =
            (gain.value() != 0.0 || gain.target() != 0.0).then(|| heard.each_mut().map(|it| &mut it[..frames]));
        apart.iter_mut().flatten().for_each(|ear| ear.fill(0.0));
        Self { apart, ears, gain }
    }

    #[inline(always)]
    fn sums(&mut self) -> Pair<'_> {
        match &mut self.apart {
            Some([left, right]) => [left, right],
            None => self.ears.each_mut().map(|ear| &mut **ear),
        }
    }

    #[inline(always)]
    fn finish(self, send: &mut [f32]) {
        for (ear, heard) in self.ears.iter_mut().zip(self.apart.into_iter().flatten()) {
            ear.iter_mut().zip(&*heard).for_each(|(sum, sample)| *sum += sample);
            { *self.gain }.mix(heard, send);
        }
        self.gain.skip(send.len());
    }
}
