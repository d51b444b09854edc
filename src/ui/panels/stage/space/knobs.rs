//! The knobs of the chosen source, the head and the room.

use eframe::egui::{Color32, Ui};
use keyon_bank::Field;
use keyon_engine::authoring::spatial::{BLEND, OCCLUSION, REFLECTIVITY, REVERB, SPREAD};
use keyon_session::link::arguments::HeadAngles;
use keyon_session::stage::space::{StageRoom, StageSource, StageSpace};

use super::legend::source_color;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const HEIGHT: Field = Field::new("height", "m", 0.0, -5.0, 5.0);
const ORBIT: Field = Field::new("orbit", "/s", 0.0, -2.0, 2.0);
const REVERB_SEND: Field = Field { max: 1.0, ..REVERB };
const YAW: Field = Field::new("turn", "°", 0.0, -180.0, 180.0);
const PITCH: Field = Field::new("tilt", "°", 0.0, -90.0, 90.0);
const ROLL: Field = Field::new("roll", "°", 0.0, -180.0, 180.0);
const KNOB_GAP: f32 = 2.0;

pub fn show(ui: &mut Ui, space: &mut StageSpace) {
    let colors = Colors::of(ui.ctx());
    source_knobs(ui, &mut space.sources[space.chosen], source_color(&colors, space.chosen));
    ui.horizontal_wrapped(|ui| {
        ui.vertical(|ui| head_knobs(ui, &mut space.head, colors.text));
        ui.vertical(|ui| room_knobs(ui, &mut space.room, colors.text));
    });
}

fn source_knobs(ui: &mut Ui, source: &mut StageSource, color: Color32) {
    knob_row(ui, |ui| {
        widgets::knob(ui, "Source", HEIGHT, &mut source.settings.up_metres, color);
        widgets::knob(ui, "Source", ORBIT, &mut source.turns_per_second, color);
        widgets::knob(ui, "Source", BLEND, &mut source.settings.blend, color);
        widgets::knob(ui, "Source", SPREAD, &mut source.settings.spread_degrees, color);
        widgets::knob(ui, "Source", OCCLUSION, &mut source.settings.occlusion, color);
        widgets::knob(ui, "Source", REVERB_SEND, &mut source.settings.reverb, color);
    });
}

fn head_knobs(ui: &mut Ui, head: &mut HeadAngles, color: Color32) {
    ui.horizontal(|ui| widgets::caption(ui, "Head"));
    ui.set_max_width(3.0 * (widgets::KNOB_WIDTH + KNOB_GAP));
    knob_row(ui, |ui| {
        widgets::knob(ui, "Head", YAW, &mut head.yaw_degrees, color);
        widgets::knob(ui, "Head", PITCH, &mut head.pitch_degrees, color);
        widgets::knob(ui, "Head", ROLL, &mut head.roll_degrees, color);
    });
}

fn room_knobs(ui: &mut Ui, room: &mut StageRoom, color: Color32) {
    ui.checkbox(&mut room.is_enabled, "Room");
    ui.add_enabled_ui(room.is_enabled, |ui| {
        knob_row(ui, |ui| {
            widgets::knob(ui, "Room", StageRoom::WIDTH, &mut room.width_metres, color);
            widgets::knob(ui, "Room", StageRoom::DEPTH, &mut room.depth_metres, color);
            widgets::knob(ui, "Room", REFLECTIVITY, &mut room.reflectivity, color);
        });
    });
}

fn knob_row(ui: &mut Ui, knobs: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = KNOB_GAP;
        knobs(ui);
    });
}
