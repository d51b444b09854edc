//! The mixer effect that plays what all spatializers send.

use keyon_bank::{Field, Reverb};
use keyon_engine::authoring::spatial::{SampleRate, StereoReverb};

use crate::abi::{ParameterDefinition, ParameterRange, SourcePlacement};
use crate::effect::{AudioEffect, PART_FRAMES, ParameterValues};
use crate::send;

// The parameters' indices, which scripts rely on.
const DECAY: usize = 0;
const DAMPING: usize = 1;

/// The one reverb that all sources share.
pub struct SharedReverb {
    reverb: StereoReverb,
    tuned_to: Option<Reverb>,
    /// How far into the send bus this block has come.
    frames_taken: usize,
}

const fn range_of(field: Field) -> ParameterRange {
    ParameterRange { min: field.min, max: field.max, default: field.default }
}

impl AudioEffect for SharedReverb {
    const NAME: &str = "Keyon Spatializer Reverb";
    const FLAGS: u64 = 0;
    const PARAMETERS: &[ParameterDefinition] = &[
        ParameterDefinition::new("Decay", "s", range_of(Reverb::DECAY), c"The time in which the tail falls by 60 dB"),
        ParameterDefinition::new("Damping", "", range_of(Reverb::DAMPING), c"How much sooner the treble dies away"),
    ];

    fn new(rate_hz: u32) -> Self {
        send::clear();
        Self { reverb: StereoReverb::new(SampleRate(rate_hz)), tuned_to: None, frames_taken: 0 }
    }

    fn reset(&mut self) {
        self.reverb.clear();
    }

    fn begin_block(&mut self, parameters: &ParameterValues, _: Option<SourcePlacement>) -> bool {
        let settings = Reverb { decay_seconds: parameters.get(DECAY), damping: parameters.get(DAMPING) };
        if self.tuned_to != Some(settings) {
            self.reverb.tune(settings);
            self.tuned_to = Some(settings);
        }
        true
    }

    fn process(&mut self, first_frame: usize, input: [&[f32]; 2], mut output: [&mut [f32]; 2]) {
        let frames = input[0].len();
        let sent = &mut [0.0; PART_FRAMES][..frames];
        send::take(first_frame, sent);
        self.frames_taken = first_frame + frames;

        for (output, input) in output.iter_mut().zip(input) {
            output.copy_from_slice(input);
        }
        self.reverb.process(sent, output);
    }

    fn end_block(&mut self) {
        send::end_round(self.frames_taken);
    }
}
