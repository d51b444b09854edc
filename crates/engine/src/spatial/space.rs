//! The renderer's pool of sources: who has which, and which of them get the head's filters.

use std::ops::Range;
use std::sync::Arc;

use super::emitter::Emitter;
use super::kemar::Head;
use super::pose::Pose;
use super::scene::{Room, Scene, Source};
use super::stream::{Feed, StreamId};
use crate::PlayId;
use crate::command::SoundCommand;
use crate::dsp::SLOW_RAMP_SECONDS;
use crate::dsp::ramp::Ramp;
use crate::handle::VOLUME;
use crate::mixer::bus::BusEffects;
use crate::mixer::{BLOCK_FRAMES, Block, Stereo};
use crate::players::sounds::{PLAYERS, SoundPlayers};

pub const STREAMS: usize = 256;
pub const USUAL_HRTF_LIMIT: usize = 32;
/// The pool grows by this many, and has as many to spare for the tails of sources that have ended.
pub const BATCH: usize = 16;
const MOST_SOURCES: usize = PLAYERS + STREAMS + BATCH;
/// A source must be 2 dB louder than another to take its filters, so that two do not keep swapping.
const INCUMBENCY: f32 = 1.25;
const CLOSING_SECONDS: f32 = 0.005;

/// A sound or a stream that is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placed {
    /// From [`Handle::play_sound_at`](crate::Handle::play_sound_at) or [`Handle::place_sound`](crate::Handle::place_sound).
    Sound(PlayId),
    /// From [`Handle::open_stream`](crate::Handle::open_stream).
    Stream(StreamId),
}

pub type DistanceFunction = Arc<dyn Fn(Placed, f32, f32) -> f32 + Send + Sync>;

pub enum SpaceCommand {
    Grow(Vec<Slot>),
    Play(SoundCommand, PlayId, Source),
    Place(Placed, Source),
    Close(StreamId),
    /// A play brings the bank's echo and reverb along, but a stream does not.
    SetEffects(BusEffects),
    SetListener(Pose),
    SetRoom(Option<Room>),
    SetDistanceFunction(DistanceFunction),
    SetHrtfLimit(usize),
    SetSpeakers(bool),
}

pub struct Slot {
    emitter: Emitter,
    /// What its voices or its stream have played.
    input: Box<Block>,
    /// How many of its dry sides hold this block: one for mono.
    sides: usize,
    placed: Placed,
    source: Source,
    /// For the sound's own echo and reverb, which fade with it.
    send_gain: Ramp,
    /// Of a stream. It closes by falling to 0.
    feed_gain: Ramp,
    /// Voices play into it, or its stream is open.
    is_in_use: bool,
    is_heard: bool,
    has_begun: bool,
}

impl Slot {
    pub fn new(head: &Head) -> Self {
        Self {
            emitter: Emitter::new(head),
            input: Block::new(false).into(),
            sides: 0,
            placed: Placed::Stream(StreamId(0)),
            source: Source::new(Pose::default()),
            send_gain: Ramp::default(),
            feed_gain: Ramp::default(),
            is_in_use: false,
            is_heard: false,
            has_begun: false,
        }
    }

    fn is_open_stream(&self) -> bool {
        self.feed_gain.target() > 0.0
    }
}

pub struct Space {
    head: Arc<Head>,
    scene: Scene,
    distance_function: Option<DistanceFunction>,
    hrtf_limit: usize,
    has_speakers: bool,
    slots: Vec<Slot>,
    /// The lists that the slots came in, which this thread must not free.
    emptied: Vec<Vec<Slot>>,
    /// Indices, oldest first, so that the order of the sum does not depend on who has which.
    active: Vec<usize>,
    /// Games tend to move their sources in the same order each time.
    last_placed: usize,
    idle: Vec<usize>,
    ranking: Vec<(f32, usize)>,
    needs_ranking: bool,
    frames_until_review: usize,
}

impl Space {
    pub fn new(head: Arc<Head>) -> Self {
        Self {
            head,
            scene: Scene::default(),
            distance_function: None,
            hrtf_limit: USUAL_HRTF_LIMIT,
            has_speakers: false,
            slots: Vec::with_capacity(MOST_SOURCES),
            emptied: Vec::with_capacity(MOST_SOURCES / BATCH),
            active: Vec::with_capacity(MOST_SOURCES),
            last_placed: 0,
            idle: Vec::with_capacity(MOST_SOURCES),
            ranking: Vec::with_capacity(MOST_SOURCES),
            needs_ranking: false,
            frames_until_review: 0,
        }
    }

    pub fn is_silent(&self) -> bool {
        self.active.iter().all(|&index| self.slots[index].emitter.is_resting(&self.head))
    }

    pub fn obey(&mut self, command: SpaceCommand, sounds: &mut SoundPlayers) {
        self.needs_ranking = true;
        match command {
            SpaceCommand::Grow(mut more) => {
                self.idle.extend(self.slots.len()..self.slots.len() + more.len());
                self.slots.append(&mut more);
                return self.emptied.push(more);
            }
            SpaceCommand::Play(play, id, source) => {
                sounds.carry_out(play);
                self.place(Placed::Sound(id), source, sounds);
                return sounds.keep_to_the_rules();
            }
            SpaceCommand::Place(placed, source) => return self.place(placed, source, sounds),
            SpaceCommand::Close(stream) => {
                let frames = self.head.rate.frames(CLOSING_SECONDS);
                return self.find(Placed::Stream(stream), 0).map_or((), |place| {
                    self.slots[self.active[place]].feed_gain.head_for(0.0, frames);
                });
            }
            SpaceCommand::SetEffects(effects) => return sounds.bus.set_effects(effects),
            SpaceCommand::SetHrtfLimit(limit) => return self.hrtf_limit = limit,
            SpaceCommand::SetSpeakers(has_speakers) => return self.has_speakers = has_speakers,
            SpaceCommand::SetListener(pose) => self.scene = self.scene.with_listener(pose),
            SpaceCommand::SetRoom(room) => self.scene.room = room,
            SpaceCommand::SetDistanceFunction(function) => self.distance_function = Some(function),
        }
        (0..self.active.len()).for_each(|place| self.aim(self.active[place], sounds));
    }

    /// Its place in the active list, looking from `start` on first.
    fn find(&self, placed: Placed, start: usize) -> Option<usize> {
        (start..self.active.len()).chain(0..start).find(|&place| self.slots[self.active[place]].placed == placed)
    }

    fn place(&mut self, placed: Placed, source: Source, sounds: &mut SoundPlayers) {
        let found = self.find(placed, self.last_placed.min(self.active.len()));
        self.last_placed = found.unwrap_or(0);
        let known = found.map(|place| self.active[place]);
        if let Some(index) = known.or_else(|| self.admit(placed, sounds)) {
            self.slots[index].source = source;
            self.aim(index, sounds);
        }
    }

    /// None for a sound that is over.
    fn admit(&mut self, placed: Placed, sounds: &mut SoundPlayers) -> Option<usize> {
        let channel = if let Placed::Sound(id) = placed { Some(sounds.channel_of(id)?) } else { None };
        let index = self.idle.pop().or_else(|| {
            // The handle keeps the pool larger than the voice limit and the streams, so some are only tails.
            let is_tail = |slot: &Slot| match slot.placed {
                Placed::Sound(id) => sounds.channel_of(id).is_none(),
                Placed::Stream(_) => !slot.is_open_stream(),
            };
            Some(self.active.remove(self.active.iter().position(|&index| is_tail(&self.slots[index]))?))
        })?;
        let slot = &mut self.slots[index];
        slot.emitter.reset();
        slot.emitter.set_detail(false);
        slot.has_begun = channel.is_some_and(|channel| sounds.bus.module.place(channel, index as u16));
        if slot.has_begun {
            slot.emitter.start_plain(&self.head);
        }
        (slot.placed, slot.is_in_use) = (placed, true);
        (slot.send_gain, slot.feed_gain) = (Ramp::at(1.0), Ramp::at(f32::from(channel.is_none())));
        self.active.push(index);
        Some(index)
    }

    fn aim(&mut self, index: usize, sounds: &mut SoundPlayers) {
        let (slot, head) = (&mut self.slots[index], &*self.head);
        let mut gain = self.scene.distance_gain(&slot.source);
        if let Some(function) = &self.distance_function {
            let own = function(slot.placed, self.scene.metres_to(&slot.source), gain);
            gain = if own.is_nan() { 0.0 } else { VOLUME.clamp(own) };
        }
        // In silence it can jump, so that the next thing played there starts in the right place.
        if slot.is_open_stream() && slot.emitter.is_resting(head) {
            slot.emitter.reset();
        }
        slot.emitter.aim(head, &slot.source, &self.scene, gain);
        slot.is_heard = !slot.emitter.is_inaudible();
        let frames = if slot.has_begun { head.rate.frames(SLOW_RAMP_SECONDS) } else { 0 };
        slot.send_gain.head_for(slot.emitter.gain(), frames);
        if let Placed::Sound(id) = slot.placed {
            sounds.set_distance_gain(id, slot.emitter.gain());
        }
    }

    /// Returns the frames that may pass until the next call.
    pub fn run_due(&mut self, sounds: &SoundPlayers) -> u64 {
        if self.frames_until_review == 0 {
            self.frames_until_review = BLOCK_FRAMES;
            self.review(sounds);
        }
        if std::mem::take(&mut self.needs_ranking) {
            self.rank();
        }
        self.frames_until_review as u64
    }

    /// At fixed times, so that nothing depends on the size of the game's buffers.
    fn review(&mut self, sounds: &SoundPlayers) {
        let mut has_voices = [false; MOST_SOURCES];
        sounds.bus.module.outlets().for_each(|index| has_voices[usize::from(index)] = true);
        self.active.retain(|&index| {
            let slot = &mut self.slots[index];
            let is_in_use = has_voices[index] || slot.feed_gain.value() > 0.0;
            self.needs_ranking |= std::mem::replace(&mut slot.is_in_use, is_in_use) != is_in_use;
            slot.is_heard = !slot.emitter.is_inaudible();
            let is_over = !is_in_use && slot.emitter.is_resting(&self.head);
            self.idle.extend(is_over.then_some(index));
            !is_over
        });
    }

    fn rank(&mut self) {
        self.ranking.clear();
        for (place, slot) in self.active.iter().map(|&index| &self.slots[index]).enumerate().filter(|it| it.1.is_in_use)
        {
            let incumbency = if slot.emitter.wants_detail() && slot.has_begun { INCUMBENCY } else { 1.0 };
            // Of those that are equally loud, the nearest.
            let nearness = 1.0 / (1.0 + 1e-3 * self.scene.metres_to(&slot.source));
            self.ranking.push((slot.emitter.placed_gain() * incumbency * nearness, place));
        }
        let limit = if self.has_speakers { 0 } else { self.hrtf_limit };
        if limit < self.ranking.len() {
            self.ranking.select_nth_unstable_by(limit, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        }
        for (rank, &(_, place)) in self.ranking.iter().enumerate() {
            self.slots[self.active[place]].emitter.set_detail(rank < limit);
        }
    }

    /// Adds the sounds' bus, with all that is placed, to `sum`. The frames are counted in the feeds.
    pub fn render<'a>(
        &mut self,
        sounds: &mut SoundPlayers,
        feeds: &mut dyn Iterator<Item = Feed<'a>>,
        frames: Range<usize>,
        sum: &mut Stereo,
    ) {
        let count = frames.len();
        self.frames_until_review -= count;
        if self.active.is_empty() {
            return sounds.bus.render(sum, count);
        }
        self.active.iter().for_each(|&index| self.slots[index].begin_block(count));
        let mut last_place = 0;
        for feed in feeds {
            if let Some(place) = self.find(Placed::Stream(feed.stream), last_place) {
                let slot = &mut self.slots[self.active[place]];
                slot.sides = feed.copy_to(frames.clone(), &mut slot.input.dry);
                last_place = place;
            }
        }
        sounds.bus.module.render_placed(count, &mut self.slots, |slot| slot.is_heard.then_some(&mut slot.input));
        sounds.bus.render_with(sum, count, |block| {
            self.active.iter().for_each(|&index| self.slots[index].render(&self.head, block, count));
        });
    }
}

impl Slot {
    fn begin_block(&mut self, frames: usize) {
        self.sides = 0;
        if let Placed::Sound(_) = self.placed {
            self.input.clear(frames);
            self.sides = 2;
        }
    }

    fn render(&mut self, head: &Head, block: &mut Block, frames: usize) {
        let Block { dry, echo, reverb, .. } = &mut *self.input;
        match self.placed {
            Placed::Stream(_) if self.sides == 0 => dry[0][..frames].fill(0.0),
            Placed::Stream(_) if self.feed_gain.target() == 1.0 => {}
            Placed::Stream(_) => dry.iter_mut().for_each(|side| { self.feed_gain }.scale(&mut side[..frames])),
            Placed::Sound(_) => {
                let sends = echo.iter().zip(&mut block.echo).chain([(&*reverb, &mut block.reverb)]);
                sends.for_each(|(own, shared)| { self.send_gain }.mix(&own[..frames], shared));
            }
        }
        [&mut self.feed_gain, &mut self.send_gain].into_iter().for_each(|gain| gain.skip(frames));
        let (input, ears) =
            ([0, self.sides / 2].map(|side| &dry[side][..frames]), block.dry.each_mut().map(|side| &mut side[..]));
        self.emitter.render(head, input, ears, &mut block.reverb);
        self.has_begun = true;
    }
}
