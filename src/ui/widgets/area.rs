//! The area under a line, which need not be convex.

use eframe::egui::{Color32, Mesh, Pos2, pos2};

/// Builds the area between `bottom` and a line that goes from left to right, as a strip of triangles.
pub fn area_under(corners: impl IntoIterator<Item = Pos2>, bottom: f32, color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for corner in corners {
        let first_new = mesh.vertices.len() as u32;
        mesh.colored_vertex(pos2(corner.x, bottom), color);
        mesh.colored_vertex(corner, color);
        if first_new > 0 {
            mesh.add_triangle(first_new - 2, first_new - 1, first_new);
            mesh.add_triangle(first_new - 1, first_new, first_new + 1);
        }
    }
    mesh
}
