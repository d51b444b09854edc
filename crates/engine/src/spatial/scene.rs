//! What a game says about its listener, its sources and its room.

mod room;
mod source;

use super::pose::Pose;
use super::pose::vector::{Vector, length};
pub use room::Room;
pub use source::{Rolloff, SPREAD, Source};
#[cfg(feature = "authoring")]
pub use {
    room::{REFLECTIVITY, ROOM_REVERB},
    source::{BLEND, DIRECTIVITY, FAR, NEAR, OCCLUSION, PAN, REVERB},
};

/// The listener and the room, which all sources share.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    /// The listener's position in the world.
    pub(crate) listener: Vector,
    /// The transform from the world's coordinates to the head's.
    pub(crate) view: Pose,
    pub room: Option<Room>,
}

impl Scene {
    pub fn with_listener(self, listener: Pose) -> Self {
        Self { listener: listener.position, view: listener.inverse(), ..self }
    }

    /// Whether the scene's and the source's poses can be worked with. It does not allocate, so any thread may ask.
    #[cfg(any(test, feature = "authoring"))]
    pub fn can_place(&self, source: &Source) -> bool {
        self.metres_to(source).is_finite()
            && length(self.listener).is_finite()
            && length(source.pose.ahead()).is_finite()
    }

    /// The distance from the listener to `source`.
    pub fn metres_to(&self, source: &Source) -> f32 {
        length(self.view.transform_point(source.pose.position))
    }

    /// The gain that the rolloff of `source` gives it at the listener.
    pub fn distance_gain(&self, source: &Source) -> f32 {
        source.distance_gain(self.metres_to(source))
    }
}
