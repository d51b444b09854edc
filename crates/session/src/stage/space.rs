//! The Stage's 3D sound: a head, four sources and a room.

use std::f32::consts::TAU;

use keyon_bank::Field;
use keyon_engine::authoring::spatial::REFLECTIVITY;

use super::sounds::StageSounds;
use crate::Session;
use crate::link::arguments::{HeadAngles, RoomSettings, SourceSettings};
use crate::link::call::GameCall;

pub const SOURCE_COUNT: usize = 4;
/// The floor's height, measured from the ears.
const FLOOR_METRES: f32 = -1.7;
/// The ceiling's height, measured from the ears.
const CEILING_METRES: f32 = 2.3;
/// A source that flies past starts over this far from the head.
const FLIGHT_METRES: f32 = 20.0;

/// The Stage's controls for 3D sound. A view changes a copy, and hands it to [`Session::set_stage_space`].
#[derive(Clone, Copy, PartialEq)]
pub struct StageSpace {
    pub sources: [StageSource; SOURCE_COUNT],
    /// The index of the source that the knobs and the plots are for.
    pub chosen: usize,
    /// Whether new plays are at the chosen source, and not flat.
    pub places_plays: bool,
    pub head: HeadAngles,
    pub room: StageRoom,
    pub has_speakers: bool,
}

/// A place for sounds, which can circle the head.
#[derive(Clone, Copy, PartialEq)]
pub struct StageSource {
    pub settings: SourceSettings,
    /// The speed of its orbit, clockwise as seen from above.
    pub turns_per_second: f32,
    /// The speed at which it flies past from left to right, again and again.
    pub metres_per_second: f32,
}

/// A room with the head in the middle of its floor plan.
#[derive(Clone, Copy, PartialEq)]
pub struct StageRoom {
    pub is_enabled: bool,
    pub width_metres: f32,
    pub depth_metres: f32,
    pub reflectivity: f32,
}

impl Default for StageSpace {
    fn default() -> Self {
        Self {
            sources: [
                StageSource::at(1.5, 1.0),
                StageSource::at(-2.0, 1.5),
                StageSource::at(-1.5, -2.0),
                StageSource::at(3.0, -1.5),
            ],
            chosen: 0,
            places_plays: false,
            head: HeadAngles::default(),
            room: StageRoom {
                is_enabled: false,
                width_metres: StageRoom::WIDTH.default,
                depth_metres: StageRoom::DEPTH.default,
                reflectivity: REFLECTIVITY.default,
            },
            has_speakers: false,
        }
    }
}

impl StageSpace {
    /// The index of the source that the next play is at, unless it is flat.
    pub fn source_for_new_plays(&self) -> Option<usize> {
        self.places_plays.then_some(self.chosen)
    }

    /// The calls that set an engine as these controls stand. 3D is left alone unless it is in use.
    pub(super) fn controls(&self) -> Vec<GameCall> {
        if *self == Self::default() {
            return Vec::new();
        }
        vec![
            GameCall::SetListener(self.head),
            GameCall::SetRoom(self.room.settings()),
            GameCall::SetSpeakerMode(self.has_speakers),
        ]
    }

    /// Picks the source for the knobs and for new plays.
    pub fn choose(&mut self, source: usize) {
        self.chosen = source;
        self.places_plays = true;
    }

    /// Moves each source at which something plays along its orbit and its flight. Returns whether any is moving.
    pub fn advance_sources(&mut self, sounds: &StageSounds, seconds: f32) -> bool {
        let mut is_moving = false;
        for (index, source) in self.sources.iter_mut().enumerate() {
            let has_speed = source.turns_per_second != 0.0 || source.metres_per_second != 0.0;
            if has_speed && !sounds.numbers_at(index).is_empty() {
                source.orbit(seconds);
                source.fly(seconds);
                is_moving = true;
            }
        }
        is_moving
    }
}

impl StageSource {
    fn at(right_metres: f32, ahead_metres: f32) -> Self {
        let settings = SourceSettings { right_metres, ahead_metres, ..SourceSettings::default() };
        Self { settings, turns_per_second: 0.0, metres_per_second: 0.0 }
    }

    fn fly(&mut self, seconds: f32) {
        let right_metres = &mut self.settings.right_metres;
        *right_metres += self.metres_per_second * seconds;
        if *right_metres > FLIGHT_METRES {
            *right_metres = -FLIGHT_METRES;
        }
    }

    fn orbit(&mut self, seconds: f32) {
        let radians = -(TAU * self.turns_per_second * seconds);
        let (sin, cos) = radians.sin_cos();
        let SourceSettings { right_metres, ahead_metres, .. } = self.settings;
        self.settings.right_metres = cos * right_metres - sin * ahead_metres;
        self.settings.ahead_metres = sin * right_metres + cos * ahead_metres;
    }
}

impl StageRoom {
    pub const WIDTH: Field = Field::new("width", "m", 9.0, 2.0, 40.0);
    pub const DEPTH: Field = Field::new("depth", "m", 7.0, 2.0, 40.0);

    fn settings(&self) -> Option<RoomSettings> {
        let half_width = 0.5 * self.width_metres;
        let half_depth = 0.5 * self.depth_metres;
        self.is_enabled.then_some(RoomSettings {
            low_corner: [-half_width, FLOOR_METRES, -half_depth],
            high_corner: [half_width, CEILING_METRES, half_depth],
            reflectivity: self.reflectivity,
        })
    }
}

impl Session {
    /// Takes new values for the controls, and makes a call for each change.
    pub fn set_stage_space(&mut self, space: StageSpace) {
        let before = self.stage.space;
        self.stage.space = space;

        if space.head != before.head {
            self.call_as_game(GameCall::SetListener(space.head));
        }
        if space.room != before.room {
            self.call_as_game(GameCall::SetRoom(space.room.settings()));
        }
        if space.has_speakers != before.has_speakers {
            self.call_as_game(GameCall::SetSpeakerMode(space.has_speakers));
        }

        // What is playing flat moves to the first source that is touched, so that there is something to hear.
        let starts_placing = space.places_plays && !before.places_plays;
        if starts_placing {
            self.stage.sounds.move_flat_plays_to(space.chosen);
        }
        for (index, source) in space.sources.iter().enumerate() {
            let has_gained_plays = starts_placing && index == space.chosen;
            if *source != before.sources[index] || has_gained_plays {
                for play in self.stage.sounds.numbers_at(index) {
                    self.call_as_game(GameCall::PlaceSound { play, source: source.settings });
                }
            }
            let starts_flying = has_gained_plays && source.metres_per_second != 0.0;
            if source.metres_per_second != before.sources[index].metres_per_second || starts_flying {
                self.tell_velocity(index);
            }
        }
    }

    /// Gives the plays at a source its velocity, for the Doppler shift. An orbit keeps its distance, and so has none.
    pub(super) fn tell_velocity(&mut self, source: usize) {
        let velocity = [self.stage.space.sources[source].metres_per_second, 0.0, 0.0];
        for play in self.stage.sounds.numbers_at(source) {
            self.call_as_game(GameCall::SetSoundVelocity { play, velocity });
        }
    }
}
