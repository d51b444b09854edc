//! The sound effects that are playing: each has a sequencer and a channel on one shared bus.

mod limits;
mod play;
mod requests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use keyon_bank::limits::GROUPS;
use keyon_bank::{Field, Tick};

use crate::boundary::Reached;
use crate::dsp::fade::Fade;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};
use crate::mixer::bus::{Bus, BusMemory};
use crate::mixer::capacity::BusCapacity;
use crate::play::{PlayId, SoundMode};
use crate::sequencer::Sequencer;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::watcher::Unwatched;
use crate::synth::slide::Slide;
use play::{ActivePlay, Group, Motion};

pub use requests::{Conduct, SoundControl, SoundDesign, SoundMessage, SoundStart};

/// The channels of the sounds' bus, and so the most sounds that can ever play at once.
pub const SOUND_CHANNELS: usize = 256;
pub const DEFAULT_VOICE_LIMIT: usize = 64;
/// How many sounds a game lets play at once.
pub const VOICE_LIMIT: Field = Field::new("voice limit", "", DEFAULT_VOICE_LIMIT as f32, 1.0, SOUND_CHANNELS as f32);
/// The fade of a play that is dropped. It is longer than a note's cut, as nothing may come to hide it.
const DROP_SECONDS: f32 = 0.005;
/// What follows from the end of a play happens at multiples of this, so that it does not depend on the game's buffers.
const REVIEW_FRAMES: u64 = 256;

/// Plays all sound effects.
pub struct SoundPlayers {
    pub bus: Bus,
    rate: SampleRate,
    /// The sequencer of each channel.
    sequencers: Vec<Sequencer>,
    /// The plays, oldest first.
    plays: Vec<ActivePlay>,
    groups: Vec<Group>,
    mode: SoundMode,
    voice_limit: usize,
    /// How far the playing sounds want the music turned down.
    pub duck_db: f32,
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
            rate,
            sequencers: (0..SOUND_CHANNELS).map(new_sequencer).collect(),
            plays: Vec::with_capacity(SOUND_CHANNELS),
            groups: vec![Group::default(); GROUPS],
            mode: SoundMode::default(),
            voice_limit: DEFAULT_VOICE_LIMIT,
            duck_db: 0.0,
            started_id: 0,
            published_channels: 0,
        }
    }

    pub fn apply(&mut self, message: SoundMessage) {
        match message {
            SoundMessage::Play(start) => self.start(start),
            SoundMessage::Skip(id) => self.started_id = id.0,
            SoundMessage::Reload(id, design) => self.reload(id, design),
            SoundMessage::Release(id) => self.release(id),
            SoundMessage::Stop(id) => self.drop_plays(&|play| play.id == id),
            SoundMessage::StopGroup(group) => self.drop_plays(&|play| play.conduct.group == group),
            SoundMessage::StopAll => self.drop_plays(&|_| true),
            SoundMessage::SetMode(mode) => self.mode = mode,
            SoundMessage::SetVoiceLimit(limit) => self.voice_limit = limit,
        }
        self.enforce_limits();
    }

    pub fn set(&mut self, control: SoundControl) {
        match control {
            SoundControl::Route { id, route } => {
                if let Some(index) = self.index_of(id) {
                    self.plays[index].route = route;
                    self.sync(index);
                }
            }
            SoundControl::GroupVolume { group, fade } => self.fade_group(group, fade),
            SoundControl::GroupGone { group } => {
                if self.groups[usize::from(group)].is_paused {
                    self.drop_plays(&|play| play.conduct.group == group);
                }
            }
            SoundControl::GroupPause { group, is_paused } => {
                self.groups[usize::from(group)].is_paused = is_paused;
                self.sync_all();
            }
        }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent() && self.plays.is_empty()
    }

    /// The index of a play, unless it is over. The list is in the order of the ids.
    fn index_of(&self, id: PlayId) -> Option<usize> {
        self.plays.binary_search_by_key(&id.0, |play| play.id.0).ok()
    }

    fn sequencer(&self, play: &ActivePlay) -> &Sequencer {
        &self.sequencers[usize::from(play.channel)]
    }

    fn sync(&mut self, index: usize) {
        self.plays[index].sync(&self.groups, &mut self.bus.rack, self.rate);
    }

    fn sync_all(&mut self) {
        for index in 0..self.plays.len() {
            self.sync(index);
        }
        self.enforce_limits();
    }

    /// Starts a play. [`Self::enforce_limits`] must follow.
    pub fn start(&mut self, start: SoundStart) {
        let SoundStart { design: SoundDesign { song, conduct }, id, restarts, boundary, route, effects } = start;
        self.started_id = id.0;
        self.bus.set_effects(effects);

        let most_plays = if restarts { 1 } else { conduct.rules.instances as usize };
        if most_plays > 0 {
            self.thin_out(&song.score.song.name, most_plays - 1);
        }
        if self.plays.len() == SOUND_CHANNELS {
            self.drop_weakest();
        }

        self.plays.push(ActivePlay {
            id,
            channel: self.first_free_channel(),
            conduct,
            route,
            doppler_cents: 0.0,
            distance_gain: 1.0,
            awaited: boundary,
            is_stolen: false,
            has_begun: false,
            motion: Motion::Running,
        });
        self.press_key(self.plays.len() - 1, song);
    }

    /// Starts a play's note, on its channel.
    fn press_key(&mut self, index: usize, song: Arc<LoadedSong>) {
        let ActivePlay { channel, conduct, .. } = self.plays[index];
        self.sequencers[usize::from(channel)].play(song, Tick::ZERO, &mut self.bus.rack.synth());
        self.bus.rack.set_fader(channel, self.groups[usize::from(conduct.group)].volume);
        self.sync(index);
        self.sequencers[usize::from(channel)].run_due(&mut self.bus.rack.synth(), &mut Unwatched);
    }

    fn first_free_channel(&self) -> u8 {
        let mut is_taken = [false; SOUND_CHANNELS];
        for play in &self.plays {
            is_taken[usize::from(play.channel)] = true;
        }
        is_taken.iter().position(|is_taken| !is_taken).unwrap_or(0) as u8
    }

    /// Starts a loop again if its sound has changed, while the old one fades out.
    fn reload(&mut self, id: PlayId, design: SoundDesign) {
        let Some(index) = self.index_of(id) else { return };
        let play = &mut self.plays[index];
        let channel = play.channel;
        play.conduct = design.conduct;

        let rack = &mut self.bus.rack;
        if self.sequencers[usize::from(channel)].loaded().assets.has_instruments_of(&design.song.assets) {
            rack.set_fader(channel, self.groups[usize::from(design.conduct.group)].volume);
            self.sync(index);
            return;
        }

        #[cfg(feature = "spatial")]
        let outlet = rack.outlet_of(channel);
        rack.fade_out(channel, SLOW_RAMP_SECONDS);
        self.press_key(index, design.song);
        #[cfg(feature = "spatial")]
        if let Some(outlet) = outlet {
            self.bus.rack.connect_outlet(channel, outlet);
        }
    }

    fn release(&mut self, id: PlayId) {
        let Some(index) = self.index_of(id) else { return };
        let play = &mut self.plays[index];
        if play.is_stolen {
            self.drop_plays(&|play| play.id == id);
        } else {
            play.conduct.loops = false;
            self.sequencers[usize::from(play.channel)].release(&mut self.bus.rack.synth());
        }
    }

    fn fade_group(&mut self, group: u8, fade: Fade) {
        let members = || self.plays.iter().filter(|play| play.conduct.group == group);
        let seconds = fade.smooth_seconds(members().any(|play| play.has_begun));
        let volume = &mut self.groups[usize::from(group)].volume;
        if seconds > 0.0 {
            volume.fade_to(fade.target, seconds, self.bus.rack.now_seconds());
        } else {
            *volume = Slide::resting(fade.target);
        }
        for play in members() {
            self.bus.rack.set_fader(play.channel, *volume);
        }
    }

    fn drop_plays(&mut self, is_dropped: &dyn Fn(&ActivePlay) -> bool) {
        for play in self.plays.extract_if(.., |play| is_dropped(play)) {
            self.sequencers[usize::from(play.channel)].stop(&mut self.bus.rack.synth());
            self.bus.rack.fade_out(play.channel, DROP_SECONDS);
        }
    }

    fn update_ducking(&mut self) {
        let heard = self.plays.iter().filter(|play| play.is_running());
        self.duck_db = heard.map(|play| play.conduct.rules.duck_db).fold(0.0, f32::max);
    }

    /// Cuts the sounds and their tails.
    #[cfg(feature = "authoring")]
    pub fn silence(&mut self) {
        self.drop_plays(&|_| true);
        // The reset turns back the clock that the groups' fades go by.
        for group in &mut self.groups {
            group.volume = Slide::resting(group.volume.target());
        }
        self.bus.reset(None);
    }

    /// Whether a play waits for a boundary of the song.
    pub fn awaits_song(&self) -> bool {
        self.plays.iter().any(|play| play.awaited.is_some())
    }

    /// Starts the plays that have waited for one of these boundaries.
    pub fn reach(&mut self, reached: Reached) {
        let mut has_started_any = false;
        for play in &mut self.plays {
            has_started_any |= play.awaited.take_if(|boundary| reached.has(*boundary)).is_some();
        }
        if has_started_any {
            self.forget_ended_plays();
            self.sync_all();
        }
    }

    /// Runs the records of the next frame, which has this number. Returns the frames that may pass until the next call.
    pub fn run_due(&mut self, frame: u64) -> u64 {
        let mut frames = u64::MAX;
        if self.duck_db > 0.0 || self.plays.iter().any(|play| play.is_stolen) {
            if frame.is_multiple_of(REVIEW_FRAMES) {
                self.forget_ended_plays();
                self.bring_loops_back();
                self.enforce_limits();
            }
            frames = REVIEW_FRAMES - frame % REVIEW_FRAMES;
        }

        let mut synth = self.bus.rack.synth();
        for play in self.plays.iter().filter(|play| !play.is_frozen()) {
            let sequencer = &mut self.sequencers[usize::from(play.channel)];
            sequencer.run_due(&mut synth, &mut Unwatched);
            frames = frames.min(sequencer.frames_until_due());
            if let Motion::Halting { frames_left } = play.motion {
                frames = frames.min(frames_left);
            }
        }
        frames
    }

    pub fn advance(&mut self, frames: u64) {
        for play in self.plays.iter_mut().filter(|play| !play.is_frozen()) {
            self.sequencers[usize::from(play.channel)].advance(frames);
            play.advance(frames, &mut self.bus.rack);
        }
    }

    fn forget_ended_plays(&mut self) {
        self.plays.retain(|play| {
            self.sequencers[usize::from(play.channel)].is_playing() || self.bus.rack.is_sounding(play.channel)
        });
    }

    /// Forgets the plays that are over, and lets the handle see the others, each in the cell of its channel.
    pub fn publish(&mut self, cells: &[AtomicU64; SOUND_CHANNELS]) {
        self.forget_ended_plays();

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

/// What the space tells the sounds of those that it has placed.
#[cfg(feature = "spatial")]
impl SoundPlayers {
    /// The channel of a play, unless it is over.
    pub fn channel_of(&self, id: PlayId) -> Option<u8> {
        self.index_of(id).map(|index| self.plays[index].channel)
    }

    /// Notes how much of a play reaches the listener, for when one must give way.
    pub fn set_distance_gain(&mut self, id: PlayId, gain: f32) {
        if let Some(index) = self.index_of(id) {
            self.plays[index].distance_gain = gain;
        }
    }

    pub fn set_doppler(&mut self, id: PlayId, cents: f32) {
        if let Some(index) = self.index_of(id)
            && self.plays[index].doppler_cents != cents
        {
            self.plays[index].doppler_cents = cents;
            self.sync(index);
        }
    }
}
