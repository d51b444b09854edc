//! The mixer effect that plays what all spatializers send.

use keyon_bank::{Field, Reverb};
use keyon_engine::authoring::spatial::{SampleRate, StereoReverb};

use crate::abi::{Parameter, Placement, State};
use crate::effect::{Effect, PART_FRAMES, Values};
use crate::send;

pub struct SharedReverb {
    reverb: StereoReverb,
    tuned_to: Option<Reverb>,
    frames_taken: usize,
}

const fn range(field: Field) -> [f32; 3] {
    [field.min, field.max, field.default]
}

impl Effect for SharedReverb {
    const NAME: &str = "Keyon Spatializer Reverb";
    const FLAGS: u64 = 0;
    const PARAMETERS: &[Parameter] = &[
        Parameter::new("Decay", "s", range(Reverb::DECAY), c"The time in which the tail falls by 60 dB"),
        Parameter::new("Damping", "", range(Reverb::DAMPING), c"How much sooner the treble dies away"),
    ];

    unsafe fn new(rate_hz: u32, _: *mut State) -> Self {
        send::clear();
        Self { reverb: StereoReverb::new(SampleRate(rate_hz)), tuned_to: None, frames_taken: 0 }
    }

    fn reset(&mut self) {
        self.reverb.clear();
    }

    fn begin_block(&mut self, values: &Values, _: Option<Placement>) -> bool {
        let [decay_seconds, damping] = values.all();
        let settings = Reverb { decay_seconds, damping };
        if self.tuned_to.replace(settings) != Some(settings) {
            self.reverb.tune(settings);
        }
        true
    }

    fn process(&mut self, first: usize, input: [&[f32]; 2], mut output: [&mut [f32]; 2]) {
        let sent = &mut [0.0; PART_FRAMES][..input[0].len()];
        send::take(first, sent);
        output.iter_mut().zip(input).for_each(|(output, input)| output.copy_from_slice(input));
        self.reverb.process(sent, output);
        self.frames_taken = first + sent.len();
    }

    fn end_block(&mut self) {
        send::end_round(self.frames_taken);
    }
}
