//! The echo: a stereo feedback delay, whose repeats can ping-pong between the sides.

use super::delay_line::DelayLine;
use super::ramp::Ramp;
use super::silence::is_silence;
use super::time::{SLOW_RAMP_SECONDS, SampleRate};

const LONGEST_DELAY_SECONDS: f32 = 2.0;
/// The length of an unused echo's delay lines.
const UNUSED_LINE_FRAMES: u32 = 1;
/// The most frames that are processed in one go.
const CHUNK_FRAMES: usize = 64;

/// An echo's settings at one sample rate and tempo.
#[derive(Clone, Copy, Debug)]
pub struct EchoTuning {
    pub delay_frames: usize,
    /// The level of each repeat against the one before.
    pub feedback: f32,
    /// From 0, where each side repeats itself, to 1, where the repeats start on the left and then alternate.
    pub ping_pong: f32,
}

/// The echo of one bus. A change of delay is a crossfade between two taps, so that the pitch does not bend.
pub struct StereoEcho {
    /// The left and the right delay line.
    lines: [DelayLine; 2],
    /// How long a change of tuning takes.
    ramp_frames: u32,
    feedback: Ramp,
    ping_pong: Ramp,
    /// The delay of the tap that is fading out.
    old_delay_frames: usize,
    delay_frames: usize,
    /// The delay last asked for, which waits for any crossfade to end.
    wanted_delay_frames: usize,
    /// How much is still heard of the old tap.
    old_share: Ramp,
}

impl StereoEcho {
    pub fn new(rate: SampleRate) -> Self {
        Self::with_lines_of(rate.frames(LONGEST_DELAY_SECONDS), rate)
    }

    /// An echo that takes no memory, for a bus on which nothing is sent to it.
    pub fn unused(rate: SampleRate) -> Self {
        Self::with_lines_of(UNUSED_LINE_FRAMES, rate)
    }

    fn with_lines_of(frames: u32, rate: SampleRate) -> Self {
        Self {
            lines: [DelayLine::new(frames), DelayLine::new(frames)],
            ramp_frames: rate.frames(SLOW_RAMP_SECONDS),
            feedback: Ramp::default(),
            ping_pong: Ramp::default(),
            old_delay_frames: 1,
            delay_frames: 1,
            wanted_delay_frames: 1,
            old_share: Ramp::default(),
        }
    }

    /// Whether the echo was made by [`Self::unused`].
    pub fn is_unused(&self) -> bool {
        self.longest_delay_frames() == UNUSED_LINE_FRAMES as usize
    }

    fn longest_delay_frames(&self) -> usize {
        self.lines[0].longest_delay_frames()
    }

    /// Ramps to new settings, or jumps to them while the echo is silent.
    pub fn tune(&mut self, tuning: EchoTuning) {
        self.wanted_delay_frames = tuning.delay_frames.max(1);
        // Halving keeps a delay that does not fit on the beat.
        while self.wanted_delay_frames > self.longest_delay_frames() {
            self.wanted_delay_frames /= 2;
        }

        let ramp_frames = if self.is_silent() { 0 } else { self.ramp_frames };
        self.feedback.head_for(tuning.feedback, ramp_frames);
        self.ping_pong.head_for(tuning.ping_pong, ramp_frames);
        if ramp_frames == 0 {
            self.delay_frames = self.wanted_delay_frames;
            self.old_share = Ramp::at(0.0);
        }
    }

    pub fn is_silent(&self) -> bool {
        self.lines.iter().all(DelayLine::is_silent)
    }

    /// Whether the echo is silent and has no change of tuning under way.
    pub fn is_resting(&self) -> bool {
        self.is_silent() && !self.is_changing()
    }

    fn is_changing(&self) -> bool {
        self.feedback.is_moving()
            || self.ping_pong.is_moving()
            || self.old_share.is_moving()
            || self.delay_frames != self.wanted_delay_frames
    }

    pub fn clear(&mut self) {
        for line in &mut self.lines {
            line.clear();
        }
    }

    /// Writes the repeats of `send`. They must start as silence, since a resting echo leaves them untouched.
    pub fn process(&mut self, send: [&[f32]; 2], mut repeats: [&mut [f32]; 2]) {
        if self.is_resting() && send.iter().all(|side| is_silence(side)) {
            return;
        }

        let frames = send[0].len();
        let mut done = 0;
        while done < frames {
            self.start_crossfade_if_due();
            // Ramps are rare and short, so they go a frame at a time. A chunk must not read what it will write.
            let most_frames = if self.is_changing() { 1 } else { self.delay_frames.min(CHUNK_FRAMES) };
            let end = (done + most_frames).min(frames);

            let send = send.map(|side| &side[done..end]);
            let mut repeats = repeats.each_mut().map(|side| &mut side[done..end]);
            self.read_repeats(&mut repeats);
            self.feed_lines(send, repeats);
            done = end;
        }
    }

    fn start_crossfade_if_due(&mut self) {
        if self.delay_frames != self.wanted_delay_frames && !self.old_share.is_moving() {
            self.old_delay_frames = self.delay_frames;
            self.delay_frames = self.wanted_delay_frames;
            self.old_share = Ramp::between(1.0, 0.0, self.ramp_frames);
        }
    }

    /// Reads one chunk from the delay lines. During a crossfade a chunk is one frame.
    fn read_repeats(&mut self, repeats: &mut [&mut [f32]; 2]) {
        let old_share = self.old_share.advance();
        for (line, side) in self.lines.iter().zip(repeats) {
            line.read(self.delay_frames, side);
            if old_share != 0.0 {
                let mut old = [0.0];
                line.read(self.old_delay_frames, &mut old);
                side[0] += old_share * (old[0] - side[0]);
            }
        }
    }

    /// Pushes one chunk of the send into the delay lines, with the feedback from its repeats.
    fn feed_lines(&mut self, [left, right]: [&[f32]; 2], [left_repeat, right_repeat]: [&mut [f32]; 2]) {
        let feedback = self.feedback.advance();
        let ping_pong = self.ping_pong.advance();

        // The lengths are equal. Taking the least rids the loop of bounds checks, so that it can be vectorised.
        let frames = left.len().min(right.len()).min(left_repeat.len()).min(right_repeat.len()).min(CHUNK_FRAMES);
        let mut left_input = [0.0; CHUNK_FRAMES];
        let mut right_input = [0.0; CHUNK_FRAMES];
        for frame in 0..frames {
            // Ping-pong moves the right send to the left, and makes the repeats trade sides.
            let moved = ping_pong * right[frame];
            let traded = ping_pong * (right_repeat[frame] - left_repeat[frame]);
            left_input[frame] = left[frame] + moved + feedback * (left_repeat[frame] + traded);
            right_input[frame] = right[frame] - moved + feedback * (right_repeat[frame] - traded);
        }

        let [left_line, right_line] = &mut self.lines;
        left_line.push(&mut left_input[..frames]);
        right_line.push(&mut right_input[..frames]);
    }
}
