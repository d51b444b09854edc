//! An effect that panics at each step in turn, behind the real callbacks.

use std::cell::Cell;
use std::mem;

use super::*;
use crate::abi::UnityResult::{Done, Unsupported};
use crate::abi::{ParameterRange, SourcePlacement, SpatializerData};
use crate::effect::{PART_FRAMES, ParameterValues};

const INPUT_LEVEL: f32 = 0.5;
const SAMPLES: usize = 2 * 3 * PART_FRAMES;

#[derive(Clone, Copy, Debug, PartialEq)]
enum FaultyStep {
    New,
    Reset,
    BeginBlock,
    /// The first part has reached the host's buffer by then.
    SecondPart,
    EndBlock,
    DistanceGain,
    Release,
}

thread_local! {
    static FAULTY_STEP: Cell<Option<FaultyStep>> = const { Cell::new(None) };
}

/// Panics if this is the faulty step, and only once.
fn reach(step: FaultyStep) {
    if FAULTY_STEP.get() == Some(step) {
        FAULTY_STEP.set(None);
        panic!("a fault in {step:?}");
    }
}

/// Copies its input.
struct FaultyEffect;

impl AudioEffect for FaultyEffect {
    const NAME: &str = "Faulty";
    const FLAGS: u64 = 0;
    const PARAMETERS: &[ParameterDefinition] = &[
        ParameterDefinition::new("Sound", "", ParameterRange { min: 0.0, max: 1.0, default: 0.0 }, c""),
        // Clamping to this range panics.
        ParameterDefinition::new("Backwards", "", ParameterRange { min: 1.0, max: 0.0, default: 0.0 }, c""),
    ];
    const DISTANCE_GAIN: Option<fn(&ParameterValues, DistanceQuery) -> f32> = Some(|_, query| {
        reach(FaultyStep::DistanceGain);
        query.source_gain
    });

    fn new(_: u32) -> Self {
        reach(FaultyStep::New);
        Self
    }

    fn release(self) {
        reach(FaultyStep::Release);
    }

    fn reset(&mut self) {
        reach(FaultyStep::Reset);
    }

    fn begin_block(&mut self, _: &ParameterValues, _: Option<SourcePlacement>) -> bool {
        reach(FaultyStep::BeginBlock);
        true
    }

    fn process(&mut self, first_frame: usize, input: [&[f32]; 2], output: [&mut [f32]; 2]) {
        if first_frame > 0 {
            reach(FaultyStep::SecondPart);
        }
        for (output, input) in output.into_iter().zip(input) {
            output.copy_from_slice(input);
        }
    }

    fn end_block(&mut self) {
        reach(FaultyStep::EndBlock);
    }
}

/// Keeps the host's promises for one instance of [`FaultyEffect`].
struct TestHost {
    state: UnityState,
}

impl TestHost {
    fn new() -> Self {
        // SAFETY: It holds only numbers and pointers, for which zeros are valid.
        let mut state: UnityState = unsafe { mem::zeroed() };
        // SAFETY: It holds only numbers and an optional function, for which zeros are valid.
        let data: SpatializerData = unsafe { mem::zeroed() };
        state.size = size_of::<UnityState>() as u32;
        state.rate_hz = 48_000;
        state.host_version = API_VERSION;
        state.spatializer = Box::leak(Box::new(data));
        Self { state }
    }

    fn created() -> Self {
        let mut host = Self::new();
        assert_eq!(host.call(create::<FaultyEffect>), Done);
        host
    }

    fn call(&mut self, callback: unsafe extern "system" fn(*mut UnityState) -> UnityResult) -> UnityResult {
        // SAFETY: The state is whole, and only for this kind of effect.
        unsafe { callback(&raw mut self.state) }
    }

    fn set_parameter(&mut self, index: i32) -> UnityResult {
        // SAFETY: The state is whole, and only for this kind of effect.
        unsafe { set_parameter::<FaultyEffect>(&raw mut self.state, index, 0.5) }
    }

    #[track_caller]
    fn assert_distance_gives(&mut self, expected_result: UnityResult, expected_gain: f32) {
        let mut gain = f32::NAN;
        // SAFETY: The state is whole, and the gain has room.
        let result = unsafe { distance_gain::<FaultyEffect>(&raw mut self.state, 1.0, 0.25, &raw mut gain) };
        assert_eq!(result, expected_result);
        assert_eq!(gain, expected_gain);
    }

    #[track_caller]
    fn assert_block_gives(&mut self, expected_result: UnityResult, expected_level: f32) {
        let input = [INPUT_LEVEL; SAMPLES];
        let mut output = [f32::NAN; SAMPLES];
        let frames = SAMPLES as u32 / 2;
        // SAFETY: The state is whole, and both buffers hold the frames in stereo.
        let result =
            unsafe { process::<FaultyEffect>(&raw mut self.state, input.as_ptr(), output.as_mut_ptr(), frames, 2, 2) };
        assert_eq!(result, expected_result);
        assert!(output == [expected_level; SAMPLES]);
    }

    #[track_caller]
    fn assert_has_failed_for_good(mut self) {
        self.assert_block_gives(Unsupported, 0.0);
        assert_eq!(self.call(reset::<FaultyEffect>), Unsupported);
        assert_eq!(self.set_parameter(0), Unsupported);
        self.assert_distance_gives(Unsupported, 0.0);
        self.assert_block_gives(Unsupported, 0.0);

        FAULTY_STEP.set(Some(FaultyStep::Release));
        assert_eq!(self.call(release::<FaultyEffect>), Done, "an effect that has panicked is only dropped");
        FAULTY_STEP.set(None);
    }
}

#[test]
fn a_panic_in_a_block_silences_that_instance_and_no_other() {
    let mut bystander = TestHost::created();
    for step in [FaultyStep::Reset, FaultyStep::BeginBlock, FaultyStep::SecondPart, FaultyStep::EndBlock] {
        let mut host = TestHost::created();
        host.assert_block_gives(Done, INPUT_LEVEL);

        FAULTY_STEP.set(Some(step));
        assert_eq!(host.call(reset::<FaultyEffect>), Done);
        host.assert_has_failed_for_good();
        bystander.assert_block_gives(Done, INPUT_LEVEL);
    }
}

#[test]
fn a_panic_in_create_leaves_silence() {
    let mut host = TestHost::new();
    FAULTY_STEP.set(Some(FaultyStep::New));
    assert_eq!(host.call(create::<FaultyEffect>), Unsupported);
    host.assert_has_failed_for_good();
}

#[test]
fn a_panic_in_setting_a_parameter_leaves_silence() {
    let mut host = TestHost::created();
    assert_eq!(host.set_parameter(0), Done);
    assert_eq!(host.set_parameter(1), Unsupported);
    host.assert_has_failed_for_good();
}

#[test]
fn a_panic_in_the_distance_callback_gives_no_gain() {
    let mut host = TestHost::created();
    host.assert_distance_gives(Done, 0.25);

    FAULTY_STEP.set(Some(FaultyStep::DistanceGain));
    host.assert_distance_gives(Unsupported, 0.0);
    host.assert_has_failed_for_good();
}

#[test]
fn a_panic_in_release_still_ends_the_instance() {
    let mut host = TestHost::created();
    FAULTY_STEP.set(Some(FaultyStep::Release));
    assert_eq!(host.call(release::<FaultyEffect>), Unsupported);
    assert!(host.state.instance.is_null());
    host.assert_has_failed_for_good();
}
