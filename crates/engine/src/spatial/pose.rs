//! The position and orientation of a listener or a source.

pub mod vector;

use std::array::from_fn;

use crate::error::Error;
use vector::{Vector, cross, dot, length, rotate_pair};

/// This limit keeps every product of coordinates finite.
const LARGEST_COORDINATE: f32 = 1e9;
const WORLD_AXES: [Vector; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Where a listener or a source is, and how it is turned. Units are metres, with +x right, +y up and +z ahead.
///
/// ```
/// let looking_right = keyon_engine::Pose::at([0.0, 1.7, 0.0]).turned(90.0, 0.0, 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// The pose's own right, up and ahead, which are the columns of its matrix.
    axes: [Vector; 3],
    pub(crate) position: Vector,
}

impl Default for Pose {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl From<[f32; 3]> for Pose {
    fn from(position: [f32; 3]) -> Self {
        Self::at(position)
    }
}

impl Pose {
    /// A pose at `position` that is upright and faces +z.
    pub fn at(position: [f32; 3]) -> Self {
        Self { axes: WORLD_AXES, position }
    }

    /// A pose from the column-major matrix that takes its own coordinates to the world's.
    pub fn from_matrix(matrix: [f32; 16]) -> Self {
        let column = |index: usize| from_fn(|row| matrix[4 * index + row]);
        Self { axes: [column(0), column(1), column(2)], position: column(3) }
    }

    /// A pose from the column-major matrix that takes the world's coordinates to its own, as a camera has it.
    pub fn from_view_matrix(matrix: [f32; 16]) -> Self {
        Self::from_matrix(matrix).inverse()
    }

    /// A pose from a world in which -z is ahead, as in Godot, Bevy and OpenGL. The rotation is a quaternion.
    ///
    /// Negate the z of that world's velocities and rooms too.
    pub fn right_handed([right, up, behind]: [f32; 3], [x, y, z, w]: [f32; 4]) -> Self {
        Self::at([right, up, -behind]).rotated([-x, -y, z, w])
    }

    /// The same position with the rotation of a quaternion, given as x, y, z and w.
    pub fn rotated(self, [x, y, z, w]: [f32; 4]) -> Self {
        // A quaternion with the vector part u takes v to v + 2 (w (u × v) + u × (u × v)) / |q|².
        let scale = 2.0 / (x * x + y * y + z * z + w * w);
        let axes = WORLD_AXES.map(|axis| {
            let sideways = cross([x, y, z], axis);
            let inward = cross([x, y, z], sideways);
            from_fn(|row| axis[row] + scale * (w * sideways[row] + inward[row]))
        });
        Self { axes, ..self }
    }

    /// The same position, turned to the right, then tipped up, then rolled toward the right shoulder, each in degrees.
    pub fn turned(self, yaw: f32, pitch: f32, roll: f32) -> Self {
        let [mut right, mut up, mut ahead] = WORLD_AXES;
        rotate_pair(&mut ahead, &mut right, yaw);
        rotate_pair(&mut ahead, &mut up, pitch);
        rotate_pair(&mut up, &mut right, roll);
        Self { axes: [right, up, ahead], ..self }
    }

    /// The direction that the pose faces. A matrix may have scaled it.
    pub(crate) fn ahead(&self) -> Vector {
        self.axes[2]
    }

    /// Takes a point from the pose's own coordinates to those that the pose is given in.
    pub(crate) fn transform_point(&self, point: Vector) -> Vector {
        from_fn(|row| {
            let matrix_row = self.axes.map(|axis| axis[row]);
            self.position[row] + dot(matrix_row, point)
        })
    }

    /// The pose whose transform undoes this one's. It is not finite if the axes lie in a plane.
    pub(crate) fn inverse(&self) -> Self {
        let [right, up, ahead] = self.axes;
        let adjugate_rows = [cross(up, ahead), cross(ahead, right), cross(right, up)];
        let determinant = dot(right, adjugate_rows[0]);
        Self {
            axes: from_fn(|column| adjugate_rows.map(|row| row[column] / determinant)),
            position: adjugate_rows.map(|row| -dot(row, self.position) / determinant),
        }
    }

    /// Refuses a pose with numbers that are too large or not finite.
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_point(self.position)?;
        if !is_within_limit(self.axes.map(length)) {
            return Err(Error::OutOfRange("a rotation must be finite, and must not flatten space".into()));
        }
        Ok(())
    }
}

/// Refuses a point that is too far out or not finite.
pub fn check_point(point: Vector) -> Result<(), Error> {
    if !is_within_limit(point) {
        return Err(Error::OutOfRange(format!("a position must be within a billion metres, not {point:?}")));
    }
    Ok(())
}

fn is_within_limit(numbers: [f32; 3]) -> bool {
    numbers.iter().all(|number| number.abs() <= LARGEST_COORDINATE)
}
