//! The Stage: a rehearsal of the game, whose controls make the very calls that a game would.

mod music;
mod sounds;
mod space;

use std::collections::VecDeque;

use eframe::egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, ScrollArea, Ui};
use keyon_engine::authoring::IntoBank;
use keyon_engine::{Bank, Error, Handle};

use super::theme::Colors;
use super::{App, scopes, widgets};
use keyon_project::Project;
use keyon_project::compile::compile_all;

const LOG_LINES: usize = 200;
const LOG_WIDTH: f32 = 336.0;
const EARS_SHARE: f32 = 0.5;
const SCOPES_HEIGHT: f32 = 140.0;
const LEAST_HEIGHT_FOR_SCOPES: f32 = 520.0;

enum Line {
    Call(String),
    Event(String),
    Error(String),
}

#[derive(Default)]
pub struct Stage {
    bank: Bank,
    /// The editor's version that it was made from.
    version: Option<u64>,
    log: VecDeque<Line>,
    music: music::Controls,
    sounds: sounds::Controls,
    space: space::Controls,
}

impl Stage {
    fn note(&mut self, line: Line) {
        let verb = |text: &str| text.split('(').next().map(str::to_owned);
        // A knob that is being turned keeps one line.
        if let (Some(Line::Call(last)), Line::Call(call)) = (self.log.back(), &line)
            && ["set_", "adjust_", "seek_", "place_"].iter().any(|start| call.starts_with(start))
            && verb(last) == verb(call)
        {
            self.log.pop_back();
        }
        self.log.push_back(line);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}

fn whole_bank(project: &Project) -> Result<Bank, String> {
    let compiled = compile_all(project)
        .map_err(|faults| format!("song {}: {}", project.songs.keys()[faults[0].song], faults[0]))?;
    compiled.bank.into_bank().map_err(|error| error.to_string())
}

impl App {
    /// `text` is the call as a game would write it.
    fn call<T>(&mut self, text: String, call: impl FnOnce(&mut Handle) -> Result<T, Error>) -> Option<T> {
        if !self.can_play() {
            return None;
        }
        self.stage.note(Line::Call(text));
        call(self.live.handle()?).map_err(|error| self.stage.note(Line::Error(error.to_string()))).ok()
    }

    /// Reloads the bank after an edit, and takes the events.
    pub fn sync_stage(&mut self) {
        if self.stage.version.replace(self.editor.version()) != Some(self.editor.version()) {
            self.reload_stage();
        }
        while let Some(event) = self.live.handle().and_then(Handle::next_event) {
            self.stage.music.hear_of(&event);
            self.stage.note(Line::Event(format!(
                "{:?} \"{}\" at beat {:.2}",
                event.kind(),
                event.name(),
                event.beat()
            )));
        }
    }

    fn reload_stage(&mut self) {
        match whole_bank(&self.editor.stored_project()) {
            Ok(bank) => {
                self.call("replace_bank(&bank)".into(), |handle| handle.replace_bank(&bank));
                self.stage.bank = bank;
            }
            Err(cause) => self.stage.note(Line::Error(format!("No new bank: {cause}"))),
        }
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let colors = Colors::of(ui.ctx());
    let frame = |fill| Frame::new().fill(fill).inner_margin(Margin::symmetric(10, 8));
    let side = Panel::right("side").frame(frame(colors.panel)).default_size(LOG_WIDTH);
    side.size_range(LOG_WIDTH..=2.0 * LOG_WIDTH).show(ui, |ui| {
        let ears = Panel::bottom("ears").frame(Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO }));
        ears.exact_size(EARS_SHARE * ui.available_height()).resizable(false).show(ui, |ui| space::show_ears(ui, app));
        log(ui, app);
    });
    if ui.available_height() >= LEAST_HEIGHT_FOR_SCOPES {
        let bottom = Panel::bottom("stage scopes").frame(frame(colors.panel)).exact_size(SCOPES_HEIGHT);
        bottom.resizable(false).show(ui, |ui| scopes::show_plots(ui, app));
    }
    CentralPanel::no_frame().frame(frame(colors.ground)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.columns(2, |columns| {
            for (index, (ui, show)) in columns.iter_mut().zip([music_and_sounds, space::show]).enumerate() {
                frame(colors.panel).corner_radius(5).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = [6.0, 5.0].into();
                    ScrollArea::vertical().id_salt(("stage", index)).auto_shrink(false).show(ui, |ui| show(ui, app));
                });
            }
        });
    });
}

fn music_and_sounds(ui: &mut Ui, app: &mut App) {
    music::show(ui, app);
    ui.separator();
    sounds::show(ui, app);
}

fn log(ui: &mut Ui, app: &mut App) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        widgets::caption(ui, "Calls and events");
        if ui
            .button("Reload the bank")
            .on_hover_text("As a game does after a build. An undo here does it too")
            .clicked()
        {
            app.reload_stage();
        }
    });
    Frame::new().fill(colors.inset).corner_radius(3).inner_margin(6).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            for line in &app.stage.log {
                let (text, color) = match line {
                    Line::Call(call) => (format!("handle.{call}"), colors.text),
                    Line::Event(event) => (format!("  {event}"), colors.accent),
                    Line::Error(cause) => (format!("  {cause}"), colors.error),
                };
                ui.add(Label::new(RichText::new(text).monospace().size(11.0).color(color)).wrap());
            }
        });
    });
}
