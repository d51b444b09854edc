//! Arithmetic on 3D vectors.

use std::array::from_fn;

/// A point or a direction, as x, y and z.
pub type Vector = [f32; 3];

pub fn difference(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[axis] - b[axis])
}

pub fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn length(vector: Vector) -> f32 {
    dot(vector, vector).sqrt()
}

/// Rotates two perpendicular axes in their plane, so that `axis` turns by `degrees` to where `toward` pointed.
pub fn rotate_pair(axis: &mut Vector, toward: &mut Vector, degrees: f32) {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    for (axis, toward) in axis.iter_mut().zip(toward) {
        let old_axis = *axis;
        *axis = cos * old_axis + sin * *toward;
        *toward = cos * *toward - sin * old_axis;
    }
}
