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

    pub fn step(&self, state: &mut Pair, input: f32) -> f32 {
        let (output, coasted) = (self.heard_input * input + dot(self.heard_states, *state), self.coast(*state));
        *state = [coasted[0] + self.from_input[0] * input, coasted[1] + self.from_input[1] * input];
        output
    }
}

/// The two states lie in alternate lanes. So each weight is for a vector, and then for it with neighbours swapped.
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoStateFilter {
    recurrence: Recurrence,
    /// After a group of zeros.
    impulse_response: [Lanes; 2],
    outputs_from_states: [Lanes; 2],
    states_from_inputs: [Lanes; 2],
    states_from_states: [Pair; 2],
    /// At the start of the group.
    state: Pair,
    /// Of a group that a buffer has ended in. Groups count from the last tuning, so buffers make no difference.
    inputs: Lanes,
    inputs_held: usize,
}

#[inline(always)]
fn swapped<S: Simd>(simd: S, vector: f32x8<S>) -> f32x8<S> {
    let [a, b, c, d, e, f, g, h]: Lanes = vector.into();
    f32x8::from_slice(simd, &[b, a, d, c, f, e, h, g])
}

#[inline(always)]
fn alternating<S: Simd>(simd: S, [even, odd]: Pair) -> f32x8<S> {
    f32x8::from_slice(simd, &[even, odd, even, odd, even, odd, even, odd])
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
        self.outputs_from_states = from_fn(|swap| from_fn(|lane| heard[lane][(lane ^ swap) & 1]));
        self.states_from_inputs = from_fn(|swap| from_fn(|lane| left[LANES - 1 - (lane ^ swap)][lane & 1]));
        self.states_from_states = [[leap[0][0], leap[1][1]], [leap[0][1], leap[1][0]]];
        self.recurrence = recurrence;
    }

    #[inline(always)]
    fn outputs<S: Simd>(&self, simd: S, inputs: &Lanes, state: f32x8<S>) -> f32x8<S> {
        let (response, [own, other]) = (self.impulse_response.as_flattened(), &self.outputs_from_states);
        let mut outputs = f32x8::from_slice(simd, &response[LANES..]) * inputs[0];
        for frame in 1..LANES {
            outputs += f32x8::from_slice(simd, &response[LANES - frame..][..LANES]) * inputs[frame];
        }
        outputs + (state * f32x8::from_slice(simd, own) + swapped(simd, state) * f32x8::from_slice(simd, other))
    }

    #[inline(always)]
    fn leap<S: Simd>(&self, simd: S, inputs: &Lanes, state: f32x8<S>) -> f32x8<S> {
        let (inputs, [own, other]) = (f32x8::from_slice(simd, inputs), &self.states_from_inputs);
        let pairs = inputs * f32x8::from_slice(simd, own) + swapped(simd, inputs) * f32x8::from_slice(simd, other);
        let halves = pairs + pairs.rotate_elements_left::<4>();
        let added = halves + halves.slide_within_blocks::<2>(halves);
        let [own, other] = self.states_from_states;
        (state + added) + (state * alternating(simd, own) + swapped(simd, state) * alternating(simd, other))
    }

    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, mut samples: &mut [f32]) {
        let mut state = alternating(simd, self.state);
        while !samples.is_empty() {
            if self.inputs_held == 0 && samples.len() >= LANES {
                let groups;
                (groups, samples) = samples.as_chunks_mut();
                for group in groups {
                    let outputs = self.outputs(simd, group, state);
                    state = self.leap(simd, group, state);
                    outputs.store_slice(group);
                }
                continue;
            }
            let (part, held);
            ((part, samples), held) =
                (samples.split_at_mut(samples.len().min(LANES - self.inputs_held)), self.inputs_held);
            self.inputs[held..][..part.len()].copy_from_slice(part);
            part.copy_from_slice(&self.outputs(simd, &self.inputs, state).as_slice()[held..][..part.len()]);
            self.inputs_held = (held + part.len()) % LANES;
            if self.inputs_held == 0 {
                state = self.leap(simd, &self.inputs, state);
            }
        }
        self.state = [state[0], state[1]];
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
