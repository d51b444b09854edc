//! What a screen reader is told about controls that are painted by hand.

use eframe::egui::{Id, Response, Role, WidgetInfo};

/// Gives a painted control a role and a name, since its paint says nothing to a screen reader.
pub fn with_accessible_name(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

/// The id of the grid, which holds the focus while no field or dialog does.
pub fn grid_id() -> Id {
    Id::unique("grid")
}
