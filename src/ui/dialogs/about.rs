//! The program's version, licence and credits.

use eframe::egui::Ui;
use keyon_session::Session;

use super::controls::close_button;
use super::modal::{Dialog, DialogOutcome};
use crate::ui::widgets;

pub struct AboutDialog;

impl Dialog for AboutDialog {
    fn title(&self) -> String {
        "About Keyon".into()
    }

    fn has_heading(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Session) -> DialogOutcome {
        widgets::logo(ui, concat!("Version ", env!("CARGO_PKG_VERSION")));
        ui.label("A tracker for chip-style game audio.");
        ui.label("Keyon is free software, under the MIT or the Apache 2.0 licence. What you make with it is yours.");
        widgets::remark(
            ui,
            "3D sound uses the KEMAR measurements by Bill Gardner and Keith Martin (MIT Media Lab, 1994). VGS is Yoji Suzuki's virtual console, and sfxr is by Tomas Pettersson.",
        );
        close_button(ui)
    }
}
