//! The `wave` sound module: channels that each play one note of a wave-memory instrument.

mod flanger;
pub mod loaded;
mod modulation;
pub mod oscillator;
mod schedule;
mod voice;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use crate::dsp::{QUICK_RAMP_SECONDS, SLOW_RAMP_SECONDS, SampleRate, vectors};
use crate::mixer::{BLOCK_FRAMES, Block, Buffer, Route};
use crate::sequencer::channel::{Change, ChannelState, Slide};
use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Setting};
use loaded::LoadedInstrument;
use voice::PlayingVoice;

/// It never outgrows its capacity.
pub type VoicePool = Vec<PlayingVoice>;

#[derive(Clone, Copy)]
pub struct Channel {
    state: ChannelState,
    route: Route,
    is_muted: bool,
    /// The level that the game gives its layer.
    fader: Slide,
}

impl Default for Channel {
    fn default() -> Self {
        Self { state: ChannelState::default(), route: Route::default(), is_muted: false, fader: Slide::resting(1.0) }
    }
}

impl Channel {
    /// Whether its controls stay as they are until a record or a call changes them.
    fn is_still(&self, now_seconds: f64) -> bool {
        let wobbles = [Setting::Arpeggio, Setting::Vibrato, Setting::Tremolo];
        wobbles.into_iter().all(|setting| self.state.byte(setting) == 0)
            && [&self.state.pitch, &self.state.volume, &self.fader].into_iter().all(|it| it.has_arrived(now_seconds))
    }
}

pub struct WaveModule {
    rate: SampleRate,
    vectors: Level,
    /// For the voice that is being rendered.
    buffer: Box<Buffer>,
    frame: u64,
    channels: Box<[Channel]>,
    /// Oldest first, so that the order of the sum does not depend on when others ended.
    voices: VoicePool,
}

impl WaveModule {
    /// With 32 to 256 channels.
    pub fn new(rate: SampleRate, channels: usize, voices: VoicePool) -> Self {
        let (channels, buffer) = (vec![Channel::default(); channels].into(), Box::new([0.0; BLOCK_FRAMES]));
        Self { rate, vectors: vectors::best(), buffer, frame: 0, channels, voices }
    }

    pub fn move_into(&mut self, larger: &mut VoicePool) {
        larger.append(&mut self.voices);
        std::mem::swap(&mut self.voices, larger);
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn is_sounding(&self, channel: u8) -> bool {
        self.voices.iter().any(|voice| voice.belongs_to(channel))
    }

    /// How loud it is, or for a note that is still rising, how loud it will be.
    pub fn loudness(&self, channel: u8) -> f32 {
        let gain = self.channels[usize::from(channel)].route.gain;
        self.voices.iter().filter(|voice| voice.belongs_to(channel)).map(|voice| voice.loudness(gain)).sum()
    }

    /// With no seconds it jumps, which is for a song that has not begun.
    pub fn fade(&mut self, channel: u8, level: f32, seconds: f32) {
        let (fader, now) = (&mut self.channels[usize::from(channel)].fader, self.rate.seconds(self.frame));
        let is_change = !fader.has_arrived(now) || fader.at(now) != level;
        if seconds > 0.0 {
            fader.fade_to(level, seconds, now)
        } else {
            *fader = Slide::resting(level)
        }
        self.voices_of(channel).filter(|_| is_change).for_each(PlayingVoice::touch);
    }

    pub fn state(&self, channel: u8) -> &ChannelState {
        &self.channels[usize::from(channel)].state
    }

    pub fn value(&self, channel: u8, setting: Setting) -> i16 {
        self.state(channel).value(setting, self.rate.seconds(self.frame))
    }

    /// Cuts every note and forgets every setting. Mutes stay.
    pub fn reset(&mut self) {
        (0..self.channels.len()).for_each(|channel| self.cut(channel as u8));
        self.channels.iter_mut().for_each(|channel| channel.state = ChannelState::default());
        self.frame = 0;
    }

    pub fn drop_voices(&mut self) {
        self.voices.clear();
    }

    pub fn set_route(&mut self, channel: u8, route: Route) {
        if std::mem::replace(&mut self.channels[usize::from(channel)].route, route) != route {
            self.touch_slowly(channel);
        }
    }

    /// One bit for each channel.
    pub fn set_muted(&mut self, mask: u32) {
        for channel in 0..CHANNELS as u8 {
            let is_muted = mask >> channel & 1 == 1;
            if std::mem::replace(&mut self.channels[usize::from(channel)].is_muted, is_muted) != is_muted {
                self.touch_slowly(channel);
            }
        }
    }

    pub fn apply(&mut self, channel: u8, action: Action, instruments: &[Arc<LoadedInstrument>]) {
        match self.channels[usize::from(channel)].state.apply(action, self.rate.seconds(self.frame)) {
            Change::Nothing => {}
            Change::Controls => self.voices_of(channel).for_each(PlayingVoice::touch),
            Change::Release => self.voices_of(channel).for_each(PlayingVoice::release),
            Change::Cut => self.cut(channel),
            Change::Start(note) => self.start(channel, instruments.get(usize::from(note.instrument)), |_| true),
        }
    }

    /// Takes a state whose clock reads 0 now, and restarts its note unless that would have died away.
    pub fn resume(&mut self, channel: u8, state: ChannelState, instruments: &[Arc<LoadedInstrument>]) {
        self.channels[usize::from(channel)].state = state.shifted(self.rate.seconds(self.frame));
        if let Some(note) = state.held_note() {
            let instrument = instruments.get(usize::from(note.instrument));
            self.start(channel, instrument, |voice| !voice.would_be_over(note.key, -note.since_seconds));
        }
    }

    /// Crossfades a held note to a new version of its instrument.
    pub fn revoice(&mut self, channel: u8, instrument: &Arc<LoadedInstrument>) {
        let frames = self.rate.frames(SLOW_RAMP_SECONDS);
        for index in 0..self.voices.len() {
            let has_room = self.voices.len() < self.voices.capacity();
            let voice = &mut self.voices[index];
            if has_room && voice.channel == channel && voice.is_held() && !Arc::ptr_eq(&voice.instrument, instrument) {
                let heir = voice.hand_over(instrument, frames);
                self.voices.extend(heir);
            }
        }
    }

    /// Moves channels with their notes. Those with no new place fade out, and new ones start afresh.
    pub fn remap(&mut self, new_channel: impl Fn(u8) -> Option<u8>) {
        let old_channels: [Channel; CHANNELS] = std::array::from_fn(|channel| self.channels[channel]);
        self.channels
            .iter_mut()
            .for_each(|channel| *channel = Channel { is_muted: channel.is_muted, ..Channel::default() });
        for (old, channel) in (0..).zip(old_channels) {
            if let Some(new) = new_channel(old) {
                self.channels[usize::from(new)] = channel;
            }
        }
        for voice in &mut self.voices {
            match new_channel(voice.channel) {
                Some(new) => voice.channel = new,
                None => voice.fade_out(self.rate.frames(SLOW_RAMP_SECONDS)),
            }
        }
    }

    pub fn render(&mut self, block: &mut Block, frames: usize) {
        for index in 0..self.voices.len() {
            if self.voices[index].outlet.is_none() {
                self.render_voice(index, Some(block), frames);
            }
        }
        self.voices.retain(|voice| !voice.is_over());
        self.frame += frames as u64;
    }

    fn render_voice(&mut self, index: usize, block: Option<&mut Block>, frames: usize) {
        let voice = &mut self.voices[index];
        let channel = (&self.channels[usize::from(voice.channel)], self.frame);
        dispatch!(self.vectors, simd => voice.render(simd, channel, &mut self.buffer, block, frames));
    }

    fn start(&mut self, channel: u8, instrument: Option<&Arc<LoadedInstrument>>, keep: impl Fn(&PlayingVoice) -> bool) {
        self.cut(channel);
        let Some(instrument) = instrument else { return };
        let layers = instrument.definition.layers.len().min(self.voices.capacity() - self.voices.len());
        let voices = (0..layers).map(|layer| PlayingVoice::new(channel, Arc::clone(instrument), layer, self.rate));
        self.voices.extend(voices.filter(keep));
    }

    fn cut(&mut self, channel: u8) {
        self.fade_out(channel, QUICK_RAMP_SECONDS);
    }

    pub fn fade_out(&mut self, channel: u8, seconds: f32) {
        let frames = self.rate.frames(seconds);
        self.voices_of(channel).for_each(|voice| voice.fade_out(frames));
        self.voices.retain(|voice| !voice.is_over());
    }

    fn touch_slowly(&mut self, channel: u8) {
        let frames = self.rate.frames(SLOW_RAMP_SECONDS);
        self.voices_of(channel).for_each(|voice| voice.touch_slowly(frames));
    }

    fn voices_of(&mut self, channel: u8) -> impl Iterator<Item = &mut PlayingVoice> {
        self.voices.iter_mut().filter(move |voice| voice.belongs_to(channel))
    }
}

#[cfg(feature = "spatial")]
impl WaveModule {
    /// Sends a channel's note to a source. Returns whether any of it has been played.
    pub fn place(&mut self, channel: u8, outlet: u16) -> bool {
        self.voices_of(channel).fold(false, |has_begun, voice| {
            voice.outlet = Some(outlet);
            has_begun || voice.has_begun()
        })
    }

    pub fn outlets(&self) -> impl Iterator<Item = u16> {
        self.voices.iter().filter_map(|voice| voice.outlet)
    }

    /// Comes before [`Self::render`]. A voice whose outlet has no block only keeps time.
    pub fn render_placed<T>(
        &mut self,
        frames: usize,
        outlets: &mut [T],
        block_of: impl Fn(&mut T) -> Option<&mut Block>,
    ) {
        for index in 0..self.voices.len() {
            if let Some(outlet) = self.voices[index].outlet {
                self.render_voice(index, block_of(&mut outlets[usize::from(outlet)]), frames);
            }
        }
    }
}
