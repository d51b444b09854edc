//! What a dialog is, and the modal window that it is drawn in.

use eframe::egui::{Context, Frame, Id, Modal, ScrollArea, Ui};
use keyon_session::Session;

const USUAL_WIDTH: f32 = 440.0;
/// How much narrower than the window a dialog stays.
const SPARE_WIDTH: f32 = 40.0;
/// How much lower than the window a dialog's contents stay, which leaves room for its title.
const SPARE_HEIGHT: f32 = 80.0;

/// The contents of a modal window, with whatever the user has entered so far.
pub trait Dialog {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        USUAL_WIDTH
    }

    /// Whether it waits for another window, so that a click beside it must not close it.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Whether its title stands above it.
    fn has_heading(&self) -> bool {
        true
    }

    /// Draws the contents for one frame, and acts on what the user does with them.
    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome;
}

/// What becomes of a dialog after a frame.
pub enum DialogOutcome {
    Stay,
    Close,
    Replace(Box<dyn Dialog>),
}

/// Draws a dialog for one frame. Returns the one that is open afterwards.
pub fn show(ctx: &Context, session: &mut Session, mut dialog: Box<dyn Dialog>) -> Option<Box<dyn Dialog>> {
    let title = dialog.title();
    let window_size = ctx.content_rect().size();
    let width = dialog.width().min(window_size.x - SPARE_WIDTH);
    let height = window_size.y - SPARE_HEIGHT;

    let frame = Frame::popup(&ctx.global_style()).inner_margin(14);
    let modal = Modal::new(Id::unique(&title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 6.0;
        if dialog.has_heading() {
            ui.heading(&title);
        }

        let scroll_area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scroll_area.show(ui, |ui| dialog.show(ui, session)).inner
    });

    let is_dismissed = modal.should_close() && !(dialog.is_waiting() && modal.backdrop_response.clicked());
    match modal.inner {
        DialogOutcome::Stay if !is_dismissed => Some(dialog),
        DialogOutcome::Replace(next) => Some(next),
        DialogOutcome::Stay | DialogOutcome::Close => {
            ctx.request_repaint();
            None
        }
    }
}
