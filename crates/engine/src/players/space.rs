//! Places sounds and streams around the listener.

use crate::play::PlayId;
use crate::spatial::doppler::Doppler;
use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

use keyon_bank::Field;

use super::sounds::{SOUND_CHANNELS, SoundPlayers, SoundStart};
use crate::mailbox::Replaceable;
use crate::mixer::bus::BusEffects;
use crate::ranges::VOLUME;
use crate::spatial::kemar::Hrtf;
use crate::spatial::pool::{SLOTS_PER_BATCH, SourcePool};
use crate::spatial::pose::Pose;
use crate::spatial::scene::{Room, Scene, Source};
use crate::spatial::slot::{Placed, SourceSlot};
use crate::spatial::stream::{Feed, StreamId};
use crate::synth::block::Stereo;

pub const MOST_STREAMS: usize = 256;
const MOST_SOURCES: usize = SOUND_CHANNELS + MOST_STREAMS;
const MOST_SLOTS: usize = MOST_SOURCES + SLOTS_PER_BATCH;
/// How many sources a game lets have the head's filters.
pub const HRTF_LIMIT: Field = Field::new("HRTF limit", "", 32.0, 0.0, MOST_SOURCES as f32);
/// How often the sources are ranked and freed. It does not depend on the buffers of the game.
const FRAMES_BETWEEN_REVIEWS: usize = 256;

/// A game's own distance curve, from what is placed, its distance in metres and the gain of its usual curve.
pub type DistanceCurve = Arc<dyn Fn(Placed, f32, f32) -> f32 + Send + Sync>;

/// What a handle asks of the space, in order.
pub enum SpaceMessage {
    /// Adds slots to the pool.
    Grow(Vec<SourceSlot>),
    /// Starts a sound at a source.
    Play { start: SoundStart, source: Source },
    /// Opens a stream. It brings the bank's echo and reverb along, as a play does.
    OpenStream { id: StreamId, source: Source, effects: BusEffects },
    /// Fades a stream out.
    CloseStream(StreamId),
    /// Replaces the distance curves of all sources.
    SetDistanceCurve(DistanceCurve),
}

/// The space's values, of which only the newest matters.
#[derive(Clone, Copy)]
pub enum SpaceControl {
    Source { placed: Placed, source: Source },
    Listener(Pose),
    Velocity { id: PlayId, velocity: [f32; 3] },
    ListenerVelocity([f32; 3]),
    DopplerScale(f32),
    Room(Option<Room>),
    HrtfLimit(usize),
    HasSpeakers(bool),
}

impl Replaceable for SpaceControl {
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Source { placed, .. }, Self::Source { placed: older_placed, .. }) => placed == older_placed,
            (Self::Velocity { id, .. }, Self::Velocity { id: older_id, .. }) => id == older_id,
            _ => discriminant(self) == discriminant(older),
        }
    }
}

/// Takes the placed sounds of [`SoundPlayers`], and a game's streams, to the listener's ears.
pub struct SpacePlayer {
    hrtf: Arc<Hrtf>,
    scene: Scene,
    doppler: Doppler,
    pool: SourcePool,
    distance_curve: Option<DistanceCurve>,
    hrtf_limit: usize,
    has_speakers: bool,
    /// Whether the head's filters must be shared out anew.
    needs_ranking: bool,
    frames_until_review: usize,
}

impl SpacePlayer {
    pub fn new(hrtf: Arc<Hrtf>) -> Self {
        Self {
            hrtf,
            scene: Scene::default(),
            doppler: Doppler::default(),
            pool: SourcePool::new(MOST_SLOTS),
            distance_curve: None,
            hrtf_limit: HRTF_LIMIT.default as usize,
            has_speakers: false,
            needs_ranking: false,
            frames_until_review: 0,
        }
    }

    pub fn apply(&mut self, message: SpaceMessage, sounds: &mut SoundPlayers) {
        self.needs_ranking = true;
        match message {
            SpaceMessage::Grow(slots) => self.pool.grow(slots),
            SpaceMessage::Play { start, source } => {
                let placed = Placed::Sound(start.id);
                sounds.start(start);
                // It is placed first, as its distance counts when the least audible play is dropped.
                self.place(placed, source, sounds);
                sounds.enforce_limits();
            }
            SpaceMessage::OpenStream { id, source, effects } => {
                sounds.bus.set_effects(effects);
                self.place(Placed::Stream(id), source, sounds);
            }
            SpaceMessage::CloseStream(id) => {
                if let Some(index) = self.pool.find(Placed::Stream(id)) {
                    self.pool.slots[index].close_stream(&self.hrtf);
                }
            }
            SpaceMessage::SetDistanceCurve(curve) => {
                self.distance_curve = Some(curve);
                self.aim_all(sounds);
            }
        }
    }

    pub fn set(&mut self, control: SpaceControl, sounds: &mut SoundPlayers) {
        self.needs_ranking = true;
        match control {
            SpaceControl::Source { placed, source } => self.place(placed, source, sounds),
            SpaceControl::Listener(pose) => {
                self.scene = self.scene.with_listener(pose);
                self.aim_all(sounds);
            }
            SpaceControl::Velocity { id, velocity } => {
                if let Some(index) = self.pool.find(Placed::Sound(id)) {
                    self.pool.slots[index].velocity = velocity;
                    self.shift_pitch(index, sounds);
                }
            }
            SpaceControl::ListenerVelocity(velocity) => {
                self.doppler.listener_velocity = velocity;
                self.shift_all_pitches(sounds);
            }
            SpaceControl::DopplerScale(scale) => {
                self.doppler.scale = scale;
                self.shift_all_pitches(sounds);
            }
            SpaceControl::Room(room) => {
                self.scene.room = room;
                self.aim_all(sounds);
            }
            SpaceControl::HrtfLimit(limit) => self.hrtf_limit = limit,
            SpaceControl::HasSpeakers(has_speakers) => self.has_speakers = has_speakers,
        }
    }

    pub fn is_silent(&self) -> bool {
        self.pool.is_silent(&self.hrtf)
    }

    fn place(&mut self, placed: Placed, source: Source, sounds: &mut SoundPlayers) {
        if let Some(index) = self.pool.find(placed).or_else(|| self.assign_slot(placed, sounds)) {
            self.pool.slots[index].source = source;
            self.aim(index, sounds);
        }
    }

    /// Gives a slot to a sound or a stream, and returns its index. A sound that is over gets none.
    fn assign_slot(&mut self, placed: Placed, sounds: &mut SoundPlayers) -> Option<usize> {
        let channel = match placed {
            Placed::Sound(id) => Some(sounds.channel_of(id)?),
            Placed::Stream(_) => None,
        };
        // The handle keeps the pool larger than the voice limit and the streams, so a full one has some tails.
        let index = self.pool.take_slot(|slot| match slot.placed {
            Placed::Sound(id) => sounds.channel_of(id).is_none(),
            Placed::Stream(_) => !slot.is_open_stream(),
        })?;

        let has_begun = match channel {
            Some(channel) => sounds.bus.rack.connect_outlet(channel, index as u16),
            None => false,
        };
        self.pool.slots[index].assign(placed, has_begun, &self.hrtf);
        Some(index)
    }

    fn aim_all(&mut self, sounds: &mut SoundPlayers) {
        for place in 0..self.pool.active.len() {
            self.aim(self.pool.active[place], sounds);
        }
    }

    fn aim(&mut self, index: usize, sounds: &mut SoundPlayers) {
        let gain = self.distance_gain(&self.pool.slots[index]);
        let slot = &mut self.pool.slots[index];
        slot.aim(&self.hrtf, &self.scene, gain);
        if let Placed::Sound(id) = slot.placed {
            sounds.set_distance_gain(id, slot.emitter.gain());
        }
        self.shift_pitch(index, sounds);
    }

    fn shift_all_pitches(&self, sounds: &mut SoundPlayers) {
        for &index in &self.pool.active {
            self.shift_pitch(index, sounds);
        }
    }

    fn shift_pitch(&self, index: usize, sounds: &mut SoundPlayers) {
        let slot = &self.pool.slots[index];
        if let Placed::Sound(id) = slot.placed {
            sounds.set_doppler(id, self.doppler.cents(&self.scene, &slot.source, slot.velocity));
        }
    }

    fn distance_gain(&self, slot: &SourceSlot) -> f32 {
        let usual_gain = self.scene.distance_gain(&slot.source);
        let Some(curve) = &self.distance_curve else { return usual_gain };
        let gain = curve(slot.placed, self.scene.metres_to(&slot.source), usual_gain);
        if gain.is_nan() { 0.0 } else { VOLUME.clamp(gain) }
    }

    /// Tends the pool, and returns the frames that may pass until the next call.
    pub fn run_due(&mut self, sounds: &SoundPlayers) -> u64 {
        // Reviews come at fixed times, so that nothing depends on the size of the game's buffers.
        if self.frames_until_review == 0 {
            self.frames_until_review = FRAMES_BETWEEN_REVIEWS;
            let mut has_voices = [false; MOST_SLOTS];
            for outlet in sounds.bus.rack.outlets() {
                has_voices[usize::from(outlet)] = true;
            }
            self.needs_ranking |= self.pool.review(&has_voices, &self.hrtf);
        }

        if self.needs_ranking {
            self.needs_ranking = false;
            let limit = if self.has_speakers { 0 } else { self.hrtf_limit };
            self.pool.share_out_filters(limit, &self.scene);
        }
        self.frames_until_review as u64
    }

    /// Adds the sounds' bus, with all that is placed, to `output`. `frames` are counted from the start of the feeds.
    pub fn render<'a>(
        &mut self,
        sounds: &mut SoundPlayers,
        feeds: &mut dyn Iterator<Item = Feed<'a>>,
        frames: Range<usize>,
        output: &mut Stereo,
    ) {
        let count = frames.len();
        self.frames_until_review -= count;
        let pool = &mut self.pool;
        if pool.active.is_empty() {
            sounds.bus.render(output, count);
            return;
        }

        for &index in &pool.active {
            pool.slots[index].begin_block(count);
        }
        for feed in feeds {
            if let Some(index) = pool.find(Placed::Stream(feed.stream)) {
                pool.slots[index].take_feed(&feed, frames.clone());
            }
        }
        sounds.bus.rack.render_outlets(count, &mut pool.slots, SourceSlot::block_for_voices);
        sounds.bus.render_with(output, count, |block| {
            for &index in &pool.active {
                pool.slots[index].render(&self.hrtf, block, count);
            }
        });
    }
}
