//! The arguments of a game's calls. Each becomes the engine's type, and displays as the code that would build that.

use std::fmt;

use keyon_bank::Strip;
use keyon_engine::authoring::controls::{PITCH, VOLUME};
use keyon_engine::{Boundary, PlayOptions, Pose, Room, Source};
use serde::{Deserialize, Serialize};

/// The values of a [`PlayOptions`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PlaySettings {
    pub volume: f32,
    pub pan: f32,
    pub pitch_semitones: f32,
    pub restarts: bool,
    pub boundary: Option<Boundary>,
}

impl Default for PlaySettings {
    fn default() -> Self {
        Self {
            volume: VOLUME.default,
            pan: Strip::PAN.default,
            pitch_semitones: PITCH.default,
            restarts: false,
            boundary: None,
        }
    }
}

impl From<PlaySettings> for PlayOptions {
    fn from(play: PlaySettings) -> Self {
        let options =
            Self::default().volume(play.volume).pan(play.pan).pitch(play.pitch_semitones).restart(play.restarts);
        play.boundary.map_or(options, |boundary| options.on_next(boundary))
    }
}

impl fmt::Display for PlaySettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = Self::default();
        write!(f, "PlayOptions::default()")?;
        write_setter(f, "volume", self.volume, default.volume)?;
        write_setter(f, "pan", self.pan, default.pan)?;
        write_setter(f, "pitch", self.pitch_semitones, default.pitch_semitones)?;
        write_setter(f, "restart", self.restarts, default.restarts)?;
        match self.boundary {
            Some(boundary) => write!(f, ".on_next(Boundary::{boundary:?})"),
            None => Ok(()),
        }
    }
}

/// The values of a [`Source`] that the editor can set.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SourceSettings {
    pub right_metres: f32,
    pub up_metres: f32,
    pub ahead_metres: f32,
    pub blend: f32,
    pub spread_degrees: f32,
    pub occlusion: f32,
    pub reverb: f32,
}

impl Default for SourceSettings {
    fn default() -> Self {
        Self {
            right_metres: 0.0,
            up_metres: 0.0,
            ahead_metres: 0.0,
            blend: 1.0,
            spread_degrees: 0.0,
            occlusion: 0.0,
            reverb: 0.0,
        }
    }
}

impl SourceSettings {
    fn position(&self) -> [f32; 3] {
        [self.right_metres, self.up_metres, self.ahead_metres]
    }
}

impl From<SourceSettings> for Source {
    fn from(source: SourceSettings) -> Self {
        Self::new(source.position())
            .blend(source.blend)
            .spread(source.spread_degrees)
            .occlusion(source.occlusion)
            .reverb(source.reverb)
    }
}

impl fmt::Display for SourceSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = Self::default();
        write!(f, "Source::new({:.1?})", self.position())?;
        write_setter(f, "blend", self.blend, default.blend)?;
        write_setter(f, "spread", self.spread_degrees, default.spread_degrees)?;
        write_setter(f, "occlusion", self.occlusion, default.occlusion)?;
        write_setter(f, "reverb", self.reverb, default.reverb)
    }
}

/// The [`Pose`] of a listener at the origin.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct HeadAngles {
    pub yaw_degrees: f32,
    pub pitch_degrees: f32,
    pub roll_degrees: f32,
}

impl From<HeadAngles> for Pose {
    fn from(head: HeadAngles) -> Self {
        Self::default().turned(head.yaw_degrees, head.pitch_degrees, head.roll_degrees)
    }
}

impl fmt::Display for HeadAngles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pose::default().turned({:?}, {:?}, {:?})", self.yaw_degrees, self.pitch_degrees, self.roll_degrees)
    }
}

/// The values of a [`Room`]: two opposite corners in metres, and how much the walls reflect.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RoomSettings {
    pub low_corner: [f32; 3],
    pub high_corner: [f32; 3],
    pub reflectivity: f32,
}

impl From<RoomSettings> for Room {
    fn from(room: RoomSettings) -> Self {
        Self::new(room.low_corner, room.high_corner).reflectivity(room.reflectivity)
    }
}

impl fmt::Display for RoomSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Room::new({:?}, {:?}).reflectivity({:?})", self.low_corner, self.high_corner, self.reflectivity)
    }
}

/// Writes a call of a builder's method, unless the value is the default.
fn write_setter<T: PartialEq + fmt::Debug>(
    f: &mut fmt::Formatter<'_>,
    method: &str,
    value: T,
    default: T,
) -> fmt::Result {
    if value == default { Ok(()) } else { write!(f, ".{method}({value:?})") }
}
