//! The Stage: a rehearsal of the game, whose controls make the very calls that a game would.

mod music;
mod sounds;
mod space;

use keyon_session::Session;
use keyon_session::stage::LogLine;

use eframe::egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, ScrollArea, Ui};

use crate::ui::panels::scopes;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const LOG_WIDTH: f32 = 336.0;
const EARS_SHARE: f32 = 0.5;
const SCOPES_HEIGHT: f32 = 140.0;
const LEAST_HEIGHT_FOR_SCOPES: f32 = 520.0;

#[derive(Default)]
pub struct StageView {
    /// The count of the Stage's resets that these controls belong to.
    resets: u64,
    sounds: sounds::Controls,
    space: space::Controls,
    scopes: scopes::Scopes,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    if view.resets != session.stage.resets {
        *view = StageView { resets: session.stage.resets, ..StageView::default() };
    }
    let colors = Colors::of(ui.ctx());
    let frame = |fill| Frame::new().fill(fill).inner_margin(Margin::symmetric(10, 8));
    let side = Panel::right("side").frame(frame(colors.panel)).default_size(LOG_WIDTH);
    side.size_range(LOG_WIDTH..=2.0 * LOG_WIDTH).show(ui, |ui| {
        let ears = Panel::bottom("ears").frame(Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO }));
        ears.exact_size(EARS_SHARE * ui.available_height()).resizable(false).show(ui, |ui| space::show_ears(ui, view));
        log(ui, session);
    });
    if ui.available_height() >= LEAST_HEIGHT_FOR_SCOPES {
        let bottom = Panel::bottom("stage scopes").frame(frame(colors.panel)).exact_size(SCOPES_HEIGHT);
        bottom.resizable(false).show(ui, |ui| scopes::show_plots(ui, session, &mut view.scopes));
    }
    CentralPanel::no_frame().frame(frame(colors.ground)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.columns(2, |columns| {
            for (index, (ui, show)) in columns.iter_mut().zip([music_and_sounds, space::show]).enumerate() {
                frame(colors.panel).corner_radius(5).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = [6.0, 5.0].into();
                    ScrollArea::vertical()
                        .id_salt(("stage", index))
                        .auto_shrink(false)
                        .show(ui, |ui| show(ui, session, view));
                });
            }
        });
    });
}

fn music_and_sounds(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    music::show(ui, session);
    ui.separator();
    sounds::show(ui, session, view);
}

fn log(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        widgets::caption(ui, "Calls and events");
        if ui
            .button("Reload the bank")
            .on_hover_text("As a game does after a build. An undo here does it too")
            .clicked()
        {
            session.reload_stage();
        }
    });
    Frame::new().fill(colors.inset).corner_radius(3).inner_margin(6).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            for line in &session.stage.log {
                let (text, color) = match line {
                    LogLine::Call(call) => (format!("handle.{call}"), colors.text),
                    LogLine::Event(event) => (format!("  {event}"), colors.accent),
                    LogLine::Error(cause) => (format!("  {cause}"), colors.error),
                };
                ui.add(Label::new(RichText::new(text).monospace().size(11.0).color(color)).wrap());
            }
        });
    });
}
