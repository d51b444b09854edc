//! One trip through a song, following its jumps until it ends or repeats.

use super::clock::{Clock, Tempo};
use crate::record::{Record, Tick};
use crate::song::Song;

/// The records of a checked song in the order that they are first played.
#[derive(Clone, Debug)]
pub struct Pass {
    /// Each record's index, and its time in seconds.
    pub steps: Vec<(usize, f64)>,
    /// The step, a label, at which the song goes on after the last.
    pub loop_step: Option<usize>,
}

/// The lengths that the driver gives a song at one sample rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassFrames {
    pub length: u64,
    pub loop_start: Option<u64>,
}

impl Pass {
    pub fn new(song: &Song) -> Self {
        let mut visited = vec![false; song.records.len()];
        let mut steps = Vec::with_capacity(song.records.len());
        let (mut index, mut seconds, mut tempo) = (0, 0.0, Tempo::default());
        while !std::mem::replace(&mut visited[index], true) {
            steps.push((index, seconds));
            match song.records[index] {
                Record::Wait { ticks } => seconds += tempo.seconds(ticks.into()),
                Record::Clock { milli_bpm } => tempo = Tempo::from_milli_bpm(milli_bpm),
                Record::End => return Self { steps, loop_step: None },
                Record::Jump { target } => {
                    index = target as usize;
                    continue;
                }
                _ => {}
            }
            index += 1;
        }
        Self { loop_step: steps.iter().position(|&(step, _)| step == index), steps }
    }

    /// The index of each of a song's records: those that it plays in their order, and then the others.
    pub fn then_the_rest(&self, records: usize) -> impl Iterator<Item = usize> {
        let mut is_played = vec![false; if self.steps.len() < records { records } else { 0 }];
        self.steps.iter().take(is_played.len()).for_each(|&(index, _)| is_played[index] = true);
        self.steps.iter().map(|step| step.0).chain((0..is_played.len()).filter(move |&index| !is_played[index]))
    }

    /// The last record's time, with its wait if it is one.
    fn end_seconds(&self, song: &Song) -> f64 {
        let Some(&(last, seconds)) = self.steps.last() else { return 0.0 };
        let Record::Wait { ticks } = song.records[last] else { return seconds };
        let tempo = self.steps.iter().rev().find_map(|&(index, _)| match song.records[index] {
            Record::Clock { milli_bpm } => Some(Tempo::from_milli_bpm(milli_bpm)),
            _ => None,
        });
        seconds + tempo.unwrap_or_default().seconds(ticks.into())
    }

    /// The length of the intro and loop together, and of the loop alone.
    pub fn seconds(&self, song: &Song) -> (f64, Option<f64>) {
        let length = self.end_seconds(song);
        (length, self.loop_step.map(|step| length - self.steps[step].1))
    }

    /// The tick that is playing after `seconds`, which may lie in a later pass. None is past the song's end.
    pub fn tick_after(&self, song: &Song, mut seconds: f64) -> Option<Tick> {
        let (length, loop_seconds) = self.seconds(song);
        if seconds >= length {
            seconds = length - loop_seconds? + (seconds - length) % loop_seconds?;
        }
        let step = self.steps.partition_point(|step| step.1 <= seconds).saturating_sub(1);
        let ((index, start), end) = (self.steps[step], self.steps.get(step + 1).map_or(length, |next| next.1));
        let ticks = |record: &Record| record.waited_ticks();
        let waited = ticks(&song.records[index]);
        let part = ((seconds - start) / (end - start) * waited as f64 + 0.5) as Tick;
        Some(song.records[..index].iter().map(ticks).sum::<Tick>() + part.min(waited - 1).max(0))
    }

    /// The frame on which the driver runs each step, and then the pass's length.
    pub fn step_frames(&self, song: &Song, sample_rate: u32) -> Vec<u64> {
        let mut clock = Clock::new(sample_rate, Tempo::default(), 0);
        let (mut frames, mut frame, mut tick): (_, u64, Tick) = (vec![0], 0, 0);
        for (step, &(index, _)) in self.steps.iter().enumerate() {
            if Some(step) == self.loop_step {
                clock.restart_at(tick);
            }
            match song.records[index] {
                Record::Clock { milli_bpm } => clock.set_tempo(Tempo::from_milli_bpm(milli_bpm), tick),
                Record::Wait { ticks } => {
                    tick += Tick::from(ticks);
                    let waited = clock.frames_until(tick);
                    clock.advance(waited);
                    frame = frame.saturating_add(waited);
                }
                _ => {}
            }
            frames.push(frame);
        }
        frames
    }

    pub fn frames(&self, song: &Song, sample_rate: u32) -> PassFrames {
        let frames = self.step_frames(song, sample_rate);
        PassFrames { length: frames[self.steps.len()], loop_start: self.loop_step.map(|step| frames[step]) }
    }
}
