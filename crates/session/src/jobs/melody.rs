//! Writes a hummed or whistled line into the current channel.

use std::path::Path;

use keyon_bank::{Sample, Tick};
use keyon_design::{Clip, ClipError, HeardNote, LONGEST_MELODY_SECONDS, hear_melody};
use keyon_formats::AsyncJob;
use keyon_project::Timeline;

use super::running::{JobEnd, RunningJob};
use crate::Session;
use crate::error::FileError;

/// How a recording's time lies in the song.
#[derive(Clone, Copy)]
pub enum MelodyStart {
    FirstNoteAt(Tick),
    /// It was sung along with the song, which was at `tick` so many seconds into the recording.
    Along {
        tick: Tick,
        seconds: f32,
    },
}

/// The notes of a recording, timed from its start.
pub struct HeardMelody {
    notes: Vec<HeardNote>,
    start: MelodyStart,
}

impl Session {
    /// Writes the notes of a recording, with the first at the cursor.
    pub fn import_melody(&mut self, path: &Path) -> Result<(), FileError> {
        let recording = self.read_recording(path)?;
        self.hear_melody(&recording.sample, MelodyStart::FirstNoteAt(self.cursor_tick()))
            .map_err(|error| FileError::Content { path: path.to_owned(), source: error.into() })
    }

    /// The time of the cursor, in whichever view has the keys.
    pub(crate) fn cursor_tick(&self) -> Tick {
        if self.editor.roll.has_focus {
            return self.editor.roll_tick();
        }
        self.editor.notes().clock.row_ticks(self.cursor_address()).start
    }

    pub(crate) fn hear_melody(&mut self, sample: &Sample, start: MelodyStart) -> Result<(), ClipError> {
        let clip = Clip::of_sample(sample, LONGEST_MELODY_SECONDS)?;
        let hear = move || {
            let mut notes = hear_melody(&clip);
            for note in &mut notes {
                note.seconds = clip.start_seconds + note.seconds.start..clip.start_seconds + note.seconds.end;
            }
            HeardMelody { notes, start }
        };
        self.jobs.hearing =
            Some(RunningJob::start(self.platform.jobs.as_mut(), || AsyncJob::new(async move |_| hear())));
        self.editor.notify("Finding the notes…");
        Ok(())
    }

    pub(super) fn take_melody(&mut self, end: JobEnd<HeardMelody>) {
        let JobEnd::Finished(HeardMelody { notes, start }) = end else {
            self.editor.notify_error("Finding the notes stopped unexpectedly");
            return;
        };
        let Some(first) = notes.first() else {
            self.editor.notify_error("No notes were heard; hum or whistle one note at a time");
            return;
        };
        let Some(playable) = &self.live.playable else {
            self.editor.notify_error("The notes cannot be placed while the song has an error");
            return;
        };

        let (known_tick, known_seconds) = match start {
            MelodyStart::FirstNoteAt(tick) => (tick, first.seconds.start),
            MelodyStart::Along { tick, seconds } => (tick, seconds),
        };
        let timeline = &playable.timeline;
        let tick_of =
            |seconds: f32| tick_at(timeline, timeline.seconds_at(known_tick) + f64::from(seconds - known_seconds));
        let sung: Vec<_> =
            notes.iter().map(|note| (tick_of(note.seconds.start)..tick_of(note.seconds.end), note.key)).collect();
        self.editor.draw_sung_notes(&sung);
    }
}

/// The last tick that is no later than `seconds`. After the song's end, its last tempo goes on.
fn tick_at(timeline: &Timeline, seconds: f64) -> Tick {
    const TICK_BITS: u32 = 36;
    let with_bit = |tick: Tick, bit: u32| {
        let later = tick + Tick(1 << bit);
        if timeline.seconds_at(later) <= seconds { later } else { tick }
    };
    (0..TICK_BITS).rev().fold(Tick::ZERO, with_bit)
}
