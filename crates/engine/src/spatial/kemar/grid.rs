//! The directions that were measured, and the weights that interpolate between them.

use std::f32::consts::TAU;

use crate::spatial::pose::vector::Vector;

/// Each ring's elevation in degrees, and its number of directions, which go clockwise from ahead.
///
/// Nothing was measured under the head, so the first ring holds the mean of the second.
pub const RINGS: [MeasuredRing; 15] = [
    MeasuredRing { elevation_degrees: -90.0, directions: 1 },
    MeasuredRing { elevation_degrees: -40.0, directions: 56 },
    MeasuredRing { elevation_degrees: -30.0, directions: 60 },
    MeasuredRing { elevation_degrees: -20.0, directions: 72 },
    MeasuredRing { elevation_degrees: -10.0, directions: 72 },
    MeasuredRing { elevation_degrees: 0.0, directions: 72 },
    MeasuredRing { elevation_degrees: 10.0, directions: 72 },
    MeasuredRing { elevation_degrees: 20.0, directions: 72 },
    MeasuredRing { elevation_degrees: 30.0, directions: 60 },
    MeasuredRing { elevation_degrees: 40.0, directions: 56 },
    MeasuredRing { elevation_degrees: 50.0, directions: 45 },
    MeasuredRing { elevation_degrees: 60.0, directions: 36 },
    MeasuredRing { elevation_degrees: 70.0, directions: 24 },
    MeasuredRing { elevation_degrees: 80.0, directions: 12 },
    MeasuredRing { elevation_degrees: 90.0, directions: 1 },
];

/// Directions at one elevation, evenly spaced round the head.
#[derive(Clone, Copy)]
pub struct MeasuredRing {
    pub elevation_degrees: f32,
    pub directions: usize,
}

/// How far apart the rings are, from the second on.
const RING_SPACING_DEGREES: f32 = 10.0;

/// The number of measured directions that are interpolated: three on each of two rings.
pub const NEIGHBOURS: usize = 6;

/// A measured direction, and how much it counts toward one that lies near it.
#[derive(Clone, Copy)]
pub struct Neighbour {
    /// The direction's number in the table.
    pub direction: usize,
    pub weight: f32,
}

/// The measured directions around one direction. Their weights add up to 1.
pub type Neighbours = [Neighbour; NEIGHBOURS];

/// One of [`RINGS`], with its place in the table.
#[derive(Clone, Copy)]
struct ElevationRing {
    elevation_degrees: f32,
    first_direction: usize,
    directions: usize,
}

const ELEVATION_RINGS: [ElevationRing; RINGS.len()] = {
    let mut rings = [ElevationRing { elevation_degrees: 0.0, first_direction: 0, directions: 0 }; RINGS.len()];
    let mut first_direction = 0;
    let mut index = 0;
    while index < RINGS.len() {
        let MeasuredRing { elevation_degrees, directions } = RINGS[index];
        rings[index] = ElevationRing { elevation_degrees, first_direction, directions };
        first_direction += directions;
        index += 1;
    }
    rings
};

impl ElevationRing {
    /// The ring's three directions nearest an azimuth, which share `weight`: for the left ear, and for the right.
    ///
    /// They are weighed by a quadratic B-spline, as the corners of straight lines are heard when a source moves fast.
    #[inline(always)]
    fn neighbours(&self, azimuth_turns: f32, weight: f32) -> [[Neighbour; 3]; 2] {
        // Two more turns make the place positive, and half a direction makes the cast round to the nearest.
        let place = (azimuth_turns + 2.0) * self.directions as f32 + 0.5;
        let whole = place as i32;
        let fraction = place - whole as f32;

        let nearest = (whole as u32 % self.directions as u32) as usize;
        let previous = if nearest == 0 { self.directions - 1 } else { nearest - 1 };
        let next = if nearest + 1 == self.directions { 0 } else { nearest + 1 };
        let previous_weight = weight * (1.0 - fraction) * (1.0 - fraction) / 2.0;
        let next_weight = weight * fraction * fraction / 2.0;
        let nearest_weight = weight - previous_weight - next_weight;

        // The head is symmetric: the left ear hears what the right would from the mirrored direction.
        let right = |index: usize, weight| Neighbour { direction: self.first_direction + index, weight };
        let left = |index: usize, weight| right(if index == 0 { 0 } else { self.directions - index }, weight);
        [
            [left(previous, previous_weight), left(nearest, nearest_weight), left(next, next_weight)],
            [right(previous, previous_weight), right(nearest, nearest_weight), right(next, next_weight)],
        ]
    }
}

/// The neighbours of a direction in the head's coordinates: for the left ear, and for the right.
#[inline(always)]
pub fn neighbours([x, y, z]: Vector) -> [Neighbours; 2] {
    let elevation_degrees = libm::atan2f(y, (x * x + z * z).sqrt()).to_degrees();
    let azimuth_turns = libm::atan2f(x, z) / TAU;

    let rings_above_second = (elevation_degrees - ELEVATION_RINGS[1].elevation_degrees) / RING_SPACING_DEGREES;
    let upper_index = usize::from((rings_above_second + 2.0).clamp(1.0, (RINGS.len() - 1) as f32) as u8);
    let lower = &ELEVATION_RINGS[upper_index - 1];
    let upper = &ELEVATION_RINGS[upper_index];
    let upper_weight =
        (elevation_degrees - lower.elevation_degrees) / (upper.elevation_degrees - lower.elevation_degrees);

    let [left_below, right_below] = lower.neighbours(azimuth_turns, 1.0 - upper_weight);
    let [left_above, right_above] = upper.neighbours(azimuth_turns, upper_weight);
    let joined = |[a, b, c]: [Neighbour; 3], [d, e, f]: [Neighbour; 3]| [a, b, c, d, e, f];
    [joined(left_below, left_above), joined(right_below, right_above)]
}
