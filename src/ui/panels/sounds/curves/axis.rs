//! The upright axis of a curve's plot. A height on it is a level as it is, or the logarithm of a frequency.

use keyon_bank::{CurveTarget, units};
use keyon_project::rounded;
use keyon_session::audio::spectrum::HIGHEST_HZ;

use crate::ui::widgets::chart::Axis;
use crate::ui::widgets::round_as_typed;

/// The bottom of a frequency axis. Low noise has its pitch below hearing.
const LOWEST_SHOWN_HZ: f32 = 10.0;
/// The MIDI numbers of C-0, C-2, C-4, C-6 and C-8.
const MARKED_KEYS: [f64; 5] = [12.0, 36.0, 60.0, 84.0, 108.0];
const A4_KEY: f32 = 69.0;
const A4_HZ: f32 = 440.0;

/// What a plot's upright axis measures.
#[derive(Clone, Copy)]
pub struct CurveAxis {
    pub target: CurveTarget,
    /// Whether frequencies are marked as notes, and points snap to them.
    pub shows_notes: bool,
}

impl CurveAxis {
    pub fn for_chart(self) -> Axis {
        let frequencies = LOWEST_SHOWN_HZ.log10()..=HIGHEST_HZ.log10();
        match self.target {
            CurveTarget::Volume => Axis::decibels(-63.0..=15.0, [-48.0, -24.0, 0.0]),
            CurveTarget::Duty => Axis::new(-4.0..=104.0, [12.5, 50.0, 87.5], |percent| format!("{percent}%")),
            CurveTarget::Pitch | CurveTarget::Cutoff if self.shows_notes => {
                let ticks = MARKED_KEYS.map(|key| (units::key_hz(key) as f32).log10());
                Axis::new(frequencies, ticks, name_of_c)
            }
            CurveTarget::Pitch | CurveTarget::Cutoff => Axis::frequency().over(frequencies),
            CurveTarget::Sync => Axis::new(-51.0..=51.0, [-24.0, 0.0, 24.0], |semitones| format!("{semitones} st")),
            CurveTarget::Brightness => Axis::decibels(-26.0..=26.0, [-12.0, 0.0, 12.0]),
            CurveTarget::Operator1 | CurveTarget::Operator2 | CurveTarget::Operator3 | CurveTarget::Operator4 => {
                Axis::decibels(-63.0..=27.0, [-48.0, -24.0, 0.0])
            }
        }
    }

    /// Returns the value that a point gets when it is put at `height`: a round number, or a note.
    pub fn snapped_value(self, height: f32) -> f32 {
        let field = self.target.field();
        let value = value_at(self.target, height);
        if self.target.is_frequency() && self.shows_notes {
            let note_hz = units::key_hz(key_of(value).round().into());
            field.clamp(rounded(note_hz, 5))
        } else {
            round_as_typed(field, value)
        }
    }
}

pub fn height_of(target: CurveTarget, value: f32) -> f32 {
    if target.is_frequency() { value.max(LOWEST_SHOWN_HZ).log10() } else { value }
}

pub fn value_at(target: CurveTarget, height: f32) -> f32 {
    if target.is_frequency() { 10f32.powf(height) } else { height }
}

/// Returns the MIDI number of a frequency, with its fraction.
pub fn key_of(hz: f32) -> f32 {
    A4_KEY + 12.0 * (hz / A4_HZ).log2()
}

fn name_of_c(height: f32) -> String {
    let octave = (key_of(10f32.powf(height)) / 12.0).round() - 1.0;
    format!("C-{octave}")
}
