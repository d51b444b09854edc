//! Decides what a press in the piano roll begins, and shows beforehand what it would.

use eframe::egui::{CursorIcon, Modifiers, PointerButton, Pos2, Rect, Response, Ui};
use keyon_session::Session;
use keyon_session::edit::Editor;
use keyon_session::edit::roll::{RollNote, RollTool};

use super::geometry::RollGeometry;
use super::gesture::{Gesture, NotePart, Preview};

/// The width of each end of a note, by which it is resized. A narrow note has narrower ones.
const END_WIDTH: f32 = 7.0;
/// How far the pointer must go before a press is a drag.
const DRAG_DISTANCE: f32 = 4.0;

#[derive(Default)]
pub struct RollPointer {
    press: Option<Press>,
    hover: Preview,
}

/// A button that is down.
struct Press {
    gesture: Gesture,
    button: PointerButton,
    origin: Pos2,
    has_moved: bool,

    /// The project's version before the press.
    version: u64,
}

impl RollPointer {
    pub fn is_dragging(&self) -> bool {
        self.press.is_some()
    }

    pub fn preview(&self) -> Preview {
        self.press.as_ref().map_or_else(|| self.hover.clone(), |press| press.gesture.preview())
    }

    /// Does what the pointer asks. Returns whether that is to open the menu.
    pub fn handle(&mut self, ui: &Ui, body: &Response, geometry: &RollGeometry, session: &mut Session) -> bool {
        let modifiers = ui.input(|input| input.modifiers);
        let pointer = ui.input(|input| input.pointer.interact_pos());
        let is_pressed = |button: &PointerButton| ui.input(|input| input.pointer.button_pressed(*button));
        let is_on_body = body.is_pointer_button_down_on() || body.clicked() || body.secondary_clicked();

        // Two fingers scroll and zoom, so what the first began is taken back.
        if ui.input(|input| input.multi_touch().is_some()) {
            if self.press.take().is_some_and(|press| press.version != session.editor.version()) {
                session.editor.undo();
                session.editor.notice = None;
            }
            return false;
        }

        // A press that closes a menu does nothing else.
        if self.press.is_none()
            && is_on_body
            && !session.window.is_menu_open
            && let Some(origin) = pointer
            && let Some(button) = [PointerButton::Primary, PointerButton::Secondary].into_iter().find(is_pressed)
        {
            session.editor.roll.has_focus = true;
            session.editor.notice = None;
            let version = session.editor.version();
            let gesture = begin(session, geometry, origin, button, modifiers);
            self.press = Some(Press { gesture, button, origin, has_moved: false, version });
        }

        self.hover = Preview::Nothing;
        let Some(press) = &mut self.press else {
            if let Some(pointer) = body.hover_pos() {
                self.show_hover(ui, geometry, &session.editor, pointer, modifiers);
            }
            return false;
        };

        let pointer = pointer.unwrap_or(press.origin);
        press.has_moved |= pointer.distance(press.origin) > DRAG_DISTANCE;
        if press.has_moved {
            press.gesture.drag(session, geometry, pointer, modifiers);
        }
        if ui.input(|input| input.pointer.button_down(press.button)) {
            return false;
        }

        ui.ctx().request_repaint();
        let Some(press) = self.press.take() else { return false };
        let is_idle = press.gesture.end(session, geometry, pointer, press.has_moved);
        is_idle && press.button == PointerButton::Secondary && !press.has_moved
    }

    fn show_hover(&mut self, ui: &Ui, geometry: &RollGeometry, editor: &Editor, pointer: Pos2, modifiers: Modifiers) {
        let icon = match (editor.roll.tool, note_at(geometry, editor, pointer)) {
            (RollTool::Erase | RollTool::Slide, Some(_)) => CursorIcon::PointingHand,
            (RollTool::Draw, Some(_)) if geometry.kit.is_some() => CursorIcon::PointingHand,
            (_, Some((_, NotePart::Middle))) => CursorIcon::Grab,
            (_, Some(_)) => CursorIcon::ResizeHorizontal,
            (RollTool::Draw, None) if !is_selecting(modifiers) => {
                let start = editor.roll.snap.floor(&editor.notes().clock, geometry.tick_at(pointer.x));
                self.hover = Preview::Notes {
                    ticks: editor.drawn_ticks(start),
                    keys: editor.stamped_keys(geometry.key_at(pointer.y)),
                };
                CursorIcon::Default
            }
            (_, None) => CursorIcon::Crosshair,
        };
        ui.ctx().set_cursor_icon(icon);
    }
}

fn is_selecting(modifiers: Modifiers) -> bool {
    modifiers.shift || modifiers.command
}

fn begin(
    session: &mut Session,
    geometry: &RollGeometry,
    pointer: Pos2,
    button: PointerButton,
    modifiers: Modifiers,
) -> Gesture {
    let editor = &mut session.editor;
    let tool = if button == PointerButton::Secondary { RollTool::Erase } else { editor.roll.tool };
    let has_modifier = is_selecting(modifiers) || modifiers.alt;
    let is_on_step = tool == RollTool::Draw && geometry.kit.is_some() && !has_modifier;

    match (tool, note_at(geometry, editor, pointer)) {
        (RollTool::Erase, _) => Gesture::erase(editor, geometry, pointer),
        (RollTool::Slide, Some((note, _))) => Gesture::slide(note, pointer),
        // A step is switched off as it was switched on.
        (_, Some((note, _))) if is_on_step && !editor.selection_test()(note.address) => {
            Gesture::erase(editor, geometry, pointer)
        }
        (_, Some((note, _))) if modifiers.shift => Gesture::toggle_selected(editor, &note),
        (_, Some((note, part))) => Gesture::change(session, geometry, note, part, pointer),
        (RollTool::Draw, None) if !is_selecting(modifiers) => Gesture::draw(session, geometry, pointer),
        (_, None) => Gesture::select(editor, geometry, pointer, modifiers.shift),
    }
}

/// The note that is drawn on top at a place, and which part of it is there.
pub fn note_at(geometry: &RollGeometry, editor: &Editor, pointer: Pos2) -> Option<(RollNote, NotePart)> {
    let notes = editor.notes();
    let (note, rect) = geometry.visible_notes(&notes, editor).filter(|(_, rect)| rect.contains(pointer)).last()?;
    let part = if note.is_hit(editor.project()) { NotePart::Middle } else { part_at(rect, pointer.x) };
    Some((note.clone(), part))
}

fn part_at(note: Rect, x: f32) -> NotePart {
    let end_width = END_WIDTH.min(note.width() / 3.0);
    if x > note.right() - end_width {
        NotePart::End
    } else if x < note.left() + end_width && note.width() > 4.0 * END_WIDTH {
        NotePart::Start
    } else {
        NotePart::Middle
    }
}
