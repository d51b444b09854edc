//! Records from the microphone, for a sound to match or a melody to write down.

use keyon_bank::{Sample, Tick};
use keyon_design::{Extremes, LONGEST_MATCH_SECONDS, LONGEST_MELODY_SECONDS};
use keyon_project::{Key, Name};

use crate::edit::EditError;
use crate::jobs::MelodyStart;
use crate::platform::sound::SoundInput;
use crate::{FRAME_TIME, Request, Session};

/// The meter shows the peak of this long.
const METER_SECONDS: f32 = 0.08;
/// A microphone also hears the key or the button that starts and ends a take, so this much of each end is left out.
const CLICK_SECONDS: f32 = 0.15;

/// What a take is for.
#[derive(Clone, Copy, PartialEq)]
pub enum TakePurpose {
    Reference,
    Melody,
}

/// A recording that is being made.
pub struct Take {
    pub purpose: TakePurpose,
    input: Box<dyn SoundInput>,
    samples: Vec<f32>,
    /// Where the playing song was as the first samples came, and how long they were.
    sung_along: Option<(Tick, f32)>,
}

impl Take {
    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / self.input.rate_hz() as f32
    }

    /// It ends by itself after this long.
    pub fn most_seconds(&self) -> f32 {
        match self.purpose {
            TakePurpose::Reference => LONGEST_MATCH_SECONDS,
            TakePurpose::Melody => LONGEST_MELODY_SECONDS,
        }
    }

    /// The highest of the newest samples.
    pub fn peak(&self) -> f32 {
        Extremes::of(&self.samples[self.samples.len().saturating_sub(self.frames_in(METER_SECONDS))..]).peak()
    }

    fn frames_in(&self, seconds: f32) -> usize {
        (seconds * self.input.rate_hz() as f32) as usize
    }

    fn sample(&self) -> Sample {
        let click_frames = self.frames_in(CLICK_SECONDS);
        let end = self.samples.len().min(self.frames_in(self.most_seconds())).saturating_sub(click_frames);
        let kept =
            self.samples[..end].iter().skip(click_frames).map(|sample| (sample * f32::from(i16::MAX)).round() as i16);
        // Silence takes the start's place, so that a melody keeps its time.
        let frames = std::iter::repeat_n(0, click_frames).chain(kept).collect();
        Sample::new(frames, self.input.rate_hz(), Key::MIDDLE_C.midi())
    }
}

impl Session {
    pub(crate) fn is_taking(&self, purpose: TakePurpose) -> bool {
        self.take.as_ref().is_some_and(|take| take.purpose == purpose)
    }

    /// Starts to record, or ends the take that is under way.
    pub(crate) fn start_or_end_take(&mut self, purpose: TakePurpose) {
        if self.take.is_some() {
            self.end_take();
            return;
        }
        if purpose == TakePurpose::Melody && self.editor.instrument_name().is_none() {
            self.editor.notify_error(format!("Cannot hum: {}", EditError::NoInstrument));
            return;
        }
        match self.platform.sound.record() {
            Ok(input) => self.take = Some(Take { purpose, input, samples: Vec::new(), sung_along: None }),
            Err(error) => self.editor.notify_error(format!("Cannot record: {error}")),
        }
    }

    pub(crate) fn watch_microphone(&mut self) {
        let Some(take) = &mut self.take else { return };
        let was_empty = take.samples.is_empty();
        let outcome = take.input.read_into(&mut take.samples);
        if was_empty {
            take.sung_along = self.transport.tick.map(|tick| (tick, take.seconds()));
        }

        // What was recorded before a failure is still used.
        if outcome.is_err() || take.seconds() >= take.most_seconds() {
            self.end_take();
        }
        if let Err(error) = outcome {
            self.editor.notify_error(format!("Cannot record: {error}"));
        }
        self.request(Request::FrameAfter(FRAME_TIME));
    }

    /// Closes the microphone, and uses what it has recorded.
    pub fn end_take(&mut self) {
        let Some(take) = self.take.take() else { return };
        let sample = take.sample();
        let outcome = match take.purpose {
            TakePurpose::Reference => self.set_reference(Name::from_any("recording"), sample.into()),
            TakePurpose::Melody => {
                let along = |(tick, seconds)| MelodyStart::Along { tick, seconds };
                self.hear_melody(&sample, take.sung_along.map_or(MelodyStart::FirstNoteAt(self.cursor_tick()), along))
            }
        };
        if let Err(error) = outcome {
            self.editor.notify_error(format!("Nothing was taken from the microphone: {error}"));
        }
    }
}
