//! Finds loop points at which an audio file repeats without a click.

use std::ops::Range;

use keyon_engine::authoring::{Record, Song, TICKS_PER_BEAT};

use super::INAUDIBLE;
use super::stream::Stream;

const LONGEST_SETTLING_SECONDS: u64 = 40;
const CROSSFADE_SECONDS: f64 = 0.05;

pub struct Seam {
    pub frames: Range<u64>,
    /// 0 where the passes agree by themselves.
    crossfade_frames: u64,
    /// What leads into the loop's start, for its end to fade into.
    lead_in: Vec<[f32; 2]>,
    next_frame: u64,
}

/// For how long a follower and the echo can hold a sound back.
fn longest_delay_seconds(song: &Song) -> f64 {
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
    pub fn find(mut earlier: Stream, mut later: Stream, first_pass: Range<u64>, song: &Song, rate_hz: u32) -> Self {
        earlier.skip(first_pass.start);
        later.skip(first_pass.end);
        let (length, patience) = (first_pass.end - first_pass.start, LONGEST_SETTLING_SECONDS * u64::from(rate_hz));
        let delay = ((longest_delay_seconds(song) * f64::from(rate_hz)) as u64).min(patience);
        let (mut done, mut settling) = (0, 0);
        while done < settling + length + delay && settling <= patience {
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
