//! Lays one of FamiTracker's sequences out as a macro.

use keyon_bank::{Macro, MacroTarget, limits};
use keyon_project::rounded_to_places;

use super::model::Sequence;

/// A sequence in the parts of a macro, with steps that can be worked on as numbers.
#[derive(Clone)]
pub struct Steps {
    pub values: Vec<f64>,
    pub loop_start: Option<usize>,
    pub release_start: Option<usize>,
}

impl Steps {
    /// A held note waits on the release step, and a release goes on from it. So both parts have that step.
    pub fn of(sequence: &Sequence) -> Self {
        let mut values: Vec<f64> = sequence.steps.iter().map(|&step| step.into()).collect();
        let within = |step: i32| usize::try_from(step).ok().filter(|&step| step < sequence.steps.len());
        let mut loop_start = within(sequence.loop_step);
        let release_step = within(sequence.release_step);
        if let Some(release_step) = release_step {
            values.insert(release_step, values[release_step]);
            loop_start = loop_start.map(|step| if step >= release_step { step + 1 } else { step });
        }
        Self { values, loop_start, release_start: release_step.map(|step| step + 1) }
    }

    pub fn constant(value: f64) -> Self {
        Self { values: vec![value], loop_start: None, release_start: None }
    }

    pub fn map(mut self, change: impl Fn(f64) -> f64) -> Self {
        for value in &mut self.values {
            *value = change(*value);
        }
        self
    }

    /// The sums of the steps so far. A loop that drifts is written out, for as long as a macro can be.
    pub fn added_up(mut self) -> Self {
        if let Some(start) = self.loop_start {
            let end = self.release_start.filter(|&release| release > start).unwrap_or(self.values.len());
            if self.values[start..end].iter().sum::<f64>() != 0.0 {
                let room = limits::MACRO_STEPS - self.values.len();
                let repeats: Vec<f64> = self.values[start..end].iter().copied().cycle().take(room).collect();
                self.values.splice(end..end, repeats);
                self.release_start =
                    self.release_start.map(|release| if release > start { release + room } else { release });
                self.loop_start = None;
            }
        }

        let mut sum = 0.0;
        for value in &mut self.values {
            sum += *value;
            *value = sum;
        }
        self
    }

    /// Gives a sequence that plays once a last step, to rest on.
    pub fn ending_on(mut self, value: f64) -> Self {
        if self.loop_start.is_none() && self.values.len() < limits::MACRO_STEPS {
            self.values.push(value);
        }
        self
    }

    /// The number of ticks after which it stands still, if it does.
    pub fn length(&self) -> Option<usize> {
        (self.loop_start.is_none() && self.release_start.is_none()).then_some(self.values.len())
    }

    /// The value in a tick of a held note.
    pub fn held_value(&self, tick: usize) -> f64 {
        let end = self.release_start.unwrap_or(self.values.len());
        match self.loop_start {
            Some(start) if start < end && tick >= end => self.values[start + (tick - start) % (end - start)],
            _ => self.values[tick.min(end - 1)],
        }
    }

    /// The macro, unless it would change nothing.
    pub fn to_macro(&self, target: MacroTarget, tick_hz: f64) -> Option<Macro> {
        let field = target.field();
        let steps: Vec<f32> = self.values.iter().map(|&value| field.clamp(rounded_to_places(value, 2))).collect();
        let is_choice = matches!(target, MacroTarget::Duty | MacroTarget::Wave);
        let has_effect = is_choice || steps.iter().any(|&step| step != field.default);
        has_effect.then(|| Macro {
            loop_start: self.loop_start,
            release_start: self.release_start,
            rate_hz: rounded_to_places(tick_hz, 2),
            ..Macro::new(steps)
        })
    }
}
