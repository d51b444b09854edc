//! Finds loop points at which an audio file repeats without a click.

use std::ops::Range;

use keyon_bank::{Record, Song, Tempo, Tick};

use super::stream::{BLOCK_FRAMES, INAUDIBLE, Stream};
use crate::format::audio::{AudioSpec, StereoFrame};
use crate::job::JobContext;

/// Passes that still differ after this long are taken never to agree.
const LONGEST_SETTLING_SECONDS: u64 = 40;
const CROSSFADE_SECONDS: f64 = 0.05;

/// The longest time for which a follower and the echo can hold a sound back.
pub fn longest_delay_seconds(song: &Song) -> f64 {
    let tempos = song.records.iter().filter_map(|record| match record {
        Record::Clock { milli_bpm } => Some(*milli_bpm),
        _ => None,
    });
    let Some(slowest_milli_bpm) = tempos.min() else { return 0.0 };

    let followers = song.channels.iter().filter_map(|channel| channel.follow);
    let follower_ticks = followers.map(|follow| follow.delay_ticks).max().unwrap_or(0);
    let beats = Tick::from(follower_ticks).beats() + f64::from(song.echo.delay_beats);
    Tempo::from_milli_bpm(slowest_milli_bpm).seconds_of_beats(beats)
}

/// Compares each pass of a loop with the next, to find the loop's [`Seam`].
pub struct SeamSearch {
    /// A stream that has not begun, which will run one pass behind `later`.
    pub earlier: Stream,
    /// A second stream of the same audio.
    pub later: Stream,
    pub first_pass: Range<u64>,
    /// How long a difference between passes can stay unheard in a delay.
    pub delay_seconds: f64,
    pub rate_hz: u32,
}

impl SeamSearch {
    /// The first pass has the intro's tails under it, and later ones have the loop's own. So the points move
    /// later, to where each pass equals the next. A held note may never get there; then the seam is crossfaded.
    pub async fn find(mut self, job: &JobContext) -> Seam {
        let Range { start, end } = self.first_pass;
        self.earlier.skip_to(start, job).await;
        self.later.skip_to(end, job).await;

        let pass_frames = end - start;
        let most_settling_frames = LONGEST_SETTLING_SECONDS * u64::from(self.rate_hz);
        let delay_frames = self.frames_in(self.delay_seconds).min(most_settling_frames);
        let settling_frames = self.settling_frames(pass_frames + delay_frames, most_settling_frames, job).await;

        match settling_frames {
            Some(shift) => Seam { loop_frames: start + shift..end + shift, crossfade_frames: 0 },
            None => {
                let shift = pass_frames.min(most_settling_frames).max(delay_frames);
                let crossfade_frames = pass_frames.min(self.frames_in(CROSSFADE_SECONDS));
                Seam { loop_frames: start + shift..end + shift, crossfade_frames }
            }
        }
    }

    /// The frames until the streams agree, and go on to for `agreeing_frames`. `None` if it is over `most_frames`.
    async fn settling_frames(&mut self, agreeing_frames: u64, most_frames: u64, job: &JobContext) -> Option<u64> {
        let mut compared = 0;
        let mut settling = 0;
        while compared < settling + agreeing_frames {
            let earlier = self.earlier.next_block(BLOCK_FRAMES);
            let later = self.later.next_block(BLOCK_FRAMES);
            let last_difference = earlier.iter().zip(later.iter()).rposition(|(one, other)| differ(one, other));
            if let Some(index) = last_difference {
                settling = compared + index as u64 + 1;
            }
            if settling > most_frames {
                return None;
            }
            compared += BLOCK_FRAMES;
            job.pause().await;
        }
        Some(settling)
    }

    fn frames_in(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.rate_hz)) as u64
    }
}

fn differ(one: &StereoFrame, other: &StereoFrame) -> bool {
    let left = (one[0] - other[0]).abs();
    let right = (one[1] - other[1]).abs();
    left.max(right) >= INAUDIBLE
}

/// The loop points of an audio file, and how its end is joined to its start.
pub struct Seam {
    pub loop_frames: Range<u64>,
    /// The length of the crossfade, which is 0 where the passes agree by themselves.
    crossfade_frames: u64,
}

impl Seam {
    /// The seam of passes that agree after `settling_seconds`, but for a shift of less than a frame.
    pub fn of_resampled(first_pass: Range<u64>, settling_seconds: f64, spec: AudioSpec) -> Self {
        /// The rate converter's filter rings for less than this.
        const RINGING_SECONDS: f64 = 0.005;

        let crossfade_frames = spec.frames_in(CROSSFADE_SECONDS).min(first_pass.end - first_pass.start);
        let shift = spec.frames_in(settling_seconds + RINGING_SECONDS) + crossfade_frames;
        Self { loop_frames: first_pass.start + shift..first_pass.end + shift, crossfade_frames }
    }

    fn length_frames(&self) -> u64 {
        self.loop_frames.end - self.loop_frames.start
    }

    /// Moves the points on to where the music's own loop begins, which it first does at `first_start`.
    pub fn align_to_pass(&mut self, first_start: u64) {
        let length = self.length_frames();
        let start = first_start + (self.loop_frames.start - first_start).next_multiple_of(length);
        self.loop_frames = start..start + length;
    }

    /// A held tone meets itself out of phase, and a crossfade would dip. So the loop of a sound, which nothing has to
    /// keep time with, becomes the number of passes after which it is nearest to where it began.
    pub async fn match_phase(&mut self, mut stream: Stream, rate_hz: u32, job: &JobContext) {
        const MOST_PASSES: u64 = 8;
        const LONGEST_LOOP_SECONDS: u64 = 6;
        /// A longer file has to be clearly better: it may have at most this share of the best mismatch so far.
        const CLEARLY_BETTER: f32 = 0.5;

        let at_start = self.lead_in(&mut stream, 0, job).await;
        let mut best_passes = 1;
        let mut least_mismatch = squared_distance(&self.lead_in(&mut stream, 1, job).await, &at_start);
        for passes in 2..=MOST_PASSES {
            if passes * self.length_frames() > LONGEST_LOOP_SECONDS * u64::from(rate_hz) {
                break;
            }
            let mismatch = squared_distance(&self.lead_in(&mut stream, passes, job).await, &at_start);
            if mismatch < CLEARLY_BETTER * least_mismatch {
                best_passes = passes;
                least_mismatch = mismatch;
            }
        }
        self.loop_frames.end = self.loop_frames.start + best_passes * self.length_frames();
    }

    /// The samples that a crossfade would take in, if the loop ended after this many passes.
    async fn lead_in(&self, stream: &mut Stream, passes: u64, job: &JobContext) -> Vec<f32> {
        let end = self.loop_frames.start + passes * self.length_frames();
        stream.skip_to(end - self.crossfade_frames, job).await;
        stream.next_block(self.crossfade_frames).as_flattened().to_vec()
    }

    /// Adapts the points to a file that leaves out its first frames. Returns how many of `frames` it can do without.
    pub fn drop_start(&mut self, frames: u64) -> u64 {
        let dropped = frames.min(self.loop_frames.start - self.crossfade_frames);
        self.loop_frames.start -= dropped;
        self.loop_frames.end -= dropped;
        dropped
    }

    pub fn crossfade(&self) -> SeamCrossfade {
        let Range { start, end } = self.loop_frames;
        SeamCrossfade {
            before_start: start - self.crossfade_frames..start,
            before_end: end - self.crossfade_frames..end,
            lead_in: Vec::new(),
        }
    }
}

fn squared_distance(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// Fades the end of a loop into what leads to its start, so that the jump back is not heard.
pub struct SeamCrossfade {
    before_start: Range<u64>,
    before_end: Range<u64>,
    /// The frames of `before_start`, once they have gone by.
    lead_in: Vec<StereoFrame>,
}

impl SeamCrossfade {
    /// Must be given every block of the file in turn, each with the number of its first frame.
    pub fn apply(&mut self, first_frame: u64, block: &mut [StereoFrame]) {
        let length = self.before_end.end - self.before_end.start;
        for (number, frame) in (first_frame..).zip(block) {
            if self.before_start.contains(&number) {
                self.lead_in.push(*frame);
            } else if self.before_end.contains(&number) {
                let offset = number - self.before_end.start;
                let share = (offset + 1) as f32 / length as f32;
                for (sample, target) in frame.iter_mut().zip(self.lead_in[offset as usize]) {
                    *sample += share * (target - *sample);
                }
            }
        }
    }
}
