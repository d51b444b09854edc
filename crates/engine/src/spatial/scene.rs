//! What a game says about its sources and its room.

use super::pose::{Pose, Vector, check_point, dot, length};
use crate::Error;
use keyon_bank::Field;

pub const BLEND: Field = Field::new("blend", "", 1.0, 0.0, 1.0);
pub const SPREAD: Field = Field::new("spread", "°", 0.0, 0.0, 360.0);
pub const PAN: Field = Field::new("pan", "", 0.0, -1.0, 1.0);
/// Unity's reverb zone mix goes past 1.
pub const REVERB: Field = Field::new("reverb", "", 0.0, 0.0, 4.0);
pub const OCCLUSION: Field = Field::new("occlusion", "", 0.0, 0.0, 1.0);
pub const DIRECTIVITY: Field = Field::new("directivity", "", 0.0, 0.0, 1.0);
pub const NEAR: Field = Field::new("minimum distance", "m", 1.0, 0.001, 1e9);
pub const FAR: Field = Field::new("maximum distance", "m", 500.0, 0.001, 1e9);
pub const REFLECTIVITY: Field = Field::new("reflectivity", "", 0.6, 0.0, 1.0);
pub const ROOM_REVERB: Field = Field::new("reverb", "", 0.5, 0.0, 1.0);

/// The last part of the maximum distance, over which a curve that never reaches 0 fades out.
const FADING_SHARE: f32 = 0.1;

/// How a source gets quieter from its minimum distance on. All but `None` are silent from the maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rolloff {
    /// 6 dB for each doubling, as in open air.
    #[default]
    Inverse,
    /// 12 dB for each doubling.
    InverseSquare,
    /// The amplitude falls in a straight line.
    Linear,
    /// As loud at any distance.
    None,
}

/// Where a sound comes from, and how it is heard from there.
///
/// ```
/// let behind_a_door = keyon_engine::Source::new([2.0, 0.0, 5.0]).occlusion(0.7).reverb(0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub(crate) pose: Pose,
    pub(crate) blend: f32,
    pub(crate) spread_degrees: f32,
    pub(crate) pan: f32,
    pub(crate) reverb: f32,
    pub(crate) occlusion: f32,
    directivity: f32,
    rolloff: Rolloff,
    near_metres: f32,
    far_metres: f32,
}

impl Source {
    /// A dry point at a position or a [`Pose`], with [`Rolloff::Inverse`] from 1 to 500 m.
    pub fn new(pose: impl Into<Pose>) -> Self {
        Self {
            pose: pose.into(),
            blend: BLEND.default,
            spread_degrees: SPREAD.default,
            pan: PAN.default,
            reverb: REVERB.default,
            occlusion: OCCLUSION.default,
            directivity: DIRECTIVITY.default,
            rolloff: Rolloff::default(),
            near_metres: NEAR.default,
            far_metres: FAR.default,
        }
    }

    /// From 0, plain stereo at any distance, to 1, fully placed.
    pub fn blend(self, blend: f32) -> Self {
        Self { blend, ..self }
    }

    /// How wide it is, in degrees: from 0, a point, to 360, all around.
    pub fn spread(self, spread_degrees: f32) -> Self {
        Self { spread_degrees, ..self }
    }

    /// Of the plain part, from -1, left, to 1. It turns the other side down.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// How much goes to the reverb that all sounds share, from 0 to 4.
    pub fn reverb(self, reverb: f32) -> Self {
        Self { reverb, ..self }
    }

    /// From 0, in the open, to 1, behind a wall: 12 dB quieter, and dull above 700 Hz.
    pub fn occlusion(self, occlusion: f32) -> Self {
        Self { occlusion, ..self }
    }

    /// From 0, as loud in all directions, to 1, silent straight behind its pose.
    pub fn directivity(self, directivity: f32) -> Self {
        Self { directivity, ..self }
    }

    /// It is at full level up to the minimum distance.
    pub fn rolloff(self, rolloff: Rolloff, min_metres: f32, max_metres: f32) -> Self {
        Self { rolloff, near_metres: min_metres, far_metres: max_metres, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let values = [
            (BLEND, self.blend),
            (SPREAD, self.spread_degrees),
            (PAN, self.pan),
            (REVERB, self.reverb),
            (OCCLUSION, self.occlusion),
            (DIRECTIVITY, self.directivity),
            (NEAR, self.near_metres),
            (Field { min: self.near_metres, ..FAR }, self.far_metres),
        ];
        values.into_iter().try_for_each(|(field, value)| field.check(value))?;
        self.pose.check()
    }

    pub(crate) fn distance_gain(&self, metres: f32) -> f32 {
        let left_of =
            |stretch: f32| if metres < self.far_metres { ((self.far_metres - metres) / stretch).min(1.0) } else { 0.0 };
        let (inverse, span) = (self.near_metres / metres.max(self.near_metres), self.far_metres - self.near_metres);
        let fade = left_of(span.min(FADING_SHARE * self.far_metres));
        match self.rolloff {
            Rolloff::Inverse => inverse * fade,
            Rolloff::InverseSquare => inverse * inverse * fade,
            Rolloff::Linear => left_of(span),
            Rolloff::None => 1.0,
        }
    }

    /// What it sends toward a point of the world.
    pub(crate) fn gain_toward(&self, point: Vector) -> f32 {
        let (way, ahead) = ([0, 1, 2].map(|it| point[it] - self.pose.position[it]), self.pose.axes[2]);
        let lengths = length(way) * length(ahead);
        if lengths > 0.0 { 1.0 - self.directivity * (1.0 - dot(way, ahead) / lengths) / 2.0 } else { 1.0 }
    }
}

/// A box along the world's axes. Each of its six walls reflects the sources inside to a listener inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    corners: [Vector; 2],
    pub(crate) reflectivity: f32,
    pub(crate) reverb: f32,
}

impl Room {
    pub(crate) const WALLS: usize = 6;

    /// Between two opposite corners.
    pub fn new(corner: [f32; 3], opposite_corner: [f32; 3]) -> Self {
        Self { corners: [corner, opposite_corner], reflectivity: REFLECTIVITY.default, reverb: ROOM_REVERB.default }
    }

    /// The part of the amplitude that a wall returns, from 0 to 1. At first 0.6.
    pub fn reflectivity(self, reflectivity: f32) -> Self {
        Self { reflectivity, ..self }
    }

    /// How much of the reflections goes to the reverb that all sounds share, from 0 to 1. At first 0.5.
    pub fn reverb(self, reverb: f32) -> Self {
        Self { reverb, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        REFLECTIVITY.check(self.reflectivity).and(ROOM_REVERB.check(self.reverb))?;
        self.corners.into_iter().try_for_each(check_point)
    }

    /// A point on a wall is inside, whatever rounding has done to it.
    pub(crate) fn holds(&self, point: Vector) -> bool {
        const SLACK_METRES: f32 = 0.01;
        let [a, b] = self.corners;
        (0..3).all(|it| (a[it].min(b[it]) - SLACK_METRES..=a[it].max(b[it]) + SLACK_METRES).contains(&point[it]))
    }

    pub(crate) fn mirrored(&self, mut point: Vector, wall: usize) -> Vector {
        let axis = wall / 2;
        point[axis] = 2.0 * self.corners[wall % 2][axis] - point[axis];
        point
    }
}

/// What all sources share.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    pub(crate) listener: Vector,
    /// From the world's coordinates to the head's.
    pub(crate) view: Pose,
    pub room: Option<Room>,
}

impl Scene {
    pub fn with_listener(self, listener: Pose) -> Self {
        Self { listener: listener.position, view: listener.inverse(), ..self }
    }

    /// Whether the numbers that it and a source hold can be worked with. It does not allocate.
    pub fn can_place(&self, source: &Source) -> bool {
        [self.metres_to(source), length(self.listener), length(source.pose.axes[2])].iter().all(|it| it.is_finite())
    }

    pub fn metres_to(&self, source: &Source) -> f32 {
        length(self.view.apply(source.pose.position))
    }

    pub fn distance_gain(&self, source: &Source) -> f32 {
        source.distance_gain(self.metres_to(source))
    }
}
