//! The piano roll: the cursor's channel over the whole song, with time from left to right and pitch from below.
//!
//! On a kit's channel it is a step sequencer, with a named row for each drum.

mod backdrop;
mod geometry;
mod gesture;
mod margins;
mod overview;
mod paint;
mod pointer;
mod scroll;
mod volumes;

use eframe::egui::{Id, Popup, PopupAnchor, Role, Sense, SetOpenCommand, TextureHandle, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::Editor;

use crate::ui::{menus, widgets};
#[cfg(test)]
pub use geometry::RollGeometry;
use pointer::RollPointer;
use scroll::RollScroll;
use volumes::VolumeLane;

/// The menu of a right click beside the notes.
const MENU: &[&[Command]] = &[
    &[Command::Undo, Command::Redo],
    &[Command::Cut, Command::Copy, Command::Paste, Command::Clear, Command::SelectMore, Command::DuplicateNotes],
    &[
        Command::TransposeOctaveUp,
        Command::TransposeOctaveDown,
        Command::QuantiseNotes,
        Command::ToggleSlide,
        Command::SetInstrument,
    ],
    &[Command::RollZoomToSong],
];

/// What the piano roll remembers from one frame to the next.
#[derive(Default)]
pub struct RollView {
    scroll: RollScroll,
    pointer: RollPointer,
    volumes: VolumeLane,
    overview: Option<TextureHandle>,
    /// Where everything lay in the last frame.
    #[cfg(test)]
    pub geometry: Option<RollGeometry>,
}

impl RollView {
    /// Zooms in the next frame, if `command` is one that zooms the roll.
    pub fn ask_for_zoom(&mut self, command: Command) {
        self.scroll.ask_for_zoom(command);
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut RollView) {
    let area = ui.available_rect_before_wrap();
    let is_busy = view.pointer.is_dragging() || view.volumes.is_dragging();
    let geometry = view.scroll.update(ui, area, session, is_busy);

    let body = ui.interact(geometry.body, Id::unique("roll body"), Sense::CLICK | Sense::DRAG);
    let wants_menu = view.pointer.handle(ui, &body, &geometry, session);
    Popup::menu(&body)
        .anchor(PopupAnchor::PointerFixed)
        .open_memory(wants_menu.then_some(SetOpenCommand::Bool(true)))
        .show(|ui| menus::lists(ui, session, MENU));
    view.volumes.handle(ui, &geometry, &mut session.editor);

    paint::body(&ui.painter_at(geometry.body), &geometry, session, &view.pointer.preview(), &mut view.overview);
    volumes::paint(ui, &geometry, &session.editor);
    margins::keys(ui, &geometry, session);
    margins::ruler(ui, &geometry, session);
    margins::marks(ui, &geometry, session);
    margins::sharing_offer(ui, &geometry, session);
    view.scroll.show_bars(ui, &geometry, &session.editor);

    if session.editor.roll.has_focus {
        let focus = ui.interact(geometry.body, widgets::grid_id(), Sense::FOCUSABLE);
        widgets::hold_focus(ui, &focus, session.window.is_dialog_open);
        widgets::with_accessible_name(focus, Role::Grid, &describe_cursor(&session.editor));
    }
    #[cfg(test)]
    {
        view.geometry = Some(geometry);
    }
}

/// Returns what a screen reader says of the roll.
fn describe_cursor(editor: &Editor) -> String {
    let cursor = editor.cursor;
    format!(
        "Piano roll of {}, position {}, row {}, {}",
        editor.channel().name,
        cursor.position,
        cursor.row,
        editor.explain_cursor()
    )
}
