//! The choices that a user has about an export.

use std::ops::RangeInclusive;

use super::binaural::SpatialPlacement;
use crate::format::audio::{AudioSpec, BitDepth};
use crate::format::vgs::Container;
use crate::format::writer::ExportFormat;

/// The loudnesses to which audio can be brought.
pub const LUFS_TARGETS: RangeInclusive<f64> = -60.0..=0.0;

/// How to export. A format ignores the options that do not apply to it; its `ExportFormat` says which do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExportOptions {
    pub spec: AudioSpec,
    pub length: ExportLength,
    /// The loudness to bring the audio to.
    pub lufs: Option<f64>,
    /// Whether to write a file for each channel, in place of the mix.
    pub stems: bool,
    /// Whether to write a file for each layer, and one for the channels in none, in place of the mix.
    pub layers: bool,
    /// Whether a loop must have a frame before it, as Godot needs of a WAV.
    pub has_lead_in: bool,
    pub placement: Option<SpatialPlacement>,
    pub batch: Batch,
    /// The kind of file for a song of the VGS console.
    pub container: Container,
}

impl ExportOptions {
    /// The options that take effect in `format`. One that is always mono, for example, has no place in 3D.
    pub(super) fn for_format(self, format: ExportFormat) -> Self {
        match format.audio_codec().and_then(|codec| codec.fixed_spec) {
            Some(spec) => Self { spec, placement: None, ..self },
            None if format.has_floats() || (format.has_bit_depths() && self.spec.depth != BitDepth::Float32) => self,
            None => Self { spec: AudioSpec { depth: AudioSpec::default().depth, ..self.spec }, ..self },
        }
    }
}

/// How much of a song or a sound its audio holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ExportLength {
    /// Everything to the end, or the intro and the loop with the loop points.
    #[default]
    Whole,
    /// The loop alone, for a player that can only repeat a whole file.
    LoopOnly,
    /// The intro and the loop, as two files.
    Split,
    /// The intro, this many passes of the loop, and then a fade.
    Passes { count: u32, fade_seconds: f64 },
    /// Exactly this long, with no loop points.
    Seconds(f64),
}

impl ExportLength {
    pub const USUAL_FADE_SECONDS: f64 = 5.0;

    /// Whether a player is meant to repeat the audio's loop, so that its ends must meet.
    pub(super) fn keeps_loop(self) -> bool {
        matches!(self, Self::Whole | Self::LoopOnly | Self::Split)
    }
}

/// Asks for several sounds, or several variants of one, each in a file of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Batch {
    /// Whether to export every sound, with its name in the name of its file.
    pub is_every_sound: bool,
    pub variants: Option<u32>,
    /// Picks a set of variants. With 0, variant n is what a game hears n plays after the first.
    pub seed: u32,
}

impl Batch {
    pub const MOST_VARIANTS: u32 = 999;

    /// Whether this asks for anything but the one song or sound as it was designed.
    pub fn is_wanted(self) -> bool {
        self.is_every_sound || self.variants.is_some()
    }
}
