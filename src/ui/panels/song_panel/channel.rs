//! The settings of the cursor's channel: its layer, and how it follows another channel.

use eframe::egui::{ComboBox, Ui};
use keyon_bank::{self as bank, Field};
use keyon_project::{Follow, Name};
use keyon_session::edit::Editor;

use super::form::{NUMBER_WIDTH, row};
use crate::ui::widgets;

const NO_LEADER: &str = "nothing";

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    layer_row(ui, editor);
    if !editor.is_for_console() {
        follow_rows(ui, editor);
    }
}

fn layer_row(ui: &mut Ui, editor: &mut Editor) {
    let index = editor.cursor.channel;
    let mut layer = editor.channel().layer.clone();
    row(ui, "Layer", |ui| widgets::name_field(ui, "Name of the layer", "faded by the game", &mut layer));
    if layer != editor.channel().layer {
        editor.set("change layer", |draft| draft.channel(index).layer = layer);
    }
}

fn follow_rows(ui: &mut Ui, editor: &mut Editor) {
    let index = editor.cursor.channel;
    let current = editor.channel().follow.as_ref();
    let mut leader = current.map(|follow| follow.leader.clone());
    row(ui, "Follows", |ui| leader_menu(ui, editor, &mut leader));

    let mut follow = leader.map(|leader| with_leader(current, leader));
    if let Some(follow) = &mut follow {
        number_row(ui, Follow::DELAY, &mut follow.delay_rows);
        number_row(ui, bank::Follow::VOLUME, &mut follow.volume);
        number_row(ui, bank::Follow::DETUNE, &mut follow.detune_cents);
    }

    if follow != editor.channel().follow {
        editor.set("change follower", |draft| draft.channel(index).follow = follow);
    }
}

/// Offers as leaders the other channels that are no followers themselves.
fn leader_menu(ui: &mut Ui, editor: &Editor, leader: &mut Option<Name>) {
    let combo = ComboBox::from_id_salt("leader").selected_text(leader.as_ref().map_or(NO_LEADER, Name::as_str));
    let menu = combo.show_ui(ui, |ui| {
        ui.selectable_value(leader, None, NO_LEADER);
        for other in &editor.song().channels {
            if other.follow.is_none() && other.name != editor.channel().name {
                ui.selectable_value(leader, Some(other.name.clone()), format!("channel {}", other.name));
            }
        }
    });
    let response = menu.response.accessible_name("Channel to follow");
    response.on_hover_text("Repeats another channel, later and quieter, as an echo");
}

/// Returns the settings for following `leader`: the `current` ones, or else the defaults.
fn with_leader(current: Option<&Follow>, leader: Name) -> Follow {
    match current {
        Some(current) => Follow { leader, ..*current },
        None => Follow {
            leader,
            delay_rows: Follow::DELAY.default,
            volume: bank::Follow::VOLUME.default,
            detune_cents: 0.0,
        },
    }
}

fn number_row(ui: &mut Ui, field: Field, value: &mut f32) {
    let name = format!("Follower {}", field.key);
    row(ui, &widgets::capitalised(field.key), |ui| widgets::number(ui, &name, field, value, NUMBER_WIDTH));
}
