//! What a screen reader is told about controls that are painted by hand.

use eframe::egui::{Response, Role, WidgetInfo};

/// Gives a painted control a role and a name, since its paint says nothing to a screen reader.
pub fn named(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}
