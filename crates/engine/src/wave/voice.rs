//! One layer of one note: oscillator, filter, envelope, then gain, pan and sends.

use std::sync::Arc;

use super::Channel;
use super::loaded::{LoadedInstrument, LoadedWave};
use super::modulation::{Modulation, NoteTime};
use super::oscillator::Oscillator;
use crate::bank::instrument::Filter;
use crate::bank::macros::{Macro, MacroTarget};
use crate::bank::units::key_hz;
use crate::dsp::adsr::{Adsr, AdsrShape};
use crate::dsp::filter::{FilterState, FilterTuning};
use crate::dsp::ramp::{Declick, Ramp};
use crate::dsp::{QUICK_RAMP_SECONDS, SampleRate};
use crate::mixer::{BLOCK_FRAMES, Block, Sends};

#[derive(Clone)]
pub struct Voice {
    pub channel: u8,
    pub instrument: Arc<LoadedInstrument>,
    layer: usize,
    rate: SampleRate,
    age_frames: u64,
    released_at_frame: Option<u64>,
    /// It has left its channel: its controls stand still while it fades out.
    is_fading: bool,
    frames_until_update: u32,
    /// The frames that the gains have for reaching their next values, if more than usual.
    slow_frames: u32,
    modulation: Modulation,
    wave: usize,
    oscillator: Oscillator,
    filter: Option<(Filter, FilterTuning)>,
    filter_state: FilterState,
    declick: Declick,
    adsr: Adsr,
    gains: Sends<Ramp>,
}

impl Voice {
    pub fn new(channel: u8, instrument: Arc<LoadedInstrument>, layer: usize, rate: SampleRate) -> Self {
        Self {
            adsr: Adsr::new(AdsrShape::new(instrument.layer(layer).0.envelope, rate)),
            channel,
            instrument,
            layer,
            rate,
            age_frames: 0,
            released_at_frame: None,
            is_fading: false,
            frames_until_update: 0,
            slow_frames: 0,
            modulation: Modulation::default(),
            wave: 0,
            oscillator: Oscillator::default(),
            filter: None,
            filter_state: FilterState::default(),
            declick: Declick::default(),
            gains: Sends::default(),
        }
    }

    pub fn belongs_to(&self, channel: u8) -> bool {
        self.channel == channel && !self.is_fading
    }

    pub fn is_held(&self) -> bool {
        self.released_at_frame.is_none() && !self.is_fading
    }

    pub fn is_over(&self) -> bool {
        self.adsr.is_over() || (self.is_fading && self.frames_until_update == 0)
    }

    /// Whether a note of this key that was held this long would have nothing left to play.
    pub fn would_be_over(&self, key: u8, seconds: f64) -> bool {
        let (layer, waves) = self.instrument.layer(self.layer);
        let sample_has_ended = matches!(waves, [LoadedWave::Sample { sample, frames_per_period, .. }]
            if sample.loop_frames.is_none()
                && seconds * key_hz(key.into()) * frames_per_period >= sample.frames.len() as f64);
        let shape = AdsrShape::new(layer.envelope, self.rate);
        sample_has_ended
            || Adsr::held_for(shape, (seconds * self.rate.hz()) as u64).is_over()
            || layer.macro_for(MacroTarget::Volume).is_some_and(|volume| volume.has_died(seconds))
    }

    /// The channel has changed, so the controls are worked out anew on the next frame.
    pub fn touch(&mut self) {
        self.frames_until_update = 0;
    }

    pub fn touch_slowly(&mut self, frames: u32) {
        self.touch();
        self.slow_frames = frames;
    }

    pub fn release(&mut self) {
        if self.released_at_frame.is_none() {
            self.released_at_frame = Some(self.age_frames);
            self.touch();
        }
    }

    pub fn fade_out(&mut self, frames: u32) {
        self.is_fading = true;
        self.frames_until_update = if self.age_frames == 0 { 0 } else { frames };
        self.gains.each_mut().into_iter().for_each(|gain| gain.head_for(0.0, frames));
    }

    /// Fades out, and returns the same note on another instrument, which fades in.
    pub fn hand_over(&mut self, instrument: &Arc<LoadedInstrument>, frames: u32) -> Option<Self> {
        let heir = instrument.definition.layers.get(self.layer).map(|layer| Self {
            instrument: Arc::clone(instrument),
            adsr: Adsr::held_for(AdsrShape::new(layer.envelope, self.rate), self.age_frames),
            gains: Sends::default(),
            frames_until_update: 0,
            slow_frames: frames,
            ..self.clone()
        });
        self.fade_out(frames);
        heir
    }

    /// Adds `frames` frames to the block, the first of which is at `first_frame` on the channel's clock.
    pub fn render(&mut self, channel: &Channel, first_frame: u64, block: &mut Block, frames: usize) {
        let mut buffer = [0.0; BLOCK_FRAMES];
        let mut done = 0;
        while done < frames && !self.is_over() {
            if self.frames_until_update == 0 {
                self.update(channel, first_frame + done as u64);
            }
            let samples = &mut buffer[..(frames - done).min(self.frames_until_update as usize)];
            self.oscillator.render(&self.instrument.layer(self.layer).1[self.wave], samples);
            if let Some((_, tuning)) = &self.filter {
                self.filter_state.process(tuning, samples);
            }
            self.declick.process(samples);
            self.adsr.apply(samples);
            block.add(self.channel, done, samples, &mut self.gains);
            done += samples.len();
            self.age_frames += samples.len() as u64;
            self.frames_until_update -= samples.len() as u32;
        }
    }

    fn update(&mut self, channel: &Channel, frame: u64) {
        let (layer, waves) = self.instrument.layer(self.layer);
        let time = NoteTime {
            now: self.rate.seconds(frame),
            age: self.rate.seconds(self.age_frames),
            released_at: self.released_at_frame.map(|frame| self.rate.seconds(frame)),
        };
        let controls = self.modulation.controls(layer, waves, channel, time);
        let interval = self.rate.frames(QUICK_RAMP_SECONDS);
        self.frames_until_update = interval;
        // A new note takes its values at once; the envelope is its only ramp.
        let ramp_frames = if self.age_frames == 0 { 0 } else { interval };

        if controls.wave != self.wave {
            self.wave = controls.wave;
            self.oscillator.rewind();
            self.declick.expect_jump(ramp_frames);
        }
        self.oscillator.tune(&waves[self.wave], controls.hz, self.rate);
        self.oscillator.duty.head_for(controls.duty, ramp_frames);

        if controls.filter.is_some() != self.filter.is_some() {
            self.filter_state = FilterState::default();
            self.declick.expect_jump(ramp_frames);
        }
        if controls.filter != self.filter.map(|(filter, _)| filter) {
            self.filter = controls.filter.map(|filter| (filter, FilterTuning::new(filter, self.rate)));
        }
        self.filter_state.flush();

        let slow_frames = std::mem::take(&mut self.slow_frames).max(self.gains.scope.frames_left());
        let gain_frames = if ramp_frames == 0 { 0 } else { ramp_frames.max(slow_frames) };
        for (gain, target) in self.gains.each_mut().into_iter().zip(controls.gains.into_array()) {
            gain.head_for(target, gain_frames);
        }

        // The envelope waits for the volume macro's own release, which it would otherwise cut off.
        let volume = layer.macro_for(MacroTarget::Volume);
        if time.released_at.is_some_and(|at| time.age - at >= volume.map_or(0.0, Macro::release_seconds)) {
            self.adsr.release();
        }
        let has_run_out = waves.len() == 1 && self.oscillator.has_run_out(&waves[0]);
        if has_run_out || volume.is_some_and(|volume| volume.has_died(time.age)) {
            self.fade_out(interval);
        }
    }
}
