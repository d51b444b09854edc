//! What an effect has to provide, in safe Rust, and the parameters that it is given.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::abi::{DistanceRange, ParameterDefinition, SourcePlacement};

/// The most frames that an effect is given at once.
pub const PART_FRAMES: usize = 256;

/// One kind of effect. The host's block reaches it in parts, between `begin_block` and `end_block`.
pub trait AudioEffect: Sized {
    const NAME: &str;
    const FLAGS: u64;
    const PARAMETERS: &[ParameterDefinition];
    /// A spatializer's gain for a distance, which the host may ask for on any thread.
    const DISTANCE_GAIN: Option<fn(&ParameterValues, DistanceQuery) -> f32> = None;

    fn new(rate_hz: u32) -> Self;

    /// Ends the effect. One that has panicked is only dropped.
    fn release(self) {}

    /// Forgets all sound that is under way.
    fn reset(&mut self);

    /// Returns whether the block is to be processed, and not copied through.
    fn begin_block(&mut self, parameters: &ParameterValues, placement: Option<SourcePlacement>) -> bool;

    /// Processes a part. `first_frame` counts from the block's start, and the output starts as silence.
    fn process(&mut self, first_frame: usize, input: [&[f32]; 2], output: [&mut [f32]; 2]);

    fn end_block(&mut self) {}
}

/// What the host knows when it asks for a distance's gain.
pub struct DistanceQuery {
    pub metres: f32,
    /// The gain by the audio source's own curve.
    pub source_gain: f32,
    pub range: Option<DistanceRange>,
}

/// An instance's parameters, which scripts set from another thread.
pub struct ParameterValues(Box<[AtomicU32]>);

impl ParameterValues {
    pub fn defaults(definitions: &[ParameterDefinition]) -> Self {
        Self(definitions.iter().map(|definition| AtomicU32::new(definition.range.default.to_bits())).collect())
    }

    pub fn get(&self, index: usize) -> f32 {
        f32::from_bits(self.0[index].load(Ordering::Relaxed))
    }

    pub fn set(&self, index: usize, value: f32) {
        self.0[index].store(value.to_bits(), Ordering::Relaxed);
    }
}
