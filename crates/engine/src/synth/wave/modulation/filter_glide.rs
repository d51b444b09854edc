//! Takes a held note's filter smoothly to what the cutoff and resonance effects ask, as a leap would click.

use keyon_bank::{Filter, Setting};

use super::ModulationInputs;

const GLIDE_SECONDS: f64 = 0.02;

/// The way from the filter that a note had to the one that it is to have.
#[derive(Clone, Copy, Debug, Default)]
pub struct FilterGlide {
    /// The values of the effects at the last update, once there has been one.
    effects: Option<[u8; 3]>,
    /// The filter at the last update.
    current: Option<Filter>,
    from: Option<Filter>,
    /// The note's age when the glide began, while it is under way.
    since_age: Option<f64>,
}

impl FilterGlide {
    pub fn is_under_way(&self) -> bool {
        self.since_age.is_some()
    }

    /// The filter for the frames that follow. A new note has its own at once.
    pub(super) fn advance(&mut self, inputs: &ModulationInputs<'_>) -> Option<Filter> {
        let slide_resets = inputs.channel.state.cutoff_resets;
        let effects = [inputs.setting(Setting::Cutoff), inputs.setting(Setting::Resonance), slide_resets];
        let age = inputs.time.age;
        if self.effects.replace(effects).is_some_and(|before| before != effects) && age > 0.0 {
            self.from = self.current;
            self.since_age = Some(age);
        }
        self.since_age.take_if(|since_age| !(0.0..GLIDE_SECONDS).contains(&(age - *since_age)));

        let target = inputs.filter();
        self.current = match self.since_age {
            Some(since_age) => blend(self.from, target, ((age - since_age) / GLIDE_SECONDS) as f32),
            None => target,
        };
        self.current
    }
}

/// The filter that lies `progress` of the way. No filter counts as a low-pass that is wide open.
fn blend(from: Option<Filter>, to: Option<Filter>, progress: f32) -> Option<Filter> {
    let kind = to.or(from)?;
    let from = from.unwrap_or_else(Filter::open);
    let to = to.unwrap_or_else(Filter::open);
    Some(Filter {
        cutoff_hz: from.cutoff_hz * libm::powf(to.cutoff_hz / from.cutoff_hz, progress),
        resonance: from.resonance + (to.resonance - from.resonance) * progress,
        ..kind
    })
}
