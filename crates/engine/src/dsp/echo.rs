use super::delay_line::DelayLine;
use super::ramp::Ramp;
use super::{SLOW_RAMP_SECONDS, SampleRate};

const LONGEST_DELAY_SECONDS: f32 = 2.0;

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
        Self {
            lines: [(); 2].map(|()| DelayLine::new(rate.frames(LONGEST_DELAY_SECONDS))),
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

    /// Takes one frame of the send and gives one of the repeats.
    pub fn process(&mut self, [left, right]: [f32; 2]) -> [f32; 2] {
        if self.delay_frames != self.wanted_delay_frames && self.old_share.frames_left() == 0 {
            (self.old_delay_frames, self.delay_frames) = (self.delay_frames, self.wanted_delay_frames);
            self.old_share = Ramp::at(1.0);
            self.old_share.head_for(0.0, self.ramp_frames);
        }
        let old_share = self.old_share.advance();
        let repeats = self.lines.each_ref().map(|line| {
            let new = line.past(self.delay_frames);
            new + old_share * (line.past(self.old_delay_frames) - new)
        });
        let (feedback, ping_pong) = (self.feedback.advance(), self.ping_pong.advance());
        let crossing = ping_pong * (repeats[1] - repeats[0]);
        self.lines[0].push(left + ping_pong * right + feedback * (repeats[0] + crossing));
        self.lines[1].push(right - ping_pong * right + feedback * (repeats[1] - crossing));
        repeats
    }
}
