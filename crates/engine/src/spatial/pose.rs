use crate::Error;

pub type Vector = [f32; 3];

/// Keeps every product of coordinates finite.
const LARGEST_COORDINATE: f32 = 1e9;

pub fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn length(vector: Vector) -> f32 {
    dot(vector, vector).sqrt()
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Where a listener or a source is, and how it is turned. Units are metres, with +x right, +y up and +z ahead.
///
/// ```
/// let looking_right = keyon_engine::Pose::at([0.0, 1.7, 0.0]).turned(90.0, 0.0, 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Its own right, up and ahead.
    pub(crate) axes: [Vector; 3],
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
    /// Upright, and facing +z.
    pub fn at(position: [f32; 3]) -> Self {
        Self { axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], position }
    }

    /// From the column-major matrix that takes its own coordinates to the world's.
    pub fn from_matrix(matrix: [f32; 16]) -> Self {
        let column = |index: usize| [0, 1, 2].map(|row| matrix[4 * index + row]);
        Self { axes: [0, 1, 2].map(column), position: column(3) }
    }

    /// From the inverse of that matrix, as a camera has it.
    pub fn from_view_matrix(matrix: [f32; 16]) -> Self {
        Self::from_matrix(matrix).inverse()
    }

    /// With the rotation of a quaternion, as x, y, z and w.
    pub fn rotated(self, [x, y, z, w]: [f32; 4]) -> Self {
        let scale = 2.0 / (x * x + y * y + z * z + w * w);
        let axes = Self::default().axes.map(|axis| {
            let sideways = cross([x, y, z], axis);
            let inward = cross([x, y, z], sideways);
            [0, 1, 2].map(|it| axis[it] + scale * (w * sideways[it] + inward[it]))
        });
        Self { axes, ..self }
    }

    /// Turned to the right, then tipped up, then rolled toward the right shoulder, each in degrees.
    pub fn turned(self, yaw: f32, pitch: f32, roll: f32) -> Self {
        let swing = |from: Vector, toward: Vector, degrees: f32| {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            (
                [0, 1, 2].map(|it| cos * from[it] + sin * toward[it]),
                [0, 1, 2].map(|it| cos * toward[it] - sin * from[it]),
            )
        };
        let [right, up, ahead] = Self::default().axes;
        let (ahead, right) = swing(ahead, right, yaw);
        let (ahead, up) = swing(ahead, up, pitch);
        let (up, right) = swing(up, right, roll);
        Self { axes: [right, up, ahead], ..self }
    }

    /// From its own coordinates to those that it is given in.
    pub(crate) fn apply(&self, point: Vector) -> Vector {
        [0, 1, 2].map(|row| self.position[row] + dot(self.axes.map(|axis| axis[row]), point))
    }

    pub(crate) fn inverse(&self) -> Self {
        let [a, b, c] = self.axes;
        let (rows, volume) = ([cross(b, c), cross(c, a), cross(a, b)], dot(a, cross(b, c)));
        Self {
            axes: [0, 1, 2].map(|column| rows.map(|row| row[column] / volume)),
            position: rows.map(|row| -dot(row, self.position) / volume),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_point(self.position)?;
        check_point(self.axes.map(length))
            .map_err(|_| Error::OutOfRange("a rotation must be finite, and must not flatten space".into()))
    }
}

pub fn check_point(point: Vector) -> Result<(), Error> {
    match point.iter().all(|coordinate| coordinate.abs() <= LARGEST_COORDINATE) {
        true => Ok(()),
        false => Err(Error::OutOfRange(format!("a position must be within a billion metres, not {point:?}"))),
    }
}
