//! Brings a sound nearer to the clip, by turning one knob at a time and keeping what helps.

use keyon_formats::JobContext;
use keyon_project::Sound;

use super::judge::{Attempt, Judge, TAIL_SECONDS};
use super::knobs::{Knob, knobs_of, leap};
use crate::random::SeededRandom;

/// A knob's next turn grows after one that helped, and else shrinks and goes the other way.
const GROWTH: f32 = 1.7;
const SHRINKING: f32 = -0.7;
/// A knob whose turns have become this small starts again with a large one, which may get it out of a hollow.
const SMALLEST_STEPS: f32 = 0.08;
const FRESH_STEPS: f32 = 3.0;
const LEAP_CHANCE: f32 = 0.1;
/// A leap makes the sound harder to edit, so it must cut the distance by this much.
const LEAST_LEAP_GAIN: f32 = 0.1;

struct KnobState {
    layer: usize,
    knob: Knob,
    next_steps: f32,
}

pub struct Search<'a> {
    pub judge: Judge,
    pub random: SeededRandom,
    pub job: &'a JobContext,
    /// The work that the whole match may take, in the judge's unit.
    pub all_work: f32,
}

impl Search<'_> {
    /// Judges a sound, and lets the job be watched or cancelled.
    pub async fn attempt(&mut self, sound: Sound) -> Attempt {
        self.job.report(self.judge.work_done as u64, self.all_work as u64);
        self.job.pause().await;
        self.judge.judge(sound)
    }

    /// Improves `best` for a share of all the work.
    pub async fn improve(&mut self, best: &mut Attempt, share_of_work: f32) {
        let end_work = self.judge.work_done + share_of_work * self.all_work;
        let mut knobs = knob_states(best);
        let mut turn = 0;

        while self.judge.work_done < end_work {
            if self.random.chance(LEAP_CHANCE) {
                if self.try_leap(best).await {
                    knobs = knob_states(best);
                }
                continue;
            }
            let count = knobs.len();
            if !self.try_turn(best, &mut knobs[turn % count]).await {
                turn += 1;
            }
        }
    }

    async fn try_leap(&mut self, best: &mut Attempt) -> bool {
        let mut sound = best.sound.clone();
        let layer = self.random.index(sound.layers.len());
        leap(&mut sound.layers[layer], &mut self.random);
        if sound == best.sound {
            return false;
        }

        let attempt = self.attempt(sound).await;
        let has_helped = attempt.distance < best.distance - LEAST_LEAP_GAIN;
        if has_helped {
            *best = attempt;
        }
        has_helped
    }

    async fn try_turn(&mut self, best: &mut Attempt, state: &mut KnobState) -> bool {
        let mut sound = best.sound.clone();
        let steps = state.next_steps * self.random.factor(1.5);
        state.knob.turn(&mut sound.layers[state.layer], steps, self.judge.clip_seconds + TAIL_SECONDS);

        let attempt = self.attempt(sound).await;
        let has_helped = attempt.distance < best.distance;
        if has_helped {
            *best = attempt;
        }
        state.next_steps *= if has_helped { GROWTH } else { SHRINKING };
        if state.next_steps.abs() < SMALLEST_STEPS {
            state.next_steps = FRESH_STEPS.copysign(state.next_steps);
        }
        has_helped
    }
}

fn knob_states(attempt: &Attempt) -> Vec<KnobState> {
    let layers = &attempt.sound.layers;
    let mut states = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let knobs = knobs_of(layer, layers.len() > 1);
        states.extend(knobs.into_iter().map(|knob| KnobState { layer: index, knob, next_steps: 1.0 }));
    }
    states
}
