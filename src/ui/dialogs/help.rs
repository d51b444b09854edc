//! The command palette and the reference of effects.

use crate::ui::settings::WindowSettings;
use eframe::egui::{Button, Grid, Key, RichText, ScrollArea, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;
use strum::IntoEnumIterator;

use super::{Dialog, Flow, close_button, first_field, steer, takes};
use crate::ui::theme::Colors;
use keyon_project::EffectKind;
use keyon_session::edit::explain;

/// Those that have every word of the query in their group or label; first those whose label starts with it.
pub fn matching(query: &str) -> Vec<Command> {
    let query = query.trim().to_lowercase();
    let has_every_word = |command: &Command| {
        let text = format!("{} {}", command.group(), command.label()).to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<_> = Command::iter().filter(has_every_word).collect();
    found.sort_by_key(|command| !command.label().to_lowercase().starts_with(&query));
    found
}

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Dialog for Palette {
    fn title(&self) -> String {
        "Commands".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        let has_moved = steer(ui, &mut self.chosen, matching(&self.query).len());
        if first_field(ui, "Command", &mut self.query, "Type a few letters").changed() {
            self.chosen = 0;
        }
        let found = matching(&self.query);
        let mut picked = found.get(self.chosen).filter(|_| takes(ui, Key::Enter));
        ScrollArea::vertical().auto_shrink(false).max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, command) in found.iter().enumerate() {
                let button =
                    Button::selectable(index == self.chosen, format!("{}: {}", command.group(), command.label()));
                let response = ui.add_sized(
                    [ui.available_width(), 21.0],
                    button.shortcut_text(WindowSettings::of(ui.ctx()).keys.first_as_text(*command)),
                );
                if has_moved && index == self.chosen {
                    response.scroll_to_me(None);
                }
                picked = picked.or(response.clicked().then_some(command));
            }
        });
        picked.map(|&command| session.run(command)).map_or(Flow::Stay, |()| Flow::Close)
    }
}

pub struct Effects;

impl Dialog for Effects {
    fn title(&self) -> String {
        "Effects".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        ui.weak("Values are in hex. An effect that goes on stays until it is given 00 (80 for 8 and P).");
        Grid::new("effects").spacing([14.0, 2.0]).striped(true).show(ui, |ui| {
            for (code, name, meaning) in EffectKind::ALL
                .into_iter()
                .filter(|kind| kind.is_in(session.editor.song().module))
                .map(explain::reference)
            {
                ui.label(RichText::new(code).monospace().color(Colors::of(ui.ctx()).effect));
                ui.label(name);
                ui.weak(meaning);
                ui.end_row();
            }
        });
        close_button(ui)
    }
}
