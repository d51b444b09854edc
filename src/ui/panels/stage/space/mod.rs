//! The Stage's 3D sound: a head, four sources and a room.

pub mod ears;
mod knobs;
mod legend;
mod map;

use eframe::egui::Ui;
use keyon_bank::Field;
use keyon_session::Session;
use keyon_session::stage::space::StageSpace;

use crate::ui::widgets;
use legend::SOURCE_NAMES;

/// A source on an orbit does not leap after a frame that took longer than this.
const LONGEST_FRAME_SECONDS: f32 = 0.1;
const KNOB_ROWS_HEIGHT: f32 = 168.0;
const LEAST_MAP_HEIGHT: f32 = 150.0;
const FLIGHT: Field = Field::new("speed", "m/s", 0.0, 0.0, 60.0);
const FLIGHT_WIDTH: f32 = 64.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let mut space = session.stage.space;
    let frame_seconds = ui.input(|input| input.stable_dt.min(LONGEST_FRAME_SECONDS));
    let is_moving = space.advance_sources(&session.stage.sounds, frame_seconds);
    if is_moving {
        ui.ctx().request_repaint();
    }

    ui.horizontal_wrapped(|ui| choices(ui, &mut space));
    let map_height = (ui.available_height() - KNOB_ROWS_HEIGHT).max(LEAST_MAP_HEIGHT);
    map::show(ui, &mut space, &session.stage.sounds, map_height);
    knobs::show(ui, &mut space);

    session.set_stage_space(space);
}

/// Where new plays go.
fn choices(ui: &mut Ui, space: &mut StageSpace) {
    widgets::caption(ui, "Play sounds");
    ui.selectable_value(&mut space.places_plays, false, "Flat");
    for (index, name) in SOURCE_NAMES.into_iter().enumerate() {
        if ui.selectable_label(space.source_for_new_plays() == Some(index), format!("At {name}")).clicked() {
            space.choose(index);
        }
    }
}

/// The controls that share a row with the tabs.
pub fn header(ui: &mut Ui, session: &mut Session) {
    let mut space = session.stage.space;
    ui.checkbox(&mut space.has_speakers, "Speakers").on_hover_text("Only pans. Without it, wear headphones");
    ui.weak("Fly past").on_hover_text("Moves the chosen source from left to right, with the Doppler shift");
    widgets::number(ui, "Speed of flight", FLIGHT, &mut space.sources[space.chosen].metres_per_second, FLIGHT_WIDTH);
    session.set_stage_space(space);
}
