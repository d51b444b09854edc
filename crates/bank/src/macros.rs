//! Step sequences that move one property of a note.

use super::instrument::Tone;
use super::limits;
use super::parameters::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MacroTarget {
    Volume,
    Arpeggio,
    Pitch,
    Duty,
    Wave,
    Cutoff,
}

impl MacroTarget {
    /// In the order of their numbers in a bank.
    pub const ALL: [Self; 6] = [Self::Volume, Self::Arpeggio, Self::Pitch, Self::Duty, Self::Wave, Self::Cutoff];

    /// What a step means. The default leaves the sound as it is.
    #[inline]
    pub const fn field(self) -> Field {
        match self {
            Self::Volume => Field::new("volume", "", 15.0, 0.0, 15.0),
            Self::Arpeggio => Field::new("arpeggio", "st", 0.0, -120.0, 120.0),
            Self::Pitch => Field::new("pitch", "cents", 0.0, -4_800.0, 4_800.0),
            Self::Duty => Tone::DUTY,
            Self::Wave => Field::new("wave", "", 0.0, 0.0, 255.0),
            Self::Cutoff => Field::new("cutoff", "st", 0.0, -96.0, 96.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Macro {
    pub steps: Vec<f32>,
    /// The step to return to from the end of the part, held or released, that it is in.
    pub loop_start: Option<usize>,
    /// The first step after key-off; a held note stops before it.
    pub release_start: Option<usize>,
    pub rate_hz: f32,
    /// An arpeggio's steps are keys, not distances from the note.
    pub fixed: bool,
}

impl Macro {
    pub const RATE: Field = Field::new("rate", "Hz", 60.0, 0.5, 1_000.0);

    pub fn new(steps: Vec<f32>) -> Self {
        Self { steps, loop_start: None, release_start: None, rate_hz: Self::RATE.default, fixed: false }
    }

    pub fn check(&self, target: MacroTarget) -> Result<(), String> {
        let length = self.steps.len();
        if !(1..=limits::MACRO_STEPS).contains(&length) {
            return Err(format!("a macro has 1 to {} steps, not {length}", limits::MACRO_STEPS));
        }
        if self.loop_start.is_some_and(|start| start >= length) {
            return Err("the loop point `|` needs a step after it".into());
        }
        if self.release_start.is_some_and(|start| start == 0 || start >= length) {
            return Err("the release point `/` needs a step on each side".into());
        }
        if self.fixed && target != MacroTarget::Arpeggio {
            return Err("only an arpeggio can have notes as steps".into());
        }
        Self::RATE.check(self.rate_hz)?;
        Ok(self.steps.iter().try_for_each(|&step| target.field().check(step))?)
    }

    /// The value for a note that is `age_seconds` old and was released at the age of `released_at`.
    #[inline]
    pub fn value(&self, age_seconds: f64, released_at: Option<f64>) -> f32 {
        let (part, seconds) = match (self.release_start, released_at) {
            (Some(start), Some(released_at)) => (start..self.steps.len(), age_seconds - released_at),
            (release_start, _) => (0..release_start.unwrap_or(self.steps.len()), age_seconds),
        };
        // The nudge keeps a step that falls exactly on a frame from being rounded into the one before.
        let step = part.start + (seconds * f64::from(self.rate_hz) + 1e-9) as usize;
        match self.loop_start.filter(|start| part.contains(start)) {
            Some(start) if step >= part.end => self.steps[start + (step - start) % (part.end - start)],
            _ => self.steps[step.min(part.end - 1)],
        }
    }

    /// How long the steps after the release point take.
    #[inline]
    pub fn release_seconds(&self) -> f64 {
        let steps = self.release_start.map_or(0, |start| self.steps.len() - start);
        steps as f64 / f64::from(self.rate_hz)
    }

    /// Whether it has come to rest on 0, whatever the key does.
    #[inline]
    pub fn has_died(&self, age_seconds: f64) -> bool {
        let plain = self.loop_start.is_none() && self.release_start.is_none();
        plain && self.steps.last() == Some(&0.0) && age_seconds * f64::from(self.rate_hz) >= self.steps.len() as f64
    }
}
