//! Runs any second-order linear filter in state-space form, eight frames at a time.
//!
//! Frame by frame, each output would wait for the one before. Here the states leap over a whole group of frames, and
//! the group's outputs are weighted sums of its inputs and of the states at its start, which suits vector instructions.

mod system;

use std::array::from_fn;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::silence::flush_to_zero;
use super::vectors::LANES;
pub use system::StateSpace;
use system::{FrameGroup, StateMatrix, StatePair, UnrolledSystem};

/// A running filter with two states.
///
/// Groups count from the last tuning and not from a buffer's start, so that buffers make no difference to rounding.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateSpaceFilter {
    system: StateSpace,
    unrolled: UnrolledSystem,
    /// The states at the start of the present group.
    state: StatePair,
    /// The inputs so far of a group that a buffer has ended in.
    pending_inputs: FrameGroup,
    pending_frames: usize,
}

impl StateSpaceFilter {
    /// Changes the coefficients and keeps the states. A new group starts here.
    pub fn tune(&mut self, system: StateSpace) {
        for &input in &self.pending_inputs[..self.pending_frames] {
            self.state = self.system.next_state(self.state, input);
        }
        self.pending_frames = 0;

        self.system = system;
        self.unrolled = UnrolledSystem::new(&system);
    }

    /// Filters `samples` in place.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn process<S: Simd>(&mut self, simd: S, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            if self.pending_frames == 0 && samples.len() >= LANES {
                let (groups, rest) = samples.as_chunks_mut();
                self.process_groups(simd, groups);
                samples = rest;
            } else {
                let frames = samples.len().min(LANES - self.pending_frames);
                let (part, rest) = samples.split_at_mut(frames);
                self.process_part_of_group(simd, part);
                samples = rest;
            }
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn process_groups<S: Simd>(&mut self, simd: S, groups: &mut [FrameGroup]) {
        let system = VectorSystem::new(simd, &self.unrolled);
        let mut states =
            VectorStates { first: f32x8::splat(simd, self.state[0]), second: f32x8::splat(simd, self.state[1]) };
        for group in groups {
            let outputs = system.outputs(group, states);
            states = system.next_states(group, states);
            outputs.store_slice(group);
        }
        self.state = [FrameGroup::from(states.first)[0], FrameGroup::from(states.second)[0]];
    }

    /// Runs the whole group from its start, as no output depends on the inputs that are still to come.
    #[inline(always)]
    fn process_part_of_group<S: Simd>(&mut self, simd: S, part: &mut [f32]) {
        let first_frame = self.pending_frames;
        let state_at_start = self.state;
        self.pending_inputs[first_frame..][..part.len()].copy_from_slice(part);

        let mut group = [self.pending_inputs];
        self.process_groups(simd, &mut group);
        part.copy_from_slice(&group[0][first_frame..][..part.len()]);

        self.pending_frames = (first_frame + part.len()) % LANES;
        if self.pending_frames > 0 {
            self.state = state_at_start;
        }
    }

    /// Ends the tail once both states have died away. Ending only one would leave the other without its damping.
    pub fn flush_to_zero(&mut self) {
        if self.state.map(flush_to_zero) == [0.0; 2] {
            self.state = [0.0; 2];
        }
    }

    pub fn clear(&mut self) {
        self.restart_from([0.0; 2]);
    }

    pub fn restart_from(&mut self, state: StatePair) {
        self.state = state;
        self.pending_frames = 0;
    }

    pub fn is_silent(&self) -> bool {
        self.state == [0.0; 2] && self.pending_inputs[..self.pending_frames].iter().all(|&input| input == 0.0)
    }
}

/// The two states, each filling a vector, so that no lane has to move between one group and the next.
#[derive(Clone, Copy)]
struct VectorStates<S: Simd> {
    first: f32x8<S>,
    second: f32x8<S>,
}

/// An [`UnrolledSystem`] loaded into vectors, where the compiler keeps it for a whole buffer.
struct VectorSystem<S: Simd> {
    /// The group's response to each frame's input.
    outputs_from_inputs: [f32x8<S>; LANES],
    outputs_from_states: [f32x8<S>; 2],
    states_from_own_input: f32x8<S>,
    states_from_neighbour_input: f32x8<S>,
    feedback: StateMatrix,
}

impl<S: Simd> VectorSystem<S> {
    #[inline(always)]
    fn new(simd: S, system: &UnrolledSystem) -> Self {
        let load = |values: &[f32]| f32x8::from_slice(simd, &values[..LANES]);
        let padded_response = system.padded_impulse_response.as_flattened();
        Self {
            outputs_from_inputs: from_fn(|frame| load(&padded_response[LANES - frame..])),
            outputs_from_states: from_fn(|state| load(&system.outputs_from_states[state])),
            states_from_own_input: load(&system.states_from_own_input),
            states_from_neighbour_input: load(&system.states_from_neighbour_input),
            feedback: system.feedback,
        }
    }

    /// A group's outputs: the forced response to its inputs, plus the natural response to the states at its start.
    #[inline(always)]
    fn outputs(&self, inputs: &FrameGroup, states: VectorStates<S>) -> f32x8<S> {
        // The terms are added as a tree, so that few additions wait for each other.
        let first_half = self.response_to_pair(inputs, 0) + self.response_to_pair(inputs, 2);
        let second_half = self.response_to_pair(inputs, 4) + self.response_to_pair(inputs, 6);
        let natural = self.outputs_from_states[0] * states.first + self.outputs_from_states[1] * states.second;
        (first_half + second_half) + natural
    }

    /// The group's response to the inputs of `frame` and of the frame after it.
    #[inline(always)]
    fn response_to_pair(&self, inputs: &FrameGroup, frame: usize) -> f32x8<S> {
        self.outputs_from_inputs[frame] * inputs[frame] + self.outputs_from_inputs[frame + 1] * inputs[frame + 1]
    }

    /// The states at a group's end.
    #[inline(always)]
    fn next_states(&self, inputs: &FrameGroup, VectorStates { first, second }: VectorStates<S>) -> VectorStates<S> {
        let inputs = f32x8::from_slice(first.simd, inputs);
        let neighbours = swap_lanes::<1, S>(inputs);
        let terms = inputs * self.states_from_own_input + neighbours * self.states_from_neighbour_input;

        // This adds up the even lanes in lane 0, and the odd ones in lane 1.
        let (low, high) = terms.split();
        let folded = terms + high.combine(low);
        let from_inputs = FrameGroup::from(folded + swap_lanes::<2, S>(folded));

        let [to_first, to_second] = self.feedback;
        VectorStates {
            first: (first + from_inputs[0]) + (first * to_first[0] + second * to_first[1]),
            second: (second + from_inputs[1]) + (first * to_second[0] + second * to_second[1]),
        }
    }
}

/// Makes the lanes that are `APART` trade places. `APART` is a power of two.
#[inline(always)]
fn swap_lanes<const APART: usize, S: Simd>(vector: f32x8<S>) -> f32x8<S> {
    let lanes: FrameGroup = vector.into();
    let swapped: FrameGroup = from_fn(|lane| lanes[lane ^ APART]);
    f32x8::from_slice(vector.simd, &swapped)
}
