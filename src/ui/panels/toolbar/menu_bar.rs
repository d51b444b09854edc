//! The program's name, and a menu for each group of commands that the workspace has.

use eframe::egui::containers::menu::SubMenuButton;
use eframe::egui::{RichText, ScrollArea, Ui};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use strum::IntoEnumIterator;

use crate::ui::help::tour::Landmark;
use crate::ui::menus;
use crate::ui::theme::Colors;

/// A menu scrolls rather than come within so much of the window's height.
const MENU_MARGIN: f32 = 50.0;

pub fn show(ui: &mut Ui, session: &mut Session, shown_panels: &[Command]) {
    let accent = Colors::of(ui.ctx()).accent;
    ui.label(RichText::new("KEYON").monospace().size(14.0).extra_letter_spacing(1.5).color(accent));

    let workspace = session.workspace();
    for group in CommandGroup::iter() {
        if group.is_in_menu_bar() && group.commands().any(|command| command.is_in(workspace)) {
            let button = ui.menu_button(group.to_string(), |ui| menu(ui, session, group, shown_panels));
            if group == CommandGroup::File {
                Landmark::FileMenu.mark(ui.ctx(), button.response.rect);
            }
        }
    }
}

fn menu(ui: &mut Ui, session: &mut Session, group: CommandGroup, shown_panels: &[Command]) {
    let most_height = ui.ctx().content_rect().height() - MENU_MARGIN;
    ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(ui, |ui| {
        if group == CommandGroup::File {
            SubMenuButton::new("Examples").ui(ui, |ui| menus::items(ui, session, CommandGroup::Examples));
            if !session.options.recent_files.is_empty() {
                SubMenuButton::new("Recent files").ui(ui, |ui| recent_files(ui, session));
            }
            ui.separator();
        }
        menus::items_with_lit(ui, session, group, shown_panels);
    });
}

fn recent_files(ui: &mut Ui, session: &mut Session) {
    let mut chosen = None;
    for path in &session.options.recent_files {
        if ui.button(path).clicked() {
            chosen = Some(path.clone());
        }
    }
    if let Some(path) = chosen {
        session.take_file(path.as_ref());
    }
}
