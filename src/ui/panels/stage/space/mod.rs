//! The Stage's 3D sound: a head, four sources and a room.

mod ears;
mod map;

use crate::ui::panels::stage::StageView;
use eframe::egui::{Color32, Ui, Vec2, vec2};
use keyon_bank::Field;
use keyon_engine::authoring::spatial::{BLEND, OCCLUSION, REFLECTIVITY, REVERB, SPREAD};
use keyon_engine::{Pose, Room, Source};
use keyon_session::Session;

use crate::ui::theme::Colors;
use crate::ui::widgets;
pub use ears::show as show_ears;

const NAMES: [&str; 4] = ["A", "B", "C", "D"];
const HEIGHT: Field = Field::new("height", "m", 0.0, -5.0, 5.0);
const ORBIT: Field = Field::new("orbit", "/s", 0.0, -2.0, 2.0);
const YAW: Field = Field::new("turn", "°", 0.0, -180.0, 180.0);
const PITCH: Field = Field::new("tilt", "°", 0.0, -90.0, 90.0);
const ROLL: Field = Field::new("roll", "°", 0.0, -180.0, 180.0);
const WIDTH: Field = Field::new("width", "m", 9.0, 2.0, 40.0);
const DEPTH: Field = Field::new("depth", "m", 7.0, 2.0, 40.0);
/// From the ears.
const FLOOR_AND_CEILING_METRES: [f32; 2] = [-1.7, 2.3];
const LONGEST_FRAME_SECONDS: f32 = 0.1;
const KNOB_ROWS_HEIGHT: f32 = 168.0;
const LEAST_MAP_HEIGHT: f32 = 150.0;

#[derive(Clone, Copy, PartialEq)]
struct PlacedSource {
    /// In metres, right and ahead.
    ground: Vec2,
    height_metres: f32,
    turns_per_second: f32,
    blend: f32,
    spread_degrees: f32,
    occlusion: f32,
    reverb: f32,
}

impl PlacedSource {
    fn at(ground: Vec2) -> Self {
        Self {
            ground,
            height_metres: 0.0,
            turns_per_second: 0.0,
            blend: 1.0,
            spread_degrees: 0.0,
            occlusion: 0.0,
            reverb: 0.0,
        }
    }

    fn position(&self) -> [f32; 3] {
        [self.ground.x, self.height_metres, self.ground.y]
    }

    /// With the text that would make it.
    fn source(&self) -> (Source, String) {
        let Self { blend, spread_degrees: spread, occlusion, reverb, .. } = *self;
        let parts =
            [("blend", blend, 1.0), ("spread", spread, 0.0), ("occlusion", occlusion, 0.0), ("reverb", reverb, 0.0)];
        let set = parts
            .iter()
            .filter(|(_, value, usual)| value != usual)
            .map(|(name, value, _)| format!(".{name}({value:?})"));
        (
            Source::new(self.position()).blend(blend).spread(spread).occlusion(occlusion).reverb(reverb),
            format!("Source::new({:.1?}){}", self.position(), set.collect::<String>()),
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Walls {
    are_up: bool,
    /// In metres, across and ahead.
    size: Vec2,
    reflectivity: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Controls {
    spots: [PlacedSource; NAMES.len()],
    chosen: usize,
    /// Whether the pads play at the chosen source.
    places_plays: bool,
    /// Yaw, pitch and roll.
    head_degrees: [f32; 3],
    walls: Walls,
    has_speakers: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            spots: [vec2(1.5, 1.0), vec2(-2.0, 1.5), vec2(-1.5, -2.0), vec2(3.0, -1.5)].map(PlacedSource::at),
            chosen: 0,
            places_plays: false,
            head_degrees: [0.0; 3],
            walls: Walls {
                are_up: false,
                size: vec2(WIDTH.default, DEPTH.default),
                reflectivity: REFLECTIVITY.default,
            },
            has_speakers: false,
        }
    }
}

impl Controls {
    /// Where the next play goes.
    pub fn next_spot(&self) -> Option<usize> {
        self.places_plays.then_some(self.chosen)
    }

    pub fn source(&self, spot: usize) -> (Source, String) {
        self.spots[spot].source()
    }

    fn listener(&self) -> Pose {
        let [yaw, pitch, roll] = self.head_degrees;
        Pose::default().turned(yaw, pitch, roll)
    }

    fn choose(&mut self, spot: usize) {
        (self.chosen, self.places_plays) = (spot, true);
    }
}

fn spot_color(colors: &Colors, spot: usize) -> Color32 {
    [colors.accent, colors.effect, colors.volume, colors.instrument][spot]
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    let (before, colors) = (view.space, Colors::of(ui.ctx()));
    let (space, sounding) = (&mut view.space, [0, 1, 2, 3].map(|spot| view.sounds.names_at(spot)));
    for (spot, _) in space.spots.iter_mut().zip(&sounding).filter(|it| it.0.turns_per_second != 0.0 && !it.1.is_empty())
    {
        let radians = std::f32::consts::TAU
            * spot.turns_per_second
            * ui.input(|input| input.stable_dt.min(LONGEST_FRAME_SECONDS));
        spot.ground = eframe::emath::Rot2::from_angle(-radians) * spot.ground;
        ui.ctx().request_repaint();
    }
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "Play sounds");
        ui.selectable_value(&mut space.places_plays, false, "Flat");
        for (spot, name) in NAMES.into_iter().enumerate() {
            if ui.selectable_label(space.next_spot() == Some(spot), format!("At {name}")).clicked() {
                space.choose(spot);
            }
        }
        ui.separator();
        ui.checkbox(&mut space.has_speakers, "Speakers").on_hover_text("Only pans. Without it, wear headphones");
    });
    map::show(ui, space, &sounding, (ui.available_height() - KNOB_ROWS_HEIGHT).max(LEAST_MAP_HEIGHT));
    knobs(ui, space, &colors);
    make_calls(session, view, &before);
}

fn knobs(ui: &mut Ui, space: &mut Controls, colors: &Colors) {
    let row = |ui: &mut Ui, group: &str, color: Color32, knobs: Vec<(Field, &mut f32)>| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            knobs.into_iter().for_each(|(field, value)| _ = widgets::knob(ui, group, field, value, color));
        });
    };
    let PlacedSource { height_metres, turns_per_second, blend, spread_degrees, occlusion, reverb, .. } =
        &mut space.spots[space.chosen];
    let source = vec![
        (HEIGHT, height_metres),
        (ORBIT, turns_per_second),
        (BLEND, blend),
        (SPREAD, spread_degrees),
        (OCCLUSION, occlusion),
        (Field { max: 1.0, ..REVERB }, reverb),
    ];
    row(ui, "Source", spot_color(colors, space.chosen), source);
    ui.horizontal_wrapped(|ui| {
        ui.vertical(|ui| {
            ui.horizontal(|ui| widgets::caption(ui, "Head"));
            ui.set_max_width(3.0 * (widgets::KNOB_WIDTH + 2.0));
            row(ui, "Head", colors.text, [YAW, PITCH, ROLL].into_iter().zip(&mut space.head_degrees).collect());
        });
        ui.vertical(|ui| {
            let Walls { are_up, size, reflectivity } = &mut space.walls;
            ui.checkbox(are_up, "Room");
            let knobs = vec![(WIDTH, &mut size.x), (DEPTH, &mut size.y), (REFLECTIVITY, reflectivity)];
            ui.add_enabled_ui(*are_up, |ui| row(ui, "Room", colors.text, knobs));
        });
    });
}

fn make_calls(session: &mut Session, view: &mut StageView, before: &Controls) {
    let now = view.space;
    if now.head_degrees != before.head_degrees {
        let [yaw, pitch, roll] = now.head_degrees;
        let text = format!("set_listener(Pose::default().turned({yaw:?}, {pitch:?}, {roll:?}))");
        session.call(text, |handle| handle.set_listener(now.listener()));
    }
    if now.walls != before.walls {
        let (Walls { are_up, size, reflectivity }, [floor, ceiling]) = (now.walls, FLOOR_AND_CEILING_METRES);
        let [low, high] = [(-0.5, floor), (0.5, ceiling)].map(|(side, y)| [side * size.x, y, side * size.y]);
        let text = format!("Some(Room::new({low:?}, {high:?}).reflectivity({reflectivity:?}))");
        let room = are_up.then(|| Room::new(low, high).reflectivity(reflectivity));
        session.call(format!("set_room({})", if are_up { &text } else { "None" }), |handle| handle.set_room(room));
    }
    if now.has_speakers != before.has_speakers {
        session.call(format!("set_speaker_mode({})", now.has_speakers), |it| it.set_speaker_mode(now.has_speakers));
    }
    // What is playing flat moves to the first source that is touched, so that there is something to hear.
    let is_new = now.places_plays && !before.places_plays;
    if is_new {
        view.sounds.gather_at(now.chosen);
    }
    for spot in (0..NAMES.len()).filter(|&spot| now.spots[spot] != before.spots[spot] || is_new && spot == now.chosen) {
        let (source, text) = now.source(spot);
        for id in view.sounds.ids_at(spot) {
            session.call(format!("place_sound(id, {text})"), |handle| handle.place_sound(id, source));
        }
    }
}
