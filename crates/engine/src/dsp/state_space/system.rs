//! The coefficients of a second-order state-space system, for one frame and for a group of frames.

use std::array::from_fn;

use crate::dsp::vectors::LANES;

/// The filter's two states, or a weight for each of them.
pub type StatePair = [f32; 2];
/// A matrix that acts on the states, by rows.
pub type StateMatrix = [StatePair; 2];
/// A value for each frame of a group.
pub type FrameGroup = [f32; LANES];

/// What a linear filter with two states does in one frame:
///
/// ```text
/// output = C · state + D * input
/// state  = A · state + B * input
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StateSpace {
    /// A - I. The identity is left out, as beside it the small terms of a low cutoff would be rounded away.
    pub feedback: StateMatrix,
    /// B, what the input adds to each state.
    pub input_gains: StatePair,
    /// C, how much of each state is heard.
    pub output_gains: StatePair,
    /// D, how much of the input is heard at once.
    pub feedthrough: f32,
}

impl StateSpace {
    pub(super) fn next_state(&self, state: StatePair, input: f32) -> StatePair {
        let unforced = transition(self.feedback, state);
        [unforced[0] + self.input_gains[0] * input, unforced[1] + self.input_gains[1] * input]
    }
}

/// The same system unrolled over a group of eight frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct UnrolledSystem {
    /// A group of zeros, and then the impulse response. A window of this is the response to any one frame's input.
    pub padded_impulse_response: [FrameGroup; 2],
    /// For each state at the group's start, how much of it is heard in frame n: C·Aⁿ.
    pub outputs_from_states: [FrameGroup; 2],
    /// What each input leaves in the states at the group's end. Even lanes feed the first state, and odd ones the
    /// second. So every input has to appear in both: once in its own lane, with these weights.
    pub states_from_own_input: FrameGroup,
    /// The weights for the inputs once they have traded lanes with their neighbours.
    pub states_from_neighbour_input: FrameGroup,
    /// A⁸ - I.
    pub feedback: StateMatrix,
}

impl UnrolledSystem {
    pub fn new(system: &StateSpace) -> Self {
        // After n frames, Aⁿ·B is what an input has left in the states, and C·Aⁿ is how much of the states is heard.
        let mut input_remains = [system.input_gains; LANES];
        let mut output_gains = [system.output_gains; LANES];
        let transposed_feedback = transposed(system.feedback);
        for frame in 1..LANES {
            input_remains[frame] = transition(system.feedback, input_remains[frame - 1]);
            output_gains[frame] = transition(transposed_feedback, output_gains[frame - 1]);
        }

        let impulse_response = from_fn(|frame| match frame {
            0 => system.feedthrough,
            _ => dot(output_gains[frame - 1], system.input_gains),
        });
        let remains_at_end = |frame: usize| input_remains[LANES - 1 - frame];

        let mut feedback = system.feedback;
        for _ in 0..LANES.ilog2() {
            feedback = over_twice_the_frames(feedback);
        }

        Self {
            padded_impulse_response: [[0.0; LANES], impulse_response],
            outputs_from_states: from_fn(|state| from_fn(|frame| output_gains[frame][state])),
            states_from_own_input: from_fn(|lane| remains_at_end(lane)[lane % 2]),
            states_from_neighbour_input: from_fn(|lane| remains_at_end(lane ^ 1)[lane % 2]),
            feedback,
        }
    }
}

fn dot(a: StatePair, b: StatePair) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

fn transposed(matrix: StateMatrix) -> StateMatrix {
    [[matrix[0][0], matrix[1][0]], [matrix[0][1], matrix[1][1]]]
}

/// A·state, where `feedback` is A - I.
fn transition(feedback: StateMatrix, state: StatePair) -> StatePair {
    [state[0] + dot(feedback[0], state), state[1] + dot(feedback[1], state)]
}

/// A² - I from F = A - I, which is 2F + F².
fn over_twice_the_frames(feedback: StateMatrix) -> StateMatrix {
    let columns = transposed(feedback);
    from_fn(|row| from_fn(|column| 2.0 * feedback[row][column] + dot(feedback[row], columns[column])))
}
