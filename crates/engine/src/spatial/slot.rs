//! One placed sound or stream: what it plays, and the emitter that takes it to the ears.

use std::ops::Range;

use super::emitter::Emitter;
use super::kemar::Hrtf;
use super::pose::Pose;
use super::scene::{Scene, Source};
use super::stream::{Feed, StreamId};
use crate::dsp::SLOW_RAMP_SECONDS;
use crate::dsp::ramp::Ramp;
use crate::play::PlayId;
use crate::synth::block::Block;

/// A source must be 2 dB louder than another to take the head's filters from it, so that two do not keep swapping.
const HYSTERESIS: f32 = 1.25;
/// How much a metre lowers a source's rank: just enough that the nearest wins among equally loud ones.
const RANK_LOSS_PER_METRE: f32 = 1e-3;
const CLOSING_SECONDS: f32 = 0.005;

/// A sound or a stream that is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placed {
    /// A play from [`Handle::play_sound_at`](crate::Handle::play_sound_at) or
    /// [`Handle::place_sound`](crate::Handle::place_sound).
    Sound(PlayId),
    /// A stream from [`Handle::open_stream`](crate::Handle::open_stream).
    Stream(StreamId),
}

/// What a slot has been given for the current block.
#[derive(Clone, Copy, PartialEq)]
enum SlotInput {
    Nothing,
    Mono,
    Stereo,
}

/// All that one source needs. It is made on the game's thread and used again and again.
pub struct SourceSlot {
    pub placed: Placed,
    pub source: Source,
    /// In metres a second.
    pub velocity: [f32; 3],
    pub emitter: Emitter,
    /// What its voices or its stream have played.
    block: Box<Block>,
    input: SlotInput,
    /// The gain on a sound's own sends to the echo and the reverb, which fade with it.
    send_gain: Ramp,
    /// The gain on a stream's feed. The stream closes by letting it fall to 0.
    feed_gain: Ramp,
    /// Whether voices play into it or its stream is open. Otherwise only its tail is left.
    is_in_use: bool,
    is_audible: bool,
    /// Whether any of what it plays has been heard, so that changes must glide.
    has_begun: bool,
}

impl SourceSlot {
    pub fn new(hrtf: &Hrtf) -> Self {
        Self {
            placed: Placed::Stream(StreamId(0)),
            source: Source::new(Pose::default()),
            velocity: [0.0; 3],
            emitter: Emitter::new(hrtf),
            block: Box::new(Block::new(false)),
            input: SlotInput::Nothing,
            send_gain: Ramp::default(),
            feed_gain: Ramp::default(),
            is_in_use: false,
            is_audible: false,
            has_begun: false,
        }
    }

    /// Gives the slot to a sound or a stream. One that has begun glides in from plain stereo.
    pub fn assign(&mut self, placed: Placed, has_begun: bool, hrtf: &Hrtf) {
        self.emitter.reset();
        self.emitter.set_detail(false, false);
        if has_begun {
            self.emitter.start_plain(hrtf);
        }
        self.placed = placed;
        self.velocity = [0.0; 3];
        self.has_begun = has_begun;
        self.is_in_use = true;
        self.send_gain = Ramp::at(1.0);
        self.feed_gain = Ramp::at(if matches!(placed, Placed::Stream(_)) { 1.0 } else { 0.0 });
    }

    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub fn is_open_stream(&self) -> bool {
        self.feed_gain.target() > 0.0
    }

    pub fn close_stream(&mut self, hrtf: &Hrtf) {
        self.feed_gain.head_for(0.0, hrtf.rate.frames(CLOSING_SECONDS));
    }

    /// Heads for where its source now is in the scene.
    pub fn aim(&mut self, hrtf: &Hrtf, scene: &Scene, distance_gain: f32) {
        // In silence it can jump, so that the next thing played there starts in the right place.
        if self.is_open_stream() && self.emitter.is_resting(hrtf) {
            self.emitter.reset();
        }
        self.emitter.aim(hrtf, &self.source, scene, distance_gain);
        self.is_audible = !self.emitter.is_inaudible();

        let ramp_frames = if self.has_begun { hrtf.rate.frames(SLOW_RAMP_SECONDS) } else { 0 };
        self.send_gain.head_for(self.emitter.gain(), ramp_frames);
    }

    /// Works out anew whether it is in use, and whether it can be heard.
    pub fn review(&mut self, has_voices: bool) {
        self.is_in_use = has_voices || self.feed_gain.value() > 0.0;
        self.is_audible = !self.emitter.is_inaudible();
    }

    /// How much it deserves the head's filters.
    pub fn priority(&self, scene: &Scene) -> f32 {
        let hysteresis = if self.emitter.wants_detail() && self.has_begun { HYSTERESIS } else { 1.0 };
        let nearness = 1.0 / (1.0 + RANK_LOSS_PER_METRE * scene.metres_to(&self.source));
        self.emitter.placed_gain() * hysteresis * nearness
    }

    pub fn begin_block(&mut self, frames: usize) {
        match self.placed {
            Placed::Sound(_) => {
                self.block.clear(frames);
                self.input = SlotInput::Stereo;
            }
            Placed::Stream(_) => self.input = SlotInput::Nothing,
        }
    }

    /// Takes these frames of a feed as the block's input.
    pub fn take_feed(&mut self, feed: &Feed, frames: Range<usize>) {
        feed.copy_to(frames, &mut self.block.dry);
        self.input = if feed.is_stereo { SlotInput::Stereo } else { SlotInput::Mono };
    }

    /// The block that its voices play into, unless nothing of it would be heard.
    pub fn block_for_voices(&mut self) -> Option<&mut Block> {
        self.is_audible.then_some(&mut self.block)
    }

    /// Adds what the ears hear of its input to the sums of the bus.
    pub fn render(&mut self, hrtf: &Hrtf, bus: &mut Block, frames: usize) {
        match self.placed {
            Placed::Sound(_) => self.add_sends(bus, frames),
            Placed::Stream(_) => self.apply_feed_gain(frames),
        }
        self.feed_gain.skip(frames);
        self.send_gain.skip(frames);

        let left = &self.block.dry[0][..frames];
        let right = if self.input == SlotInput::Stereo { &self.block.dry[1][..frames] } else { left };
        let [left_ear, right_ear] = &mut bus.dry;
        self.emitter.render(hrtf, [left, right], [left_ear, right_ear], &mut bus.reverb);
        self.has_begun = true;
    }

    fn add_sends(&self, bus: &mut Block, frames: usize) {
        let add = |own: &[f32], shared: &mut [f32]| {
            let mut gain = self.send_gain;
            gain.mix(&own[..frames], shared);
        };
        add(&self.block.echo[0], &mut bus.echo[0]);
        add(&self.block.echo[1], &mut bus.echo[1]);
        add(&self.block.reverb, &mut bus.reverb);
    }

    fn apply_feed_gain(&mut self, frames: usize) {
        if self.input == SlotInput::Nothing {
            self.block.dry[0][..frames].fill(0.0);
        } else if !self.is_open_stream() {
            for side in &mut self.block.dry {
                let mut gain = self.feed_gain;
                gain.scale(&mut side[..frames]);
            }
        }
    }
}
