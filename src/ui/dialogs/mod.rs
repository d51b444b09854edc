//! Questions and small windows. One is open at a time, and has all the keys.

mod audio_options;
mod export;
mod export_all;
mod help;
mod keys;
mod names;
mod open;
mod path;
mod preferences;
mod project;
mod recover;
mod rows;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Button, Context, Frame, Id, Key, Layout, Modal, Modifiers, Response, RichText, ScrollArea, TextEdit, Ui,
};
use keyon_session::Session;

use super::theme::Colors;
pub use open::{for_command, for_question};

/// What becomes of a dialog after a frame.
pub enum Flow {
    Stay,
    Close,
    Replace(Box<dyn Dialog>),
}

pub trait Dialog {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        440.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow;
}

/// Draws a dialog for one frame. Returns the one that is open afterwards.
pub fn show(ctx: &Context, session: &mut Session, mut dialog: Box<dyn Dialog>) -> Option<Box<dyn Dialog>> {
    let title = dialog.title();
    let room = ctx.content_rect().size();
    let modal = Modal::new(Id::unique(&title)).frame(Frame::popup(&ctx.global_style()).inner_margin(14));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(dialog.width().min(room.x - 40.0));
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.heading(&title);
        ScrollArea::vertical()
            .max_height(room.y - 80.0)
            .min_scrolled_height(room.y - 80.0)
            .show(ui, |ui| dialog.show(ui, session))
            .inner
    });
    let is_dismissed = shown.should_close();
    match shown.inner {
        Flow::Stay if !is_dismissed => Some(dialog),
        Flow::Replace(next) => Some(next),
        Flow::Stay | Flow::Close => {
            ctx.request_repaint();
            None
        }
    }
}

fn takes(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// The dialog's first field. It takes the focus whenever nothing has it, with its text selected.
fn first_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let (id, length) = (Id::unique(("first field", name)), text.chars().count());
    if ui.memory(|memory| memory.focused().is_none_or(|focused| focused == Id::unique("grid")))
        && !ui.ctx().any_popup_open()
    {
        ui.memory_mut(|memory| memory.request_focus(id));
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
        state.store(ui.ctx(), id);
    }
    ui.add(TextEdit::singleline(text).id(id).hint_text(hint).return_key(None).desired_width(f32::INFINITY))
        .accessible_name(name)
}

/// Returns the one that was chosen. Enter chooses the first, unless another button has the focus.
fn buttons<'a>(ui: &mut Ui, choices: &[&'a str]) -> Option<&'a str> {
    let colors = Colors::of(ui.ctx());
    ui.add_space(4.0);
    let row =
        ui.allocate_ui_with_layout([ui.available_width(), 24.0].into(), Layout::right_to_left(Align::Center), |ui| {
            let clicked = choices.iter().enumerate().filter(|&(index, &choice)| {
                let button = if index == 0 {
                    Button::new(RichText::new(choice).color(colors.ground)).fill(colors.accent)
                } else {
                    Button::new(choice)
                };
                ui.add(button.min_size([70.0, 24.0].into())).clicked()
            });
            clicked.last().map(|(_, &choice)| choice)
        });
    row.inner.or_else(|| takes(ui, Key::Enter).then(|| choices[0]))
}

/// With two buttons: this one and Cancel. `act` says whether it is done.
fn confirm(ui: &mut Ui, verb: &str, act: impl FnOnce() -> bool) -> Flow {
    match buttons(ui, &[verb, "Cancel"]) {
        Some(choice) if choice != verb || act() => Flow::Close,
        _ => Flow::Stay,
    }
}

fn close_button(ui: &mut Ui) -> Flow {
    buttons(ui, &["Close"]).map_or(Flow::Stay, |_| Flow::Close)
}

fn problem(ui: &mut Ui, text: Option<&str>) {
    if let Some(text) = text {
        ui.colored_label(ui.visuals().error_fg_color, text);
    }
}

/// Moves through a list with the arrow keys. Returns whether it moved.
fn steer(ui: &Ui, index: &mut usize, count: usize) -> bool {
    let by = isize::from(takes(ui, Key::ArrowDown)) - isize::from(takes(ui, Key::ArrowUp));
    *index = index.saturating_add_signed(by).min(count.saturating_sub(1));
    by != 0
}
