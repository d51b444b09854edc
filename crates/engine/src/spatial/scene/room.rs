//! The box-shaped room whose walls reflect sources.

use keyon_bank::Field;

use crate::error::Error;
use crate::spatial::pose::check_point;
use crate::spatial::pose::vector::Vector;

/// The range of [`Room::reflectivity`].
pub const REFLECTIVITY: Field = Field::new("reflectivity", "", 0.6, 0.0, 1.0);
/// The range of [`Room::reverb`].
pub const ROOM_REVERB: Field = Field::new("reverb", "", 0.5, 0.0, 1.0);

/// This slack keeps a point on a wall inside, whatever rounding has done to it.
const SLACK_METRES: f32 = 0.01;

/// A box along the world's axes. Each of its six walls reflects the sources inside to a listener inside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Room {
    corners: [Vector; 2],
    pub(crate) reflectivity: f32,
    pub(crate) reverb: f32,
}

impl Room {
    /// Walls are numbered in pairs across x, y and z. The first of a pair goes through the first corner.
    pub(crate) const WALLS: usize = 6;

    /// A room between two opposite corners.
    pub fn new(corner: [f32; 3], opposite_corner: [f32; 3]) -> Self {
        Self { corners: [corner, opposite_corner], reflectivity: REFLECTIVITY.default, reverb: ROOM_REVERB.default }
    }

    /// Sets the part of the amplitude that a wall returns, from 0 to 1. The default is 0.6.
    pub fn reflectivity(self, reflectivity: f32) -> Self {
        Self { reflectivity, ..self }
    }

    /// Sets how much of the reflections goes to the reverb that all sounds share, from 0 to 1. The default is 0.5.
    pub fn reverb(self, reverb: f32) -> Self {
        Self { reverb, ..self }
    }

    /// Refuses a room with any number out of its range.
    pub(crate) fn check(&self) -> Result<(), Error> {
        REFLECTIVITY.check(self.reflectivity)?;
        ROOM_REVERB.check(self.reverb)?;
        check_point(self.corners[0])?;
        check_point(self.corners[1])
    }

    pub(crate) fn contains(&self, point: Vector) -> bool {
        let [corner, opposite] = self.corners;
        (0..point.len()).all(|axis| {
            let lowest = corner[axis].min(opposite[axis]) - SLACK_METRES;
            let highest = corner[axis].max(opposite[axis]) + SLACK_METRES;
            (lowest..=highest).contains(&point[axis])
        })
    }

    /// The mirror image of `point` in one of the walls.
    pub(crate) fn mirrored(&self, mut point: Vector, wall: usize) -> Vector {
        let axis = wall / 2;
        let wall_coordinate = self.corners[wall % 2][axis];
        point[axis] = 2.0 * wall_coordinate - point[axis];
        point
    }
}
