//! The change of pitch between a source and a listener that move.

use keyon_bank::Field;

use super::pose::vector::{Vector, difference, dot, length};
use super::scene::{Scene, Source};
use crate::error::Error;

/// A factor on all velocities.
pub const DOPPLER_SCALE: Field = Field::new("Doppler", "x", 1.0, 0.0, 10.0);
const VELOCITY: Field = Field::new("velocity", "m/s", 0.0, -1e6, 1e6);

const SOUND_METRES_PER_SECOND: f32 = 343.0;
/// Faster motion counts as this, so that a teleport makes no shriek.
const FASTEST_METRES_PER_SECOND: f32 = SOUND_METRES_PER_SECOND / 2.0;
const CENTS_PER_OCTAVE: f32 = 1200.0;

/// The listener's motion, and how much all motion counts.
#[derive(Clone, Copy)]
pub struct Doppler {
    pub listener_velocity: Vector,
    pub scale: f32,
}

impl Default for Doppler {
    fn default() -> Self {
        Self { listener_velocity: [0.0; 3], scale: DOPPLER_SCALE.default }
    }
}

impl Doppler {
    /// How much higher the listener hears a source that has this velocity. The part that is not placed has no shift.
    pub fn cents(&self, scene: &Scene, source: &Source, source_velocity: Vector) -> f32 {
        let outward = difference(source.pose.position, scene.listener);
        let metres = length(outward);
        if metres == 0.0 {
            return 0.0;
        }

        let outward_speed = |velocity| {
            let speed = self.scale * dot(velocity, outward) / metres;
            speed.clamp(-FASTEST_METRES_PER_SECOND, FASTEST_METRES_PER_SECOND)
        };
        let at_listener = SOUND_METRES_PER_SECOND + outward_speed(self.listener_velocity);
        let at_source = SOUND_METRES_PER_SECOND + outward_speed(source_velocity);
        source.blend * CENTS_PER_OCTAVE * libm::log2f(at_listener / at_source)
    }
}

pub fn check_velocity(velocity: Vector) -> Result<(), Error> {
    for speed in velocity {
        VELOCITY.check(speed)?;
    }
    Ok(())
}
