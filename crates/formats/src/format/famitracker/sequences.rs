//! Turns an instrument's sequences into the macros of a voice.
//!
//! That is done for one note, as sequences count the chip's periods and Keyon's macros count cents.

use keyon_bank::{Envelope, MacroTarget, Voice, units};
use keyon_project::Name;

use super::chip::ChipVoice;
use super::model::{ChipInstrument, Document, FULL_VOLUME, Family, NOTES, SequenceKind};
use super::steps::Steps;
use super::tuning::Tuning;

/// The saw's level at which its sum starts to wrap round.
const HIGHEST_SAW_RATE: f64 = 42.0;
const FDS_FULL_VOLUME: f64 = 32.0;
// The modes of an arpeggio.
const FIXED: i32 = 1;
const ADDING_UP: i32 = 2;
const SCHEME: i32 = 3;

/// One way in which an instrument is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Usage {
    pub number: u8,
    pub chip: ChipVoice,
    /// The value of `0xy`, if the instrument's arpeggio takes its steps from that.
    pub scheme: u8,
}

pub fn has_scheme(document: &Document, instrument: &ChipInstrument) -> bool {
    document.sequence(instrument, SequenceKind::Arpeggio).is_some_and(|sequence| sequence.mode == SCHEME)
}

/// The duty in percent that a channel has for a value of `Vxx` or a step of a sequence.
pub fn duty_percent(chip: ChipVoice, value: u8) -> Option<f64> {
    match chip {
        ChipVoice::Pulse => Some([12.5, 25.0, 50.0, 75.0][usize::from(value % 4)]),
        ChipVoice::Vrc6Pulse => Some(6.25 * f64::from(value % 8 + 1)),
        _ => None,
    }
}

/// Reads an instrument's sequences for one note.
pub struct SequenceReader<'a> {
    pub document: &'a Document,
    pub instrument: &'a ChipInstrument,
    pub usage: Usage,
    pub tuning: Tuning,
    pub note: f64,
}

impl SequenceReader<'_> {
    fn steps(&self, kind: SequenceKind) -> Option<(Steps, i32)> {
        self.document.sequence(self.instrument, kind).map(|sequence| (Steps::of(sequence), sequence.mode))
    }

    pub fn add_macros(&self, voice: &mut Voice<Name>) {
        let volume = self.volume();
        let notes = self.arpeggio_notes();
        let key_distance = |note: f64| self.tuning.key(note) - self.tuning.key(self.note);
        let mut macros = vec![(MacroTarget::Volume, volume.clone())];

        match (self.pitch_steps(), &notes) {
            // The noise's few rates are far apart, so its pitch goes in an arpeggio's semitones.
            (Some(steps), None) if self.usage.chip == ChipVoice::Noise => {
                macros.push((
                    MacroTarget::Arpeggio,
                    steps.map(|steps| key_distance(self.tuning.raised(self.note, steps))),
                ));
            }
            (Some(steps), _) if self.usage.chip != ChipVoice::Noise => {
                macros.push((MacroTarget::Pitch, self.cents(steps, notes.as_ref())))
            }
            _ => {}
        }
        macros.extend(notes.map(|notes| (MacroTarget::Arpeggio, notes.map(key_distance))));
        macros.extend(self.timbre(voice.generators.len()));

        for (target, steps) in macros {
            voice.macros[target as usize] = steps.to_macro(target, self.document.tick_hz());
        }
        // A release only moves the sequences on, so a note that they do not end sounds on.
        let ends_in_silence = volume.values.last() == Some(&0.0)
            && volume.release_start.is_some()
            && volume.loop_start < volume.release_start;
        if !ends_in_silence && voice.macros.iter().flatten().any(|steps| steps.release_start.is_some()) {
            voice.envelope.release_seconds = Envelope::RELEASE.max;
            voice.envelope.release_curve = Envelope::RELEASE_CURVE.min;
        }
    }

    fn volume(&self) -> Steps {
        let full = f64::from(FULL_VOLUME);
        let own_full = if self.instrument.family == Family::Fds { FDS_FULL_VOLUME } else { full };
        let (steps, mode) = self.steps(SequenceKind::Volume).unwrap_or((Steps::constant(own_full), 0));
        let is_loud_saw = self.steps(SequenceKind::Duty).is_some_and(|(duty, _)| duty.values[0] % 2.0 == 1.0);

        steps.map(|step| match self.usage.chip {
            ChipVoice::Triangle if step > 0.0 => full,
            ChipVoice::Vrc6Saw if step > 0.0 => {
                let rate = if mode == 1 { step } else { 2.0 * step + if is_loud_saw { 32.0 } else { 0.0 } };
                full * (rate / HIGHEST_SAW_RATE).min(1.0)
            }
            _ => full * step / own_full,
        })
    }

    /// The note that the arpeggio plays in each step.
    fn arpeggio_notes(&self) -> Option<Steps> {
        let (steps, mode) = self.steps(SequenceKind::Arpeggio)?;
        let (x, y) = units::digits(self.usage.scheme);
        let notes = match mode {
            FIXED => steps.ending_on(self.note),
            ADDING_UP => steps.added_up().map(|semitones| self.note + semitones),
            SCHEME => steps.map(|step| {
                let byte = step as i8 as u8;
                let own = f64::from(byte % 64);
                let added = [0.0, x.into(), y.into(), -f64::from(y)][usize::from(byte / 64)];
                self.note + added + if own > 36.0 { own - 64.0 } else { own }
            }),
            _ => steps.map(|semitones| self.note + semitones),
        };
        let is_noise = self.usage.chip == ChipVoice::Noise;
        Some(
            notes.map(
                |note| if is_noise { note } else { self.tuning.raised(note.clamp(0.0, f64::from(NOTES - 1)), 0.0) },
            ),
        )
    }

    /// How many steps of a slide the pitch sequence has gone up. Of the two that an instrument may have, one is taken.
    fn pitch_steps(&self) -> Option<Steps> {
        let coarse = self.steps(SequenceKind::CoarsePitch).map(|(steps, _)| (steps.map(|step| 16.0 * step), 0));
        let (steps, mode) = coarse.or_else(|| self.steps(SequenceKind::Pitch))?;
        // A step adds to the chip's own number, which is a period unless it is a frequency.
        let direction = if matches!(self.usage.chip, ChipVoice::Fds | ChipVoice::N163) || self.document.has_linear_pitch
        {
            1.0
        } else {
            -1.0
        };
        let mut steps = steps.map(|step| direction * step);
        if mode == 1 {
            return Some(steps);
        }

        // An arpeggio sets the period anew in each tick, and so leaves nothing to add up until it is over.
        let arpeggio = self.steps(SequenceKind::Arpeggio).filter(|&(_, mode)| mode != ADDING_UP);
        let Some(reset_ticks) = arpeggio.map_or(Some(0), |(steps, _)| steps.length()) else { return Some(steps) };
        let while_reset: Vec<f64> = steps.values.iter().take(reset_ticks.saturating_sub(1)).copied().collect();
        if steps.loop_start.is_none_or(|start| start >= while_reset.len()) {
            steps.values[..while_reset.len()].fill(0.0);
        }
        let mut sums = steps.added_up();
        sums.values[..while_reset.len()].copy_from_slice(&while_reset);
        Some(sums)
    }

    fn cents(&self, mut steps: Steps, notes: Option<&Steps>) -> Steps {
        for (tick, step) in steps.values.iter_mut().enumerate() {
            let note = notes.map_or(self.note, |notes| notes.held_value(tick));
            *step = (100.0 * (self.tuning.raised(note, *step) - self.tuning.raised(note, 0.0))).round();
        }
        steps
    }

    fn timbre(&self, wave_count: usize) -> Option<(MacroTarget, Steps)> {
        let (steps, _) = self.steps(SequenceKind::Duty)?;
        let chip = self.usage.chip;
        match chip {
            ChipVoice::Pulse | ChipVoice::Vrc6Pulse => {
                Some((MacroTarget::Duty, steps.map(|step| duty_percent(chip, step as u8).unwrap_or_default())))
            }
            ChipVoice::Noise => Some((MacroTarget::Wave, steps.map(|step| step.rem_euclid(2.0)))),
            ChipVoice::N163 => Some((MacroTarget::Wave, steps.map(|step| step.clamp(0.0, (wave_count - 1) as f64)))),
            _ => None,
        }
    }
}
