//! One layer of one note, from its key-on to the end of its release.
//!
//! A voice alternates between two rates. Now and then [`update`] works out its controls, and in between its
//! [`SignalChain`] makes samples with them.

mod filter;
mod signal_chain;
mod update;

use std::sync::Arc;

use fearless_simd::Simd;
use keyon_bank::units::{gain_from_db, key_hz};
use keyon_bank::{LoopRole, MacroTarget, Voice};

use super::channel::WaveChannel;
use super::loaded::{LoadedInstrument, LoadedSource, LoadedWave};
use super::modulation::{FULL_SCALE_AMPLITUDE, Modulation};
use super::schedule::Schedule;
use super::song_clock::SongClock;
use crate::dsp::SampleRate;
use crate::dsp::adsr::{Adsr, AdsrShape};
use crate::dsp::ramp::Ramp;
use crate::synth::block::{Block, Buffer, Sends};
use signal_chain::SignalChain;

/// The wait of a closing layer while its key is down.
const UNTIL_KEY_OFF: u64 = u64::MAX;

/// A frame on a module's clock, and where the song is on that clock.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub frame: u64,
    pub song: &'a SongClock,
}

/// A [`Voice`] that is sounding, or waiting to.
#[derive(Clone)]
pub struct PlayingVoice {
    pub channel: u8,
    /// The 3D source that the voice plays into.
    pub outlet: Option<u16>,
    pub instrument: Arc<LoadedInstrument>,
    /// Which of the instrument's layers this is.
    layer: usize,
    rate: SampleRate,
    schedule: Schedule,
    is_key_down: bool,
    /// The frames until the voice starts.
    wait_frames: u64,
    /// The frames since the voice started.
    age_frames: u64,
    /// The age at which the key-off or the schedule released the voice.
    released_at_frame: Option<u64>,
    /// Whether the voice has left its channel. Its controls then stand still while it fades out.
    is_fading: bool,
    /// The frames until the controls are next worked out, or for a fading voice until it is over.
    frames_until_update: u32,
    /// How long the gains take to reach their next values, if that is to be longer than usual.
    slow_ramp_frames: u32,
    modulation: Modulation,
    chain: SignalChain,
    adsr: Adsr,
    gains: Sends<Ramp>,
}

impl PlayingVoice {
    pub fn new(channel: u8, instrument: Arc<LoadedInstrument>, layer: usize, rate: SampleRate) -> Self {
        let definition = &instrument.definition.layers[layer];
        let schedule = Schedule::new(definition.timing, instrument.definition.playback, rate);
        let wait_frames = if schedule.role == LoopRole::Closing { UNTIL_KEY_OFF } else { schedule.wait_frames };
        let chain = SignalChain::new(definition.timing.phase);
        let adsr = Adsr::new(AdsrShape::new(definition.envelope, rate));

        Self {
            channel,
            outlet: None,
            instrument,
            layer,
            rate,
            schedule,
            is_key_down: true,
            wait_frames,
            age_frames: 0,
            released_at_frame: None,
            is_fading: false,
            frames_until_update: 0,
            slow_ramp_frames: 0,
            modulation: Modulation::default(),
            chain,
            adsr,
            gains: Sends::default(),
        }
    }

    fn definition(&self) -> &Voice {
        &self.instrument.definition.layers[self.layer]
    }

    /// How far into its cycle the voice's wave is, from 0 to 1.
    pub fn turns(&self) -> Option<f32> {
        self.chain.turns()
    }

    /// Starts a new voice that far into its cycle, if its layer keeps its phase.
    pub fn go_on_from(&mut self, turns: f32) {
        if self.definition().keeps_phase {
            self.chain = SignalChain::new(turns);
        }
    }

    /// Whether the voice still follows `channel`.
    pub fn belongs_to(&self, channel: u8) -> bool {
        self.channel == channel && !self.is_fading
    }

    /// Whether the voice has been neither released nor cut.
    pub fn is_held(&self) -> bool {
        self.is_key_down && self.released_at_frame.is_none() && !self.is_fading
    }

    /// Whether any of the voice has been played.
    pub fn has_begun(&self) -> bool {
        self.age_frames > 0
    }

    pub fn is_over(&self) -> bool {
        self.adsr.is_over() || (self.is_fading && self.frames_until_update == 0)
    }

    /// Whether this new voice would have nothing left to play once `key` had been held for `seconds`.
    pub fn would_be_over(&self, key: u8, seconds: f64) -> bool {
        let frames = (seconds * self.rate.hz()) as u64;
        let plays_again = matches!(self.schedule.role, LoopRole::Recurring | LoopRole::Closing);
        if plays_again || frames <= self.wait_frames {
            return false;
        }

        let age_frames = frames - self.wait_frames;
        let definition = self.definition();
        self.wave_would_be_over(key, seconds)
            || self.schedule.release_age.is_some_and(|release_age| age_frames >= release_age)
            || Adsr::held_for(AdsrShape::new(definition.envelope, self.rate), age_frames).is_over()
            || definition.macro_for(MacroTarget::Volume).is_some_and(|volume| volume.has_died(seconds))
    }

    fn wave_would_be_over(&self, key: u8, seconds: f64) -> bool {
        match self.instrument.layer(self.layer) {
            (_, [LoadedSource::Plain(LoadedWave::Sample { sample, frames_per_period, .. })]) => {
                let played_frames = seconds * key_hz(key.into()) * frames_per_period;
                sample.loop_frames.is_none() && played_frames >= sample.frames.len() as f64
            }
            (layer, [LoadedSource::Fm]) => seconds >= f64::from(layer.fm.held_seconds()),
            _ => false,
        }
    }

    /// The voice's amplitude, or the one that it is rising to. Before it begins, that is estimated with `route_gain`.
    pub fn loudness(&self, route_gain: f32) -> f32 {
        if self.has_begun() {
            return self.gains.scope.value() * self.adsr.coming_level();
        }
        self.designed_loudness() * route_gain
    }

    /// The amplitude that the voice's own gains give it.
    pub fn designed_loudness(&self) -> f32 {
        let gain_db = self.instrument.definition.playback.gain_db + self.definition().tone.gain_db;
        FULL_SCALE_AMPLITUDE * gain_from_db(gain_db)
    }

    /// Has the controls worked out anew on the next frame, as the channel has changed.
    pub fn request_update(&mut self) {
        self.frames_until_update = 0;
    }

    /// Like [`Self::request_update`], but the gains take `frames` to reach their new values.
    pub fn request_slow_update(&mut self, frames: u32) {
        self.request_update();
        self.slow_ramp_frames = frames;
    }

    /// Lets go of the key. That starts a closing layer, and drops any other that is still waiting.
    pub fn release(&mut self) {
        if !self.is_key_down {
            return;
        }
        self.is_key_down = false;

        if self.schedule.role == LoopRole::Closing {
            self.wait_frames = self.schedule.wait_frames;
        } else if self.wait_frames > 0 {
            self.fade_out(0);
        } else {
            self.mark_released();
            self.request_update();
        }
    }

    fn mark_released(&mut self) {
        if self.released_at_frame.is_none() {
            self.released_at_frame = Some(self.age_frames);
        }
    }

    /// Takes the voice off its channel, and ends it in `frames`.
    pub fn fade_out(&mut self, frames: u32) {
        self.is_fading = true;
        self.frames_until_update = if self.has_begun() { frames } else { 0 };
        for gain in self.gains.each_mut() {
            gain.head_for(0.0, frames);
        }
    }

    /// Fades out, and returns the same note on another instrument, which fades in. None if that lacks this layer.
    pub fn hand_over(&mut self, instrument: &Arc<LoadedInstrument>, frames: u32) -> Option<Self> {
        let successor = instrument.definition.layers.get(self.layer).map(|layer| Self {
            instrument: Arc::clone(instrument),
            adsr: Adsr::held_for(AdsrShape::new(layer.envelope, self.rate), self.age_frames),
            schedule: Schedule::new(layer.timing, instrument.definition.playback, self.rate),
            gains: Sends::default(),
            frames_until_update: 0,
            slow_ramp_frames: frames,
            ..self.clone()
        });
        self.fade_out(frames);
        successor
    }

    /// Adds `frames` frames to the block, the first of which is at `start`.
    ///
    /// `buffer` is scratch space. With no block the voice only keeps time.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        channel: &WaveChannel,
        start: Moment,
        buffer: &mut Buffer,
        mut block: Option<&mut Block>,
        frames: usize,
    ) {
        let mut done = 0;
        while done < frames && !self.is_over() {
            if self.wait_frames > 0 {
                let waited_frames = self.wait_frames.min((frames - done) as u64);
                self.wait_frames -= waited_frames;
                done += waited_frames as usize;
                continue;
            }
            if self.frames_until_update == 0 {
                self.update(channel, Moment { frame: start.frame + done as u64, ..start });
            }

            let count = (frames - done).min(self.frames_until_update as usize);
            if let Some(block) = &mut block {
                let (_, waves) = self.instrument.layer(self.layer);
                self.chain.render(simd, waves, &mut self.adsr, buffer, count);
                block.add(channel.route.strip_number, done, &buffer[..count], &mut self.gains);
            } else {
                self.skip(count);
            }
            done += count;
            self.age_frames += count as u64;
            self.frames_until_update -= count as u32;

            if self.adsr.is_over()
                && let Some(restart_age) = self.restart_age()
            {
                self.restart_at(restart_age);
            }
        }
    }

    /// Lets `frames` pass without making their samples.
    fn skip(&mut self, frames: usize) {
        self.chain.skip(frames);
        self.adsr.skip(frames);
        for gain in self.gains.each_mut() {
            gain.skip(frames);
        }
    }

    /// The age at which a recurring layer starts again, while its key is down.
    fn restart_age(&self) -> Option<u64> {
        if self.is_key_down && !self.is_fading { self.schedule.restart_age() } else { None }
    }

    /// Becomes a new voice, which starts when this one would have reached `age_frames`.
    fn restart_at(&mut self, age_frames: u64) {
        let wait_frames = age_frames.saturating_sub(self.age_frames);
        let fresh = Self::new(self.channel, Arc::clone(&self.instrument), self.layer, self.rate);
        *self = Self { wait_frames, outlet: self.outlet, ..fresh };
    }
}
