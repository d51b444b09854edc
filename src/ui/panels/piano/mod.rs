//! The on-screen piano. It plays the current instrument, writes in edit mode, and lights with the song.

use eframe::egui::{Button, Id, RichText, Role, Sense, Ui, Vec2, vec2};
use keyon_project::Key;
use keyon_session::Session;
use keyon_session::audio::KeySource;
use keyon_session::commands::Command;

use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

mod keys;

const BUTTON_SIZE: Vec2 = vec2(48.0, 22.0);

#[derive(Default)]
pub struct PianoView {
    /// The key that the pointer holds down.
    held: Option<Key>,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut PianoView) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.vertical(|ui| buttons(ui, session));
        ui.add_space(4.0);
        keyboard(ui, session, view);
    });
}

fn buttons(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let colors = Colors::of(ui.ctx());
        let write = if session.editor.is_editing {
            Button::new(RichText::new("Write").color(colors.ground)).fill(colors.error)
        } else {
            Button::new("Write").stroke((1.0, colors.error))
        };
        menus::wire_with_hint(
            session,
            ui.add_sized(BUTTON_SIZE, write),
            Command::EditMode,
            "While this is on, each key writes a note at the cursor",
        );
        button(ui, session, "Lower", Command::PianoOctaveDown);
        button(ui, session, "Higher", Command::PianoOctaveUp);
    });

    ui.horizontal(|ui| {
        if !session.editor.is_editing {
            ui.disable();
        }
        button(ui, session, "Skip", Command::SkipStep);
        let off = ui.add_sized(BUTTON_SIZE, Button::new("Off"));
        menus::wire_with_hint(session, off, Command::WriteKeyOff, "Ends the note that is playing here");
        button(ui, session, "Erase", Command::Clear);
    });
}

fn button(ui: &mut Ui, session: &mut Session, label: &str, command: Command) {
    menus::wire(session, ui.add_sized(BUTTON_SIZE, Button::new(label)), command);
}

fn keyboard(ui: &mut Ui, session: &mut Session, view: &mut PianoView) {
    let area = ui.available_rect_before_wrap();
    let shown = keys::lay_out(&session.editor, area);
    let lit = session.lit_keys();

    let mut pressed = None;
    for key in &shown {
        let response = ui.interact(key.rect, Id::unique(("piano key", key.key)), Sense::CLICK | Sense::DRAG);
        key.paint(ui.painter(), &session.editor, lit.contains(&key.key), response.hovered());

        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down()) {
            pressed = Some(key.key);
        } else if response.clicked() && view.held.is_none() {
            // A tap on a touchpad goes down and up within one frame.
            session.tap_key(key.key);
        }
        if response.clicked() && !session.editor.is_editing {
            session.editor.notify("Turn on Write, left of the piano, to put notes into the song");
        }
        widgets::with_accessible_name(response, Role::Button, &format!("Piano key {}", key.key));
    }

    // A drag runs over the keys, except where it would write each of them.
    if pressed.is_some()
        && !session.editor.is_editing
        && let Some(pointer) = ui.input(|input| input.pointer.interact_pos())
    {
        pressed = shown.iter().rfind(|key| key.rect.contains(pointer)).map(|key| key.key).or(view.held);
    }

    if pressed != view.held {
        view.held = pressed;
        session.release_key(KeySource::Pointer);
        if let Some(key) = pressed {
            session.editor.notice = None;
            session.press_key(KeySource::Pointer, key, None);
        }
    }
}
