//! What a screen reader is told about controls that are painted by hand.

use eframe::egui::{EventFilter, Id, Response, Role, Ui, WidgetInfo};

/// Gives a painted control a role and a name, since its paint says nothing to a screen reader.
pub fn with_accessible_name(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

/// The id of the grid or the piano roll, whichever has the keys. It holds the focus while no field or dialog does.
pub fn grid_id() -> Id {
    Id::unique("grid")
}

/// Gives the grid or the roll the keyboard, unless something else asks for it.
pub fn hold_focus(ui: &Ui, response: &Response, is_dialog_open: bool) {
    let is_popup_open = ui.ctx().any_popup_open();
    let is_focus_free = ui.memory(|memory| memory.focused().is_none());
    if is_focus_free && !is_dialog_open && !is_popup_open {
        response.request_focus();
        ui.ctx().request_repaint();
    }

    let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: !is_popup_open };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
}
