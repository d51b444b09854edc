//! The left panel: the project's sounds, and the buttons that match, generate and mutate them.

use eframe::egui::{Button, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, vec2};
use keyon_design::Locks;
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};

use super::thumbnails::Thumbnails;
use crate::ui::panels::instrument::layout::{self, ListScroll, share_of_row};
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

const ROW_HEIGHT: f32 = 24.0;
const LEAST_LIST_HEIGHT: f32 = 3.0 * ROW_HEIGHT;
const THUMBNAIL_MARGIN: Vec2 = vec2(6.0, 4.0);
const THUMBNAIL_SIZE: Vec2 = vec2(48.0, ROW_HEIGHT - 2.0 * THUMBNAIL_MARGIN.y);
const GAP_BEFORE_NAME: f32 = 8.0;
/// The height that the list leaves to the buttons under it.
const TOOLS_HEIGHT: f32 = 345.0;
const BUTTON_HEIGHT: f32 = 20.0;
const BUTTON_GAP: f32 = 4.0;
const GENERATORS_PER_ROW: usize = 2;
const LOCKS_PER_ROW: usize = 3;

struct BrowserButton {
    label: &'static str,
    command: Command,
}

const LIST_BUTTON_ROWS: [&[BrowserButton]; 2] = [
    &[
        BrowserButton { label: "Add", command: Command::AddSound },
        BrowserButton { label: "Rename", command: Command::RenameSound },
        BrowserButton { label: "Delete", command: Command::DeleteSound },
    ],
    &[
        BrowserButton { label: "Duplicate", command: Command::DuplicateSound },
        BrowserButton { label: "Import…", command: Command::ImportSounds },
    ],
];

const GENERATOR_BUTTONS: &[BrowserButton] = &[
    BrowserButton { label: "Coin", command: Command::GenerateCoin },
    BrowserButton { label: "Laser", command: Command::GenerateLaser },
    BrowserButton { label: "Explosion", command: Command::GenerateExplosion },
    BrowserButton { label: "Power-up", command: Command::GeneratePowerUp },
    BrowserButton { label: "Hit", command: Command::GenerateHit },
    BrowserButton { label: "Jump", command: Command::GenerateJump },
    BrowserButton { label: "Blip", command: Command::GenerateBlip },
    BrowserButton { label: "Footstep", command: Command::GenerateFootstep },
    BrowserButton { label: "Alarm", command: Command::GenerateAlarm },
    BrowserButton { label: "Random", command: Command::GenerateRandom },
];

const MATCH_BUTTONS: &[BrowserButton] = &[
    BrowserButton { label: "A file…", command: Command::OpenReference },
    BrowserButton { label: "Microphone", command: Command::RecordReference },
];

pub fn show(ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails, scroll: &mut ListScroll) {
    let list_height = (ui.available_height() - TOOLS_HEIGHT).max(LEAST_LIST_HEIGHT);
    ScrollArea::vertical().id_salt("browser").auto_shrink(false).show(ui, |ui| {
        let list = ScrollArea::vertical().id_salt("sounds").max_height(list_height).min_scrolled_height(list_height);
        layout::inset_list(ui, list, |ui| rows(ui, session, thumbnails, scroll));
        tools(ui, session);
    });
}

fn rows(ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails, scroll: &mut ListScroll) {
    let colors = Colors::of(ui.ctx());
    // A row's menu may change the project while the rows are being drawn.
    let sounds = session.editor.project().sounds.clone();

    for (index, (name, sound)) in sounds.iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let is_current = index == session.editor.cursor.sound;
        if is_current {
            scroll.follow(index, &response);
        }
        if !ui.is_rect_visible(rect) {
            continue;
        }

        layout::paint_highlight(ui.painter(), &response, is_current);
        let thumbnail = Rect::from_min_size(rect.min + THUMBNAIL_MARGIN, THUMBNAIL_SIZE);
        thumbnails.paint(ui.painter(), thumbnail, session, sound, is_current);
        layout::paint_name(ui.painter(), rect.with_min_x(thumbnail.right() + GAP_BEFORE_NAME), name, &colors);

        let response = widgets::with_accessible_name(response, Role::ListItem, &format!("Sound {name}"));
        handle_clicks(session, &response, index);
    }
}

fn handle_clicks(session: &mut Session, row: &Response, index: usize) {
    let is_picked = row.clicked() || row.secondary_clicked();
    if is_picked && index != session.editor.cursor.sound {
        session.editor.go_to_sound(index);
    }
    if row.double_clicked() {
        session.run(Command::RenameSound);
    } else if row.clicked() {
        session.play_sound_once();
    }
    row.context_menu(|ui| menus::items(ui, session, CommandGroup::Sound));
}

fn tools(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = BUTTON_GAP;
    for buttons in LIST_BUTTON_ROWS {
        button_row(ui, session, buttons);
    }

    ui.add_space(BUTTON_GAP);
    widgets::caption(ui, "Match a recording");
    button_row(ui, session, MATCH_BUTTONS);

    ui.add_space(BUTTON_GAP);
    widgets::caption(ui, "Generate");
    for buttons in GENERATOR_BUTTONS.chunks(GENERATORS_PER_ROW) {
        button_row(ui, session, buttons);
    }

    ui.add_space(BUTTON_GAP);
    button_row(ui, session, &[BrowserButton { label: "Mutate", command: Command::Mutate }]);
    lock_switches(ui, &mut session.designer.locks);
}

fn button_row(ui: &mut Ui, session: &mut Session, buttons: &[BrowserButton]) {
    let size = vec2(share_of_row(ui, buttons.len()), BUTTON_HEIGHT);
    ui.horizontal(|ui| {
        for button in buttons {
            let response = ui.add_sized(size, Button::new(button.label).selected(session.is_on(button.command)));
            menus::wire(session, response, button.command);
        }
    });
}

fn lock_switches(ui: &mut Ui, locks: &mut Locks) {
    widgets::caption(ui, "Locked when mutating");
    let size = vec2(share_of_row(ui, LOCKS_PER_ROW), BUTTON_HEIGHT);
    for row in locks.with_labels().chunks_mut(LOCKS_PER_ROW) {
        ui.horizontal(|ui| {
            for (name, is_locked) in row {
                lock_switch(ui, size, name, is_locked);
            }
        });
    }
}

fn lock_switch(ui: &mut Ui, size: Vec2, name: &str, is_locked: &mut bool) {
    let switch = Button::selectable(*is_locked, name).frame_when_inactive(true);
    if ui.add_sized(size, switch).accessible_name(format!("Lock {name}")).clicked() {
        *is_locked = !*is_locked;
    }
}
