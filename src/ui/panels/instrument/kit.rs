//! A kit: a keyboard that shows its zones, and a row for each.

use eframe::egui::{ComboBox, Rect, Role, ScrollArea, Sense, Ui, vec2};
use keyon_project::{Key, KeyError, KeyRange, Kit, Project, Zone};
use keyon_session::Session;
use keyon_session::commands::Command;

use super::layout::CORNER_RADIUS;
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

const KEYBOARD_HEIGHT: f32 = 34.0;
/// The keyboard shows this many keys at least, and a few beyond the zones.
const LEAST_KEYS: i32 = 24;
const SPARE_KEYS: i32 = 2;

const SWITCH_SIZE: f32 = 18.0;
const KEYS_WIDTH: f32 = 62.0;
const INSTRUMENT_WIDTH: f32 = 124.0;
const NOTE_WIDTH: f32 = 34.0;
const GAP: f32 = 4.0;

/// What a click in a zone's row has asked for.
enum ZoneClick {
    Play,
    Open,
    Remove,
}

pub fn show(ui: &mut Ui, session: &mut Session, kit: &Kit) {
    ui.separator();
    if let Some(key) = keyboard(ui, kit) {
        session.click_key(Some(key));
    }
    ui.horizontal(|ui| {
        menus::button(ui, session, "Add a zone", Command::AddZone);
        ui.weak("Keys, what they play, and at which note");
    });

    ScrollArea::vertical().id_salt("zones").auto_shrink(false).show(ui, |ui| {
        for (index, current) in kit.zones.iter().enumerate() {
            let mut zone = current.clone();
            let click = ui.horizontal(|ui| zone_row(ui, session.editor.project(), index, &mut zone)).inner;
            if zone != *current {
                session.editor.change_kit("change zone", |kit| kit.zones[index] = zone);
            }
            match click {
                Some(ZoneClick::Play) => session.click_key(Some(current.keys.lowest)),
                Some(ZoneClick::Remove) => session.editor.change_kit("remove zone", |kit| _ = kit.zones.remove(index)),
                Some(ZoneClick::Open) => {
                    let instruments = &session.editor.project().instruments;
                    session.editor.instrument = instruments.get_index_of(&current.instrument).unwrap_or(0);
                    return;
                }
                None => {}
            }
        }
    });
}

/// Paints each key in the colour of its zone. Returns the key that was clicked.
fn keyboard(ui: &mut Ui, kit: &Kit) -> Option<Key> {
    let colors = Colors::of(ui.ctx());
    let lowest = kit.keys().next().unwrap_or(Key::MIDDLE_C);
    let highest = kit.keys().next_back().unwrap_or(lowest).max(lowest.transposed(LEAST_KEYS).unwrap_or(Key::HIGHEST));
    let shown = KeyRange::between(
        lowest.transposed(-SPARE_KEYS).unwrap_or(lowest),
        highest.transposed(SPARE_KEYS).unwrap_or(highest),
    );
    let keys: Vec<Key> = shown.iter().collect();

    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), KEYBOARD_HEIGHT), Sense::CLICK);
    let key_width = area.width() / keys.len() as f32;
    ui.painter().rect_filled(area, CORNER_RADIUS, colors.inset);
    for (index, &key) in keys.iter().enumerate() {
        let height = if key.is_black() { 0.6 * area.height() } else { area.height() };
        let rect = Rect::from_min_size(area.min + vec2(index as f32 * key_width, 0.0), vec2(key_width - 1.0, height));
        let zone = kit.zones.iter().position(|zone| zone.keys.contains(key));
        ui.painter().rect_filled(rect, 1.0, zone.map_or(colors.control, |zone| colors.channel(zone)));
    }

    let response = widgets::with_accessible_name(response, Role::Image, "The kit's keys");
    let key = *keys.get(((response.hover_pos()?.x - area.left()) / key_width) as usize)?;
    let plays = kit.zone_of(key).map_or("silent", |zone| zone.instrument.as_str());
    response.on_hover_text_at_pointer(format!("{key}: {plays}")).clicked().then_some(key)
}

fn zone_row(ui: &mut Ui, project: &Project, index: usize, zone: &mut Zone) -> Option<ZoneClick> {
    let number = index + 1;
    let color = Colors::of(ui.ctx()).channel(index);
    ui.spacing_mut().item_spacing.x = GAP;
    let switch = |ui: &mut Ui, sign: &str, verb: &str, lit| {
        let (rect, _) = ui.allocate_exact_size(vec2(SWITCH_SIZE, SWITCH_SIZE), Sense::hover());
        widgets::letter_switch(ui, rect, sign, &format!("{verb} zone {number}"), lit).on_hover_text(verb).clicked()
    };

    let is_played = switch(ui, "▶", "Play", Some(color));
    let keys = zone.keys.to_string();
    let set_keys = |text: &str| text.parse::<KeyRange>().map(|keys| zone.keys = keys);
    widgets::text_field(ui, &format!("Keys of zone {number}"), |edit| edit.desired_width(KEYS_WIDTH), keys, set_keys)
        .on_hover_text("One key, like C-2, or a range, like C-3..B-4");

    let combo = ComboBox::from_id_salt(index).selected_text(zone.instrument.as_str());
    let menu = widgets::drop_down(ui, combo, INSTRUMENT_WIDTH, |ui| {
        for (name, _) in project.instruments.iter().filter(|(_, instrument)| instrument.kit.is_none()) {
            ui.selectable_value(&mut zone.instrument, name.clone(), name.as_str());
        }
    });
    menu.accessible_name(format!("Instrument of zone {number}"));

    let note = zone.note.map(|note| note.to_string()).unwrap_or_default();
    let set_note = |text: &str| -> Result<(), KeyError> {
        zone.note = Some(text.trim()).filter(|text| !text.is_empty()).map(Key::parse).transpose()?;
        Ok(())
    };
    widgets::text_field(
        ui,
        &format!("Note of zone {number}"),
        |edit| edit.hint_text("key").desired_width(NOTE_WIDTH),
        note,
        set_note,
    )
    .on_hover_text("The note that it plays. With none, each key plays its own");

    let is_opened = switch(ui, "…", "Open", None);
    let is_removed = switch(ui, "×", "Remove", None);
    [(is_played, ZoneClick::Play), (is_opened, ZoneClick::Open), (is_removed, ZoneClick::Remove)]
        .into_iter()
        .find_map(|(is_clicked, click)| is_clicked.then_some(click))
}
