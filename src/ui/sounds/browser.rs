//! The project's sounds, and the generators.

use eframe::egui::{Button, FontId, Frame, Rect, Role, ScrollArea, Sense, Ui, vec2};

use super::picture::thumbnail;
use crate::ui::theme::Colors;
use crate::ui::{App, commands, widgets};
use keyon_session::design::SoundKind;

const ROW_HEIGHT: f32 = 24.0;
const TOOLS_HEIGHT: f32 = 300.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    let list_height = (ui.available_height() - TOOLS_HEIGHT).max(3.0 * ROW_HEIGHT);
    ScrollArea::vertical().id_salt("browser").auto_shrink(false).show(ui, |ui| {
        Frame::new().fill(Colors::of(ui.ctx()).inset).corner_radius(3).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical().id_salt("sounds").auto_shrink(false).max_height(list_height);
            list.min_scrolled_height(list_height).show(ui, |ui| rows(ui, app));
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        buttons(ui, app, &[("Add", "add"), ("Rename", "rename"), ("Delete", "delete")]);
        buttons(ui, app, &[("Duplicate", "duplicate"), ("Import…", "import")]);
        ui.add_space(4.0);
        widgets::caption(ui, "Generate");
        for pair in SoundKind::ALL.chunks(2) {
            let names: Vec<_> =
                pair.iter().map(|it| (widgets::capitalised(it.name()), it.name().replace('-', "_"))).collect();
            buttons(ui, app, &names);
        }
        ui.add_space(4.0);
        buttons(ui, app, &[("Mutate", "mutate")]);
        locks(ui, app);
    });
}

fn share_of_row(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() - (count - 1) as f32 * ui.spacing().item_spacing.x) / count as f32).floor()
}

/// Each is a text, and a command after `sound.`.
fn buttons(ui: &mut Ui, app: &mut App, buttons: &[(impl AsRef<str>, impl AsRef<str>)]) {
    let width = share_of_row(ui, buttons.len());
    ui.horizontal(|ui| {
        for (text, id) in buttons {
            app.wire(ui.add_sized([width, 20.0], Button::new(text.as_ref())), &format!("sound.{}", id.as_ref()));
        }
    });
}

fn locks(ui: &mut Ui, app: &mut App) {
    widgets::caption(ui, "Locked when mutating");
    let width = share_of_row(ui, 3);
    for row in app.sounds.locks.each().chunks_mut(3) {
        ui.horizontal(|ui| {
            for (name, is_locked) in row {
                let switch =
                    ui.add_sized([width, 20.0], Button::selectable(**is_locked, *name).frame_when_inactive(true));
                **is_locked ^= switch.accessible_name(format!("Lock {name}")).clicked();
            }
        });
    }
}

fn rows(ui: &mut Ui, app: &mut App) {
    let colors = Colors::of(ui.ctx());
    for (index, (name, sound)) in app.editor.project().sounds.clone().iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let is_current = index == app.editor.cursor.sound;
        if is_current && std::mem::replace(&mut app.sounds.revealed, index) != index {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            continue;
        }
        if is_current || response.hovered() {
            ui.painter().rect_filled(rect, 3.0, if is_current { colors.selection } else { colors.bar });
        }
        let picture = Rect::from_min_size(rect.min + vec2(6.0, 4.0), vec2(48.0, ROW_HEIGHT - 8.0));
        thumbnail(ui.painter(), picture, app, sound, is_current);
        let text = rect.with_min_x(picture.right() + 8.0);
        widgets::fitted_text(ui.painter(), text, name.as_str(), FontId::proportional(13.0), colors.text);
        let response = widgets::named(response, Role::ListItem, &format!("Sound {name}"));
        if (response.clicked() || response.secondary_clicked()) && !is_current {
            app.editor.go_to_sound(index);
        }
        if response.double_clicked() {
            app.run(commands::by_id("sound.rename"));
        } else if response.clicked() {
            app.play_sound_once();
        }
        response.context_menu(|ui| app.menu_items(ui, "Sound"));
    }
}
