//! The effect that Unity gives each spatialized source.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use keyon_engine::authoring::spatial::{BLEND, Emitter, Head, PAN, REVERB, SPREAD, Scene};
use keyon_engine::{Pose, Room, Source};

use crate::abi::{IS_SPATIALIZER, Parameter, Placement, State, Status, distances, spatializer_data};
use crate::effect::{Effect, PART_FRAMES, Values, instance};
use crate::send::Sender;

const OFF: [f32; 3] = [0.0, 1.0, 0.0];
const SIZE: [f32; 3] = [0.0, 1_000.0, 0.0];
const COORDINATE: [f32; 3] = [-100_000.0, 100_000.0, 0.0];

/// Unity makes an instance each time a source starts, so the head and released emitters are kept.
struct Pool {
    rate_hz: u32,
    head: Arc<Head>,
    idle: Vec<Emitter>,
}

/// Only `create` and `release` lock it.
fn pool() -> MutexGuard<'static, Option<Pool>> {
    static POOL: Mutex<Option<Pool>> = Mutex::new(None);
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Spatializer {
    head: Arc<Head>,
    emitter: Emitter,
    sender: Sender,
}

impl Effect for Spatializer {
    const NAME: &str = "Keyon Spatializer";
    const FLAGS: u64 = IS_SPATIALIZER;
    const PARAMETERS: &[Parameter] = &[
        Parameter::new(
            "Source curve",
            "",
            [0.0, 1.0, 1.0],
            c"How much of the audio source's own distance gain is used",
        ),
        Parameter::new("Fixed volume", "", OFF, c"A gain that is added at any distance"),
        Parameter::new("Inverse curve", "", OFF, c"How much of a gain of minimum distance over distance is added"),
        Parameter::new("Occlusion", "", OFF, c"From in the open to behind a wall"),
        Parameter::new("Speakers", "", OFF, c"From 0.5 up the source is only panned"),
        Parameter::new("Directivity", "", OFF, c"At 1 the source is silent straight behind it"),
        Parameter::new("Room width", "m", SIZE, c"With a size of 0 there is no room"),
        Parameter::new("Room height", "m", SIZE, c"With a size of 0 there is no room"),
        Parameter::new("Room depth", "m", SIZE, c"With a size of 0 there is no room"),
        Parameter::new("Room x", "m", COORDINATE, c"The room's centre"),
        Parameter::new("Room y", "m", COORDINATE, c"The room's centre"),
        Parameter::new("Room z", "m", COORDINATE, c"The room's centre"),
        Parameter::new("Reflectivity", "", [0.0, 1.0, 0.6], c"The part of the amplitude that a wall returns"),
    ];

    unsafe fn new(rate_hz: u32, state: *mut State) -> Self {
        if let Some(data) = unsafe { spatializer_data(state) } {
            unsafe { (*data).distance_callback = Some(distance_gain) };
        }
        let mut kept = pool();
        kept.take_if(|pool| pool.rate_hz != rate_hz);
        let pool = kept.get_or_insert_with(|| Pool { rate_hz, head: Head::new(rate_hz).into(), idle: Vec::new() });
        let emitter = pool.idle.pop().unwrap_or_else(|| Emitter::new(&pool.head));
        Self { head: Arc::clone(&pool.head), emitter, sender: Sender::default() }
    }

    fn release(mut self) {
        self.reset();
        if let Some(pool) = pool().as_mut().filter(|pool| Arc::ptr_eq(&pool.head, &self.head)) {
            pool.idle.push(self.emitter);
        }
    }

    fn reset(&mut self) {
        self.emitter.reset();
    }

    fn begin_block(&mut self, values: &Values, placement: Option<Placement>) -> bool {
        let Some(placement) = placement else { return false };
        let [_, _, _, occlusion, speakers, directivity, width, height, depth, x, y, z, reflectivity] = values.all();
        let corner = |side: f32| [x + side * width, y + side * height, z + side * depth];
        let mut scene = Scene::default().with_listener(Pose::from_view_matrix(placement.listener));
        scene.room = (width * height * depth > 0.0)
            .then(|| Room::new(corner(-0.5), corner(0.5)).reflectivity(reflectivity).reverb(0.0));
        let settings = [
            (BLEND, placement.blend),
            (SPREAD, placement.spread_degrees),
            (PAN, placement.pan),
            (REVERB, placement.reverb_zone_mix),
        ];
        let [blend, spread, pan, reverb] =
            settings.map(|(field, value)| if value.is_nan() { field.default } else { field.clamp(value) });
        let source = Source::new(Pose::from_matrix(placement.source)).blend(blend).spread(spread).pan(pan);
        let source = source.reverb(reverb).occlusion(occlusion).directivity(directivity);
        // With a broken matrix it stays where it was.
        if scene.can_place(&source) {
            // In silence it can jump, so that the next thing played starts in the right place.
            if self.emitter.is_resting(&self.head) {
                self.emitter.reset();
            }
            // Unity has applied the distance's gain.
            self.emitter.aim(&self.head, &source, &scene, 1.0);
        }
        self.emitter.set_detail(speakers < 0.5);
        true
    }

    fn process(&mut self, _: usize, input: [&[f32]; 2], output: [&mut [f32]; 2]) {
        let send = &mut [0.0; PART_FRAMES][..input[0].len()];
        self.emitter.render(&self.head, input, output, send);
        self.sender.add(send);
    }
}

unsafe extern "system" fn distance_gain(state: *mut State, metres: f32, own_gain: f32, out: *mut f32) -> Status {
    let (Some(instance), false) = (unsafe { instance::<Spatializer>(state) }, out.is_null()) else {
        return Status::Unsupported;
    };
    let [own, fixed, inverse] = instance.values.all();
    let [near, far] =
        unsafe { distances(state) }.filter(|&[near, far]| 0.0 < near && near <= far).unwrap_or([1.0, f32::MAX]);
    // As with Unity's logarithmic curve, it gets no quieter past the maximum.
    let gain = own * own_gain + fixed + inverse * near / metres.clamp(near, far);
    unsafe { out.write(if gain.is_finite() { gain } else { 0.0 }) };
    Status::Done
}
