//! Any linear filter with two states, run eight frames at a time.
//!
//! Frame by frame, each would wait for the one before. Here the states leap over a group of frames, and the group's
//! outputs are sums of its inputs and the states at its start.

use std::array::from_fn;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::flush;
use super::vectors::LANES;

type Pair = [f32; 2];
type Lanes = [f32; LANES];

/// What one frame does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recurrence {
    /// For each state, what the two add to it. Its own keeping is left out, as it would swamp a low cutoff.
    pub feedback: [Pair; 2],
    pub from_input: Pair,
    pub heard_states: Pair,
    pub heard_input: f32,
}

fn dot(a: Pair, b: Pair) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

impl Recurrence {
    fn coast(&self, state: Pair) -> Pair {
        [state[0] + dot(self.feedback[0], state), state[1] + dot(self.feedback[1], state)]
    }

    fn step(&self, state: &mut Pair, input: f32) {
        let coasted = self.coast(*state);
        *state = [coasted[0] + self.from_input[0] * input, coasted[1] + self.from_input[1] * input];
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TwoStateFilter {
    recurrence: Recurrence,
    /// After a group of zeros.
    impulse_response: [Lanes; 2],
    outputs_from_states: [Lanes; 2],
    /// The two states take alternate lanes: these are for the inputs, and for them with neighbours swapped.
    states_from_inputs: [Lanes; 2],
    states_from_states: [Pair; 2],
    /// At the start of the group.
    state: Pair,
    /// Of a group that a buffer has ended in. Groups count from the last tuning, so buffers make no difference.
    inputs: Lanes,
    inputs_held: usize,
}

/// A filter's numbers in vectors, where the compiler keeps them for a whole buffer.
struct Kernel<S: Simd> {
    outputs_from_inputs: [f32x8<S>; LANES],
    outputs_from_states: [f32x8<S>; 2],
    states_from_inputs: [f32x8<S>; 2],
    states_from_states: [Pair; 2],
}

/// Each fills a vector, so that no lane has to move between one group and the next.
type States<S> = (f32x8<S>, f32x8<S>);

/// Lanes that are `APART` trade places.
#[inline(always)]
fn swapped<const APART: usize, S: Simd>(vector: f32x8<S>) -> f32x8<S> {
    let lanes: Lanes = vector.into();
    f32x8::from_slice(vector.simd, &from_fn::<_, LANES, _>(|lane| lanes[lane ^ APART]))
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    fn new(simd: S, filter: &TwoStateFilter) -> Self {
        let load = |lanes: &[f32]| f32x8::from_slice(simd, &lanes[..LANES]);
        Self {
            outputs_from_inputs: from_fn(|frame| load(&filter.impulse_response.as_flattened()[LANES - frame..])),
            outputs_from_states: from_fn(|state| load(&filter.outputs_from_states[state])),
            states_from_inputs: from_fn(|swap| load(&filter.states_from_inputs[swap])),
            states_from_states: filter.states_from_states,
        }
    }

    #[inline(always)]
    fn outputs(&self, inputs: &Lanes, (first, second): States<S>) -> f32x8<S> {
        let two =
            |at: usize| self.outputs_from_inputs[at] * inputs[at] + self.outputs_from_inputs[at + 1] * inputs[at + 1];
        let ringing = self.outputs_from_states[0] * first + self.outputs_from_states[1] * second;
        ((two(0) + two(2)) + (two(4) + two(6))) + ringing
    }

    #[inline(always)]
    fn leap(&self, inputs: &Lanes, (first, second): States<S>) -> States<S> {
        let ([own, other], [to_first, to_second]) = (self.states_from_inputs, self.states_from_states);
        let inputs = f32x8::from_slice(own.simd, inputs);
        let terms = inputs * own + swapped::<1, S>(inputs) * other;
        let (low, high) = terms.split();
        let halves = terms + high.combine(low);
        let added = Lanes::from(halves + swapped::<2, S>(halves));
        (
            (first + added[0]) + (first * to_first[0] + second * to_first[1]),
            (second + added[1]) + (first * to_second[0] + second * to_second[1]),
        )
    }
}

impl TwoStateFilter {
    fn end_group(&mut self) {
        for &input in &self.inputs[..std::mem::take(&mut self.inputs_held)] {
            self.recurrence.step(&mut self.state, input);
        }
    }

    pub fn tune(&mut self, recurrence: Recurrence) {
        self.end_group();
        let Recurrence { feedback, from_input, heard_states, heard_input } = recurrence;
        let backward =
            Recurrence { feedback: [0, 1].map(|state| [feedback[0][state], feedback[1][state]]), ..recurrence };
        // What an input has left in the states, and how much of the states is heard, after so many frames.
        let (mut left, mut heard) = ([from_input; LANES], [heard_states; LANES]);
        for frame in 1..LANES {
            (left[frame], heard[frame]) = (recurrence.coast(left[frame - 1]), backward.coast(heard[frame - 1]));
        }
        let mut leap = feedback;
        for _ in 0..LANES.ilog2() {
            let columns = [[leap[0][0], leap[1][0]], [leap[0][1], leap[1][1]]];
            leap = from_fn(|row| from_fn(|column| 2.0 * leap[row][column] + dot(leap[row], columns[column])));
        }
        self.impulse_response[1] =
            from_fn(|frame| if frame == 0 { heard_input } else { dot(heard[frame - 1], from_input) });
        self.outputs_from_states = from_fn(|state| from_fn(|lane| heard[lane][state]));
        self.states_from_inputs = from_fn(|swap| from_fn(|lane| left[LANES - 1 - (lane ^ swap)][lane & 1]));
        self.states_from_states = leap;
        self.recurrence = recurrence;
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn process_groups<S: Simd>(&mut self, simd: S, groups: &mut [Lanes]) {
        let kernel = Kernel::new(simd, self);
        let mut states = (f32x8::splat(simd, self.state[0]), f32x8::splat(simd, self.state[1]));
        for group in groups {
            let outputs = kernel.outputs(group, states);
            states = kernel.leap(group, states);
            outputs.store_slice(group);
        }
        self.state = [Lanes::from(states.0)[0], Lanes::from(states.1)[0]];
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn process<S: Simd>(&mut self, simd: S, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            if self.inputs_held == 0 && samples.len() >= LANES {
                let groups;
                (groups, samples) = samples.as_chunks_mut();
                self.process_groups(simd, groups);
                continue;
            }
            let (held, state_before, part);
            (held, state_before) = (self.inputs_held, self.state);
            (part, samples) = samples.split_at_mut(samples.len().min(LANES - held));
            self.inputs[held..][..part.len()].copy_from_slice(part);
            let mut group = [self.inputs];
            self.process_groups(simd, &mut group);
            part.copy_from_slice(&group[0][held..][..part.len()]);
            self.inputs_held = (held + part.len()) % LANES;
            if self.inputs_held > 0 {
                self.state = state_before;
            }
        }
    }

    /// Both at once: ending only one of them would leave the other without its damping.
    pub fn flush(&mut self) {
        if self.state.map(flush) == [0.0; 2] {
            self.state = [0.0; 2];
        }
    }

    pub fn clear(&mut self) {
        (self.state, self.inputs_held) = ([0.0; 2], 0);
    }

    pub fn is_silent(&self) -> bool {
        self.state == [0.0; 2] && self.inputs[..self.inputs_held].iter().all(|&input| input == 0.0)
    }
}
