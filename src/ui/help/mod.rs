//! Help that stays open while the user works: the guided tour and the manual.

mod manual;
mod markdown;
pub mod tour;

use eframe::egui::Context;
use keyon_session::Session;
use keyon_session::commands::Command;

#[derive(Default)]
pub struct Help {
    pub tour: Option<tour::Tour>,
    pub manual: Option<manual::Manual>,
}

impl Help {
    /// Opens what a command asks for. Any other command does nothing.
    pub fn run(&mut self, command: Command) {
        match command {
            Command::Tour => self.tour = Some(tour::Tour::default()),
            Command::Manual => self.manual = Some(manual::Manual::default()),
            _ => {}
        }
    }

    pub fn show(&mut self, ctx: &Context, session: &Session) {
        if !session.window.is_dialog_open {
            self.tour.take_if(|tour| !tour.show(ctx, session.workspace()));
        }
        self.manual.take_if(|manual| !manual.show(ctx));
    }
}
