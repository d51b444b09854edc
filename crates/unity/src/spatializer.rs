//! The effect that Unity gives each spatialized source.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use keyon_bank::Field;
use keyon_engine::authoring::spatial::{BLEND, Emitter, Hrtf, PAN, REVERB, SPREAD, Scene};
use keyon_engine::{Pose, Room, Source};

use crate::abi::{DistanceRange, IS_SPATIALIZER, ParameterDefinition, ParameterRange, SourcePlacement};
use crate::effect::{AudioEffect, DistanceQuery, PART_FRAMES, ParameterValues};
use crate::send::BusSender;

// The parameters' indices, which scripts rely on.
const SOURCE_CURVE: usize = 0;
const FIXED_VOLUME: usize = 1;
const INVERSE_CURVE: usize = 2;
const OCCLUSION: usize = 3;
const SPEAKERS: usize = 4;
const DIRECTIVITY: usize = 5;
const ROOM_SIZE: [usize; 3] = [6, 7, 8];
const ROOM_CENTRE: [usize; 3] = [9, 10, 11];
const REFLECTIVITY: usize = 12;

const OFF: ParameterRange = ParameterRange { min: 0.0, max: 1.0, default: 0.0 };
const ON: ParameterRange = ParameterRange { default: 1.0, ..OFF };
const WALL: ParameterRange = ParameterRange { default: 0.6, ..OFF };
const SIZE: ParameterRange = ParameterRange { min: 0.0, max: 1_000.0, default: 0.0 };
const COORDINATE: ParameterRange = ParameterRange { min: -100_000.0, max: 100_000.0, default: 0.0 };

/// The distances of a source whose host tells none that can be used.
const USUAL_DISTANCES: DistanceRange = DistanceRange { min_metres: 1.0, max_metres: f32::MAX };

/// Unity makes an instance each time a source starts, so the head and released emitters are kept.
struct EmitterPool {
    rate_hz: u32,
    hrtf: Arc<Hrtf>,
    idle: Vec<Emitter>,
}

/// Locks the pool. Only creating and releasing do so, and never processing.
fn lock_pool() -> MutexGuard<'static, Option<EmitterPool>> {
    static POOL: Mutex<Option<EmitterPool>> = Mutex::new(None);
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Places one audio source around the listener's head.
pub struct Spatializer {
    hrtf: Arc<Hrtf>,
    emitter: Emitter,
    sender: BusSender,
}

impl AudioEffect for Spatializer {
    const NAME: &str = "Keyon Spatializer";
    const FLAGS: u64 = IS_SPATIALIZER;
    const PARAMETERS: &[ParameterDefinition] = &[
        ParameterDefinition::new("Source curve", "", ON, c"How much of the audio source's own distance gain is used"),
        ParameterDefinition::new("Fixed volume", "", OFF, c"A gain that is added at any distance"),
        ParameterDefinition::new(
            "Inverse curve",
            "",
            OFF,
            c"How much of a gain of minimum distance over distance is added",
        ),
        ParameterDefinition::new("Occlusion", "", OFF, c"From in the open to behind a wall"),
        ParameterDefinition::new("Speakers", "", OFF, c"From 0.5 up the source is only panned"),
        ParameterDefinition::new("Directivity", "", OFF, c"At 1 the source is silent straight behind it"),
        ParameterDefinition::new("Room width", "m", SIZE, c"With a size of 0 there is no room"),
        ParameterDefinition::new("Room height", "m", SIZE, c"With a size of 0 there is no room"),
        ParameterDefinition::new("Room depth", "m", SIZE, c"With a size of 0 there is no room"),
        ParameterDefinition::new("Room x", "m", COORDINATE, c"The room's centre"),
        ParameterDefinition::new("Room y", "m", COORDINATE, c"The room's centre"),
        ParameterDefinition::new("Room z", "m", COORDINATE, c"The room's centre"),
        ParameterDefinition::new("Reflectivity", "", WALL, c"The part of the amplitude that a wall returns"),
    ];
    const DISTANCE_GAIN: Option<fn(&ParameterValues, DistanceQuery) -> f32> = Some(distance_gain);

    fn new(rate_hz: u32) -> Self {
        let mut pool = lock_pool();
        if pool.as_ref().is_some_and(|pool| pool.rate_hz != rate_hz) {
            *pool = None;
        }
        let pool =
            pool.get_or_insert_with(|| EmitterPool { rate_hz, hrtf: Arc::new(Hrtf::new(rate_hz)), idle: Vec::new() });

        let emitter = pool.idle.pop().unwrap_or_else(|| Emitter::new(&pool.hrtf));
        Self { hrtf: Arc::clone(&pool.hrtf), emitter, sender: BusSender::default() }
    }

    fn release(mut self) {
        self.reset();
        if let Some(pool) = lock_pool().as_mut()
            && Arc::ptr_eq(&pool.hrtf, &self.hrtf)
        {
            pool.idle.push(self.emitter);
        }
    }

    fn reset(&mut self) {
        self.emitter.reset();
    }

    fn begin_block(&mut self, parameters: &ParameterValues, placement: Option<SourcePlacement>) -> bool {
        let Some(placement) = placement else { return false };
        let source = source(parameters, &placement);
        let mut scene = Scene::default().with_listener(Pose::from_view_matrix(placement.listener));
        scene.room = room(parameters);

        // With a broken matrix the source stays where it was.
        if scene.can_place(&source) {
            // In silence it can jump, so that the next thing played starts in the right place.
            if self.emitter.is_resting(&self.hrtf) {
                self.emitter.reset();
            }
            // Unity has applied the distance's gain.
            self.emitter.aim(&self.hrtf, &source, &scene, 1.0);
        }

        let has_headphones = parameters.get(SPEAKERS) < 0.5;
        self.emitter.set_detail(has_headphones, has_headphones);
        true
    }

    fn process(&mut self, _: usize, input: [&[f32]; 2], output: [&mut [f32]; 2]) {
        let frames = input[0].len();
        let send = &mut [0.0; PART_FRAMES][..frames];
        self.emitter.render(&self.hrtf, input, output, send);
        self.sender.add(send);
    }
}

fn source(parameters: &ParameterValues, placement: &SourcePlacement) -> Source {
    let within = |field: Field, value: f32| if value.is_nan() { field.default } else { field.clamp(value) };
    Source::new(Pose::from_matrix(placement.source))
        .blend(within(BLEND, placement.blend))
        .spread(within(SPREAD, placement.spread_degrees))
        .pan(within(PAN, placement.pan))
        .reverb(within(REVERB, placement.reverb_zone_mix))
        .occlusion(parameters.get(OCCLUSION))
        .directivity(parameters.get(DIRECTIVITY))
}

fn room(parameters: &ParameterValues) -> Option<Room> {
    let [width, height, depth] = ROOM_SIZE.map(|index| parameters.get(index));
    if width * height * depth <= 0.0 {
        return None;
    }

    let [x, y, z] = ROOM_CENTRE.map(|index| parameters.get(index));
    let corner = |side: f32| [x + side * width, y + side * height, z + side * depth];
    Some(Room::new(corner(-0.5), corner(0.5)).reflectivity(parameters.get(REFLECTIVITY)).reverb(0.0))
}

fn distance_gain(parameters: &ParameterValues, query: DistanceQuery) -> f32 {
    let usable_range = query.range.filter(|range| 0.0 < range.min_metres && range.min_metres <= range.max_metres);
    let DistanceRange { min_metres, max_metres } = usable_range.unwrap_or(USUAL_DISTANCES);

    let by_source_curve = parameters.get(SOURCE_CURVE) * query.source_gain;
    // As with Unity's logarithmic curve, it gets no quieter past the maximum.
    let by_inverse_curve = parameters.get(INVERSE_CURVE) * min_metres / query.metres.clamp(min_metres, max_metres);
    let gain = by_source_curve + parameters.get(FIXED_VOLUME) + by_inverse_curve;
    if gain.is_finite() { gain } else { 0.0 }
}
