//! Finds loop points at which an audio file repeats without a click.

use std::ops::Range;

use keyon_bank::{Record, Song, TICKS_PER_BEAT};

use super::stream::Stream;
use super::{INAUDIBLE, Progress};

const LONGEST_SETTLING_SECONDS: u64 = 40;
const CROSSFADE_SECONDS: f64 = 0.05;

#[derive(Clone)]
pub struct Seam {
    pub frames: Range<u64>,
    /// 0 where the passes agree by themselves.
    crossfade_frames: u64,
    /// What leads into the loop's start, for its end to fade into.
    lead_in: Vec<[f32; 2]>,
    next_frame: u64,
}

/// For how long a follower and the echo can hold a sound back.
pub fn longest_delay_seconds(song: &Song) -> f64 {
    let tempos = song
        .records
        .iter()
        .filter_map(|record| if let Record::Clock { milli_bpm } = record { Some(*milli_bpm) } else { None });
    let follower_ticks =
        song.channels.iter().filter_map(|channel| Some(channel.follow?.delay_ticks)).max().unwrap_or(0);
    let beats = f64::from(follower_ticks) / f64::from(TICKS_PER_BEAT) + f64::from(song.echo.delay_beats);
    tempos.min().map_or(0.0, |milli_bpm| beats * 60e3 / f64::from(milli_bpm))
}

impl Seam {
    /// The first pass has the intro's tails under it, and later ones have the loop's own. So the points move
    /// later, to where each pass equals the next. A held note may never get there; then the seam is crossfaded.
    pub fn find(
        [mut earlier, mut later]: [Stream; 2],
        first_pass: Range<u64>,
        delay_seconds: f64,
        rate_hz: u32,
        progress: &Progress,
    ) -> Self {
        earlier.skip(first_pass.start);
        later.skip(first_pass.end);
        let (length, patience) = (first_pass.end - first_pass.start, LONGEST_SETTLING_SECONDS * u64::from(rate_hz));
        let delay = ((delay_seconds * f64::from(rate_hz)) as u64).min(patience);
        let (mut done, mut settling) = (0, 0);
        while done < settling + length + delay && settling <= patience && !progress.is_cancelled() {
            let (earlier, later) = (earlier.next_block(u64::MAX), later.next_block(u64::MAX));
            let differs = |(a, b): (&[f32; 2], &[f32; 2])| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) >= INAUDIBLE;
            if let Some(last) = earlier.iter().zip(later.iter()).rposition(differs) {
                settling = done + last as u64 + 1;
            }
            done += earlier.len() as u64;
        }
        let crossfade_frames =
            if settling > patience { length.min((CROSSFADE_SECONDS * f64::from(rate_hz)) as u64) } else { 0 };
        let shift = if settling > patience { length.min(patience).max(delay) } else { settling };
        Self {
            frames: first_pass.start + shift..first_pass.end + shift,
            crossfade_frames,
            lead_in: Vec::new(),
            next_frame: 0,
        }
    }

    /// Moves it on to where the music's loop begins, which it first does at `first_start`.
    pub fn start_with_a_pass(&mut self, first_start: u64) {
        let length = self.frames.end - self.frames.start;
        let start = first_start + (self.frames.start - first_start).next_multiple_of(length);
        self.frames = start..start + length;
    }

    /// A held tone meets itself out of phase, and a crossfade would dip. So the loop of a sound, which nothing has to
    /// keep time with, becomes the number of passes after which it is nearest to where it began.
    pub fn match_phase(&mut self, mut stream: Stream, rate_hz: u32) {
        const MOST_PASSES: u64 = 8;
        const LONGEST_SECONDS: u64 = 6;
        let (start, length) = (self.frames.start, self.frames.end - self.frames.start);
        let mut lead_in = |passes: u64| {
            stream.skip(start + passes * length - self.crossfade_frames - stream.frames_rendered);
            stream.next_block(self.crossfade_frames).as_flattened().to_vec()
        };
        let first = lead_in(0);
        let counts =
            (1..=MOST_PASSES).filter(|&passes| passes == 1 || passes * length <= LONGEST_SECONDS * u64::from(rate_hz));
        let misses = counts
            .map(|passes| (passes, lead_in(passes).iter().zip(&first).map(|(a, b)| (a - b) * (a - b)).sum::<f32>()));
        // A longer file has to be clearly better.
        let best = misses.reduce(|best, next| if next.1 < 0.5 * best.1 { next } else { best });
        self.frames.end = start + best.map_or(1, |(passes, _)| passes) * length;
    }

    /// For a file that leaves out its first frames. Returns how many of them it can do without.
    pub fn drop_start(&mut self, frames: u64) -> u64 {
        let dropped = frames.min(self.frames.start - self.crossfade_frames);
        self.frames = self.frames.start - dropped..self.frames.end - dropped;
        dropped
    }

    /// Is given every block of the file in turn.
    pub fn smooth(&mut self, block: &mut [[f32; 2]]) {
        let before = |point: u64| point - self.crossfade_frames..point;
        for (index, frame) in (self.next_frame..).zip(block.iter_mut()) {
            if before(self.frames.start).contains(&index) {
                self.lead_in.push(*frame);
            } else if before(self.frames.end).contains(&index) {
                let step = index - before(self.frames.end).start;
                let (share, target) = ((step + 1) as f32 / self.crossfade_frames as f32, self.lead_in[step as usize]);
                *frame = [0, 1].map(|side| frame[side] + share * (target[side] - frame[side]));
            }
        }
        self.next_frame += block.len() as u64;
    }
}
