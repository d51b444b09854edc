use super::delay_line::DelayLine;
use super::ramp::Ramp;
use super::{SLOW_RAMP_SECONDS, SampleRate, is_silence};

const LONGEST_DELAY_SECONDS: f32 = 2.0;
const CHUNK_FRAMES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct EchoTuning {
    pub delay_frames: usize,
    pub feedback: f32,
    pub ping_pong: f32,
}

pub struct StereoEcho {
    lines: [DelayLine; 2],
    ramp_frames: u32,
    feedback: Ramp,
    ping_pong: Ramp,
    /// A new delay fades in over the old; the latest wish waits for that to end.
    old_delay_frames: usize,
    delay_frames: usize,
    wanted_delay_frames: usize,
    old_share: Ramp,
}

impl StereoEcho {
    pub fn new(rate: SampleRate) -> Self {
        Self { lines: [(); 2].map(|()| DelayLine::new(rate.frames(LONGEST_DELAY_SECONDS))), ..Self::unused(rate) }
    }

    pub fn is_unused(&self) -> bool {
        self.lines[0].frames() == 1
    }

    /// For a bus on which nothing is sent to it.
    pub fn unused(rate: SampleRate) -> Self {
        Self {
            lines: [(); 2].map(|()| DelayLine::new(1)),
            ramp_frames: rate.frames(SLOW_RAMP_SECONDS),
            feedback: Ramp::default(),
            ping_pong: Ramp::default(),
            old_delay_frames: 1,
            delay_frames: 1,
            wanted_delay_frames: 1,
            old_share: Ramp::default(),
        }
    }

    pub fn tune(&mut self, tuning: EchoTuning) {
        self.wanted_delay_frames = tuning.delay_frames.max(1);
        // Halving keeps a delay that does not fit on the beat.
        while self.wanted_delay_frames > self.lines[0].frames() {
            self.wanted_delay_frames /= 2;
        }
        let frames = if self.is_silent() { 0 } else { self.ramp_frames };
        self.feedback.head_for(tuning.feedback, frames);
        self.ping_pong.head_for(tuning.ping_pong, frames);
        if frames == 0 {
            (self.delay_frames, self.old_share) = (self.wanted_delay_frames, Ramp::at(0.0));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.lines.iter().all(DelayLine::is_silent)
    }

    pub fn clear(&mut self) {
        self.lines.iter_mut().for_each(DelayLine::clear);
    }

    /// Writes the repeats of the send. While it is empty and nothing is sent, they are left as they are: silent.
    pub fn process(&mut self, send: [&[f32]; 2], mut repeats: [&mut [f32]; 2]) {
        if self.is_resting() && send.iter().all(|side| is_silence(side)) {
            return;
        }
        let mut done = 0;
        while done < send[0].len() {
            if self.delay_frames != self.wanted_delay_frames && self.old_share.frames_left() == 0 {
                (self.old_delay_frames, self.delay_frames) = (self.delay_frames, self.wanted_delay_frames);
                self.old_share = Ramp::at(1.0);
                self.old_share.head_for(0.0, self.ramp_frames);
            }
            // Ramps are rare and short, and go a frame at a time.
            let most = if self.is_changing() { 1 } else { self.delay_frames.min(CHUNK_FRAMES) };
            let part = done..(done + most).min(send[0].len());
            self.repeat(send.map(|side| &side[part.clone()]), repeats.each_mut().map(|side| &mut side[part.clone()]));
            done = part.end;
        }
    }

    pub fn is_resting(&self) -> bool {
        self.is_silent() && !self.is_changing()
    }

    fn is_changing(&self) -> bool {
        [self.feedback, self.ping_pong, self.old_share].iter().any(|ramp| ramp.frames_left() > 0)
            || self.delay_frames != self.wanted_delay_frames
    }

    fn repeat(&mut self, [left, right]: [&[f32]; 2], mut repeats: [&mut [f32]; 2]) {
        let (old_share, feedback, ping_pong) =
            (self.old_share.advance(), self.feedback.advance(), self.ping_pong.advance());
        for (line, side) in self.lines.iter().zip(&mut repeats) {
            line.read(self.delay_frames, side);
            if old_share != 0.0 {
                let mut old = [0.0];
                line.read(self.old_delay_frames, &mut old);
                side[0] += old_share * (old[0] - side[0]);
            }
        }
        let mut stored = [[0.0; CHUNK_FRAMES]; 2];
        let frames = left.len().min(right.len()).min(repeats[0].len()).min(repeats[1].len()).min(CHUNK_FRAMES);
        for frame in 0..frames {
            let crossing = ping_pong * (repeats[1][frame] - repeats[0][frame]);
            stored[0][frame] = left[frame] + ping_pong * right[frame] + feedback * (repeats[0][frame] + crossing);
            stored[1][frame] = right[frame] - ping_pong * right[frame] + feedback * (repeats[1][frame] - crossing);
        }
        self.lines.iter_mut().zip(&mut stored).for_each(|(line, stored)| line.push(&mut stored[..frames]));
    }
}
