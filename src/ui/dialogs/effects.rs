//! The reference of effects.

use eframe::egui::{Grid, RichText, Ui};
use keyon_project::EffectKind;
use keyon_session::Session;

use super::controls::close_button;
use super::modal::{Dialog, DialogOutcome};
use crate::ui::theme::Colors;

/// Lists the effects that the current song's module has.
pub struct EffectsDialog;

impl Dialog for EffectsDialog {
    fn title(&self) -> String {
        "Effects".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        let colors = Colors::of(ui.ctx());
        let module = session.editor.song().module;

        ui.weak("Values are in hex. An effect that goes on stays until it is given 00 (80 for 8 and P).");
        Grid::new("effects").spacing([14.0, 2.0]).striped(true).show(ui, |ui| {
            for kind in EffectKind::ALL.into_iter().filter(|kind| kind.is_in(module)) {
                ui.label(RichText::new(kind.code()).monospace().color(colors.effect));
                ui.label(kind.name());
                ui.weak(kind.help());
                ui.end_row();
            }
        });
        close_button(ui)
    }
}
