//! A source's settings, and the gains that follow from its distance and its directivity.

use keyon_bank::Field;

use crate::error::Error;
use crate::spatial::pose::Pose;
use crate::spatial::pose::vector::{Vector, difference, dot, length};

/// The range of [`Source::blend`].
pub const BLEND: Field = Field::new("blend", "", 1.0, 0.0, 1.0);
/// The range of [`Source::spread`].
pub const SPREAD: Field = Field::new("spread", "°", 0.0, 0.0, 360.0);
/// The range of [`Source::pan`].
pub const PAN: Field = Field::new("pan", "", 0.0, -1.0, 1.0);
/// The range of [`Source::reverb`]. It goes past 1 because Unity's reverb zone mix does.
pub const REVERB: Field = Field::new("reverb", "", 0.0, 0.0, 4.0);
/// The range of [`Source::occlusion`].
pub const OCCLUSION: Field = Field::new("occlusion", "", 0.0, 0.0, 1.0);
/// The range of [`Source::directivity`].
pub const DIRECTIVITY: Field = Field::new("directivity", "", 0.0, 0.0, 1.0);
/// The range of the minimum distance in [`Source::rolloff`].
pub const NEAR: Field = Field::new("minimum distance", "m", 1.0, 0.001, 1e9);
/// The range of the maximum distance in [`Source::rolloff`].
pub const FAR: Field = Field::new("maximum distance", "m", 500.0, 0.001, 1e9);

/// The last part of the maximum distance, over which a curve that never reaches 0 fades out.
const FADING_SHARE: f32 = 0.1;

/// How a source gets quieter from its minimum distance on. All but `None` are silent from the maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Rolloff {
    /// The level falls by 6 dB for each doubling of the distance, as in open air.
    #[default]
    Inverse,
    /// The level falls by 12 dB for each doubling of the distance.
    InverseSquare,
    /// The amplitude falls in a straight line.
    Linear,
    /// The source is as loud at any distance.
    None,
}

/// Where a sound comes from, and how it is heard from there.
///
/// ```
/// let behind_a_door = keyon_engine::Source::new([2.0, 0.0, 5.0]).occlusion(0.7).reverb(0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Source {
    pub(crate) pose: Pose,
    pub(crate) blend: f32,
    pub(crate) spread_degrees: f32,
    pub(crate) pan: f32,
    pub(crate) reverb: f32,
    pub(crate) occlusion: f32,
    directivity: f32,
    rolloff: Rolloff,
    near_metres: f32,
    far_metres: f32,
}

impl Source {
    /// A dry point at a position or a [`Pose`], with [`Rolloff::Inverse`] from 1 to 500 m.
    pub fn new(pose: impl Into<Pose>) -> Self {
        Self {
            pose: pose.into(),
            blend: BLEND.default,
            spread_degrees: SPREAD.default,
            pan: PAN.default,
            reverb: REVERB.default,
            occlusion: OCCLUSION.default,
            directivity: DIRECTIVITY.default,
            rolloff: Rolloff::default(),
            near_metres: NEAR.default,
            far_metres: FAR.default,
        }
    }

    /// The same source at another position or [`Pose`].
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Sets how much of the sound is placed: from 0, plain stereo at any distance, to 1, all of it.
    pub fn blend(self, blend: f32) -> Self {
        Self { blend, ..self }
    }

    /// Sets how wide the source is, in degrees: from 0, a point, to 360, all around.
    pub fn spread(self, spread_degrees: f32) -> Self {
        Self { spread_degrees, ..self }
    }

    /// Pans the part that [`Self::blend`] leaves plain, from -1, left, to 1, right. It turns the other side down.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Sets how much goes to the reverb that all sounds share, from 0 to 4.
    pub fn reverb(self, reverb: f32) -> Self {
        Self { reverb, ..self }
    }

    /// Sets how hidden the source is: from 0, in the open, to 1, behind a wall, 12 dB quieter and dull above 700 Hz.
    pub fn occlusion(self, occlusion: f32) -> Self {
        Self { occlusion, ..self }
    }

    /// Sets how directional the source is: from 0, as loud all around, to 1, silent straight behind its pose.
    pub fn directivity(self, directivity: f32) -> Self {
        Self { directivity, ..self }
    }

    /// Sets how the source gets quieter with distance. It is at full level up to `min_metres`.
    pub fn rolloff(self, rolloff: Rolloff, min_metres: f32, max_metres: f32) -> Self {
        Self { rolloff, near_metres: min_metres, far_metres: max_metres, ..self }
    }

    /// Refuses a source with any number out of its range.
    pub(crate) fn check(&self) -> Result<(), Error> {
        BLEND.check(self.blend)?;
        SPREAD.check(self.spread_degrees)?;
        PAN.check(self.pan)?;
        REVERB.check(self.reverb)?;
        OCCLUSION.check(self.occlusion)?;
        DIRECTIVITY.check(self.directivity)?;
        NEAR.check(self.near_metres)?;
        Field { min: self.near_metres, ..FAR }.check(self.far_metres)?;
        self.pose.check()
    }

    /// The gain that the source's rolloff gives at a distance.
    pub(crate) fn distance_gain(&self, metres: f32) -> f32 {
        let inverse = self.near_metres / metres.max(self.near_metres);
        let span_metres = self.far_metres - self.near_metres;
        let fade = self.fade_to_far(metres, span_metres.min(FADING_SHARE * self.far_metres));
        match self.rolloff {
            Rolloff::Inverse => inverse * fade,
            Rolloff::InverseSquare => inverse * inverse * fade,
            Rolloff::Linear => self.fade_to_far(metres, span_metres),
            Rolloff::None => 1.0,
        }
    }

    /// A gain that falls from 1 to 0 in a straight line, over the last `fade_metres` before the maximum distance.
    fn fade_to_far(&self, metres: f32, fade_metres: f32) -> f32 {
        if metres < self.far_metres { ((self.far_metres - metres) / fade_metres).min(1.0) } else { 0.0 }
    }

    /// The gain of what the source sends toward a point of the world. At full directivity its pattern is a cardioid.
    pub(crate) fn gain_toward(&self, point: Vector) -> f32 {
        let outward = difference(point, self.pose.position);
        let ahead = self.pose.ahead();
        let lengths = length(outward) * length(ahead);
        if lengths > 0.0 {
            let cosine = dot(outward, ahead) / lengths;
            1.0 - self.directivity * (1.0 - cosine) / 2.0
        } else {
            1.0
        }
    }
}
