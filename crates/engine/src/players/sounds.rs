//! The sound effects that are playing: each has a sequencer and a channel on one shared bus.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use keyon_bank::Field;
use keyon_bank::Tick;

use crate::dsp::SampleRate;
use crate::mailbox::Replaceable;
use crate::mixer::bus::{Bus, BusEffects, BusMemory};
use crate::mixer::capacity::BusCapacity;
use crate::play::{PlayId, SoundMode};
use crate::sequencer::Sequencer;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::watcher::Unwatched;
use crate::synth::block::Route;

/// The channels of the sounds' bus, and so the most sounds that can ever play at once.
pub const SOUND_CHANNELS: usize = 256;
pub const DEFAULT_VOICE_LIMIT: usize = 64;
/// How many sounds a game lets play at once.
pub const VOICE_LIMIT: Field = Field::new("voice limit", "", DEFAULT_VOICE_LIMIT as f32, 1.0, SOUND_CHANNELS as f32);
/// The fade of a play that is dropped. It is longer than a note's cut, as nothing may come to hide it.
const DROP_SECONDS: f32 = 0.005;

/// What a handle asks of the sounds, in order.
pub enum SoundMessage {
    Play(SoundStart),
    Release(PlayId),
    Stop(PlayId),
    StopAll,
    /// The mode and the limit are no controls, as even a passing value drops plays.
    SetMode(SoundMode),
    SetVoiceLimit(usize),
}

/// How a sound is to be started.
pub struct SoundStart {
    pub sound: Arc<LoadedSong>,
    pub id: PlayId,
    /// The sound's place in the project, which is its priority.
    pub slot: usize,
    /// Whether earlier plays of the same sound stop.
    pub restarts: bool,
    pub route: Route,
    pub effects: BusEffects,
}

/// The sounds' values, of which only the newest matters.
#[derive(Clone, Copy)]
pub enum SoundControl {
    /// The volume, pan and pitch of a play.
    Route { id: PlayId, route: Route },
}

impl Replaceable for SoundControl {
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Route { id, .. }, Self::Route { id: older_id, .. }) => id == older_id,
        }
    }
}

/// A play that has a channel.
#[derive(Clone, Copy)]
struct ActivePlay {
    id: PlayId,
    channel: u8,
    slot: usize,
    /// What is left of its loudness at the listener, which is 1 unless it is placed.
    distance_gain: f32,
}

/// Plays all sound effects.
pub struct SoundPlayers {
    pub bus: Bus,
    /// The sequencer of each channel.
    sequencers: Vec<Sequencer>,
    /// The plays, oldest first.
    plays: Vec<ActivePlay>,
    mode: SoundMode,
    voice_limit: usize,
    /// The id of the last play that was started, or 0.
    pub started_id: u64,
    /// The published ids are 0 from this channel on.
    published_channels: usize,
}

impl SoundPlayers {
    pub fn new(rate: SampleRate, silence: &Arc<LoadedSong>, capacity: BusCapacity) -> Self {
        let new_sequencer = |channel| Sequencer::for_sounds(rate, Arc::clone(silence), channel as u8);
        Self {
            bus: Bus::new(rate, SOUND_CHANNELS, BusMemory::new(rate, SOUND_CHANNELS, capacity), false),
            sequencers: (0..SOUND_CHANNELS).map(new_sequencer).collect(),
            plays: Vec::with_capacity(SOUND_CHANNELS),
            mode: SoundMode::default(),
            voice_limit: DEFAULT_VOICE_LIMIT,
            started_id: 0,
            published_channels: 0,
        }
    }

    pub fn apply(&mut self, message: SoundMessage) {
        match message {
            SoundMessage::Play(start) => self.start(start),
            SoundMessage::Release(id) => {
                if let Some(channel) = self.channel_of(id) {
                    self.sequencers[usize::from(channel)].release(&mut self.bus.rack.synth());
                }
            }
            SoundMessage::Stop(id) => self.drop_plays(&|play| play.id == id),
            SoundMessage::StopAll => self.drop_plays(&|_| true),
            SoundMessage::SetMode(mode) => self.mode = mode,
            SoundMessage::SetVoiceLimit(limit) => self.voice_limit = limit,
        }
        self.enforce_limits();
    }

    pub fn set(&mut self, control: SoundControl) {
        match control {
            SoundControl::Route { id, route } => {
                if let Some(channel) = self.channel_of(id) {
                    self.bus.rack.set_route(channel, route);
                }
            }
        }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent() && self.plays.is_empty()
    }

    /// The channel of a play, unless it is over.
    pub fn channel_of(&self, id: PlayId) -> Option<u8> {
        self.plays.iter().find(|play| play.id == id).map(|play| play.channel)
    }

    /// Notes how much of a placed play reaches the listener, for when one must be dropped.
    #[cfg(feature = "spatial")]
    pub fn set_distance_gain(&mut self, id: PlayId, gain: f32) {
        if let Some(play) = self.plays.iter_mut().find(|play| play.id == id) {
            play.distance_gain = gain;
        }
    }

    /// Starts a play. [`Self::enforce_limits`] must follow.
    pub fn start(&mut self, start: SoundStart) {
        let SoundStart { sound, id, slot, restarts, route, effects } = start;
        self.started_id = id.0;
        self.bus.set_effects(effects);
        if restarts {
            self.drop_plays(&|play| play.slot == slot);
        }
        if self.plays.len() == SOUND_CHANNELS {
            self.drop_least_audible();
        }

        let channel = self.first_free_channel();
        let sequencer = &mut self.sequencers[usize::from(channel)];
        let mut synth = self.bus.rack.synth();
        sequencer.play(sound, Tick::ZERO, &mut synth);
        synth.set_route(channel, route);
        sequencer.run_due(&mut synth, &mut Unwatched);
        self.plays.push(ActivePlay { id, channel, slot, distance_gain: 1.0 });
    }

    fn first_free_channel(&self) -> u8 {
        let mut is_taken = [false; SOUND_CHANNELS];
        for play in &self.plays {
            is_taken[usize::from(play.channel)] = true;
        }
        is_taken.iter().position(|is_taken| !is_taken).unwrap_or(0) as u8
    }

    /// Drops the plays that the mode or the voice limit forbids. One that has not begun is never heard.
    pub fn enforce_limits(&mut self) {
        if self.mode == SoundMode::Priority {
            let newest_first = self.plays.iter().rev();
            if let Some(&winner) = newest_first.min_by_key(|play| play.slot) {
                self.drop_plays(&|play| play.id != winner.id);
            }
        }
        while self.plays.len() > self.voice_limit {
            self.drop_least_audible();
        }
    }

    /// Drops the least audible play, and of equals the oldest.
    fn drop_least_audible(&mut self) {
        let loudnesses = self.plays.iter().map(|play| (self.loudness(play), play.id));
        if let Some((_, quietest)) = loudnesses.min_by(|(a, _), (b, _)| a.total_cmp(b)) {
            self.drop_plays(&|play| play.id == quietest);
        }
    }

    fn loudness(&self, play: &ActivePlay) -> f32 {
        self.bus.rack.loudness(play.channel) * play.distance_gain
    }

    fn drop_plays(&mut self, is_dropped: &dyn Fn(&ActivePlay) -> bool) {
        for play in self.plays.extract_if(.., |play| is_dropped(play)) {
            self.sequencers[usize::from(play.channel)].stop(&mut self.bus.rack.synth());
            self.bus.rack.fade_out(play.channel, DROP_SECONDS);
        }
    }

    /// Cuts the sounds and their tails.
    #[cfg(feature = "authoring")]
    pub fn silence(&mut self) {
        self.drop_plays(&|_| true);
        self.bus.reset(None);
    }

    /// Runs the records of the next frame, and returns the frames that may pass until the next call.
    pub fn run_due(&mut self) -> u64 {
        let mut synth = self.bus.rack.synth();
        let mut frames = u64::MAX;
        for play in &self.plays {
            let sequencer = &mut self.sequencers[usize::from(play.channel)];
            sequencer.run_due(&mut synth, &mut Unwatched);
            frames = frames.min(sequencer.frames_until_due());
        }
        frames
    }

    pub fn advance(&mut self, frames: u64) {
        for play in &self.plays {
            self.sequencers[usize::from(play.channel)].advance(frames);
        }
    }

    /// Forgets the plays that are over, and lets the handle see the others, each in the cell of its channel.
    pub fn publish(&mut self, cells: &[AtomicU64; SOUND_CHANNELS]) {
        self.plays.retain(|play| {
            self.sequencers[usize::from(play.channel)].is_playing() || self.bus.rack.is_sounding(play.channel)
        });

        let mut ids = [0; SOUND_CHANNELS];
        let mut used_channels = 0;
        for play in &self.plays {
            let channel = usize::from(play.channel);
            ids[channel] = play.id.0;
            used_channels = used_channels.max(channel + 1);
        }

        for channel in 0..used_channels.max(self.published_channels) {
            cells[channel].store(ids[channel], Ordering::Relaxed);
        }
        self.published_channels = used_channels;
    }
}
