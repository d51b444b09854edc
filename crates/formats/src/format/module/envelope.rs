//! Turns a module's envelope into a macro with a step for each tick.

use std::ops::Range;

use keyon_bank::{Macro, limits};
use keyon_project::rounded_to_places;

use super::model::Envelope;

/// What comes later in an envelope is left out, so that its macro's rate stays in range.
const MOST_TICKS: usize = 2_900;

/// An envelope's ticks, as the parts of a macro.
struct Parts {
    held: Range<usize>,
    released: Range<usize>,
    /// The first tick of the loop, and whether that is in the released part.
    loop_start: Option<(usize, bool)>,
}

impl Envelope {
    /// The value from 0 to 1 at a tick.
    fn value(&self, tick: usize) -> f64 {
        let next = self.points.iter().position(|&(point_tick, _)| point_tick > tick);
        let value = match next {
            Some(0) => self.points[0].1,
            Some(next) => {
                let (from_tick, from) = self.points[next - 1];
                let (to_tick, to) = self.points[next];
                from + (to - from) * (tick - from_tick) as f64 / (to_tick - from_tick) as f64
            }
            None => self.points[self.points.len() - 1].1,
        };
        value.clamp(0.0, 1.0)
    }

    fn parts(&self) -> Parts {
        let capped = |ticks: &Range<usize>| ticks.start.min(MOST_TICKS - 1)..ticks.end.min(MOST_TICKS);
        let end = self.points.iter().map(|&(tick, _)| tick + 1).max().unwrap_or(1).min(MOST_TICKS);
        let looped = self.loop_ticks.as_ref().map(capped);

        let Some(sustain) = self.sustain_ticks.as_ref().map(capped) else {
            let held = 0..looped.as_ref().map_or(end, |looped| looped.end);
            return Parts { held, released: 0..0, loop_start: looped.map(|looped| (looped.start, false)) };
        };
        let release_start = sustain.end - 1;
        let looped = looped.filter(|looped| looped.end > release_start);
        let released = release_start..looped.as_ref().map_or(end, |looped| looped.end).max(sustain.end);
        // A macro has one loop, and that of a held note is heard more.
        let loop_start = if sustain.len() > 1 {
            Some((sustain.start, false))
        } else {
            looped.map(|looped| (looped.start.max(release_start), true))
        };
        Parts { held: 0..sustain.end, released, loop_start }
    }

    /// The ticks that the macro plays after a key-off.
    pub fn release_ticks(&self) -> usize {
        self.parts().released.len()
    }

    /// Whether its macro has fewer steps than it has ticks.
    pub fn is_thinned(&self) -> bool {
        self.ticks_per_step() > 1
    }

    fn ticks_per_step(&self) -> usize {
        let Parts { held, released, .. } = self.parts();
        // Each of the two parts may round up by a step.
        (held.len() + released.len()).div_ceil(limits::MACRO_STEPS - 2)
    }

    /// `step` is given the value, and the ticks since the key-off.
    pub fn to_macro(&self, tick_hz: f64, step: impl Fn(f64, usize) -> f64) -> Macro {
        let Parts { held, released, loop_start } = self.parts();
        let stride = self.ticks_per_step();
        // A part ends on its last tick, where a note may rest.
        let ticks_of = |part: Range<usize>| {
            let last = part.end.saturating_sub(1);
            part.step_by(stride).map(move |tick| if tick + stride > last { last } else { tick })
        };

        let mut steps: Vec<f64> = ticks_of(held).map(|tick| step(self.value(tick), 0)).collect();
        let held_steps = steps.len();
        steps.extend(ticks_of(released.clone()).map(|tick| step(self.value(tick), tick - released.start)));

        let step_of = |(tick, is_released): (usize, bool)| {
            if is_released { held_steps + (tick - released.start) / stride } else { tick / stride }
        };
        Macro {
            loop_start: loop_start.map(step_of),
            release_start: (steps.len() > held_steps).then_some(held_steps),
            rate_hz: rounded_to_places(tick_hz / stride as f64, 2),
            ..Macro::new(steps.into_iter().map(|step| rounded_to_places(step, 2)).collect())
        }
    }
}
