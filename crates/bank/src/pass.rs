//! One trip through a song, following its jumps until it ends or repeats.

use crate::clock::{Clock, Tempo};
use crate::record::Record;
use crate::song::Song;
use crate::tick::Tick;

/// The records of a valid song, in the order that they are first played.
#[derive(Clone, Debug)]
pub struct Pass {
    steps: Vec<PassStep>,
    /// The number of the step, a label, at which the song goes on after the last one.
    pub loop_step: Option<usize>,
}

/// The playing of one record in a [`Pass`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassStep {
    /// The record's index in the song.
    pub index: usize,
    /// The time from the song's start to the record.
    pub seconds: f64,
}

/// The lengths of a [`Pass`] in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassSeconds {
    /// The length of the intro and the loop together.
    pub length: f64,
    /// The length of the loop alone, if the song has one.
    pub loop_length: Option<f64>,
}

/// The frames that the sequencer gives a [`Pass`] at one sample rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassFrames {
    /// The length of the intro and the loop together.
    pub length: u64,
    pub loop_start: Option<u64>,
}

impl Pass {
    /// Follows a song that has passed [`Song::validate`].
    pub fn new(song: &Song) -> Self {
        let mut steps = Vec::with_capacity(song.records.len());
        let mut is_visited = vec![false; song.records.len()];
        let mut index = 0;
        let mut seconds = 0.0;
        let mut tempo = Tempo::default();

        while !is_visited[index] {
            is_visited[index] = true;
            steps.push(PassStep { index, seconds });

            let record = song.records[index];
            index += 1;
            match record {
                Record::Wait { ticks } => seconds += tempo.seconds(ticks.into()),
                Record::Clock { milli_bpm } => tempo = Tempo::from_milli_bpm(milli_bpm),
                Record::Jump { target } => index = target as usize,
                Record::End => return Self { steps, loop_step: None },
                _ => {}
            }
        }

        let loop_step = steps.iter().position(|step| step.index == index);
        Self { steps, loop_step }
    }

    /// The pass's steps in order. There is always at least one.
    #[inline]
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = PassStep> + ExactSizeIterator {
        self.steps.iter().copied()
    }

    /// The step with this number, counted from 0.
    #[inline]
    pub fn step(&self, number: usize) -> PassStep {
        self.steps[number]
    }

    /// The index of each of a song's records: those that the pass plays, in their order, and then the others.
    pub fn played_then_unplayed(&self, record_count: usize) -> impl Iterator<Item = usize> {
        // Most songs play every record. Their list stays empty, for the benchmarks of opening a bank and of an edit.
        let mut is_played = Vec::new();
        if self.steps.len() < record_count {
            is_played = vec![false; record_count];
            for step in self.steps() {
                is_played[step.index] = true;
            }
        }

        let played = self.steps().map(|step| step.index);
        let unplayed = (0..is_played.len()).filter(move |&index| !is_played[index]);
        played.chain(unplayed)
    }

    /// How long the pass and its loop take.
    pub fn duration(&self, song: &Song) -> PassSeconds {
        let length = self.end_seconds(song);
        let loop_length = self.loop_step.map(|number| length - self.step(number).seconds);
        PassSeconds { length, loop_length }
    }

    /// The last record's time, with its wait if it is one.
    fn end_seconds(&self, song: &Song) -> f64 {
        let Some(last) = self.steps().next_back() else {
            return 0.0;
        };
        match song.records[last.index] {
            Record::Wait { ticks } => last.seconds + self.last_tempo(song).seconds(ticks.into()),
            _ => last.seconds,
        }
    }

    fn last_tempo(&self, song: &Song) -> Tempo {
        for step in self.steps().rev() {
            if let Record::Clock { milli_bpm } = song.records[step.index] {
                return Tempo::from_milli_bpm(milli_bpm);
            }
        }
        Tempo::default()
    }

    /// The tick that is playing after `seconds`, which may lie in a later pass. It is `None` past the song's end.
    pub fn tick_after(&self, song: &Song, mut seconds: f64) -> Option<Tick> {
        let PassSeconds { length, loop_length } = self.duration(song);
        if seconds >= length {
            let loop_length = loop_length?;
            seconds = length - loop_length + (seconds - length) % loop_length;
        }

        let steps_begun = self.steps.partition_point(|step| step.seconds <= seconds);
        let number = steps_begun.saturating_sub(1);
        let step = self.step(number);
        let end_seconds = if number + 1 < self.steps.len() { self.step(number + 1).seconds } else { length };

        let start_tick: Tick = song.records[..step.index].iter().map(|record| record.waited_ticks()).sum();
        let step_ticks = song.records[step.index].waited_ticks();
        let share = (seconds - step.seconds) / (end_seconds - step.seconds);
        let ticks_into_step = Tick((share * step_ticks.0 as f64 + 0.5) as i64);
        Some(start_tick + ticks_into_step.min(step_ticks - Tick::ONE).max(Tick::ZERO))
    }

    /// The frame on which the sequencer runs each step, and then the pass's length.
    pub fn step_frames(&self, song: &Song, rate_hz: u32) -> Vec<u64> {
        let mut clock = Clock::new(rate_hz, Tempo::default(), Tick::ZERO);
        let mut tick = Tick::ZERO;
        let mut frame: u64 = 0;
        let mut frames = vec![frame];

        for (number, step) in self.steps().enumerate() {
            if Some(number) == self.loop_step {
                clock.restart_at(tick);
            }
            match song.records[step.index] {
                Record::Clock { milli_bpm } => clock.set_tempo(Tempo::from_milli_bpm(milli_bpm), tick),
                Record::Wait { ticks } => {
                    tick += Tick::from(ticks);
                    let waited_frames = clock.frames_until(tick);
                    clock.advance(waited_frames);
                    frame = frame.saturating_add(waited_frames);
                }
                _ => {}
            }
            frames.push(frame);
        }
        frames
    }

    /// The pass's length and the start of its loop, in frames at this sample rate.
    pub fn frames(&self, song: &Song, rate_hz: u32) -> PassFrames {
        let frames = self.step_frames(song, rate_hz);
        PassFrames { length: frames[self.steps.len()], loop_start: self.loop_step.map(|number| frames[number]) }
    }
}
