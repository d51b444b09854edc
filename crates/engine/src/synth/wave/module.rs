//! The channels of the `wave` module, and the pool of voices that play their notes.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Setting};

use super::channel::WaveChannel;
use super::loaded::LoadedInstrument;
use super::song_clock::SongClock;
use super::voice::{Moment, PlayingVoice};
use crate::dsp::{QUICK_RAMP_SECONDS, SLOW_RAMP_SECONDS, SampleRate, vectors};
use crate::synth::block::{BLOCK_FRAMES, Block, Buffer, Route};
use crate::synth::channel::{ChannelNote, ChannelState, VoiceChange};
use crate::synth::slide::Slide;

/// The voices that are playing. It never outgrows its capacity: a layer that does not fit is not played.
pub type VoicePool = Vec<PlayingVoice>;

/// Plays instruments, with one voice for each layer of each note.
pub struct WaveModule {
    rate: SampleRate,
    vectors: Level,
    /// The samples of the voice that is being rendered.
    buffer: Box<Buffer>,
    /// The frames since the last reset, which are the channels' clock.
    frame: u64,
    song_clock: SongClock,
    channels: Box<[WaveChannel]>,
    /// The strips that are muted, with a bit for each.
    muted_mask: u64,
    /// The voices, oldest first, so that the order of the sum does not depend on when others ended.
    voices: VoicePool,
}

impl WaveModule {
    /// Makes a module of up to 256 channels. One that plays songs has [`CHANNELS`].
    pub fn new(rate: SampleRate, channels: usize, voices: VoicePool) -> Self {
        Self {
            rate,
            vectors: vectors::best(),
            buffer: Box::new([0.0; BLOCK_FRAMES]),
            frame: 0,
            song_clock: SongClock::default(),
            channels: vec![WaveChannel::default(); channels].into(),
            muted_mask: 0,
            voices,
        }
    }

    /// Goes on in the `larger` pool, which is left with the old one.
    pub fn move_into(&mut self, larger: &mut VoicePool) {
        larger.append(&mut self.voices);
        std::mem::swap(&mut self.voices, larger);
    }

    pub fn rate(&self) -> SampleRate {
        self.rate
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn is_sounding(&self, channel: u8) -> bool {
        self.voices.iter().any(|voice| voice.belongs_to(channel))
    }

    /// How loud a channel is or, while its note is still rising, how loud it will be.
    pub fn loudness(&self, channel: u8) -> f32 {
        let WaveChannel { route, fader, .. } = &self.channels[usize::from(channel)];
        let gain = route.gain * fader.at(self.now_seconds());
        let voices = self.voices.iter().filter(|voice| voice.belongs_to(channel));
        voices.map(|voice| voice.loudness(gain)).sum()
    }

    /// How loud a channel's note is at its height, before the channel's own gains.
    pub fn designed_loudness(&self, channel: u8) -> f32 {
        self.voices.iter().filter(|voice| voice.belongs_to(channel)).map(PlayingVoice::designed_loudness).sum()
    }

    pub fn held_key(&self, channel: u8) -> Option<u8> {
        self.channels[usize::from(channel)].state.held_key()
    }

    pub fn setting(&self, channel: u8, setting: Setting) -> i16 {
        self.channels[usize::from(channel)].state.value(setting, self.now_seconds())
    }

    /// Cuts every note and forgets every setting. Mutes stay.
    pub fn reset(&mut self) {
        for channel in 0..self.channels.len() {
            self.cut(channel as u8);
            self.channels[channel].state = ChannelState::default();
        }
        self.frame = 0;
        self.song_clock = SongClock::default();
    }

    /// Says that the song is at this time now.
    pub fn set_song_seconds(&mut self, seconds: f64) {
        self.song_clock.set_seconds(seconds, self.now_seconds());
    }

    /// Says that the song is at this beat now, and how fast it goes on.
    pub fn set_song_beats(&mut self, beats: f64, seconds_per_beat: f64) {
        self.song_clock.set_beats(beats, seconds_per_beat, self.now_seconds());
    }

    /// Ends every voice at once, with no fade.
    pub fn drop_voices(&mut self) {
        self.voices.clear();
    }

    pub fn set_route(&mut self, channel: u8, route: Route) {
        let is_muted = self.muted_mask & (1 << route.strip_number) != 0;
        let current = &mut self.channels[usize::from(channel)];
        let is_change = current.route != route || current.is_muted != is_muted;
        current.route = route;
        current.is_muted = is_muted;
        if is_change {
            self.update_voices_slowly(channel);
        }
    }

    /// Mutes the strips whose bits are set.
    #[cfg(feature = "authoring")]
    pub fn set_muted(&mut self, mask: u64) {
        self.muted_mask = mask;
        for channel in 0..CHANNELS {
            self.set_route(channel as u8, self.channels[channel].route);
        }
    }

    /// Fades a channel to its layer's level. With no seconds it jumps, which is for a song that has not begun.
    pub fn fade_layer(&mut self, channel: u8, level: f32, seconds: f32) {
        let now = self.now_seconds();
        let fader = &mut self.channels[usize::from(channel)].fader;
        let is_change = !fader.has_arrived(now) || fader.at(now) != level;
        if seconds > 0.0 {
            fader.fade_to(level, seconds, now);
        } else {
            *fader = Slide::resting(level);
        }
        if is_change {
            self.update_voices(channel);
        }
    }

    pub fn layer_level(&self, channel: u8) -> f32 {
        self.channels[usize::from(channel)].fader.target()
    }

    /// Gives a channel a fader that moves on this module's clock.
    pub fn set_fader(&mut self, channel: u8, fader: Slide) {
        self.channels[usize::from(channel)].fader = fader;
        self.update_voices(channel);
    }

    pub fn set_frozen(&mut self, channel: u8, is_frozen: bool) {
        self.channels[usize::from(channel)].is_frozen = is_frozen;
    }

    pub fn apply(&mut self, channel: u8, action: Action, instruments: &[Arc<LoadedInstrument>]) {
        let now = self.now_seconds();
        match self.channels[usize::from(channel)].state.apply(action, now) {
            VoiceChange::Nothing => {}
            VoiceChange::Controls => self.update_voices(channel),
            VoiceChange::Start(note) => self.start_note(channel, note, instruments, None),
            VoiceChange::Release => {
                for voice in self.voices_of(channel) {
                    voice.release();
                }
            }
            VoiceChange::Cut => self.cut(channel),
        }
    }

    /// Takes a state whose clock reads 0 now, and restarts its note unless that would have died away.
    pub fn resume(&mut self, channel: u8, state: ChannelState, instruments: &[Arc<LoadedInstrument>]) {
        self.channels[usize::from(channel)].state = state.shifted(self.now_seconds());
        if let Some(note) = state.held_note() {
            self.start_note(channel, note, instruments, Some(-note.since_seconds));
        }
    }

    /// Crossfades a held note to a new version of its instrument.
    pub fn revoice(&mut self, channel: u8, instrument: &Arc<LoadedInstrument>) {
        let frames = self.rate.frames(SLOW_RAMP_SECONDS);
        for index in 0..self.voices.len() {
            let has_room = self.voices.len() < self.voices.capacity();
            let voice = &mut self.voices[index];
            let is_outdated =
                voice.channel == channel && voice.is_held() && !Arc::ptr_eq(&voice.instrument, instrument);
            if has_room
                && is_outdated
                && let Some(successor) = voice.hand_over(instrument, frames)
            {
                self.voices.push(successor);
            }
        }
    }

    /// Moves channels with their notes. Those with no new place fade out, and new ones start afresh.
    pub fn remap(&mut self, new_channel: &dyn Fn(u8) -> Option<u8>) {
        let old_channels: [WaveChannel; CHANNELS] = std::array::from_fn(|channel| self.channels[channel]);
        for channel in &mut self.channels {
            *channel = WaveChannel::default();
        }
        for (old, channel) in old_channels.iter().enumerate() {
            if let Some(new) = new_channel(old as u8) {
                self.channels[usize::from(new)] = *channel;
            }
        }

        for voice in &mut self.voices {
            match new_channel(voice.channel) {
                Some(new) => voice.channel = new,
                None => voice.fade_out(self.rate.frames(SLOW_RAMP_SECONDS)),
            }
        }
    }

    pub fn fade_out(&mut self, channel: u8, seconds: f32) {
        let frames = self.rate.frames(seconds);
        for voice in self.voices_of(channel) {
            voice.fade_out(frames);
        }
        self.drop_finished_voices();
    }

    /// Adds the next frames of the voices that have no outlet.
    pub fn render(&mut self, block: &mut Block, frames: usize) {
        for index in 0..self.voices.len() {
            if self.voices[index].outlet.is_none() {
                self.render_voice(index, Some(block), frames);
            }
        }
        self.drop_finished_voices();
        self.frame += frames as u64;
    }

    fn render_voice(&mut self, index: usize, block: Option<&mut Block>, frames: usize) {
        let voice = &mut self.voices[index];
        let channel = &self.channels[usize::from(voice.channel)];
        if channel.is_frozen && voice.belongs_to(voice.channel) {
            return;
        }
        let start = Moment { frame: self.frame, song: &self.song_clock };
        dispatch!(self.vectors, simd => voice.render(simd, channel, start, &mut self.buffer, block, frames));
    }

    /// Cuts the channel's note and starts another. One that is resumed leaves out the layers that would be over.
    fn start_note(
        &mut self,
        channel: u8,
        note: ChannelNote,
        instruments: &[Arc<LoadedInstrument>],
        resumed_after_seconds: Option<f64>,
    ) {
        let turns = self.voices_of(channel).find_map(|voice| voice.turns());
        self.cut(channel);
        let Some(instrument) = instruments.get(usize::from(note.instrument)) else { return };

        let room = self.voices.capacity() - self.voices.len();
        for layer in 0..instrument.definition.layers.len().min(room) {
            let mut voice = PlayingVoice::new(channel, Arc::clone(instrument), layer, self.rate);
            if let Some(turns) = turns {
                voice.go_on_from(turns);
            }
            let is_over = resumed_after_seconds.is_some_and(|seconds| voice.would_be_over(note.key, seconds));
            if !is_over {
                self.voices.push(voice);
            }
        }
    }

    fn cut(&mut self, channel: u8) {
        self.fade_out(channel, QUICK_RAMP_SECONDS);
    }

    fn drop_finished_voices(&mut self) {
        self.voices.retain(|voice| !voice.is_over());
    }

    fn update_voices(&mut self, channel: u8) {
        for voice in self.voices_of(channel) {
            voice.request_update();
        }
    }

    fn update_voices_slowly(&mut self, channel: u8) {
        let frames = self.rate.frames(SLOW_RAMP_SECONDS);
        for voice in self.voices_of(channel) {
            voice.request_slow_update(frames);
        }
    }

    fn voices_of(&mut self, channel: u8) -> impl Iterator<Item = &mut PlayingVoice> {
        self.voices.iter_mut().filter(move |voice| voice.belongs_to(channel))
    }

    pub fn now_seconds(&self) -> f64 {
        self.rate.seconds(self.frame)
    }
}

#[cfg(feature = "spatial")]
impl WaveModule {
    /// Sends a channel's note to an outlet. Returns whether any of the note has been played.
    pub fn connect_outlet(&mut self, channel: u8, outlet: u16) -> bool {
        let mut has_begun = false;
        for voice in self.voices_of(channel) {
            voice.outlet = Some(outlet);
            has_begun |= voice.has_begun();
        }
        has_begun
    }

    pub fn outlet_of(&self, channel: u8) -> Option<u16> {
        self.voices.iter().find(|voice| voice.belongs_to(channel))?.outlet
    }

    pub fn outlets(&self) -> impl Iterator<Item = u16> {
        self.voices.iter().filter_map(|voice| voice.outlet)
    }

    /// Renders the voices that have outlets, before [`Self::render`]. An outlet with no block only keeps time.
    pub fn render_outlets<T>(
        &mut self,
        frames: usize,
        outlets: &mut [T],
        block_of: impl Fn(&mut T) -> Option<&mut Block>,
    ) {
        for index in 0..self.voices.len() {
            if let Some(outlet) = self.voices[index].outlet {
                let block = block_of(&mut outlets[usize::from(outlet)]);
                self.render_voice(index, block, frames);
            }
        }
    }
}
