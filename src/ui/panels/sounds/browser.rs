//! The project's sounds, and the generators.

use crate::ui::menus;
use crate::ui::panels::sounds::SoundsView;
use eframe::egui::{Button, FontId, Frame, Rect, Role, ScrollArea, Sense, Ui, vec2};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::commands::CommandGroup;

use super::picture::thumbnail;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const ROW_HEIGHT: f32 = 24.0;
const TOOLS_HEIGHT: f32 = 300.0;

const GENERATORS: [(&str, Command); 10] = [
    ("Coin", Command::GenerateCoin),
    ("Laser", Command::GenerateLaser),
    ("Explosion", Command::GenerateExplosion),
    ("Power-up", Command::GeneratePowerUp),
    ("Hit", Command::GenerateHit),
    ("Jump", Command::GenerateJump),
    ("Blip", Command::GenerateBlip),
    ("Footstep", Command::GenerateFootstep),
    ("Alarm", Command::GenerateAlarm),
    ("Random", Command::GenerateRandom),
];

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let list_height = (ui.available_height() - TOOLS_HEIGHT).max(3.0 * ROW_HEIGHT);
    ScrollArea::vertical().id_salt("browser").auto_shrink(false).show(ui, |ui| {
        Frame::new().fill(Colors::of(ui.ctx()).inset).corner_radius(3).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical().id_salt("sounds").auto_shrink(false).max_height(list_height);
            list.min_scrolled_height(list_height).show(ui, |ui| rows(ui, session, view));
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        buttons(
            ui,
            session,
            &[("Add", Command::AddSound), ("Rename", Command::RenameSound), ("Delete", Command::DeleteSound)],
        );
        buttons(ui, session, &[("Duplicate", Command::DuplicateSound), ("Import…", Command::ImportSounds)]);
        ui.add_space(4.0);
        widgets::caption(ui, "Generate");
        for pair in GENERATORS.chunks(2) {
            buttons(ui, session, pair);
        }
        ui.add_space(4.0);
        buttons(ui, session, &[("Mutate", Command::Mutate)]);
        locks(ui, session);
    });
}

fn share_of_row(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() - (count - 1) as f32 * ui.spacing().item_spacing.x) / count as f32).floor()
}

fn buttons(ui: &mut Ui, session: &mut Session, buttons: &[(&str, Command)]) {
    let width = share_of_row(ui, buttons.len());
    ui.horizontal(|ui| {
        for (text, id) in buttons {
            menus::wire(session, ui.add_sized([width, 20.0], Button::new(*text)), *id);
        }
    });
}

fn locks(ui: &mut Ui, session: &mut Session) {
    widgets::caption(ui, "Locked when mutating");
    let width = share_of_row(ui, 3);
    for row in session.designer.locks.each().chunks_mut(3) {
        ui.horizontal(|ui| {
            for (name, is_locked) in row {
                let switch =
                    ui.add_sized([width, 20.0], Button::selectable(**is_locked, *name).frame_when_inactive(true));
                **is_locked ^= switch.accessible_name(format!("Lock {name}")).clicked();
            }
        });
    }
}

fn rows(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let colors = Colors::of(ui.ctx());
    for (index, (name, sound)) in session.editor.project().sounds.clone().iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let is_current = index == session.editor.cursor.sound;
        if is_current && std::mem::replace(&mut view.revealed, index) != index {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            continue;
        }
        if is_current || response.hovered() {
            ui.painter().rect_filled(rect, 3.0, if is_current { colors.selection } else { colors.bar });
        }
        let picture = Rect::from_min_size(rect.min + vec2(6.0, 4.0), vec2(48.0, ROW_HEIGHT - 8.0));
        thumbnail(ui.painter(), picture, session, view, sound, is_current);
        let text = rect.with_min_x(picture.right() + 8.0);
        widgets::fitted_text(ui.painter(), text, name.as_str(), FontId::proportional(13.0), colors.text);
        let response = widgets::named(response, Role::ListItem, &format!("Sound {name}"));
        if (response.clicked() || response.secondary_clicked()) && !is_current {
            session.editor.go_to_sound(index);
        }
        if response.double_clicked() {
            session.run(Command::RenameSound);
        } else if response.clicked() {
            session.play_sound_once();
        }
        response.context_menu(|ui| menus::items(ui, session, CommandGroup::Sound));
    }
}
